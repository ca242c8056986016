#include "files/cpu_log/parse.h"
#include "support/support.h"

enum { LINES = 300, SUBROUTINE = 0x9000, HANDLER = 0x9100, POINTER = 0x10 };

/* A loop with a pointer, I/O, the stack, both kinds of DMA, and the DMC's IRQ. */
static assembler *busy_program(void) {
    assembler *as = assembler_new();
    emit_store(as, POINTER, 0xF0);
    emit_store(as, POINTER + 1, 0x02);
    emit_store(as, 0x4010, 0x8F);
    emit_store(as, GP_APU_STATUS, 0x10);
    OP(as, CLI, IMP, 0);
    uint16_t loop = as->pc;
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    OP(as, INY, IMP, 0);
    OP(as, JSR, ABS, SUBROUTINE);
    emit_store(as, GP_OAMDMA, 2);
    OP(as, JMP, ABS, loop);
    as->pc = SUBROUTINE;
    OP(as, STA, IZY, POINTER);
    OP(as, INC, ZPG, 0x20);
    OP(as, LDX, ZPG, 0x20);
    OP(as, RTS, IMP, 0);
    as->pc = HANDLER;
    emit_store(as, GP_APU_STATUS, 0x10);
    OP(as, INX, IMP, 0);
    emit_store(as, GP_APU_STATUS, 0);
    OP(as, RTI, IMP, 0);
    set_vector(as, GP_VECTOR_IRQ, HANDLER);
    return as;
}

typedef enum { WITH_COUNT, WITH_DOT, WITHOUT_CODE } style;

/* As the model runs it, from line `first` of the whole. */
static char *log_text(style form, uint32_t first) {
    g_autofree assembler *as = busy_program();
    g_autofree console *c = console_new(as, 0);
    GString *text = g_string_new(NULL);
    for (uint32_t line = 0; line < LINES; console_tick(c)) {
        const gp_cpu *cpu = &c->nes.cpu;
        const gp_cpu_registers *r = &cpu->reg;
        char code[GP_DISASSEMBLY_SIZE];
        if (!cpu->bus.sync || cpu->stalled || cpu->interrupts.taken || ++line < first)
            continue;
        gp_disassemble(code, r->pc, as->memory + r->pc);
        g_string_append_printf(text, "%04X  %s  A:%02X X:%02X Y:%02X P:%02X SP:%02X CYC:", r->pc,
                               form == WITHOUT_CODE ? "" : code, r->a, r->x, r->y, r->p, r->s);
        if (form == WITH_DOT)
            g_string_append_printf(text, "%3d SL:%d\n", c->nes.ppu.dot, c->nes.ppu.line);
        else
            g_string_append_printf(text, "%" PRIu64 "\n", c->nes.cycle + 1000);
    }
    return g_string_free(text, false);
}

#define CHECK_LOG(text, ...)                                                                       \
    GOLDPIN("check", save_text("cpu.log", text), "--socket", "cpu6502", __VA_ARGS__)

TEST(CpuLog, AgreesThroughInterruptsAndStallsFromAnyStart) {
    for (style form = WITH_COUNT; form <= WITH_DOT; form++) {
        g_autofree char *whole = log_text(form, 1), *late = log_text(form, 101);
        const outcome *o = CHECK_LOG(whole, "--json");
        CHECK_EQ(o->code, 0);
        CHECK_EQ(json_number_at(o, "instructions"), LINES - 1);
        CHECK_EQ(json_number_at(o, "taken.interrupts"), 1);
        CHECK(json_number_at(o, "taken.stalls") > 20);
        o = CHECK_LOG(late, "--json");
        CHECK_EQ(o->code, 0);
        CHECK_EQ(json_number_at(o, "instructions"), LINES - 101);
    }
}

TEST(CpuLog, WithoutCodeNeedsTheRom) {
    g_autofree assembler *as = busy_program();
    g_autofree char *text = log_text(WITHOUT_CODE, 1);
    check_refused(CHECK_LOG(text, "--survey"), "needs --rom");
    const outcome *o = CHECK_LOG(text, "--json", "--rom", save_rom("busy.nes", as));
    CHECK_EQ(o->code, 0);
    CHECK_EQ(json_number_at(o, "instructions"), LINES - 1);
}

static const char sample_log[] =
    "C000  A2 05     LDX #$05              A:00 X:00 Y:00 P:24 SP:FD PPU:  0, 21 CYC:7\n"
    "C002  86 10     STX $10 = 00          A:00 X:05 Y:00 P:24 SP:FD PPU:  0, 27 CYC:9\n"
    "C004  AD 02 20  LDA $2002 = FF        A:00 X:05 Y:00 P:24 SP:FD PPU:  0, 36 CYC:12\n"
    "C007  B4 0B     LDY $0B,X @ 10 = 05   A:80 X:05 Y:00 P:A4 SP:FD PPU:  0, 48 CYC:16\n"
    "C009  4C 00 C0  JMP $C000             A:80 X:05 Y:05 P:24 SP:FD PPU:  0, 60 CYC:20\n"
    "C000  A2 05     LDX #$05              A:80 X:05 Y:05 P:24 SP:FD PPU:  0, 69 CYC:23\n";

static const char *edited(const char *from, const char *to) {
    static char text[2 * sizeof sample_log];
    g_autoptr(GString) copy = g_string_new(sample_log);
    CHECK(g_string_replace(copy, from, to, 0) > 0);
    g_strlcpy(text, copy->str, sizeof text);
    return text;
}

