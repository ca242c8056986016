/* The rsp socket as users meet it: run, cosim, fuzz and verify. */
#include "support/support.h"

#define TRANSFORM project("build/sw/n64/transform.elf")
#define SLOW project("tb/cores/slow-rsp/core.yaml")
#define NO_RETIRE project("tb/cores/slow-rsp/no-retire.yaml")

/* lw $1, 0($0); addiu $1, $1, 1; sw $1, 4($0); break */
#define INCREMENT save_bytes("Add One.RSP", "\x8C\x01\0\0\x24\x21\0\1\xAC\x01\0\4\0\0\0\x0D", 16)
#define ENDLESS save_bytes("endless.rsp", "\x08\0\0\0", 4)

TEST(RspRun, TakesDmemAndTracesStalls) {
    const char *dmem = save_bytes("in.dmem", "\0\0\0\x29", 4);
    const outcome *o =
        GOLDPIN("run", INCREMENT, "--dmem", dmem, "--trace", "--dump", "dmem:4:4=out.bin");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "       2         stall: $1 is not ready\n       3  004  addiu $1, $1, 1\n");
    CHECK_HAS(o->out, "ran 4 instructions, 6 cycles\nprogram: halted: by BREAK");
    const char *expected = save_bytes("expected.bin", "\0\0\0\x2A", 4);
    CHECK(same_content(scratch("out.bin"), expected));
    CHECK_EQ(GOLDPIN("cosim", INCREMENT, "--dmem", dmem, "--dump", "dmem:4:4=core.bin")->code,
             EXIT_AGREED);
    CHECK(same_content(scratch("core.bin"), expected));
}

TEST(RspRun, TakesAnElfLinkedWithoutAScript) {
    const char *source = save_text("plain.s", ".data\nv: .word 7\n.text\nbreak\n.globl __start\n"
                                              "__start: lw $2, %lo(v)($0)\nsw $2, 4($0)\nbreak\n");
    RUN("mips-linux-gnu-as", "-march=mips1", "-EB", source, "-o", "plain.o");
    check_refused(GOLDPIN("run", "plain.o"), "has not been linked");
    RUN("mips-linux-gnu-ld", "-EB", "-Ttext=0x04001000", "-Tdata=0x04000000", "plain.o", "-o",
        "plain.elf");
    CHECK_EQ(GOLDPIN("cosim", "plain.elf", "--dump", "dmem:4:4=seven.bin")->code, EXIT_AGREED);
    CHECK(same_content(scratch("seven.bin"), save_bytes("expected.bin", "\0\0\0\7", 4)));
}

TEST(RspRun, StopsAProgramThatNeverBreaks) {
    const outcome *o = GOLDPIN("run", ENDLESS);
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "no BREAK within the limit of 10000000 cycles");
    o = GOLDPIN("cosim", ENDLESS, "--cycles", "500");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "no BREAK within the limit of 500 cycles");
    check_refused(GOLDPIN("cosim", ENDLESS, "--cycles", "500", "--level", "result"),
                  "nothing was compared");
}

TEST(RspRun, RefusesBadInput) {
    static const uint8_t big[GP_RSP_MEMORY_SIZE + 4];
    g_autoptr(GBytes) elf = load(TRANSFORM);
    check_refused(GOLDPIN("run", save_bytes("big.rsp", big, sizeof big)), "has 4100 bytes");
    check_refused(GOLDPIN("run", save_bytes("odd.rsp", big, 6)), "has 6 bytes");
    check_refused(GOLDPIN("run", INCREMENT, "--dmem", scratch("big.rsp")), "DMEM holds 4096");
    check_refused(GOLDPIN("run", save_bytes("cut.elf", g_bytes_get_data(elf, NULL), 200)),
                  "cut short");
    check_refused(GOLDPIN("run", project("build/goldpin")), "not for a 32-bit big-endian MIPS");
    check_refused(GOLDPIN("run", INCREMENT, "--dump", "cpu:0:1=x"), "'dmem' or 'imem' or 'rdram'");
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--socket", "rsp"), "cannot run an NES program");
    check_refused(GOLDPIN("cosim", INCREMENT, "--socket", "nes"), "cannot run an RSP program");
}

