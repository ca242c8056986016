"""Finds a struct's fields that its GP_STATE_TABLE does not name, and so no state would hold.

usage: check_tables.py PROJECT

The fields come from the debugging information of each file that has a table.
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

TABLE = re.compile(r"^(?:static )?GP_STATE_(?:SETTLED_)?TABLE\(\s*(\w+),(.*?)\);", re.M | re.S)
ENTRY = re.compile(r"\b[A-Z_]+\(\s*([a-z][\w.]*)")
HEADING = re.compile(r" <(\d+)><(\w+)>: Abbrev Number: \d+(?: \(DW_TAG_(\w+)\))?")
ATTRIBUTE = re.compile(r" +<\w+> +DW_AT_(name|type|upper_bound) *:.*?<?(\w+)>?$")


@dataclass
class Entry:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.attributes.get("name", "")


def read_entries(object_file: Path) -> dict[int, Entry]:
    command = ["readelf", "--debug-dump=info", "--dwarf-depth=3", str(object_file)]
    dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    entries: dict[int, Entry] = {}
    parents: list[Entry] = []
    for line in dump.splitlines():
        if heading := HEADING.match(line):
            entry = entries[int(heading[2], 16)] = Entry(heading[3] or "")
            del parents[int(heading[1]) :]
            if parents and entry.tag:
                parents[-1].children.append(entry)
            parents.append(entry)
        elif attribute := ATTRIBUTE.match(line):
            parents[-1].attributes[attribute[1]] = attribute[2]
    return entries


def bare_type(entries: dict[int, Entry], entry: Entry) -> Entry:
    entry = entries[int(entry.attributes["type"], 16)]
    return bare_type(entries, entry) if entry.tag == "typedef" else entry


def unnamed(
    entries: dict[int, Entry], struct: Entry, named: set[str], prefix: str = ""
) -> list[str]:
    missing = []
    for member in struct.children:
        path = prefix + member.name
        inner = bare_type(entries, member)
        is_flexible = inner.tag == "array_type" and not any(
            "upper_bound" in bound.attributes for bound in inner.children
        )
        if not member.name:
            missing += unnamed(entries, inner, named, prefix)
        elif any(name.startswith(path + ".") for name in named):
            missing += unnamed(entries, inner, named, path + ".")
        elif path not in named and not is_flexible:
            missing.append(path)
    return missing


def check_file(project: Path, source: Path, tables: list[tuple[str, str]]) -> list[str]:
    relative = source.relative_to(project)
    entries = read_entries(project / "build" / relative.with_suffix(".o"))
    subjects = {
        function.name: bare_type(entries, child)
        for function in entries.values()
        for child in function.children
        if child.name == "subject"
    }
    faults = []
    for table, text in tables:
        if table not in subjects:
            faults.append(f"{relative}: no word of {table}; was it compiled with -g?")
            continue
        for path in unnamed(entries, subjects[table], set(ENTRY.findall(text))):
            faults.append(f"{relative}: {table} lacks the field `{path}`")
    return faults


def main() -> int:
    project = Path(sys.argv[1])
    count, faults = 0, []
    for source in sorted([*project.glob("cmodel/**/*.c"), *project.glob("cosim/**/*.c")]):
        if tables := TABLE.findall(source.read_text()):
            count += len(tables)
            faults += check_file(project, source, tables)
    print("\n".join(faults) or f"{count} tables are whole")
    return 1 if faults or not count else 0


if __name__ == "__main__":
    sys.exit(main())
