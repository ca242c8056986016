"""`make mutate`: plants faults in the RTL, and counts those that `verify`'s battery catches."""

import argparse
import json
import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path

from campaign import Campaign, Fate, Trial
from mutants import UNITS, Mutant, Unit, unit_mutants
from plant import plant
from verilog import Unsupported

RTL = Path(__file__).parents[2] / "rtl"
TARGET_PERCENT = 95


def choose(mutants: list[Mutant], fates: dict[str, Fate], only: str) -> list[Mutant]:
    if only == "survivors":
        return [m for m in mutants if not fates.get(m.name) and not m.is_equivalent]
    if only == "new":
        return [m for m in mutants if m.name not in fates]
    chosen = [m for m in mutants if (m.is_named if only == "named" else re.search(only, m.name))]
    if only and not chosen:
        raise Unsupported(f"no mutant matches '{only}'")
    return chosen


def show(verdict: str, mutant: Mutant) -> None:
    """The last three lines are those of a row in equivalent/."""
    print(f"{verdict}: rtl/{mutant.file}:{mutant.line}")
    for key, value in zip(("name", "before", "after"), (mutant.name, *mutant.change)):
        print(f"  {key:6} = {json.dumps(value)}")


def report(unit: Unit, mutants: list[Mutant], fates: dict[str, Fate]) -> list[bool]:
    """Returns its checks: each named mutant, each claim of equivalence, and the rate."""
    checks = []
    for mutant in (m for m in mutants if m.name in fates):
        fate = fates[mutant.name]
        if mutant.is_named or mutant.is_equivalent:
            checks.append(bool(fate) == mutant.is_named)
        if fate and mutant.is_equivalent:
            show(f"NOT EQUIVALENT, killed by {fate[1]}", mutant)
        elif fate and mutant.is_named:
            print(f"{unit.name}: {mutant.name} is caught by {fate[1]}")
        elif not fate and not mutant.is_equivalent:
            show("SURVIVED", mutant)
    seeded = [m for m in mutants if not m.is_named and (m.name in fates or m.is_equivalent)]
    killed = sum(bool(fates.get(m.name)) for m in seeded)
    counted = sum(bool(fates.get(m.name)) or not m.is_equivalent for m in seeded)
    if counted and any(m.name in fates for m in seeded):
        print(
            f"{unit.name}: {killed} of {len(seeded)} killed ({killed / len(seeded):.1%}); "
            f"without the {len(seeded) - counted} equivalent, {killed / counted:.1%}"
        )
        checks.append(100 * killed >= TARGET_PERCENT * counted)
    return checks


def run_unit(unit: Unit, given: argparse.Namespace) -> list[bool]:
    mutants = unit_mutants(RTL, unit, given.seed, given.count)
    if not mutants or (given.only == "named" and not any(m.is_named for m in mutants)):
        return []
    folder = given.build / "mutate" / f"{unit.name}-{given.seed}"
    manifest = plant(RTL, folder / "rtl", unit, mutants)
    command = [str(given.build / "mutant-trial"), "--core", str(manifest)]
    command += ["--corners"] if unit.name == "ppu" else []
    command += ["--level", given.level] if given.level else []
    with ExitStack() as stack:
        trials = [Trial(stack, command) for _ in range(given.jobs)]
        campaign = Campaign(trials, mutants, folder / f"fates{given.level}.json", given.groups)
        chosen = choose(mutants, campaign.fates, given.only)
        is_rerun = given.only or given.groups
        if not is_rerun:
            campaign.check_unmutated(campaign.groups)
        campaign.run(chosen)
        if is_rerun:
            campaign.check_unmutated(campaign.killers(chosen))
    if given.only in ("survivors", "new"):
        print(
            f"{unit.name}: {len(chosen)} mutants were run; the others' fates are from earlier runs"
        )
        chosen = mutants
    return report(unit, chosen, campaign.fates)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--unit", nargs="+", choices=UNITS, default=list(UNITS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=220)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--only", default="")
    parser.add_argument("--groups", default="")
    parser.add_argument("--level", choices=("bus", "effects", "instr", "result"), default="")
    given = parser.parse_args()
    if given.jobs < 1 or given.count < 0:
        parser.error("JOBS must be positive, and COUNT not negative")
    try:
        checks = [check for name in given.unit for check in run_unit(UNITS[name], given)]
    except (Unsupported, re.error) as error:
        print(f"mutate: {error}", file=sys.stderr)
        return 2
    print(f"{sum(checks)} passed, {len(checks) - sum(checks)} failed")
    return 0 if checks and all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
