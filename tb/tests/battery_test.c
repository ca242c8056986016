/* Faults that only one part of a battery can show. */
#include "support/support.h"

TEST(Battery, AnIrqHeldAcrossRtiMustEnterAgain) {
    const outcome *o =
        GOLDPIN("verify", "--core", project("build/faults/irq-edge/cores/cpu6502.yaml"), "--allow",
                "irq-late", "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "\"irq-lost\"");
}

/* The core has no register ports, so only its bus can show that I stayed clear. */
TEST(Battery, AnIrqTakenWhileMaskedIsNotEarly) {
    const char *wrapper =
        save_text("bare.sv", "module bare(input clk, rst, nmi, irq, rdy, input [7:0] din,\n"
                             "            output cyc, we, output [15:0] addr, output [7:0] dout);\n"
                             "  assign cyc = 1;\n"
                             "  cpu u(.clk_i(clk), .rst_i(rst), .soft_rst_i(0), .ce_i(cyc), "
                             ".nmi_i(nmi), .irq_i(irq), .rdy_i(rdy),\n"
                             "        .din_i(din), .addr_o(addr), .dout_o(dout), .we_o(we));\n"
                             "endmodule\n");
    const outcome *o = GOLDPIN("verify", "--socket", "cpu6502", "--top", "bare", "--rtl", wrapper,
                               "--rtl", project("build/faults/no-i-after-irq/nes/cpu/cpu.sv"),
                               "--allow", "irq-early", "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "\"irq-unmasked\"");
}

#define VERIFY_SHARD(manifest, shard)                                                              \
    GOLDPIN("verify", "--core", manifest, "--alignment=1", "--region=ntsc", "--json", "--out",     \
            "groups", "--shard", shard)

/* With more shards than groups, each has one group or none, and its file names them all. */
static const outcome *verify_group(const char *manifest, const char *name) {
    const outcome *o = VERIFY_SHARD(project(manifest), "9999/9999");
    const char *last_record = RUN("tail", "-n1", json_text_at(o, "shard.file"))->out;
    json_auto_t *ending = json_loads(strchr(last_record, '{'), 0, NULL);
    json_t *names = json_at(ending, "ending.groups");
    size_t group = 0;
    while (group < json_array_size(names) &&
           !g_str_has_prefix(json_string_value(json_array_get(names, group)), name))
        group++;
    g_autofree char *part = g_strdup_printf("%zu/9999", group + 1);
    return VERIFY_SHARD(project(manifest), part);
}

static void check_only_cause(const outcome *o, const char *cause) {
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_EQ(json_array_size(json_at(o->json, "causes")), 1);
    CHECK_HAS(json_text_at(o, "causes.0.kind"), cause);
}

TEST(Battery, OnlySprite0MayHit) {
    check_only_cause(
        verify_group("build/faults/hit-any-sprite/cores/ppu2c02.yaml", "what makes a sprite 0 hit"),
        "sprite0-hit");
}

TEST(Battery, FindsARaceInThePpu) {
    const outcome *o = verify_group("build/faults/no-suppression/cores/ppu2c02.yaml",
                                    "$2002 reads as vblank begins");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "\"nmi-line\"");
    CHECK(!strstr(o->out, "\"pixel"));
}

TEST(Battery, TriesTheCpuInsideAConsole) {
    check_only_cause(verify_group("build/faults/sbc-no-borrow/cores/nes.yaml", "loads, arithmetic"),
                     "wrong-result");
}
