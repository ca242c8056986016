"""Parses as much of the project's SystemVerilog as is needed to change its behaviour."""

import re
from dataclasses import dataclass, field

TOKEN = re.compile(
    r"""\d*'s?[bodh][\da-fA-F_?xz]+|'[01]|\d[\d_]*|[`$]?[A-Za-z_][\w:]*(?<!:)|"[^"]*"
    |>>>|<<<|[<>=!]=|<<|>>|&&|\|\||[-+]:|\+\+|--|\S""",
    re.VERBOSE,
)
NOT_SIMULATED = re.compile(r"//[^\n]*|/\*.*?\*/|`ifdef\b.*?(?=`else|`endif)", re.DOTALL)
BINARY = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >> <<< >>>", "+ -", "* / %"]
PRECEDENCE = {op: rank for rank, ops in enumerate(BINARY) for op in ops.split()}
TYPES = re.compile(r"logic|int|integer|localparam|automatic|\w+_[te]")


class Unsupported(Exception):
    """Text that the mutator cannot work with."""


@dataclass
class Node:
    """An expression or a statement, and where it stands in the text."""

    kind: str
    start: int
    end: int
    parts: list["Node"] = field(default_factory=list)
    op: str = ""


def blank(found: re.Match[str]) -> str:
    keep = "`ifdef NEVER" if found[0].startswith("`ifdef") else ""
    return keep + re.sub(r"[^\n]", " ", found[0][len(keep) :])


class Source:
    """One file. `text` is without comments, and `roots` has all its logic."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = NOT_SIMULATED.sub(blank, text)
        self._tokens = list(TOKEN.finditer(self.text))
        self._at = 0
        self.roots: list[Node] = []
        while self._at < len(self._tokens):
            self._module_item()

    def of(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._tokens[at][0] if at < len(self._tokens) else ""

    def _here(self) -> int:
        return self._tokens[min(self._at, len(self._tokens) - 1)].start()

    def _take(self, wanted: str = "") -> str:
        token = self._peek()
        if not token or (wanted and token != wanted):
            raise Unsupported(f"{self.name}:{self.line(self._here())}: cannot parse '{token}'")
        self._at += 1
        return token

    def _accept(self, *wanted: str) -> bool:
        return self._peek() in wanted and bool(self._take())

    def _skip_past(self, last: str) -> None:
        while (token := self._take()) != last:
            if token == "(":
                self._skip_past(")")

    def _node(self, kind: str, start: int, parts: list[Node], op: str = "") -> Node:
        return Node(kind, start, self._tokens[self._at - 1].end(), parts, op)

    def _module_item(self) -> None:
        start, token = self._here(), self._take()
        if token == "assign":
            self.roots.append(self._assignment("wire"))
        elif token in ("always_ff", "always_comb", "initial"):
            if self._accept("@"):
                self._take("(")
                self._skip_past(")")
            self.roots.append(self._statement())
        elif token == "function":
            self._skip_past(";")
            self.roots.append(self._node("function", start, self._statements("endfunction")))
        elif token == "." and self._peek().endswith("_i") and self._peek(1) == "(":
            self._at += 2
            self.roots.append(self._node("port", start, [self._expression()]))

    def _statements(self, last: str) -> list[Node]:
        found = []
        while not self._accept(last):
            found.append(self._statement())
        return found

    def _assignment(self, kind: str) -> Node:
        target, op = self._operand(), self._take()
        value = self._expression()
        self._take(";")
        return self._node(kind, target.start, [target, value], op)

    def _bracketed(self) -> Node:
        self._take("(")
        inside = self._expression()
        self._take(")")
        return inside

    def _statement(self) -> Node:
        start = self._here()
        if self._accept("begin"):
            if self._accept(":"):
                self._take()
            return self._node("block", start, self._statements("end"))
        if self._accept("if"):
            parts = [self._bracketed(), self._statement()]
            return self._node(
                "if", start, parts + ([self._statement()] if self._accept("else") else [])
            )
        if self._accept("for"):
            self._take("(")
            self._skip_past(")")
            return self._node("for", start, [self._statement()])
        self._accept("priority", "unique")
        if self._accept("case", "casez"):
            parts = [self._bracketed()]
            while not self._accept("endcase"):
                parts.append(self._case_item())
            return self._node("case", start, parts)
        declares = TYPES.fullmatch(self._peek()) and self._peek(1) not in ("=", "<=", "[", ".")
        if declares or self._peek() in (";", "assert", "logic"):
            self._skip_past(";")
            return self._node("other", start, [])
        return self._assignment("assignment")

    def _case_item(self) -> Node:
        start = self._here()
        labels = [] if self._accept("default") else self._list()
        self._take(":")
        return self._node("item", start, labels + [self._statement()])

    def _list(self) -> list[Node]:
        found = [self._expression()]
        while self._accept(","):
            found.append(self._expression())
        return found

    def _expression(self) -> Node:
        condition = self._binary(0)
        if not self._accept("?"):
            return condition
        chosen = self._expression()
        self._take(":")
        return self._node("choice", condition.start, [condition, chosen, self._expression()])

    def _binary(self, rank: int) -> Node:
        left = self._operand()
        while PRECEDENCE.get(self._peek(), -1) >= rank:
            op = self._take()
            left = self._node("binary", left.start, [left, self._binary(PRECEDENCE[op] + 1)], op)
        return left

    def _operand(self) -> Node:
        start = self._here()
        if self._peek() in ("!", "~", "-", "&", "|", "^"):
            op = self._take()
            return self._node("unary", start, [self._operand()], op)
        node = self._primary()
        while self._peek() in ("[", ".", "'", "("):
            token = self._take()
            if token == ".":
                self._take()
                node = self._node("member", start, [node])
            elif token == "'":
                node = self._node("cast", start, [self._bracketed()])
            elif token == "(":
                arguments = self._list()
                self._take(")")
                node = self._node("call", start, arguments, self.of(node))
            else:
                parts = [node, self._expression()]
                op = self._take()
                if op != "]":
                    parts.append(self._expression())
                    self._take("]")
                node = self._node("select", start, parts, op)
        return node

    def _primary(self) -> Node:
        start = self._here()
        if self._peek() == "(":
            return self._node("group", start, [self._bracketed()])
        if self._accept("{"):
            parts = self._list()
            if self._peek() == "{":
                parts = [self._primary()]  # a replication's count must stay a constant
            self._take("}")
            return self._node("join", start, parts)
        return self._node("number" if self._take()[0] in "'0123456789" else "name", start, [])
