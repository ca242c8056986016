#include "support/support.h"

static const char *kinds_of(const outcome *o) {
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(json_at(o->json, "causes")); i++)
        g_string_append_printf(
            kinds, "%s;",
            json_string_value(json_at(json_array_get(json_at(o->json, "causes"), i), "kind")));
    return g_intern_string(kinds->str);
}

static void check_kinds(const outcome *o, const char *expected) {
    CHECK_HAS(kinds_of(o), expected);
    CHECK_EQ(strlen(kinds_of(o)), strlen(expected));
}

TEST(Verify, TheBundledCoresPass) {
    const outcome *o = GOLDPIN("verify", "--json", "--out", "passing");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(json_number_at(o, "levels.bus.cases") > 20000);
    CHECK_EQ(json_number_at(o, "skipped"), 0);
    CHECK_HAS(RUN("cat", "passing/verify.xml")->out, "failures=\"0\" errors=\"0\" skipped=\"0\"");
    o = GOLDPIN("verify", "--socket", "nes", "--alignment", "3", "--out", "console");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(RUN("cat", "console/verify.xml")->out, "alignment 3, dendy");
}

TEST(Verify, GradesEachLevelAndNamesEachCauseOnce) {
    const char *core_path = FAULT("two-habits", "cpu6502");
    const outcome *o = GOLDPIN("verify", "--core", core_path, "--json", "--out", "graded");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    check_kinds(o, "rmw-no-dummy-write;branch-dummy-addr;");
    CHECK_HAS(json_text_at(o, "causes.0.agrees_at"), "instr");
    CHECK_HAS(json_text_at(o, "causes.1.agrees_at"), "effects");
    CHECK_EQ(json_array_size(json_at(o->json, "causes.1.opcodes")), 8);
    CHECK(json_number_at(o, "levels.effects.failed") > 0);
    CHECK_EQ(json_number_at(o, "levels.instr.failed"), 0);
    CHECK_HAS(RUN("cat", "graded/verify.xml")->out, "name=\"opcode D0 BNE\"><failure");
    CHECK_HAS(RUN("cat", "graded/verify.html")->out,
              "<td class=\"l1\" title=\"$D0 branch-dummy-addr");
    CHECK_HAS(RUN("cat", "graded/verify.json")->out, "\"result\": \"diverged\"");
    CHECK_EQ(GOLDPIN("verify", "--core", core_path, "--level", "instr")->code, EXIT_AGREED);
}

TEST(Verify, BlamesTheInstructionsAtFault) {
    const outcome *o = GOLDPIN("verify", "--core", FAULT("slow-load", "cpu6502"));
    CHECK_HAS(o->out, "is wrong\n  in:    ADC\n");
    CHECK_HAS(o->out, "fewer cycles\n  in:    LDA\n");
}

TEST(Verify, AHungCoreExits4AndSaysWhere) {
    const char *wrapper =
        save_text("jams.sv", "module jams(input clk, rst, nmi, irq, rdy, input [7:0] din,\n"
                             "            output cyc, we, output [15:0] addr, output [7:0] dout);\n"
                             "  wire sync; reg dead = 0; assign cyc = !dead;\n"
                             "  always @(posedge clk) if (sync && din == 8'h1A) dead <= 1;\n"
                             "  cpu u(.clk_i(clk), .rst_i(rst), .soft_rst_i(0), .ce_i(cyc), "
                             ".nmi_i(nmi), .irq_i(irq), .rdy_i(rdy),\n"
                             "        .din_i(din), .addr_o(addr), .dout_o(dout), .we_o(we), "
                             ".sync_o(sync));\nendmodule\n");
#define JAMS                                                                                       \
    "verify", "--socket", "cpu6502", "--top", "jams", "--rtl", wrapper, "--rtl",                   \
        project("rtl/nes/cpu/cpu.sv")
    const outcome *o = GOLDPIN(JAMS);
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "HUNG at cycle 3: ");
    CHECK_HAS(o->out, " NOP, cycle 2 of 2");
    CHECK_EQ(GOLDPIN(JAMS, "--allow", "undocumented-opcode")->code, EXIT_AGREED);
}

TEST(Verify, AWrongPixelComesWithPicturesAndUsersTextStaysText) {
    const char *path =
        manifest_plus(FAULT("sprite-priority", "ppu2c02"), "power_on: {alignment: 2}\n");
    const outcome *o =
        GOLDPIN("verify", "--core", path, "--region", "ntsc", "--json", "--out", "<b>&\"x");
    check_kinds(o, "pixel;");
    g_autofree char *rom = g_strdup(json_text_at(o, "causes.0.rom"));
    int64_t cycle = json_number_at(o, "first.cycle");
    CHECK_EQ(json_number_at(GOLDPIN("cosim", rom, "--core", path, "--json"), "first.cycle"), cycle);
    const char *page = RUN("cat", "<b>&\"x/verify.html")->out;
    CHECK_HAS(page, "alt=\"difference\" src=\"data:image/png;base64,iVBOR");
    CHECK_HAS(page, "&lt;b&gt;&amp;&quot;x/pixel.gtkw");
}

/* The steps of docs/your-core.md. */
TEST(Verify, FromSourcesToAFixedBug) {
    RUN("cp", "-R", project("build/faults/nmi-late/nes/cpu"), "mine");
    CHECK_EQ(GOLDPIN("init", "mine/cpu.sv", "--top", "cpu", "--out", "mine")->code, 0);
    CHECK_EQ(GOLDPIN("doctor", "--core", "mine/cpu.yaml")->code, 0);
    CHECK_HAS(kinds_of(GOLDPIN("verify", "--core", "mine/cpu.yaml", "--json")), "nmi-late;");
    RUN("sed", "-i", "s/poll_i && (nmi_pending_q/poll_i \\&\\& (nmi_request/",
        "mine/cpu_interrupts.sv");
    CHECK_EQ(GOLDPIN("verify", "--core", "mine/cpu.yaml")->code, EXIT_AGREED);
}
