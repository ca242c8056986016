#include "support/support.h"

#define DIFF(...) GOLDPIN("diff", __VA_ARGS__, "--out", "diff out")
#define VAR(bits, code, name) "$var wire " #bits " " code " " name " $end\n"
#define SCOPE(name, inside) "$scope module " name " $end\n" inside "$upscope $end\n"
#define CLOCK_AND_BUS VAR(1, "!", "clk") VAR(4, "#", "q [3:0]")
#define COUNTING                                                                                   \
    "#0\n0!\nb0 #\n#5\n1!\nb1 #\n#10\n0!\n#15\n1!\nb10 #\n#20\n0!\n#25\n1!\nb11 #\n#30\n0!\n"

static const char *vcd(const char *name, const char *unit, const char *vars, const char *changes) {
    g_autofree char *text =
        g_strdup_printf("$timescale %s $end\n%s$enddefinitions $end\n%s", unit, vars, changes);
    return save_text(name, text);
}

static const char *bench_vcd(const char *name, const char *changes) {
    return vcd(name, "1ns", SCOPE("tb", CLOCK_AND_BUS), changes);
}

static const char *counter(void) {
    return bench_vcd("counter.vcd", COUNTING);
}

static void check_first(const outcome *o, double time, const char *signal) {
    CHECK_EQ(o->code, 1);
    CHECK(json_number_value(json_at(o->json, "first.time")) == time);
    CHECK(g_str_equal(json_text_at(o, "first.signal"), signal));
}

TEST(Diff, OnlySettledValuesCount) {
    const char *noisy = vcd("noisy.vcd", "100ps", SCOPE("TOP", SCOPE("tb", CLOCK_AND_BUS)),
                            "#0\nb0 #\n0!\n#50\nb111 #\n1!\nb0001 #\n#70\n1!\n#100\n0!\n#150\n1!\n"
                            "b10 #\n#200\n0!\n#250\n1!\nb11 #\n#300\n0!\n#400\n");
    const outcome *o = DIFF(counter(), noisy);
    CHECK_EQ(o->code, 0);
    CHECK_HAS(o->out, "AGREED on 2 signals at 7 times, from 0 ns to 30 ns\n");
    CHECK_HAS(o->out, "2 by name, with tb of A as TOP.tb of B");
    RUN("vcd2fst", noisy, "noisy.fst");
    CHECK_EQ(json_number_at(DIFF("noisy.fst", counter(), "--json"), "compared"), 7);
}

TEST(Diff, TellsTheFirstDifferenceInTheUnitsOfA) {
    const char *late = vcd("late.vcd", "1ps", SCOPE("tb", CLOCK_AND_BUS),
                           "#0\n0!\nb0 #\n#5000\n1!\nb1 #\n#7500\nz!\nb1x #\n#10000\n0!\n#15000\n"
                           "1!\nb10 #\n#20000\n0!\n#25000\n1!\nb111 #\n#30000\n0!\n");
    check_first(DIFF(counter(), late, "--json"), 7.5, "tb.clk");
    check_first(DIFF(late, counter(), "--json", "--exclude", "c?k"), 7500, "tb.q");
    check_first(DIFF(counter(), late, "--json", "--from", "0.012us"), 12, "tb.q");
    CHECK_EQ(DIFF(counter(), late, "--from", "15", "--to", "24")->code, 0);
    CHECK_HAS(DIFF(counter(), late)->out, "also:    tb.q\n");
    const outcome *o = DIFF(counter(), late, "--include", "tb.q");
    CHECK_HAS(o->out, "0 ns  $0  $0\n              5 ns  $1  $1\n            7.5 ns  $1  b001x\n");
    CHECK_HAS(o->out, " 2             7.5 ns  tb.q\n");
    check_refused(DIFF(counter(), late, "--from", "1us"), "no time in common");
    check_refused(DIFF(counter(), late, "--to", "soon"), "--to takes a time");
}

TEST(Diff, TimesBeyond64BitsOfFemtosecondsAreExact) {
    const char *coarse = vcd("s.vcd", "1s", VAR(1, "!", "x"), "#0\n0!\n#18446\n1!\n#40000\n0!\n");
    const char *fine = vcd("ns.vcd", "1ns", VAR(1, "!", "x"),
                           "#0\n0!\n#18446000000000\n1!\n#39999999999999\n0!\n#40000000000000\n");
    CHECK_HAS(DIFF(coarse, fine)->out, "DIVERGED at 39999.999999999 s: x\n");
}

TEST(Diff, XIsAValueUnlessIgnored) {
    const char *known = bench_vcd("known.vcd", "#0\n0!\nb1 #\n#5\nb10 #\n");
    const char *vague = bench_vcd("vague.vcd", "#0\n0!\nbx1 #\n#5\nbxxz0 #\n");
    check_first(DIFF(known, vague, "--json"), 0, "tb.q");
    check_first(DIFF(known, vague, "--json", "--ignore-x"), 5, "tb.q");
    check_refused(DIFF(known, bench_vcd("x.vcd", "#0\nx!\n#5\n"), "--ignore-x"), "every bit is x");
}

