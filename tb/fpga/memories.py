"""What each array of the RTL was built from, and what it may be built from."""

import re
from collections import defaultdict
from collections.abc import Iterator

from families import BLOCK_RAM, Family
from netlist import Design, instances

BLOCK, LUT_RAM, LOGIC = "block RAM", "LUT RAM", "logic"

# By the end of the array's path. Any other is small, and may be in either kind of RAM.
ALLOWED = {
    "nes": {"ram": {BLOCK}},
    "rcp": {
        "u_imem.g_bank.words_q": {BLOCK},
        "u_dmem.g_lane.bytes_q": {BLOCK},
        "u_divide.rom": {BLOCK},
        "g_bank.halfwords_q": {BLOCK},
        "table_q": {BLOCK, LUT_RAM, LOGIC},  # 64 constants, which is one LUT for each bit
    },
}


def built_from(
    family: Family, design: Design, top: str, unmapped: list[str]
) -> dict[str, set[str]]:
    """`unmapped` has MODULE/ARRAY for each that went to logic. Copies of an array count as one."""
    kinds = {kind: BLOCK for kind, cost in family.costs.items() if BLOCK_RAM in cost}
    kinds[family.lut_ram] = LUT_RAM
    found = defaultdict(set)
    for path, module in instances(design, top):
        arrays = [
            (name, kinds[c["type"]])
            for name, c in design[module]["cells"].items()
            if c["type"] in kinds
        ]
        arrays += [
            (line.split("/", 1)[1], LOGIC) for line in unmapped if line.startswith(f"{module}/")
        ]
        for name, kind in arrays:
            if not name.startswith("$"):  # Yosys's own, made from a case statement
                found[re.sub(r"\[\d+\]|(\.\d+)+$", "", path + name)].add(kind)
    return found


def check_memories(top: str, found: dict[str, set[str]]) -> Iterator[tuple[bool, str]]:
    unseen = set(ALLOWED[top])
    for name, kinds in sorted(found.items()):
        rule = next((rule for rule in ALLOWED[top] if f".{name}".endswith(f".{rule}")), "")
        unseen.discard(rule)
        yield kinds <= ALLOWED[top].get(
            rule, {BLOCK, LUT_RAM}
        ), f"{name} is {' and '.join(sorted(kinds))}"
    for rule in sorted(unseen):
        yield False, f"{rule} was not seen as a memory"
