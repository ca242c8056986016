/* `goldpin cosim` on N64 ROMs, with both chips or one, at level bus and below it. */
#include "support/support.h"

#define SLOW_RSP project("tb/cores/slow-rsp/core.yaml")
#define OWN_RDP project("tb/cores/own-rdp/core.yaml")
#define SHORT "--cycles", "200000"

#define RAISES_IRQ "li $2, 0x10; mtc0 $2, $4"
#define NO_OP "0"

/* The RSP polls DMEM through a long wait, then answers with a VRNDN of a negative accumulator and a
 * DMA. The CPU keeps what it sees at $100000, and has the RDP dither a square just after that. */
static const char *mailbox_rom(const char *first_instructions, const char *first_command) {
    g_autofree char *body = g_strdup_printf(
        ".macro pause; li $t1, 15000; 9: addiu $t1, -1; bnez $t1, 9b; .endm\n"
        ".macro keep from, at; lw $t1, \\from; sw $t1, 0xA0100000 + \\at; .endm\n"
        "la $t1, code; la $t2, list; li $t3, IMEM\n"
        "1: lw $t0, ($t1); sw $t0, ($t3); addiu $t1, 4; addiu $t3, 4; bne $t1, $t2, 1b\n"
        "write SP_STATUS, SP_CLEAR_HALT; pause\n"
        "keep MI_INTERRUPT, 8; write DMEM, 41; pause\n"
        "keep DMEM+4, 12; keep 0xA4100010, 16; run_list list, list_end; b idle\n"
        ".data; .set noreorder; code: %s\n"
        "1: lw $2, 0($0); addiu $3, $0, 1; beqz $2, 1b; nop\n"
        ".word 0x4A00006B, 0x4A0100D1, 0x4A030887, 0x4A00010A\n"
        "addiu $2, 1; sw $2, 4($0); lui $3, 0x10; mtc0 $0, $0; mtc0 $3, $1; mtc0 $0, $3\n"
        "2: b 2b; nop; .balign 8\n"
        "list: .quad %s, 0x3F10000700100040, 0x2D00000000020020, 0x2F00003000000000\n"
        ".quad 0x3CFFFFFFFFFDF6FB, 0x3A000000141414FF, 0x3602002000000000, 0x2900000000000000\n"
        "list_end:\n",
        first_instructions, first_command);
    return save_n64_rom("mailbox.z64", body);
}

TEST(RcpSocket, SkipsIdleCyclesAndEndsAsARunDoes) {
    static const char *const sockets[] = {"rcp", "rsp", "rdp"};
    const char *rom = mailbox_rom(RAISES_IRQ, NO_OP);
    GOLDPIN("run", rom, SHORT, "--dump", "rdram:0x100000:256=run.bin", "--dump",
            "dmem:0:8=run.dmem");
    CHECK(same_content(scratch("run.dmem"), save_bytes("want.dmem", "\0\0\0\x29\0\0\0\x2A", 8)));
    for (size_t i = 0; i < G_N_ELEMENTS(sockets); i++) {
        test_context("%s", sockets[i]);
        const outcome *o = GOLDPIN("cosim", rom, SHORT, "--socket", sockets[i], "--json", "--dump",
                                   "rdram:0x100000:256=core.bin", "--dump", "dmem:0:8=core.dmem");
        CHECK_EQ(o->code, EXIT_AGREED);
        CHECK(json_number_at(o, "compared") > 500 && json_number_at(o, "compared") < 5000);
        CHECK_EQ(json_number_at(o, "compared") + json_number_at(o, "idle"), 200000);
        CHECK(same_content(scratch("core.bin"), scratch("run.bin")));
        CHECK(same_content(scratch("core.dmem"), scratch("run.dmem")));
    }
    CHECK_EQ(json_number_at(GOLDPIN("cosim", rom, "--cycles", "9000", "--no-skip", "--json"),
                            "compared"),
             9000);
}

TEST(RcpSocket, RefusesWhatItCannotJudge) {
    const char *rom = save_n64_rom("idle.z64", "b idle\n");
    check_refused(GOLDPIN("cosim", rom, SHORT), "has used neither the RSP nor the RDP");
    check_refused(GOLDPIN("cosim", rom, SHORT, "--core", OWN_RDP), "has not used the RDP");
    rom = mailbox_rom("mfc0 $2, $11", NO_OP);
    check_refused(GOLDPIN("cosim", rom, SHORT, "--core", SLOW_RSP, "--level", "instr"),
                  "needs the ports dp_rd");
    check_refused(GOLDPIN("cosim", rom, SHORT, "--core", SLOW_RSP), "use --level instr");
    check_refused(GOLDPIN("cosim", rom, SHORT, "--level", "result"), "level result cannot judge");
}

TEST(RcpSocket, NamesAFaultOnTheBusAfterSkippedCycles) {
    const char *rom = mailbox_rom(RAISES_IRQ, NO_OP);
    const outcome *o = GOLDPIN("cosim", rom, SHORT, "--core", FAULT("rsp-long-stall", "rsp"));
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "vsub $v3, $v0, $v1");
    CHECK_HAS(o->out, "writes 00000029 to DMEM $000");
    CHECK_HAS(o->out, "waves:   gtkwave");
    o = GOLDPIN("cosim", rom, SHORT, "--core", FAULT("rdp-magic-square", "rdp"));
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "pixel:   x 2, y 1 of the colour image");
}

TEST(RcpSocket, DoesNotBlameTimingBelowTheBus) {
    const char *rom = mailbox_rom("nop", NO_OP);
    const outcome *o = GOLDPIN("cosim", rom, "--frames", "1", "--core", SLOW_RSP, "--level",
                               "instr", "--dump", "dmem:4:4=slow.dmem");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(same_content(scratch("slow.dmem"), save_bytes("want.dmem", "\0\0\0\x2A", 4)));
    CHECK_HAS(GOLDPIN("cosim", rom, SHORT, "--core", OWN_RDP)->out, "agrees at 1 full sync");
    CHECK_HAS(GOLDPIN("cosim", rom, SHORT, "--level", "instr")->out, "agrees at 1 full sync");
}

TEST(RcpSocket, FindsFaultsBelowTheBus) {
    const char *rom = mailbox_rom(RAISES_IRQ, "0x00FA17FA17FA1702");
    const outcome *o =
        GOLDPIN("cosim", rom, SHORT, "--core", FAULT("rsp-round-clamp", "rsp"), "--level", "instr");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "$v4 lane 0");
    o = GOLDPIN("cosim", rom, SHORT, "--core", FAULT("rdp-magic-square", "rdp"), "--level",
                "instr");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "--level instr --frames 1\n");
    CHECK_EQ(GOLDPIN("cosim", rom, SHORT, "--core", OWN_RDP)->code, EXIT_HUNG);
}
