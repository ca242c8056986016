/* `check` on recorded CPU buses. Rows are written with spaces between them. */
#include "support/support.h"

#define RESET "FFFC,00,0 FFFD,80,0 "
/* PHP, whose flags and stack address are learnt; SEC; PHP */
#define PUSHES(second)                                                                             \
    "8000,08,0 8001,38,0 0142,B4,1 8001,38,0 8002,08,0 8002,08,0 8003,EA,0 " second
/* NOP; NOP; the entry to an NMI; NOP */
#define NMI_ENTRY(pin)                                                                             \
    "8000,EA,0" pin " 8001,EA,0" pin " 8001,EA,0" pin " 8002,EA,0" pin " 8002,EA,0" pin            \
    " 8003,EA,0" pin " 8003,EA,0" pin " 8003,EA,0" pin " 01FD,80,1" pin " 01FC,03,1" pin           \
    " 01FB,24,1" pin " FFFA,00,0" pin " FFFB,90,0" pin " 9000,EA,0" pin " 9001,EA,0" pin
#define NOPS(n, m) " 800" #n ",EA,0 800" #m ",EA,0"

static const char *trace(const char *rows) {
    g_autofree char *text = g_strconcat(rows, "\n", NULL);
    return save_text("bus.csv", g_strdelimit(text, " ", '\n'));
}

/* With no folder to write to, a difference costs no waves. */
#define CHECK_TRACE(rows, ...)                                                                     \
    GOLDPIN("check", trace("addr,data,we" rows), "--socket", "cpu6502", "--out", "bus.csv",        \
            __VA_ARGS__)

TEST(BusTrace, ChecksWhatItHasLearnt) {
    const outcome *o = CHECK_TRACE(" xxxx,xx,x " RESET PUSHES("0141,B5,1"), "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "compared"), 8);
    o = CHECK_TRACE(" " RESET PUSHES("0141,F5,1"), "--json");
    CHECK_EQ(json_number_at(o, "first.cycle"), 7);
    CHECK_EQ(json_number_at(o, "first.model"), 0xB5);
    o = CHECK_TRACE(" " RESET PUSHES("0140,B5,1"), "--json");
    CHECK_EQ(json_number_at(o, "first.model"), 0x141);
    o = CHECK_TRACE(" " RESET PUSHES("0141,xx,1"), "--json");
    CHECK_HAS(json_text_at(o, "first.kind"), "unknown-value");
}

TEST(BusTrace, FindsAFaultJustAfterAStartInMidInstruction) {
#define STORE(value)                                                                               \
    " 0300,11,1 8000,A9,0 8001,05,0 8002,85,0 8003,10,0 0010," value ",1" NOPS(4, 5) NOPS(5, 6)
    const outcome *o = CHECK_TRACE(STORE("05"), "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "unchecked.start"), 1);
    o = CHECK_TRACE(STORE("06"), "--json", "--survey");
    CHECK_EQ(json_number_at(o, "first.cycle"), 5);
    CHECK_EQ(json_number_at(o, "compared"), 9);
}

TEST(BusTrace, TrustsItOnlyForPinsThatItLacks) {
    const outcome *o = CHECK_TRACE(" " RESET NMI_ENTRY(""), "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "unjudged_interrupts"), 1);
    o = CHECK_TRACE(",nmi,irq FFFC,00,0,0,0 FFFD,80,0,0,0 " NMI_ENTRY(",0,0"), "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    o = CHECK_TRACE(" " RESET "8000,A9,0 8000,A9,0 8001,05,0" NOPS(2, 3), "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "unchecked.stalls"), 1);
}

TEST(BusTrace, HoldsItToTheRom) {
    g_autofree assembler *as = assembler_new();
    uint16_t start = as->pc;
    OP(as, LDA, IMM, 5);
    emit_halt(as);
    const char *rom = save_rom("bus.nes", as);
    for (uint32_t value = 5; value <= 6; value++) {
        g_autofree char *rows =
            g_strdup_printf("addr,data,we %X,A9,0 %X,%X,0", start, start + 1U, value);
        CHECK_EQ(GOLDPIN("check", trace(rows), "--socket", "cpu6502", "--rom", rom)->code,
                 value == 5 ? EXIT_AGREED : EXIT_DIFFERED);
    }
}

TEST(BusTrace, RefusesWhatItCannotJudge) {
    check_refused(CHECK_TRACE(" " RESET "8000,AD,0 8001,00,0", "--json"), "no whole instruction");
    check_refused(GOLDPIN("check", trace("addr,we 8000,0"), "--socket", "cpu6502"), "needs --rom");
}
