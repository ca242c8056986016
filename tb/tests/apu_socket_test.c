/* What the sockets say of a console whose APU is not the model's. The bundled console stands in for
 * it, and the model's APU is disturbed instead. */
#include "engine/survey.h"
#include "support/support.h"

enum { DMC_FASTEST = 0x0F, DMC_LOOP = 0x40, DMC_IRQ = 0x80, ALL_CHANNELS = 0x1F };
enum { SETTLED = 6000, DMC_CYCLES = 12000, FRAME_CYCLES = 30500 };

#define APU_REGISTER(name) (GP_IO_BASE + GP_APU_##name)

typedef struct {
    const assembler *as;
    uint64_t cycles;
    void (*disturb)(gp_apu *apu, int32_t amount);
    int32_t amount;
    uint64_t at;
    uint64_t absent_taps;
    gp_region region;
    level level;
} trial;

/* The first difference's kind and report, or "agreed" if the waiver has got past every one. */
static const char *verdict_of(const trial *t, const char *waived) {
    static char text[2048];
    gp_rom rom = assembler_rom(t->as);
    bench b = BENCH_DEFAULTS;
    b.rom = &rom;
    b.config.region = t->region;
    g_autoptr(side) model = nes_socket.model_side(&b);
    g_autoptr(side) rtl = socket_attach(&nes_socket, &b, bundled_core(&nes_socket), NULL);
    g_autoptr(lockstep) run = lockstep_new(nes_socket.judge, model, rtl);
    g_autoptr(GArray) waivers = g_array_new(false, false, sizeof(waiver));
    if (waived)
        g_array_append_vals(
            waivers, &(waiver){.name = waived, .kind = kind_find(run->judge, waived, NULL)}, 1);
    g_auto(survey) s = survey_new(waivers);
    difference found;
    rtl->words &= ~t->absent_taps;
    lockstep_start(run, (comparison){.level = t->level, .goes_on = waived});
    CHECK_EQ(survey_next(&s, run, &(run_limit){t->at, UINT32_MAX, false}, &found), RUN_AGREED);
    t->disturb(&board_of(model)->state->nes.apu, t->amount);
    if (survey_next(&s, run, &(run_limit){t->cycles, UINT32_MAX, false}, &found) == RUN_AGREED)
        return s.causes->len ? "agreed" : "nothing to waive";
    g_autoptr(GString) report = g_string_new(NULL);
    g_string_printf(report, "[%s]", found.kind->name);
    run->judge->explain(run, &found, report);
    g_strlcpy(text, report->str, sizeof text);
    return text;
}

static void start_sample(assembler *as, uint32_t control) {
    emit_store(as, APU_REGISTER(DMC_CONTROL), control);
    emit_store(as, APU_REGISTER(DMC_LENGTH), control & DMC_IRQ ? 0 : 4);
    emit_store(as, GP_APU_STATUS, ALL_CHANNELS);
}

/* Halts meet reads, writes and OAM DMA. */
static assembler *playing_sample(void) {
    assembler *as = assembler_new();
    start_sample(as, DMC_FASTEST | DMC_LOOP);
    uint16_t top = as->pc;
    for (uint32_t i = 0; i < 150; i++)
        OP(as, INC, ZPG, i);
    emit_store(as, GP_OAMDMA, 0);
    OP(as, JMP, ABS, top);
    return as;
}

static void delay_dmc(gp_apu *apu, int32_t apu_cycles) {
    apu->dmc.timer = (uint16_t)(apu->dmc.timer + ABS(apu_cycles));
    apu->dmc.bit = (apu->dmc.bit + (apu_cycles < 0 ? 5 : 0)) % 8;
}

static void move_sample(gp_apu *apu, int32_t bytes) {
    apu->dmc.address = (uint16_t)(apu->dmc.address + bytes);
}

TEST(ApuSocket, ADmcInAnotherPhaseIsNamedAndFollowed) {
    g_autofree assembler *as = playing_sample();
    for (int32_t i = 0; i < 6; i++) {
        test_context("case %" PRId32, i);
        trial t = {as,
                   DMC_CYCLES / 2,
                   delay_dmc,
                   i % 2 ? -7 * i : 9 * i + 5,
                   8,
                   LEVEL_WORDS,
                   i % 3 ? GP_NTSC : GP_PAL,
                   i < 4 ? LEVEL_BUS : LEVEL_EFFECTS};
        const char *report = verdict_of(&t, NULL);
        CHECK_HAS(report, "[dmc-phase]");
        CHECK_HAS(report, "fetches the sample's byte at $C001");
        CHECK_HAS(verdict_of(&t, "dmc-phase"), "agreed");
    }
}

TEST(ApuSocket, ThePhaseWaiverHidesNoFaultOfTheDmc) {
    g_autofree assembler *as = playing_sample();
    trial t = {as, DMC_CYCLES, delay_dmc, 20, SETTLED, .absent_taps = LEVEL_WORDS};
    CHECK_HAS(verdict_of(&t, NULL), "[dmc-dma-timing]");
    CHECK_HAS(verdict_of(&t, "dmc-phase"), "[dmc-dma-timing]");
    CHECK_HAS(verdict_of(&t, "dmc-phase"), "the core's DMC asks for a byte here");
    CHECK_HAS(verdict_of(&t, "dmc-dma-timing"), "agreed");
    t.disturb = move_sample;
    CHECK_HAS(verdict_of(&t, NULL), "[dmc-dma]");
    CHECK_HAS(verdict_of(&t, "dmc-phase"), "[dmc-dma]");
}