TEST(RspSocket, FuzzAgreesAndCoversNearlyEveryBin) {
    const outcome *o =
        GOLDPIN("fuzz", "--socket", "rsp", "--seed", "7", "--instructions", "1000000", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(json_number_at(o, "instructions") >= 1000000);
    CHECK(json_number_at(o, "covered") > json_number_at(o, "forms") * 99 / 100);
}

TEST(RspSocket, TheBundledCorePassesVerify) {
    const outcome *o = GOLDPIN("verify", "--socket", "rsp", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(json_number_at(o, "levels.instr.cases") > 500);
    /* The ROMs, which only a core with the pins for a console gets. */
    CHECK(json_number_at(o, "levels.bus.cases") > json_number_at(o, "levels.instr.cases"));
}

TEST(RspSocket, OtherTimingAgreesAtInstr) {
    const outcome *o = GOLDPIN("cosim", TRANSFORM, "--core", SLOW, "--json");
    CHECK_HAS(json_text_at(o, "first.kind"), "issue-timing");
    CHECK_EQ(GOLDPIN("cosim", TRANSFORM, "--core", SLOW, "--level", "instr")->code, EXIT_AGREED);
    CHECK_EQ(GOLDPIN("fuzz", "--core", SLOW, "--level", "instr", "--instructions", "200000")->code,
             EXIT_AGREED);
}

TEST(RspSocket, WaitsForDmaThatOutlastsTheProgram) {
    /* ori $1, $0, 0xFFF; mtc0 $1, SP_READ_LENGTH; break */
    const char *program = save_bytes("dma.rsp", "\x34\x01\x0F\xFF\x40\x81\x10\0\0\0\0\x0D", 12);
    CHECK_EQ(GOLDPIN("cosim", program)->code, EXIT_AGREED);
    CHECK_EQ(GOLDPIN("cosim", program, "--core", SLOW, "--level", "instr")->code, EXIT_AGREED);
    CHECK_EQ(GOLDPIN("cosim", program, "--core", NO_RETIRE)->code, EXIT_AGREED);
}

TEST(RspSocket, AHaltLetsItsPairFinishAtAnyLevel) {
    /* ori $1, $0, SET_HALT; mtc0 $1, SP_STATUS; vadd $v1, $v0, $v0 */
    const char *program = save_bytes("halt.rsp", "\x34\x01\0\2\x40\x81\x20\0\x4A\0\0\x50", 12);
    for (level at = LEVEL_BUS; at < LEVELS; at++) {
        const outcome *o = GOLDPIN("cosim", program, "--level", level_names[at]);
        CHECK_HAS(o->out, "(3 instructions)");
        CHECK_HAS(o->out, "halted: by SP_STATUS, with PC at $00C");
    }
}

TEST(RspSocket, NoRetirePortMeansLevelResult) {
    const outcome *o = GOLDPIN("cosim", TRANSFORM, "--core", NO_RETIRE, "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(json_text_at(o, "level"), "result");
    check_refused(GOLDPIN("cosim", TRANSFORM, "--core", NO_RETIRE, "--level", "instr"),
                  "needs the retire port");
    o = GOLDPIN("verify", "--core", NO_RETIRE);
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "instr    skip");
}

TEST(RspFaults, VerifyGivesOneRowForAWrongClamp) {
    const outcome *o = GOLDPIN("verify", "--core", FAULT("rsp-round-clamp", "rsp"));
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out,
              "fails every level\n  a vector register gets a wrong value\n  in:    VRNDN\n");
    CHECK(!strstr(o->out, "final-memory"));
}

TEST(RspFaults, ALongStallShowsOnlyOnTheBus) {
    /* vadd $v1, $v0, $v0; vadd $v2, $v1, $v1; break */
    const char *program = save_bytes("wait.rsp", "\x4A\0\0\x50\x4A\x01\x08\x90\0\0\0\x0D", 12);
    const outcome *o =
        GOLDPIN("cosim", program, "--core", FAULT("rsp-long-stall", "rsp"), "--json");
    CHECK_EQ(json_number_at(o, "first.cycle"), 4);
    CHECK_HAS(json_text_at(o, "first.kind"), "issue-timing");
    o = GOLDPIN("verify", "--core", FAULT("rsp-long-stall", "rsp"), "--level", "instr");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "bus      FAIL");
    CHECK(!strstr(o->out, "control-flow"));
}

TEST(RspFaults, ACoreThatNeverHaltsHasHung) {
    const char *source = save_text(
        "busy.v",
        "module busy(input clk, rst, host_we, host_rd, input [19:0] host_addr,\n"
        "  input [31:0] host_wdata, input [63:0] rdram_din, output reg [31:0] host_rdata,\n"
        "  output reg halted, output rdram_rd, rdram_wr, output [23:0] rdram_addr,\n"
        "  output [63:0] rdram_dout);\n"
        "  always @(posedge clk) halted <= rst || (halted && host_addr != 'h40010);\n"
        "  always @(posedge clk) if (host_we) host_rdata <= host_wdata;\n"
        "endmodule\n");
    const outcome *o =
        GOLDPIN("cosim", INCREMENT, "--socket", "rsp", "--top", "busy", "--rtl", source);
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "`halted` is still low, and the model halted after 4 instructions");
}