TEST(Diff, PairsByPathAndNeverByLeafAlone) {
    static const struct {
        const char *a, *b, *told;
    } cases[] = {
        {SCOPE("TOP", SCOPE("tb", VAR(1, "!", "r") SCOPE("dut", CLOCK_AND_BUS))),
         SCOPE("tb", VAR(1, "!", "r") SCOPE("uut", CLOCK_AND_BUS)), "TOP.tb.dut of A as tb.uut of"},
        {SCOPE("tb", VAR(1, "!", "r") SCOPE("dut", CLOCK_AND_BUS)),
         SCOPE("libsigrok", VAR(1, "!", "CLK") VAR(4, "#", "Q")), "2 of them spelled in another"},
        {SCOPE("t", VAR(1, "!", "clk") SCOPE("cpu", VAR(4, "#", "q"))),
         SCOPE("t", VAR(1, "!", "clk") SCOPE("ppu", VAR(4, "#", "q"))),
         "only A:  t.cpu.q\nonly B:  t.ppu.q\n"},
        {SCOPE("t", CLOCK_AND_BUS), SCOPE("t", VAR(1, "!", "clk") SCOPE("sub", CLOCK_AND_BUS)),
         "only A:  t.q\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HAS(DIFF(vcd("a.vcd", "1ns", cases[i].a, COUNTING),
                       vcd("b.vcd", "1ns", cases[i].b, COUNTING))
                      ->out,
                  cases[i].told);
    const char *twins =
        vcd("twins.vcd", "1ns", SCOPE("t", SCOPE("u0", CLOCK_AND_BUS) SCOPE("u1", CLOCK_AND_BUS)),
            COUNTING);
    check_refused(DIFF(counter(), twins), "scopes look alike");
    CHECK_HAS(DIFF(counter(), twins, "--map", "tb=t.u1")->out, "only B:  t.u0.clk, t.u0.q\n");
    const char *other = vcd("other.vcd", "1ns", VAR(1, "!", "ck") VAR(4, "#", "n"), COUNTING);
    check_refused(DIFF(counter(), other), "no signals pair up");
    CHECK_EQ(DIFF(counter(), other, "--map", "q=n")->code, 0);
    check_first(DIFF(counter(), other, "--map", "q[1]=n[0]", "--json"), 5, "q[1]");
}

TEST(Diff, LinesUpUnlikeShapes) {
    static const struct {
        const char *var, *changes, *told;
        int code;
    } cases[] = {
        {VAR(1, "a", "q[0]") VAR(1, "b", "q[1]") VAR(1, "c", "q[2]") VAR(1, "d", "q[3]"),
         "1a\n1b\n0c\n0d\n", "AGREED", 0},
        {VAR(4, "#", "q [0:3]"), "b0011 #\n", "left to right", 0},
        {VAR(8, "#", "q [7:0]"), "b11 #\n", "as unsigned numbers", 0},
        {VAR(8, "#", "q [7:0]"), "b10011 #\n", "$3  $13", 1},
        {VAR(2, "#", "q [2:1]"), "b01 #\n", "of the same index", 0},
    };
    const char *three = bench_vcd("three.vcd", "#0\nb11 #\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *changes = g_strconcat("#0\n", cases[i].changes, NULL);
        const outcome *o = DIFF(three, vcd("shape.vcd", "1ns", cases[i].var, changes));
        CHECK_HAS(o->out, cases[i].told);
        CHECK_EQ(o->code, cases[i].code);
    }
    const char *vars = "$var real 64 r v $end\n$var string 1 s state $end\n";
    const char *a = vcd("a.vcd", "1ns", vars, "#0\nr1.50 r\nsidle s\n#1\nsrun s\n#2\nr2 r\n");
    const char *b = vcd("b.vcd", "1ns", vars, "#0\nr15e-1 r\nsidle s\n#1\nshalt s\n#2\nr3 r\n");
    check_first(DIFF(a, b, "--json"), 1, "state");
    check_first(DIFF(a, b, "--json", "--include", "v"), 2, "v");
}

TEST(Diff, AShorterTraceNeverPlainlyAgrees) {
    static const char *const ends[] = {"b1", "b10 #\n", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autofree char *changes =
            g_strconcat("#0\n0!\nb0 #\n#5\n1!\nb1 #\n#10\n0!\n#15\n1!\n", ends[i], NULL);
        const char *shorter = bench_vcd("short.vcd", changes);
        check_first(DIFF(counter(), shorter, "--json"), 15, "(end of B)");
        check_first(DIFF(shorter, counter(), "--json"), 15, "(end of A)");
        CHECK_EQ(DIFF(shorter, counter(), "--clock", "clk")->code, 1);
        CHECK_EQ(DIFF(counter(), shorter, "--to", "12")->code, 0);
        CHECK_HAS(DIFF(shorter, shorter)->out, i ? "AGREED on" : "AGREED up to a cut");
    }
    const char *stamped = bench_vcd("stamped.vcd", "#0\n0!\n#5\n1!\n#9\n");
    check_first(DIFF(stamped, bench_vcd("unended.vcd", "#0\n0!\n#5\n1!"), "--json"), 5,
                "(end of B)");
    const char *paused = bench_vcd("paused.vcd", "#0\n0!\n#3\n$dumpoff\nx!\n$end\n#9\n");
    check_first(DIFF(stamped, paused, "--json"), 3, "(end of B)");
    check_refused(DIFF(counter(), bench_vcd("junk.vcd", "#0\n0!\n#5\n?\n#6\n")), "junk.vcd:10");
}

