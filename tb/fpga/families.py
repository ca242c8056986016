"""What each of an FPGA's cells takes of it. A cell that is not listed is an error."""

import math
import sys
from collections import Counter
from dataclasses import dataclass

from netlist import Design, instances

LUTS, FLIP_FLOPS, BLOCK_RAM, DSPS, ALMS = "LUTs", "Flip-flops", "Block RAM", "DSPs", "ALMs"


@dataclass(frozen=True)
class Family:
    folder: str
    title: str
    columns: list[str]
    costs: dict[str, dict[str, float]]
    lut_ram: str


ECP5 = Family(
    "ecp5",
    "ECP5",
    [LUTS, FLIP_FLOPS, BLOCK_RAM, DSPS],
    {
        "LUT4": {LUTS: 1},
        "CCU2C": {LUTS: 2},
        "TRELLIS_DPR16X4": {LUTS: 6},  # four hold the bits, and the write port takes two
        "TRELLIS_FF": {FLIP_FLOPS: 1},
        "DP16KD": {BLOCK_RAM: 1},
        "PDPW16KD": {BLOCK_RAM: 1},
        "MULT18X18D": {DSPS: 1},
    },
    "TRELLIS_DPR16X4",
)

# Only what needs no shared input is packed in pairs, and a flip-flop shares no ALM with a LUT.
CYCLONE_V = Family(
    "cyclonev",
    "Cyclone V",
    [LUTS, FLIP_FLOPS, BLOCK_RAM, DSPS, ALMS],
    {
        **{
            f"MISTRAL_{c}": {LUTS: 1, ALMS: 0.5}
            for c in ("NOT", "ALUT2", "ALUT3", "ALUT4", "ALUT_ARITH")
        },
        **{f"MISTRAL_{c}": {LUTS: 1, ALMS: 1} for c in ("ALUT5", "ALUT6", "MLAB")},
        **{f"MISTRAL_MUL{size}X{size}": {DSPS: 1} for size in (9, 18, 27)},
        "$mux": {LUTS: 1, ALMS: 0.5},  # a few of one bit, which Yosys makes too late for ABC
        "MISTRAL_FF": {FLIP_FLOPS: 1, ALMS: 0.5},
        "MISTRAL_M10K": {BLOCK_RAM: 1},
    },
    "MISTRAL_MLAB",
)


def count(family: Family, design: Design, top: str) -> dict[str, int]:
    cells = Counter(
        c["type"] for _, module in instances(design, top) for c in design[module]["cells"].values()
    )
    if unknown := cells.keys() - family.costs.keys() - design.keys():
        sys.exit(
            f"{top} has cells that the {family.title}'s table lacks: {', '.join(sorted(unknown))}"
        )
    costs = [(family.costs[kind], number) for kind, number in cells.items() if kind not in design]
    return {
        column: math.ceil(sum(cost.get(column, 0) * number for cost, number in costs))
        for column in family.columns
    }
