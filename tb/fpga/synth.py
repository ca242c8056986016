"""Reports on the netlists of `make synth`, with a verdict for tally.sh on each check. Arguments: FOLDER TOP..."""

import sys
from collections.abc import Iterator
from pathlib import Path

from depth import longest_routes
from families import ALMS, BLOCK_RAM, CYCLONE_V, DSPS, ECP5, FLIP_FLOPS, LUTS, Family, count
from memories import built_from, check_memories
from netlist import Design, read_design

Check = tuple[bool, str]

PARTS = {"nes": ["nes"], "rcp": ["rsp", "rdp", "rcp"]}
UNITS = {
    "nes": {"cpu": "CPU", "ppu": "PPU", "apu": "APU", "nes": "NES"},
    "rcp": {"rsp": "RSP", "rdp": "RDP", "rcp": "RSP and RDP"},
}
DEVICES = {
    ("nes", ECP5.folder): ("LFE5U-25F", {LUTS: 24288, FLIP_FLOPS: 24288, BLOCK_RAM: 56, DSPS: 28}),
    ("rcp", CYCLONE_V.folder): ("5CSEBA6", {ALMS: 41910, BLOCK_RAM: 553, DSPS: 112}),
}
MOST_LEVELS = {"rsp": 11, "rdp": 10}  # one over, as ABC's result moves with any edit
ROUTES_SHOWN = 5


def print_counts(family: Family, designs: dict[str, Design]) -> None:
    print(f"\n{family.title:12}" + "".join(f"{column:>12}" for column in family.columns))
    for top, design in designs.items():
        for module, title in UNITS[top].items():
            print(
                f"{title:12}" + "".join(f"{n:12,}" for n in count(family, design, module).values())
            )


def check_fit(family: Family, design: Design, top: str) -> Iterator[Check]:
    if (top, family.folder) not in DEVICES:
        return
    device, limits = DEVICES[top, family.folder]
    used = count(family, design, top)
    for column, limit in limits.items():
        yield used[
            column
        ] <= limit, f"{UNITS[top][top]} in a {device}: {used[column]:,} of {limit:,} {column}"


def check_depth(design: Design) -> Iterator[Check]:
    for module in filter(design.__contains__, MOST_LEVELS):
        routes = longest_routes(design, module)[:ROUTES_SHOWN]
        depth, most = len(routes[0].levels), MOST_LEVELS[module]
        listing = "".join(f"\n       {r.levels:{depth}}  {r.start} -> {r.end}" for r in routes)
        yield depth <= most, f"{module} is {depth} levels deep, of {most} allowed{listing}"


def check_family(family: Family, folder: Path, tops: list[str]) -> Iterator[Check]:
    designs = {
        top: read_design(folder / part / "netlist.json" for part in PARTS[top]) for top in tops
    }
    print_counts(family, designs)
    for top, design in designs.items():
        unmapped = "".join(
            (folder / part / "unmapped.txt").read_text() for part in PARTS[top]
        ).split()
        yield from check_memories(top, built_from(family, design, top, unmapped))
        yield from check_fit(family, design, top)
        if family is CYCLONE_V:
            yield from check_depth(design)


def main(folder: str, *tops: str) -> None:
    for family in (ECP5, CYCLONE_V):
        for passed, text in check_family(family, Path(folder, family.folder), list(tops)):
            print(f"{'ok' if passed else 'FAIL':4} {text}")


if __name__ == "__main__":
    main(*sys.argv[1:])