TEST(Diff, SamplesEachTraceOnItsOwnClock) {
    const char *slow = bench_vcd("slow.vcd", "#0\n0!\nb0 #\n#50\n1!\n#53\nb1 #\n#99\n0!\n#150\n1!\n"
                                             "#151\nb111 #\n#152\nb10 #\n#200\n0!\n#250\n1!\n");
    CHECK_HAS(DIFF(counter(), slow, "--clock", "clk")->out, "AGREED on 2 signals at 3 edges");
    const char *stuck =
        bench_vcd("stuck.vcd", "#0\n0!\nb0 #\n#1\n1!\n#2\n0!\n#3\n1!\n#4\n0!\n#5\n1!\n");
    const outcome *o = DIFF(counter(), stuck, "--clock", "clk", "--json");
    check_first(o, 15, "tb.q");
    CHECK_HAS(o->out, "\"count\": 2");
    CHECK_HAS(DIFF(stuck, stuck, "--clock", "clk", "--map", "q=!q")->out,
              " 3               1 ns  q\n");
    check_refused(DIFF(counter(), bench_vcd("still.vcd", "#0\n0!\n#9\n"), "--clock", "clk"),
                  "still.vcd has no edge");
}

TEST(Diff, FindsAnOffsetOrRefuses) {
    const char *later =
        bench_vcd("later.vcd", "#0\n0!\nb0 #\n#8\n1!\n#13\n0!\n#18\n1!\nb1 #\n#23\n"
                               "0!\n#28\n1!\nb10 #\n#33\n0!\n#38\n1!\nb11 #\n#43\n0!\n");
    const outcome *o = DIFF(counter(), later, "--offset", "auto");
    CHECK_EQ(o->code, 0);
    CHECK_HAS(o->out, "B is later by 13 ns");
    CHECK_EQ(DIFF(later, counter(), "--offset", "-13ns")->code, 0);
    CHECK_EQ(DIFF(counter(), later, "--offset", "1", "--clock", "clk")->code, 0);
    check_refused(DIFF(counter(), later, "--offset", "auto", "--include", "clk"), "fit alike");
    check_refused(DIFF(counter(), bench_vcd("unlike.vcd", "#0\n0!\nb0 #\n#3\nb1 #\n#4\nb11 #\n"),
                       "--offset", "auto"),
                  "no single offset");
}

TEST(Diff, GtkwaveShowsTheDifferingPair) {
    const char *vars = SCOPE("t", VAR(1, "!", "clk") VAR(4, "#", "\\$q{1} [3:0]"));
    const char *a = vcd("a.vcd", "1ns", vars, COUNTING "#35\nb100 #\n#40\n");
    const char *b = vcd("b.vcd", "1ns", vars, COUNTING "#35\nb101 #\n#40\n");
    CHECK_HAS(GOLDPIN("diff", a, b, "--out", "pair out")->out, "gtkwave 'pair out/diff.gtkw'");
    const outcome *o = RUN("xvfb-run", "-a", "gtkwave", "-S", project("tb/tests/at_marker.tcl"),
                           "pair out/diff.gtkw");
    CHECK_HAS(o->out, "shown any mismatch = 1\nshown A t/$q|1| = 4\nshown B t/$q|1| = 5\n"
                      "shown mismatch = 1\n");
    CHECK_HAS(o->out, "marker in view\n");
}

static const char *long_count(const char *name, uint32_t wrong_at) {
    g_autoptr(GString) changes = g_string_new(NULL);
    for (uint32_t time = 0; time < 12000; time++)
        g_string_append_printf(changes, "#%u\nb%u #\n", time, time == wrong_at ? 11 : time % 2);
    return vcd(name, "1ns", VAR(1000, "#", "wide"), changes->str);
}

TEST(Diff, TheWavesOfALongTraceAreAnExcerpt) {
    const outcome *o = DIFF(long_count("a.vcd", UINT32_MAX), long_count("b.vcd", 5000), "--json",
                            "--wave", "whole.fst");
    check_first(o, 5000, "wide");
    int64_t from = json_number_at(o, "waves_from"), to = json_number_at(o, "waves_to");
    CHECK(0 < from && from < 5000 && 5000 < to && to < 11999);
    g_autofree char *excerpt = g_strdup(json_text_at(o, "waves"));
    g_strlcpy(strrchr(excerpt, '.'), ".fst", sizeof ".fst");
    CHECK_HAS(DIFF(excerpt, "whole.fst")->out, "INCOMPLETE");
    check_first(DIFF(excerpt, excerpt, "--map", "wide_mismatch=0", "--json"), 5000,
                "wide_mismatch");
}
