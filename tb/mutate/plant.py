"""Writes a copy of the RTL that holds all the mutants, each behind its number."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from faults import Edit
from mutants import Mutant, Unit
from verilog import Node, Source, Unsupported

SELECTOR = """package mutant;
  int selected = $c32("std::atoi(std::getenv(\\"GOLDPIN_MUTANT\\"))");
endpackage
"""
STATEMENTS = ("assignment", "if", "case", "for", "block")


def sites(node: Node) -> Iterator[Node]:
    """What can be switched as a whole, from the outside in: statements and their expressions."""
    if node.kind in STATEMENTS:
        yield node
    if node.kind in ("wire", "assignment", "port"):
        yield node.parts[-1]
    elif node.kind in ("if", "case"):
        yield node.parts[0]
    if node.kind in STATEMENTS + ("function", "item"):
        for part in node.parts:
            yield from sites(part)


def edited(text: str, start: int, end: int, edits: list[Edit]) -> str:
    """The text from start to end, with those of the edits that lie in it and in no other."""
    pieces = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if start <= edit.start and edit.end <= end:
            pieces += [text[start : edit.start], edit.text]
            start = edit.end
    return "".join(pieces) + text[start:end]


def with_switches(source: Source, edits: dict[int, list[Edit]]) -> str:
    every_site = [site for root in source.roots for site in sites(root)]
    numbers: dict[int, set[int]] = defaultdict(set)
    for number, own in edits.items():
        for edit in own:
            around = [
                i for i, s in enumerate(every_site) if s.start <= edit.start and edit.end <= s.end
            ]
            if not around:
                raise Unsupported(
                    f"{source.name}:{source.line(edit.start)}: a change must lie in one procedural "
                    "statement, one right side or one input's connection"
                )
            numbers[around[-1]].add(number)
    switches: list[Edit] = []
    for index in sorted(numbers, reverse=True):
        site = every_site[index]
        text = edited(source.text, site.start, site.end, switches)
        for number in sorted(numbers[index]):
            wrong = edited(source.text, site.start, site.end, edits[number])
            if site.kind in STATEMENTS:
                text = f"begin if (mutant::selected == {number}) begin {wrong} end else {text} end"
            else:
                text = f"(mutant::selected == {number} ? ({wrong}) : ({text}))"
        switches.append(Edit(site.start, site.end, text))
    return edited(source.text, 0, len(source.text), switches)


def plant(rtl: Path, copy: Path, unit: Unit, mutants: list[Mutant]) -> Path:
    """Returns the copy's manifest. The mutants are numbered from 1; 0 is the RTL as it is."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(rtl, copy)
    edits: dict[Source, dict[int, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    for number, mutant in enumerate(mutants, 1):
        for source, edit in mutant.edits:
            edits[source][number].append(edit)
    for source, by_number in edits.items():
        added = "".join(f"{text}\n" for m in mutants for at, text in m.declarations if at is source)
        text = with_switches(source, by_number).replace("endmodule", added + "endmodule", 1)
        (copy / source.name).write_text(text)
    (copy / "cores" / "mutant.sv").write_text(SELECTOR)
    manifest = copy / "cores" / f"{unit.socket}.yaml"
    manifest.write_text(manifest.read_text().replace("sources:\n", "sources:\n  - mutant.sv\n"))
    return manifest
