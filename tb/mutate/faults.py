"""Every small fault that can be planted in a file. A point is one place, with its possible faults."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verilog import Node, Source

SWAPS = {
    "+": "-", "-": "+", "*": "+", "&": "|", "|": "& ^", "^": "| &", "&&": "||", "||": "&&",
    "==": "!= >= <=", "!=": "== > <", "<": "<= >=", "<=": "< >", ">": ">= <=", ">=": "> <",
    "<<": ">>", ">>": "<<", "<<<": ">>>", ">>>": ">>",
}  # fmt: skip
HAS_TERMS = ("&&", "||", "&", "|", "^", "+", "-")
RADIX = {"b": 2, "o": 8, "d": 10, "h": 16}
FORMAT = {"b": "b", "o": "o", "d": "d", "h": "X"}


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


Point = list[Edit]


def replace(node: Node, *texts: str) -> Point:
    return [Edit(node.start, node.end, text) for text in texts]


def wrong_constants(texts: list[str]) -> dict[str, list[str]]:
    """For each named constant, what may stand in its place: its neighbours, or itself a bit off."""
    wrong: dict[str, list[str]] = {}
    for text in texts:
        for body in re.findall(r"typedef enum[^{]*\{([^}]*)\}", text):
            names = [member.split("=")[0].strip() for member in body.split(",")]
            for i, name in enumerate(names):
                wrong[name] = sorted({names[i - 1], names[(i + 1) % len(names)]})
        for body in re.findall(r"localparam logic([^;]*);", text):
            for name in re.findall(r"(\w+)\s*=(?!=)", body):
                wrong[name] = [f"({name} ^ 1'b1)"]
    return wrong


def wrong_numbers(text: str) -> list[str]:
    """Off by one, or by one bit, at the same width."""
    if text in ("'0", "'1"):
        return ["'1" if text == "'0" else "'0"]
    if text.isdigit():
        return [str(value) for value in (int(text) - 1, int(text) + 1) if value >= 0]
    sized = re.fullmatch(r"((\d+)'s?([bodh]))([\da-fA-F_]+)", text)
    if not sized:
        return []
    bits, value = int(sized[2]), int(sized[4].replace("_", ""), RADIX[sized[3]])
    values = {value - 1, value + 1} | {value ^ 1 << bit for bit in range(bits)}
    return [sized[1] + format(v, FORMAT[sized[3]]) for v in sorted(values) if 0 <= v < 1 << bits]


class Finder:
    def __init__(self, source: Source, constants: dict[str, list[str]]) -> None:
        self.source = source
        self.constants = constants
        self.fixed = set(re.findall(r"(?:genvar|int)\s+(\w+)\s*=", source.text))

    def points(self) -> list[Point]:
        found = (point for root in self.source.roots for point in self._statement(root, set()))
        return [point for point in found if point]

    def _statement(self, node: Node, assigned: set[str]) -> Iterator[Point]:
        """`assigned` has what already has a value, so that losing an assignment makes no latch."""
        if node.kind in ("wire", "assignment"):
            yield from self._assignment(node, assigned)
        elif node.kind == "port":
            yield from self._expression(node.parts[0])
        elif node.kind == "if":
            yield from self._condition(node.parts[0])
            for branch in node.parts[1:]:
                yield from self._statement(branch, set(assigned))
        elif node.kind == "case":
            yield from self._expression(node.parts[0])
            yield from self._labels(node.parts[1:])
            for item in node.parts[1:]:
                yield from self._statement(item.parts[-1], set(assigned))
        else:
            for part in node.parts:
                yield from self._statement(part, assigned)

    def _assignment(self, node: Node, assigned: set[str]) -> Iterator[Point]:
        target, value = node.parts
        names = set(
            re.findall(r"(?<![.\w])[a-z]\w*", re.sub(r"\[.*?\]", "", self.source.of(target)))
        )
        if all(name.startswith("unused") for name in names):
            return
        if node.op == "<=" or (node.kind == "assignment" and names <= assigned):
            yield replace(node, ";")
        if target.kind == "name" or target.kind == "join":
            assigned |= names
        inside = [point for point in self._expression(value) if point]
        yield from inside
        if not inside and value.kind in ("name", "member", "select", "join"):
            yield replace(value, f"{self.source.of(value)} ^ 1")

    def _labels(self, items: list[Node]) -> Iterator[Point]:
        """A label is lost, so that its value falls to a later row."""
        if all(len(item.parts) > 1 for item in items):
            return
        for item in items:
            labels = item.parts[:-1]
            if len(labels) == 1:
                yield replace(item, "")
            elif labels:
                yield [Edit(labels[0].start, labels[1].start, "")]
                yield from ([Edit(a.end, b.end, "")] for a, b in zip(labels, labels[1:]))

    def _condition(self, node: Node) -> Iterator[Point]:
        yield replace(node, "1'b0", "1'b1")
        yield from self._expression(node)

    def _expression(self, node: Node) -> Iterator[Point]:
        text, parts = self.source.of(node), node.parts
        if node.kind == "number":
            yield replace(node, *wrong_numbers(text))
        elif node.kind == "name":
            yield replace(node, *self.constants.get(text, []))
        elif node.kind == "unary" and node.op in "!~-":
            yield replace(node, self.source.of(parts[0]))
        elif node.kind == "unary":
            yield replace(node, ("&" if node.op == "|" else "|") + text[1:])
        elif node.kind == "binary":
            left, right = (self.source.of(part) for part in parts)
            yield replace(
                node, *(f"({left} {op} {right})" for op in SWAPS.get(node.op, "").split())
            )
            if node.op in HAS_TERMS:
                yield replace(node, left, right)
        elif node.kind == "choice":
            yield from self._condition(parts[0])
            parts = parts[1:]
        elif node.kind == "select":
            yield from self._select(node)
            parts = parts[:1]
        elif node.op == "$bits":
            parts = []
        for part in parts:
            yield from self._expression(part)

    def _select(self, node: Node) -> Iterator[Point]:
        """A fixed field moves by a bit. An index that is computed is an expression like another."""
        bounds = node.parts[1:]
        texts = [self.source.of(bound) for bound in bounds]
        if node.op in ("]", ":") and all(text.isdigit() for text in texts):
            step = -1 if int(texts[-1]) else 1
            moved = ":".join(str(int(text) + step) for text in texts)
            yield [Edit(bounds[0].start, bounds[-1].end, moved)]
        elif node.op != ":" and not self.fixed & set(re.findall(r"\w+", texts[0])):
            yield from self._expression(bounds[0])