TEST(CpuLog, TellsEachFaultAtItsLineAndBlamesItsMaker) {
    static const struct {
        const char *from, *to, *signal;
        int64_t cycle, line, blamed;
    } faults[] = {
        {"X:05 Y:00 P:A4", "X:05 Y:00 P:A6", "p", 9, 4, 3},
        {"Y:05 P:24 SP:FD PPU:  0, 60", "Y:04 P:24 SP:FD PPU:  0, 60", "y", 13, 5, 4},
        {"C009", "C00A", "pc", 13, 5, 4},
        {"CYC:12", "CYC:15", "cycles", 5, 3, 2},
        {"0, 48", "0, 50", "dots", 9, 4, 3},
        {"10 = 05", "10 = 06", "memory", 9, 4, 2},
        {"@ 10", "@ 0011", "addr", 9, 4, 4},
        {"05     LDX #$05              A:80", "06     LDX #$06              A:80", "code", 16, 6,
         6},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const outcome *o = CHECK_LOG(edited(faults[i].from, faults[i].to), "--json");
        CHECK_EQ(o->code, 1);
        CHECK_HAS(json_text_at(o, "first.signal"), faults[i].signal);
        CHECK_EQ(json_number_at(o, "first.cycle"), faults[i].cycle);
        CHECK_EQ(json_number_at(o, "first.line"), faults[i].line);
        CHECK_EQ(json_number_at(o, "first.blamed_line"), faults[i].blamed);
    }
}

TEST(CpuLog, LevelsWaiversAndSurveyApply) {
    const char *slow = edited("CYC:12", "CYC:13");
    CHECK_EQ(CHECK_LOG(slow, "--level", "effects")->code, 1);
    CHECK_EQ(CHECK_LOG(slow, "--level", "instr")->code, 0);
    CHECK_HAS(CHECK_LOG(slow, "--allow", "cycle-count")->out, "waived:  cycle-count, 2 times");
    CHECK_HAS(CHECK_LOG(slow, "--survey")->out, "LDA STX");
    check_refused(CHECK_LOG(slow, "--level", "result"), "no frames");
}

TEST(CpuLog, UntidyTextIsTheSameAndJunkIsRefused) {
    g_autofree char *lower = g_ascii_strdown(edited("\n", "\r\n\r\n"), -1);
    g_autofree char *untidy = g_strconcat("\uFEFFMy core\r\n", lower, "[NMI - Cycle: 25]", NULL);
    CHECK_HAS(CHECK_LOG(untidy, "--survey")->out, "AGREED on 17 cycles");
    CHECK_HAS(CHECK_LOG(edited("P:24", "P:14"), "--survey")->out, "AGREED on 17 cycles");
    CHECK_HAS(CHECK_LOG(edited("CYC:23\n", "CYC:23"), "--survey")->out, "AGREED on 17 cycles");
    const outcome *o = CHECK_LOG(edited("CYC:23\n", "CYC:2"), "--survey");
    CHECK_HAS(o->out, "AGREED on 14 cycles");
    CHECK_HAS(o->out, "ends within line 6");
    check_refused(CHECK_LOG(edited("P:A4", "P:ZZ"), "--survey"), "line 4");
    check_refused(CHECK_LOG(edited(" CYC:20", ""), "--survey"), "line 5");
}

TEST(CpuLog, EachLoggersLineMeansTheSame) {
    enum { WITH_BEAM = 3 };
    static const char *const texts[] = {
        "C0DA  B1 1F     LDA ($1F),Y = 0300 @ 0303 = E5  A:01 X:02 Y:03 P:A5 SP:F7 PPU:  9, 21 "
        "CYC:99",
        "C0DA $B1 $1F  LDA ($1F),Y @ $0303 = $E5 A:01 X:02 Y:03 P:85 SP:F7 CYC:21  SL:9   FC:1 CPU "
        "Cycle:99 - [NMI - Cycle: 104]",
        "C0DA   LDA ($1F),Y [$0303] = $E5   A:01 X:02 Y:03 S:F7 P:Nv--dIzC V:9   H:21  Fr:1 "
        "Cycle:99",
        "C0DA   LDA (Level),Y [$0303] = $E5 A:01 X:02 Y:03 S:F7 P:85 Cycle:99 BC:B1 1F",
        "f1  c99  A:01 X:02 Y:03 S:F7 P:NvUbdIzC  $C0DA:B1 1F     LDA ($1F),Y @ $0303 = #$E5",
        "c99 $00:C0DA: B1 1F    LDA ($1F),Y @ $0303 = #$E5A:01 X:02 Y:03 S:F7 P:NvUbdIzC",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        log_line line;
        CHECK(!parse_log_line(texts[i], &line));
        g_autofree char *read = g_strdup_printf(
            "%04X %02X%02X %X=%X %X %X %X %X %X %" PRId64, line.reg.pc, line.code.bytes[0],
            line.code.bytes[1], (uint32_t)line.address, (uint32_t)line.value, line.reg.a,
            line.reg.x, line.reg.y, line.reg.s, line.reg.p, line.count);
        CHECK_HAS(read, "C0DA B11F 303=E5 1 2 3 F7 A5 99");
        CHECK_EQ(line.scanline, i < WITH_BEAM ? 9 : 0);
        CHECK_EQ(line.dot, i < WITH_BEAM ? 21 : 0);
    }
}
