/* `fuzz` finds a fault in each unit, and shrinks it to a file that `cosim` replays. */
#include "support/support.h"

enum { MOST = 10 };

/* Returns the file. A right core must agree on it. */
static char *check_shrinks(const char *manifest, const char *socket, const char *at,
                           const char *expected_kind) {
    const outcome *o = GOLDPIN("fuzz", "--core", manifest, "--level", at, "--threads=1", "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(json_text_at(o, "first.kind"), expected_kind);
    int64_t length = json_number_at(o, "shrunk.length");
    CHECK(length > 0 && length <= MOST);
    CHECK_EQ(json_array_size(json_at(o->json, "shrunk.listing")), length);
    int64_t cycle = json_number_at(o, "first.cycle");
    char *input = g_strdup(json_text_at(o, "input"));
    g_autofree char *replay =
        g_strconcat("\"$0\"", json_text_at(o, "replay") + strlen("goldpin"), " --json", NULL);
    o = RUN("sh", "-c", replay, project("build/goldpin"));
    CHECK_HAS(json_text_at(o, "first.kind"), expected_kind);
    CHECK_EQ(json_number_at(o, "first.cycle"), cycle);
    g_autofree char *limit = g_strdup_printf("--cycles=%" PRId64, cycle + 1000);
    CHECK_EQ(GOLDPIN("cosim", input, "--socket", socket, limit)->code, EXIT_AGREED);
    return input;
}

TEST(Fuzz, ShrinksACpuFaultToARomThatRaisesItsOwnNmi) {
    g_autofree char *rom =
        check_shrinks(FAULT("nmi-late", "cpu6502"), "cpu6502", "bus", "nmi-late");
    CHECK_EQ(GOLDPIN("cosim", rom, "--core", FAULT("nmi-late", "cpu6502"))->code, EXIT_DIFFERED);
}

TEST(Fuzz, ShrinksAPpuFault) {
    g_free(check_shrinks(FAULT("hit-any-sprite", "ppu2c02"), "ppu2c02", "bus", "sprite0-hit"));
}

TEST(Fuzz, ShrinksAnRspFault) {
    g_autofree char *image =
        check_shrinks(FAULT("rsp-stale-high", "rsp"), "rsp", "bus", "vector-result");
    CHECK(json_number_at(GOLDPIN("run", image, "--json"), "instructions") <= MOST);
}

TEST(Fuzz, ShrinksAnRdpFault) {
    g_autofree char *dump =
        check_shrinks(FAULT("rdp-magic-square", "rdp"), "rdp", "instr", "pixel-color");
    CHECK(json_number_at(GOLDPIN("run", dump, "--json"), "commands") <= MOST);
}

#define FUZZ_CPU(...) GOLDPIN("fuzz", "--socket=cpu6502", "--instructions=22000", __VA_ARGS__)

TEST(Fuzz, GuidanceCoversMoreOnAnyNumberOfThreads) {
    g_autofree char *on_one = g_strdup(FUZZ_CPU("--threads=1", "--json")->out);
    const outcome *o = FUZZ_CPU("--threads=2", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(g_str_equal(o->out, on_one));
    int64_t guided = json_number_at(o, "covered");
    CHECK(guided > json_number_at(FUZZ_CPU("--unguided", "--json"), "covered"));
}

TEST(Fuzz, WaiversPassAHabitAndAreCounted) {
    const outcome *o = GOLDPIN("fuzz", "--core", FAULT("no-dummy-write", "cpu6502"), "--allow",
                               "rmw-no-dummy-write", "--instructions=3000", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(json_number_at(o, "waived") > 0);
}

TEST(Fuzz, PinsReachALoneCpuOnly) {
    const char *late = FAULT("nmi-late", "cpu6502");
    g_autofree assembler *as = assembler_new();
    emit_halt(as);
    const char *rom = save_rom("idle.nes", as);
    CHECK_EQ(GOLDPIN("cosim", rom, "--core", late, "--cycles=40")->code, EXIT_AGREED);
    CHECK_EQ(GOLDPIN("cosim", rom, "--core", late, "--cycles=40", "--pins=nmi:4:9")->code,
             EXIT_DIFFERED);
    check_refused(GOLDPIN("cosim", rom, "--core", late, "--pins=nmi:4"), "PIN:FIRST:LENGTH");
    check_refused(GOLDPIN("cosim", rom, "--pins=nmi:4:9"), "cpu6502 socket");
    check_refused(GOLDPIN("fuzz", "--core", late, "--level=result"), "--level instr");
}
