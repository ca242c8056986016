"""The longest paths of a Cyclone V netlist, in levels.

Yosys's `ltp` would count each bit of a carry chain, and walk through the FPGA's registers. Here a
LUT, a whole carry chain, a read of LUT RAM and a multiplier are one level each.
"""

import re
import sys
from dataclasses import dataclass
from functools import cache

from netlist import Bit, Cell, Design, instances

Node = tuple[str, Bit]  # an instance's path, and a net in it
Source = tuple[Node, str]  # and the letter of the level between them, if there is one
Placed = tuple[str, str, Cell]  # an instance's path, and a cell of it by name

REGISTERED = ("MISTRAL_FF", "MISTRAL_M10K")
LETTERS = {"MISTRAL_ALUT_ARITH": "+", "MISTRAL_MLAB": "R", "MISTRAL_MUL": "*", "MISTRAL_NOT": ""}


@dataclass(frozen=True)
class Route:
    """Its levels are letters: L for a LUT, + for a carry chain, R for LUT RAM, * for a DSP."""

    levels: str
    start: str
    end: str


def letter(cell: Cell, port: str) -> str | None:
    """What lies between an input and the cell's outputs; None if a clock edge does."""
    kind = cell["type"]
    if kind in REGISTERED or (kind == "MISTRAL_MLAB" and port != "B1ADDR"):
        return None
    if kind == "MISTRAL_ALUT_ARITH" and port == "CI":
        return ""
    return next((mark for prefix, mark in LETTERS.items() if kind.startswith(prefix)), "L")


def pins(cell: Cell, direction: str) -> list[tuple[str, Bit]]:
    connections = cell["connections"].items()
    return [
        (p, bit)
        for p, bits in connections
        if cell["port_directions"][p] == direction
        for bit in bits
    ]


class Graph:
    def __init__(self, design: Design, top: str) -> None:
        self.design = design
        self.modules = dict(instances(design, top))
        self.sources: dict[Node, list[Source]] = {}
        self.labels: dict[Node, Placed] = {}
        self.ends: list[tuple[Node, Placed | str]] = [
            (("", bit), name) for name, port in design[top]["ports"].items() for bit in port["bits"]
        ]
        for path, module in self.modules.items():
            for name, cell in design[module]["cells"].items():
                if cell["type"] in design:
                    self.add_instance(path, name, cell)
                else:
                    self.add_cell(path, name, cell)

    def add_instance(self, path: str, name: str, cell: Cell) -> None:
        for port, bits in cell["connections"].items():
            for outer, inner in zip(bits, self.design[cell["type"]]["ports"][port]["bits"]):
                nodes = [(path, outer), (f"{path}{name}.", inner)]
                source, sink = nodes if cell["port_directions"][port] == "input" else nodes[::-1]
                self.sources[sink] = [(source, "")]

    def add_cell(self, path: str, name: str, cell: Cell) -> None:
        sources: list[Source] = []
        for port, bit in pins(cell, "input"):
            mark = letter(cell, port)
            if mark is None:
                self.ends.append(((path, bit), (path, name, cell)))
            elif isinstance(bit, int):
                sources.append(((path, bit), mark))
        for _, bit in pins(cell, "output"):
            self.sources[path, bit] = sources
            self.labels[path, bit] = (path, name, cell)

    @cache
    def longest(self, node: Node) -> tuple[str, Node]:
        """The levels before a net, and where they start."""
        routes = [(self.longest(source), mark) for source, mark in self.sources.get(node, [])]
        joined = [(levels + mark, start) for (levels, start), mark in routes]
        return max(joined, key=lambda route: len(route[0]), default=("", node))

    @cache
    def net_names(self, module: str) -> dict[Bit, str]:
        nets = self.design[module]["netnames"]
        names = sorted((n for n in nets if "$" not in n), key=lambda n: n.endswith("_q"))
        return {bit: name for name in names for bit in nets[name]["bits"]}

    def net_name(self, node: Node) -> str:
        return node[0] + self.net_names(self.modules[node[0]]).get(node[1], "(unnamed)")

    def cell_name(self, path: str, name: str, cell: Cell) -> str:
        """A flip-flop goes by its output's name, and a RAM by its array's."""
        if cell["type"] == "MISTRAL_FF":
            return self.net_name((path, cell["connections"]["Q"][0]))
        return path + name.rstrip(".0123456789")


def longest_routes(design: Design, top: str) -> list[Route]:
    """The longest path to each register, RAM and output, longest first. Copies count as one."""
    sys.setrecursionlimit(100_000)
    graph = Graph(design, top)
    routes: dict[str, Route] = {}
    for node, owner in graph.ends:
        levels, first = graph.longest(node)
        end = owner if isinstance(owner, str) else graph.cell_name(*owner)
        kind = re.sub(r"\[\d+\]", "", end)
        if kind not in routes or len(levels) > len(routes[kind].levels):
            start = (
                graph.cell_name(*graph.labels[first])
                if first in graph.labels
                else graph.net_name(first)
            )
            routes[kind] = Route(levels, start, end)
    return sorted(routes.values(), key=lambda route: -len(route.levels))
