"""A netlist as Yosys writes it in JSON, with its hierarchy kept."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, TypedDict

Bit = int | str  # a net's number, or a constant


class Cell(TypedDict):
    type: str
    parameters: dict[str, str]
    port_directions: dict[str, Literal["input", "output"]]
    connections: dict[str, list[Bit]]


class Net(TypedDict):
    bits: list[Bit]


class Module(TypedDict):
    attributes: dict[str, str]
    ports: dict[str, Net]
    cells: dict[str, Cell]
    netnames: dict[str, Net]


Design = dict[str, Module]


def read_design(paths: Iterable[Path]) -> Design:
    """The design's own modules. A cell of any other type is one of the FPGA's."""
    return {
        name: module
        for path in paths
        for name, module in json.loads(path.read_text())["modules"].items()
        if not {"blackbox", "whitebox"} & module["attributes"].keys()
    }


def instances(design: Design, module: str, path: str = "") -> Iterator[tuple[str, str]]:
    """The path and the module of an instance, and of each one below it."""
    yield path, module
    for name, cell in design[module]["cells"].items():
        if cell["type"] in design:
            yield from instances(design, cell["type"], f"{path}{name}.")
