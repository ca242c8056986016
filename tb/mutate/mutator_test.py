"""Tests of the mutator, which need no simulator."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path

from campaign import Fate
from mutants import UNITS, Mutant, all_points, mark_equivalents, named_mutants, sample, unit_mutants
from mutate import RTL, report
from plant import with_switches
from verilog import Source, Unsupported

GATE = "assign y = a && !b;\n"
COUNTER = "always_ff @(posedge clk) if (up) n <= n + 4'd1;\n"


def mutants_of(text: str) -> list[Mutant]:
    return [mutant for point in all_points([Source("m.sv", text)]) for mutant in point]


class MutatorTest(unittest.TestCase):
    def table(self, rows: str) -> Path:
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "table.toml"
        path.write_text("[[mutant]]\n" + rows)
        return path

    def test_a_gate_loses_each_term_and_its_negation(self) -> None:
        self.assertCountEqual(
            [mutant.change[1] for mutant in mutants_of(GATE)],
            [f"assign y = {value};" for value in ("(a || !b)", "a", "!b", "a && b")],
        )

    def test_names_outlive_other_lines(self) -> None:
        names = [mutant.name for mutant in mutants_of(COUNTER + "// note\n" + GATE + GATE)]
        self.assertEqual(len(names), len(set(names)))
        self.assertLess({mutant.name for mutant in mutants_of(GATE)}, set(names))

    def test_the_seed_decides_the_sample(self) -> None:
        points = all_points([Source("m.sv", (GATE + COUNTER) * 9)])
        one, again, other = ([m.name for m in sample(points, seed, 8)] for seed in (1, 1, 2))
        self.assertEqual((len(one), one), (8, again))
        self.assertNotEqual(one, other)

    def test_a_named_mutant_is_behind_its_number(self) -> None:
        source = Source("m.sv", GATE)
        table = self.table('name="n"\nfile="m.sv"\nbefore="!b"\nafter="c"')
        edit = named_mutants(table, [source])[0].edits[0][1]
        self.assertEqual(
            with_switches(source, {7: [edit]}),
            "assign y = (mutant::selected == 7 ? (a && c) : (a && !b));\n",
        )
        with self.assertRaisesRegex(Unsupported, "2 times"):
            named_mutants(table, [Source("m.sv", GATE + GATE)])

    def test_a_stale_equivalent_is_an_error(self) -> None:
        mutant = mutants_of(GATE)[0]
        before, after = mutant.change
        table = self.table(f'name="{mutant.name}"\nbefore="{before}"\nafter="{after}"\nwhy="none"')
        mark_equivalents(table, [[mutant]])
        self.assertTrue(mutant.is_equivalent)
        with self.assertRaisesRegex(Unsupported, "no longer matches"):
            mark_equivalents(table, [mutants_of(GATE.replace("b", "c"))])

    def test_the_tables_match_the_rtl(self) -> None:
        for unit in UNITS.values():
            self.assertTrue(all(mutant.is_named for mutant in unit_mutants(RTL, unit, 0, 0)))

    def test_the_rate_leaves_out_only_equivalents_that_survive(self) -> None:
        mutants = mutants_of(GATE * 5)
        fates: dict[str, Fate] = {mutant.name: ["group", "case"] for mutant in mutants}
        self.enterContext(contextlib.redirect_stdout(io.StringIO()))
        fates[mutants[0].name] = None
        self.assertEqual(report(UNITS["cpu"], mutants, fates), [True])
        fates[mutants[1].name] = None
        self.assertEqual(report(UNITS["cpu"], mutants, fates), [False])
        mutants[2].is_equivalent = True
        self.assertEqual(report(UNITS["cpu"], mutants, fates), [False, False])


if __name__ == "__main__":
    unittest.main()
