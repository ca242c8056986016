"""A unit's mutants: the seeded sample, the named ones, and those that are listed as equivalent."""

import hashlib
import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from faults import Edit, Finder, wrong_constants
from verilog import Source, Unsupported

TABLES = Path(__file__).parent


@dataclass(frozen=True)
class Unit:
    name: str
    socket: str
    folder: str
    is_sampled: bool = True


UNITS = {
    unit.name: unit
    for unit in (
        Unit("cpu", "cpu6502", "nes/cpu"),
        Unit("ppu", "ppu2c02", "nes/ppu"),
        Unit("rsp", "rsp", "n64/rsp"),
        Unit("rdp", "rdp", "n64/rdp"),
        Unit("nes", "nes", "nes", is_sampled=False),
        Unit("rcp", "rcp", "n64", is_sampled=False),
    )
}


@dataclass
class Mutant:
    name: str
    edits: list[tuple[Source, Edit]]
    is_named: bool = False
    is_equivalent: bool = False
    declarations: list[tuple[Source, str]] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.edits[0][0].name

    @property
    def line(self) -> int:
        source, edit = self.edits[0]
        return source.line(edit.start)

    @property
    def change(self) -> tuple[str, str]:
        return lines_changed(*self.edits[0])


def lines_changed(source: Source, edit: Edit) -> tuple[str, str]:
    """The whole lines, before and after, with their spacing made plain."""
    text = source.text
    first, last = text.rfind("\n", 0, edit.start) + 1, text.find("\n", edit.end)
    after = text[first : edit.start] + edit.text + text[edit.end : last]
    return " ".join(text[first:last].split()), " ".join(after.split())


def digest(*words: object) -> str:
    return hashlib.sha256(repr(words).encode()).hexdigest()


def read_sources(rtl: Path, unit: Unit) -> list[Source]:
    paths = sorted((rtl / unit.folder).rglob("*.sv*"))
    return [Source(str(path.relative_to(rtl)), path.read_text()) for path in paths]


def all_points(sources: list[Source]) -> list[list[Mutant]]:
    """A name comes from the changed lines alone, so it outlives edits elsewhere."""
    headers = [source.text for source in sources if source.name.endswith(".svh")]
    points = []
    for source in sources:
        seen: Counter[tuple[str, str]] = Counter()
        for point in Finder(source, wrong_constants(headers + [source.text])).points():
            mutants = []
            for edit in point:
                change = lines_changed(source, edit)
                seen[change] += 1
                name = f"{Path(source.name).stem}-{digest(change, seen[change])[:6]}"
                mutants.append(Mutant(name, [(source, edit)]))
            points.append(mutants)
    return points


def sample(points: list[list[Mutant]], seed: int, count: int) -> list[Mutant]:
    """Every point is as likely as another. Drawing by name keeps the rest when some change."""
    drawn = sorted(points, key=lambda point: digest(seed, "point", point[0].name))[:count]
    chosen = [min(point, key=lambda mutant: digest(seed, mutant.name)) for point in drawn]
    return sorted(chosen, key=lambda mutant: (mutant.file, mutant.line, mutant.name))


def read_table(path: Path, keys: set[str]) -> list[dict[str, Any]]:
    try:
        rows: list[dict[str, Any]] = (
            tomllib.loads(path.read_text()).get("mutant", []) if path.exists() else []
        )
    except tomllib.TOMLDecodeError as error:
        raise Unsupported(f"{path}: {error}") from error
    for row in rows:
        if missing := keys - row.keys():
            raise Unsupported(f"{path}: {row.get('name', 'a mutant')} has no `{min(missing)}`")
    return rows


def mark_equivalents(path: Path, points: list[list[Mutant]]) -> None:
    by_name = {mutant.name: mutant for point in points for mutant in point}
    for row in read_table(path, {"name", "before", "after", "why"}):
        mutant = by_name.get(row["name"])
        if not mutant or mutant.change != (row["before"], row["after"]):
            raise Unsupported(f"{path}: {row['name']} no longer matches the RTL")
        mutant.is_equivalent = True


def named_mutants(path: Path, sources: list[Source]) -> list[Mutant]:
    """Rows with one name make one mutant."""
    mutants: dict[str, Mutant] = {}
    by_file = {Path(source.name).name: source for source in sources}
    for row in read_table(path, {"name", "file", "before", "after"}):
        source = by_file.get(Path(row["file"]).name)
        pattern = r"\s+".join(map(re.escape, row["before"].split()))
        found = list(re.finditer(pattern, source.text)) if source else []
        if not source or len(found) != 1:
            raise Unsupported(
                f"{path}: {row['name']} matches {row['file']} {len(found)} times, not once"
            )
        mutant = mutants.setdefault(row["name"], Mutant(row["name"], [], is_named=True))
        start, end = found[0].span()
        # Of a whole connection, only what is in the brackets can be switched.
        if port := re.fullmatch(r"\.\w+\((.*)\)", row["after"]):
            mutant.edits.append((source, Edit(start + port.start(1), end - 1, port[1])))
        else:
            mutant.edits.append((source, Edit(start, end, row["after"])))
        if "declare" in row:
            mutant.declarations.append((source, row["declare"]))
    return list(mutants.values())


def unit_mutants(rtl: Path, unit: Unit, seed: int, count: int) -> list[Mutant]:
    sources = read_sources(rtl, unit)
    points = all_points(sources) if unit.is_sampled else []
    mark_equivalents(TABLES / "equivalent" / f"{unit.name}.toml", points)
    return named_mutants(TABLES / "named" / f"{unit.name}.toml", sources) + sample(
        points, seed, count
    )
