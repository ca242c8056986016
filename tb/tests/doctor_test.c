#include "support/support.h"

TEST(Doctor, NamesEachWrongWireAndItsLine) {
    const char *wrapper = save_text(
        "crossed.sv",
        "module crossed(input clk, rst, nmi, irq, rdy, input [7:0] din,\n"
        "               output cyc, we, output [15:0] addr, output [7:0] dout);\n"
        "  wire writes; assign cyc = 1;\n"
        "  assign we = !writes;\n"
        "  cpu u(.clk_i(clk), .soft_rst_i(0), .ce_i(cyc), .rdy_i(1), .din_i(din), .addr_o(addr),\n"
        "        .rst_i(!rst),\n"
        "        .nmi_i(!nmi),\n"
        "        .irq_i(irq), .dout_o(dout), .we_o(writes));\nendmodule\n");
    const outcome *o = GOLDPIN("doctor", "--socket", "cpu6502", "--top", "crossed", "--rtl",
                               wrapper, "--rtl", project("rtl/nes/cpu/cpu.sv"), "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_EQ(json_array_size(json_at(o->json, "findings")), 4);
    CHECK_HAS(json_text_at(o, "findings.0.place"), "crossed.sv:6: .rst_i(!rst),");
    CHECK_HAS(json_text_at(o, "findings.1.place"), "crossed.sv:4: assign we = !writes;");
    CHECK_HAS(json_text_at(o, "findings.2.place"), "crossed.sv:7:");
    CHECK_HAS(json_text_at(o, "findings.3.symptom"), "`rdy` is low");
}

TEST(Doctor, CorrectsACpusLatencyAndRegisters) {
    const char *right = project("rtl/cores/cpu6502.yaml");
    CHECK_HAS(GOLDPIN("doctor", "--core", right)->out, "wired correctly");
    const outcome *o = GOLDPIN("doctor", "--core",
                               manifest_plus(right, "latency: {read: 1}\nregisters: {s: 0xFF}\n"));
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "plus.yaml:1\n  change: latency: {read: 0}\n");
    CHECK_HAS(o->out, "plus.yaml:2\n  change: registers: {s: 0xFD}\n");
}

TEST(Doctor, CorrectsAConsolesStartAndLatencies) {
    const char *wrong = manifest_plus(
        project("rtl/cores/nes.yaml"),
        "latency: {pixel: 0, vram: 2}\n"
        "power_on: {alignment: 0, line: 7, dot: 22, odd_frame: true, dma_put: true}\n");
    const outcome *o = GOLDPIN("doctor", "--core", wrong);
    CHECK_HAS(o->out, "change: latency: {pixel: 3, vram: 0}\n");
    CHECK_HAS(
        o->out,
        "change: power_on: {alignment: 0, line: 0, dot: 21, odd_frame: false, dma_put: false}\n");
}

TEST(Doctor, FindsAFixedAlignmentAndAPixelOffsetThatThenAgree) {
    g_autoptr(GBytes) original = load(project("rtl/cores/nes_core.sv"));
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(original, NULL), (gssize)g_bytes_get_size(original));
    g_string_replace(text, "alignment, region", "region", 1);
    g_string_replace(text, ".alignment_i(alignment)", ".alignment_i(2'd3)", 1);
    g_string_replace(text, ".color_o(color), .emphasis_o(emphasis)\n  );",
                     ".color_o(early[5:0]), .emphasis_o(early[8:6]));\nlogic [8:0] early;\n"
                     "always_ff @(posedge clk) if (dot_ce) {emphasis, color} <= early;",
                     1);
    save_text("fixed.sv", text->str);
    g_autofree char *base =
        g_strdup_printf("socket: nes\ntop: nes_core\nsources: [fixed.sv]\nincludes: [\"%s\", "
                        "\"%s\", \"%s\", \"%s\", \"%s\"]\n",
                        project("rtl/nes"), project("rtl/nes/apu"), project("rtl/nes/mappers"),
                        project("rtl/nes/cpu"), project("rtl/nes/ppu"));
    const outcome *o = GOLDPIN("doctor", "--core", save_text("fixed.yaml", base), "--json");
    CHECK_HAS(json_text_at(o, "findings.0.change"), "power_on: {alignment: 3}");
    CHECK_HAS(json_text_at(o, "findings.1.change"), "latency: {pixel: 4}");
    g_autofree char *cured = g_strjoin("\n", base, json_text_at(o, "findings.0.change"),
                                       json_text_at(o, "findings.1.change"), NULL);
    CHECK_EQ(GOLDPIN("cosim", DEMO_ROM, "--frames", "5", "--core", "fixed.yaml")->code,
             EXIT_DIFFERED);
    CHECK_EQ(GOLDPIN("cosim", DEMO_ROM, "--frames", "5", "--core", save_text("fixed.yaml", cured),
                     "--png", "core.png")
                 ->code,
             EXIT_AGREED);
    GOLDPIN("run", DEMO_ROM, "--frames", "5", "--png", "model.png");
    CHECK(same_content(scratch("core.png"), scratch("model.png")));
}
