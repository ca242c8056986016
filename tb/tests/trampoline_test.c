/* sw/nes/trampoline.s and trampoline-naive.s */
#include "support/playback.h"

enum { RUN_CYCLES = 600, RED = 0x16, BLUE = 0x02, COUNT_X = 160, COUNT_Y = 112 };

/* The program on a lone CPU, from start_switching, with NMI rising in one chosen cycle. */
typedef struct {
    flat_program flat;
    uint8_t pins[RUN_CYCLES];
    uint16_t loop, handler_a, handler_b, crash;
    /* What a run saw */
    uint32_t laps, lap_starts[2], last_lap_start, nmis;
    char reached; /* 'A', 'B', '!' for the crash, or '.' for none of them */
} sweep;

static void watch(void *context, uint64_t cycle, const sample *s) {
    sweep *w = context;
    uint32_t addr = s->words[W_ADDR];
    w->nmis += addr == GP_VECTOR_NMI;
    if (!s->words[W_SYNC])
        return;
    if (addr == w->loop && w->laps < G_N_ELEMENTS(w->lap_starts))
        w->lap_starts[w->laps++] = (uint32_t)cycle;
    if (addr == w->loop)
        w->last_lap_start = (uint32_t)cycle;
    if (addr == w->handler_a)
        w->reached = 'A';
    if (addr == w->handler_b)
        w->reached = 'B';
    if (addr == w->crash)
        w->reached = '!';
}

static void run_with_nmi_at(sweep *w, side *cpu, uint32_t nmi_cycle) {
    for (uint32_t cycle = 0; cycle < RUN_CYCLES; cycle++)
        w->pins[cycle] = cycle >= nmi_cycle ? PINS_NMI : 0;
    w->laps = w->nmis = 0;
    w->reached = '.';
    run_limit limit = {.cycles = RUN_CYCLES, .frames = 1};
    CHECK(cpu->ops->power_on(cpu, NULL) && side_run(cpu, &limit, watch, w, NULL));
}

/* Where the NMI went, for each cycle of a lap: a switch from A to B, and one back. */
static void check_sweep(platform on, const char *name, const char *want) {
    g_auto(nes_program) program = nes_program_load(name);
    const gp_rom *rom = &program.file.rom;
    g_autofree sweep *w = g_new0(sweep, 1);
    memcpy(w->flat.memory + ADDRESS_SPACE - rom->prg_size, rom->prg, rom->prg_size);
    w->flat.start = BENCH_DEFAULTS.registers;
    w->flat.start.pc = label_address(&program, "start_switching");
    w->flat.pins = w->pins;
    w->flat.pin_count = RUN_CYCLES;
    w->loop = label_address(&program, "keep_switching");
    w->handler_a = label_address(&program, "handler_a");
    w->handler_b = label_address(&program, "handler_b");
    w->crash = label_address(&program, "crash");
    bench b = BENCH_DEFAULTS;
    b.flat = &w->flat;
    g_autoptr(side) cpu = nes_side_new(on, &b);

    run_with_nmi_at(w, cpu, RUN_CYCLES);
    uint32_t first = w->lap_starts[0];
    uint32_t lap = w->lap_starts[1] - first;
    g_autoptr(GString) got = g_string_new(NULL);
    for (uint32_t i = 0; i < lap; i++) {
        test_context("%s on %s, NMI in cycle %" PRIu32, name, platform_name(on), i);
        run_with_nmi_at(w, cpu, first + i);
        g_string_append_c(got, w->reached);
        CHECK_EQ(w->nmis, 1);
        bool still_switching = w->last_lap_start + lap >= RUN_CYCLES;
        CHECK_EQ(still_switching, w->reached != '!');
    }
    CHECK_EQ(lap, strlen(want));
    CHECK_HAS(got->str, want);
}

/* It is an RTI for 14 cycles of each switch: from the first STA to the last. */
TEST(Trampoline, SurvivesAnNmiOnEveryCycleOfTheSwitch) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++)
        check_sweep(on, "trampoline",
                    "AAAAAAAAAAA..............BBBBBBBBBBBBBBBBBBBBBB..............AAAAAAAAAAAAAA");
}

/* The address is half changed for the four cycles between the two writes. */
TEST(Trampoline, TheSameSweepBreaksTheNaiveSwitch) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++)
        check_sweep(on, "trampoline-naive", "AAAAAAAAA!!!!BBBBBBBBBBBBBBBBBBBB!!!!AAAAAAAAAAAAAA");
}

TEST(Trampoline, UnderThePpusNmiBothHandlersRunAndOnlyTheNaiveSwitchCrashes) {
    static const char script[] = "................";
    const uint32_t last = sizeof script - 2;
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) safe = play(on, "trampoline", script);
        for (uint32_t handler = 0; handler < 2; handler++) {
            uint8_t count = *variable(safe, last, handler ? "count_b" : "count_a");
            g_autofree char *digits = g_strdup_printf("%02X", count);
            CHECK(count > 0);
            CHECK(shows_text(safe, last, COUNT_X, COUNT_Y + 16 * handler, digits));
        }
        CHECK_EQ(safe->frames[last].picture.pixels[0][0], BLUE);
        CHECK_EQ(safe->clobbering_returns, 0);

        g_autoptr(playback) naive = play(on, "trampoline-naive", script);
        CHECK_EQ(naive->frames[last].picture.pixels[0][0], RED);
        CHECK(shows_text(naive, last, 56, 152, "NMI JUMPED ASTRAY"));
    }
}