static void advance_frame_counter(gp_apu *apu, int32_t cycles) {
    apu->frame.count = (uint16_t)(apu->frame.count + cycles);
}

static assembler *taking_irqs(bool sets_frame_counter) {
    assembler *as = assembler_new();
    set_vector(as, GP_VECTOR_IRQ, as->pc);
    OP(as, LDA, ABS, GP_APU_STATUS);
    OP(as, RTI, IMP, 0);
    set_vector(as, GP_VECTOR_RESET, as->pc);
    if (sets_frame_counter)
        emit_store(as, APU_REGISTER(FRAME), 0);
    OP(as, CLI, IMP, 0);
    emit_halt(as);
    return as;
}

TEST(ApuSocket, AFrameCounterInAnotherPhaseIsNamedAndFollowed) {
    g_autofree assembler *as = taking_irqs(false);
    for (int32_t i = 0; i < 4; i++) {
        test_context("case %" PRId32, i);
        trial t = {as,
                   FRAME_CYCLES,
                   advance_frame_counter,
                   i % 2 ? 6 : -6,
                   100,
                   .absent_taps = i / 2 ? WORD_BIT(W_IRQ) : 0};
        CHECK_HAS(verdict_of(&t, NULL), "[frame-counter-phase]");
        CHECK_HAS(verdict_of(&t, "frame-counter-phase"), "agreed");
    }
}

TEST(ApuSocket, AfterAWriteTheFrameCounterHasNoPhase) {
    g_autofree assembler *as = taking_irqs(true);
    trial t = {as, FRAME_CYCLES, advance_frame_counter, 6, .at = 100};
    CHECK_HAS(verdict_of(&t, "frame-counter-phase"), "[irq-line]");
    t.absent_taps = WORD_BIT(W_IRQ);
    CHECK_HAS(verdict_of(&t, "frame-counter-phase"), "[irq-late]");
    t.amount = -80;
    CHECK_HAS(verdict_of(&t, "irq-early"), "[irq-line]");
}

enum { SHORT_NOTE, LATE_PULSE, QUIET_PULSE, OTHER_STEP, OTHER_NOISE, OTHER_DMC };

static void disturb_channel(gp_apu *apu, int32_t how) {
    switch (how) {
    case SHORT_NOTE: apu->noise.length.count = 0; break;
    case LATE_PULSE: apu->pulses[0].timer++; break;
    case QUIET_PULSE: apu->pulses[1].envelope.volume--; break;
    case OTHER_STEP: apu->triangle.step += 5; break;
    case OTHER_NOISE: apu->noise.shifter ^= 0x1234; break;
    default: apu->dmc.level += 9;
    }
}

TEST(ApuSocket, EachChannelAndTheStatusHaveTheirOwnKind) {
    static const char *const kinds[] = {"apu-status",     "level-timing", "pulse-level",
                                        "triangle-level", "noise-level",  "dmc-level"};
    g_autofree assembler *as = assembler_new();
    emit_store(as, GP_APU_STATUS, ALL_CHANNELS);
    for (uint32_t channel = GP_IO_BASE; channel < APU_REGISTER(DMC_CONTROL); channel += 4) {
        emit_store(as, channel, 0xBF);
        emit_store(as, channel + 2, 0x44);
        emit_store(as, channel + 3, 0);
    }
    emit_delay(as, 1500);
    OP(as, LDA, ABS, GP_APU_STATUS);
    emit_halt(as);
    for (int32_t how = SHORT_NOTE; how <= OTHER_DMC; how++) {
        test_context("%s", kinds[how]);
        trial t = {as,  2000, disturb_channel,
                   how, 200,  .absent_taps = how == SHORT_NOTE ? LEVEL_WORDS : 0};
        CHECK_HAS(verdict_of(&t, NULL), kinds[how]);
        if (how == SHORT_NOTE)
            CHECK_HAS(verdict_of(&t, NULL), "bit 3 of $4015 is the noise's length counter");
        if (how != OTHER_NOISE)
            CHECK_HAS(verdict_of(&t, kinds[how]), "agreed");
        t.absent_taps = LEVEL_WORDS;
        if (how != SHORT_NOTE)
            CHECK_HAS(verdict_of(&t, kinds[how]), "nothing to waive");
    }
}

TEST(ApuSocket, ALoneCpuIsRestartedAmidIrqsAndDmcHalts) {
    g_autofree assembler *as = assembler_new();
    set_vector(as, GP_VECTOR_IRQ, as->pc);
    OP(as, INY, IMP, 0);
    OP(as, STY, ZPG, 0);
    start_sample(as, DMC_FASTEST | DMC_IRQ);
    OP(as, RTI, IMP, 0);
    set_vector(as, GP_VECTOR_RESET, as->pc);
    start_sample(as, DMC_FASTEST | DMC_IRQ);
    OP(as, CLI, IMP, 0);
    uint16_t top = as->pc;
    OP(as, INC, ABS, APU_REGISTER(DMC_LEVEL));
    OP(as, LDA, ABS, GP_PAD1);
    OP(as, JMP, ABS, top);
    const outcome *o =
        GOLDPIN("cosim", save_rom("dmc-irq.nes", as), "--core",
                project("build/faults/no-dummy-write/cores/cpu6502.yaml"), "--cycles", "20000",
                "--allow", "rmw-no-dummy-write", "--dump", "cpu:0:1=irqs");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "to restart the core");
    g_autoptr(GBytes) irqs = load(scratch("irqs"));
    CHECK(*(const uint8_t *)g_bytes_get_data(irqs, NULL) >= 20000 / (8 * 54) - 1);
}
