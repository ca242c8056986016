"""Runs mutants against the battery, through trial.c, and keeps what became of each."""

import json
import queue
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from mutants import Mutant
from verilog import Unsupported

NEIGHBOURS = 6

# The group and the case that killed a mutant, or None if it survived.
Fate = list[str] | None


class Trial:
    """One process of trial.c."""

    def __init__(self, stack: ExitStack, command: list[str]) -> None:
        self.process = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )
        self.groups = list(iter(self._read, ""))

    def _read(self) -> str:
        line = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            raise Unsupported("the battery could not be run")
        return str(line).rstrip("\n")

    def run(self, number: int, groups: list[int]) -> Fate:
        print(number, *groups, file=self.process.stdin, flush=True)
        answer = self._read()
        if answer == "agreed":
            return None
        group, case = answer.split(" ", 1)
        return [self.groups[int(group)], case]


class Campaign:
    def __init__(
        self, trials: list[Trial], mutants: list[Mutant], record: Path, only_groups: str
    ) -> None:
        self.mutants = mutants
        self.record = record
        self.fates: dict[str, Fate] = json.loads(record.read_text()) if record.exists() else {}
        self.names = trials[0].groups
        self.groups = [i for i, name in enumerate(self.names) if re.search(only_groups, name)]
        if not self.groups:
            raise Unsupported(f"no group of the battery matches '{only_groups}'")
        self.jobs = len(trials)
        self.idle: queue.SimpleQueue[Trial] = queue.SimpleQueue()
        for trial in trials:
            self.idle.put(trial)

    def _order(self, mutant: Mutant) -> list[int]:
        """First what killed it before, then what killed its neighbours, then what kills most.
        Of the rest, a battery's last groups are its broadest."""
        killed = [(m, fate[0]) for m in self.mutants if (fate := self.fates.get(m.name))]
        near = sorted(
            (m is not mutant, abs(m.line - mutant.line), group)
            for m, group in killed
            if m.file == mutant.file
        )
        first = list(dict.fromkeys(group for _, _, group in near))[:NEIGHBOURS]
        kills = Counter(group for _, group in killed)
        kills.update({group: len(killed) * (NEIGHBOURS - i) for i, group in enumerate(first)})
        return sorted(reversed(self.groups), key=lambda group: -kills[self.names[group]])

    def _try(self, number: int, groups: list[int]) -> Fate:
        trial = self.idle.get()
        try:
            return trial.run(number, groups)
        finally:
            self.idle.put(trial)

    def check_unmutated(self, groups: list[int]) -> None:
        """Or a kill would mean nothing."""
        with ThreadPoolExecutor(self.jobs) as pool:
            for fate in pool.map(
                lambda job: self._try(0, groups[job :: self.jobs]), range(self.jobs)
            ):
                if fate:
                    self.record.unlink(missing_ok=True)
                    raise Unsupported(f"the RTL fails with no mutant selected: {fate[1]}")

    def run(self, chosen: list[Mutant]) -> None:
        def fate_of(mutant: Mutant) -> Fate:
            return self._try(self.mutants.index(mutant) + 1, self._order(mutant))

        is_whole = len(self.groups) == len(self.names)
        with ThreadPoolExecutor(self.jobs) as pool:
            for mutant, fate in zip(chosen, pool.map(fate_of, chosen)):
                if fate or is_whole:
                    self.fates[mutant.name] = fate
                else:
                    self.fates.setdefault(mutant.name, None)
                self.record.write_text(json.dumps(self.fates, indent=0))

    def killers(self, chosen: list[Mutant]) -> list[int]:
        names = {fate[0] for mutant in chosen if (fate := self.fates.get(mutant.name))}
        return [group for group in self.groups if self.names[group] in names]
