/* Cores as their authors write them: untidy, in odd folders, and reading files. */
#include "cores/verilated.h"
#include "support/support.h"

#define AWKWARD "b \"q\" $PATH/"

static const core_abi *load_core(const char *path, GError **error) {
    g_autoptr(manifest) m = manifest_load(path, error);
    return m ? verilated_load(m, error) : NULL;
}

static const core_abi *must_load(const char *path) {
    g_autoptr(GError) error = NULL;
    const core_abi *abi = load_core(path, &error);
    test_check(abi, __FILE__, __LINE__, error ? error->message : "");
    return abi;
}

/* An output of a new instance, or -1 if that stopped. */
static int32_t output_of(const core_abi *abi, const char *name) {
    void *instance = abi->create();
    const core_port *port = abi->ports(instance);
    while (port->name && !g_str_equal(port->name, name))
        port++;
    int32_t value = !port->name || abi->eval(instance, 0) ? -1 : *(uint8_t *)port->data;
    abi->destroy(instance);
    return value;
}

/* Has every habit that Verilator objects to, and shows on its outputs what reached it. */
static const char *save_untidy_core(void) {
    save_text(AWKWARD "rtl/top.v",
              "`include \"part.v\"\n"
              "module top #(parameter N = 0, FILE = \"\", ON = 0) (input clk,\n"
              "    output [7:0] given, included, old, beside, named, opened, unset, spare_out,\n"
              "    input [7:0] spare);\n"
              "  `include \"body.vh\"\n"
              "  logic [7:0] a[1], b[1], mixed, ram[300];\n"
              "  wire w; reg r; integer file;\n"
              "  initial begin $readmemh(\"beside.hex\", a); $readmemb(FILE, b);\n"
              "    file = $fopen(\"sub/opened.txt\", \"r\"); mixed = $fgetc(file); end\n"
              "  always @(posedge clk) begin w = 1; mixed[0] = 1; mixed[1] <= #1 0;\n"
              "    for (int i = 0; i < 300; i++) ram[i] <= 0; end\n"
              "  assign #2 given = N + `EXTRA + `FLAG + ON + ram[N], r = 0;\n"
              "  assign beside = a[0], named = b[0], opened = mixed;\n"
              "  reg [7:0] kept; always @(posedge clk) kept <= kept + 1;\n"
              "  assign unset = kept, spare_out = spare;\n"
              "  plain p(old);\n"
              "endmodule\n");
    save_text(AWKWARD "rtl/part.v", "typedef struct packed {logic x;} once_t;\n"
                                    "module part; endmodule\n");
    save_text(AWKWARD "inc/body.vh", "assign included = 1;\n");
    save_text(AWKWARD "rtl/plain.v", "module plain(output [7:0] do); assign do = 7; endmodule\n");
    save_text(AWKWARD "rtl/beside.hex", "A5\n");
    save_text(AWKWARD "far/named.bin", "110\n");
    save_text(AWKWARD "sub/opened.txt", "G");
    return save_text(AWKWARD "core.yaml",
                     "socket: cpu6502\ntop: top\n"
                     "sources: [rtl/top.v, rtl/part.v, rtl/plain.v, inc/body.vh]\n"
                     "defines: {EXTRA: 20}\nparameters: {N: $03, FILE: named.bin, ON: true}\n"
                     "verilator_flags: -DFLAG=100\ndata: far/named.bin\n");
}

/* A seed decides only what has no initial value, and the same way each time. */
static void check_random_start(const core_abi *abi) {
    bool seen[256] = {0};
    uint32_t different = 0;
    for (int32_t seed = 1; seed <= 16; seed++) {
        abi->random_start(seed);
        uint8_t value = (uint8_t)output_of(abi, "unset");
        different += !seen[value];
        seen[value] = true;
        CHECK_EQ(output_of(abi, "unset"), value);
        CHECK_EQ(output_of(abi, "beside"), 0xA5);
        CHECK_EQ(output_of(abi, "spare_out"), 0);
    }
    CHECK(different > 8);
    abi->random_start(0);
    CHECK_EQ(output_of(abi, "unset"), 0);
}

TEST(Build, AnUntidyCoreGetsItsSettingsAndData) {
    const char *path = save_untidy_core();
    const core_abi *abi = must_load(path);
    if (!abi)
        return;
    CHECK_EQ(output_of(abi, "given"), 124);
    CHECK_EQ(output_of(abi, "old"), 7);
    CHECK_EQ(output_of(abi, "beside"), 0xA5);
    CHECK_EQ(output_of(abi, "named"), 6);
    CHECK_EQ(output_of(abi, "opened"), 'G');
    CHECK(abi->save != NULL);
    check_random_start(abi);

    save_text(AWKWARD "rtl/beside.hex", "5A\n");
    CHECK_EQ(output_of(abi, "beside"), 0x5A);
    save_text(AWKWARD "rtl/beside.hex", "not hex\n");
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--core", path), "beside.hex:");
    RUN("rm", AWKWARD "rtl/beside.hex");
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--core", path), "$readmem cannot find 'beside.hex'");
}

enum { INSTANCES = 5000 };

static void *count_good_instances(void *abi) {
    uint32_t *good = g_new0(uint32_t, 1);
    for (uint32_t i = 0; i < INSTANCES; i++)
        *good += output_of(abi, "opened") == 'G';
    return good;
}

static uint32_t open_file_count(void) {
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    uint32_t count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

TEST(Build, InstancesComeAndGoInSeveralThreads) {
    const core_abi *abi = must_load(save_untidy_core());
    if (!abi)
        return;
    uint32_t files = open_file_count();
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("instances", count_good_instances, (void *)abi);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autofree uint32_t *good = g_thread_join(threads[i]);
        CHECK_EQ(*good, INSTANCES);
    }
    CHECK_EQ(open_file_count(), files);
}

TEST(Build, ABadSnapshotStopsTheInstanceAndNotTheProgram) {
    const core_abi *abi = must_load(save_untidy_core());
    if (!abi)
        return;
    static const uint8_t junk[64];
    void *instance = abi->create();
    abi->restore(instance, junk, sizeof junk);
    CHECK(abi->eval(instance, 0) != NULL);
    abi->destroy(instance);
}

TEST(Build, OnlyAnEditRebuildsAndOnlyOnce) {
    const char *path = save_untidy_core();
    must_load(path);
    RUN("touch", AWKWARD "rtl/top.v", AWKWARD "inc/body.vh", path);
    CHECK(!strstr(GOLDPIN("cosim", DEMO_ROM, "--core", path)->err, "building"));

    save_text(AWKWARD "inc/body.vh", "assign included = 2;\n");
    const outcome *o = RUN("sh", "-c", "\"$@\" & \"$@\"; wait", "sh", project("build/goldpin"),
                           "cosim", DEMO_ROM, "--core", path);
    g_auto(GStrv) around_builds = g_strsplit(o->err, "building top", -1);
    g_auto(GStrv) around_loads = g_strsplit(o->err, "does not fit the socket", -1);
    CHECK_EQ(g_strv_length(around_builds), 1 + 1);
    CHECK_EQ(g_strv_length(around_loads), 1 + 2);
    const core_abi *abi = must_load(path);
    CHECK_EQ(abi ? output_of(abi, "included") : 0, 2);

    save_text(AWKWARD "rtl/plain.v", "module plain(output do);\nwrong\n");
    CHECK_EQ(GOLDPIN("cosim", DEMO_ROM, "--core", path)->code, EXIT_NOT_BUILT);
}

TEST(Build, ErrorsAreTheToolsOwnWithoutItsWarnings) {
    static const char *const cases[][2] = {
        {"module t(input c); wire #1 x = c;\n\nmissing m(); endmodule\n", "bad.v:3:1: Cannot find"},
        {"module t(input logic c);\n\nassign = ; endmodule\n", "bad.v:3:8: syntax error"},
        {"module t(input do);\n\nassign = ; endmodule\n", "bad.v:3:8: syntax error"},
        {"module u; endmodule\nmodule t(input c); u u(.typo(c)); endmodule\n", "Pin not found"},
    };
    save_text("good.v", "module good(input logic c); endmodule\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("%s", cases[i][0]);
        const char *path = save_text("bad.v", cases[i][0]);
        const outcome *o = GOLDPIN("cosim", DEMO_ROM, "--socket", "cpu6502", "--top", "t", "--rtl",
                                   "good.v", "--rtl", "bad.v");
        CHECK_EQ(o->code, EXIT_NOT_BUILT);
        CHECK_HAS(o->err, cases[i][1]);
        CHECK_HAS(o->err, path);
        CHECK(!strstr(o->err, "%Warning"));
    }
}

TEST(Build, ATalkativeCoreThatCannotBeSavedStillGetsWaves) {
    save_text(
        "queue.sv",
        "module queued(input clk, rst, nmi, irq, rdy, input [7:0] din,\n"
        "    output cyc, we, output [15:0] addr, output [7:0] dout);\n"
        "  int queue[$], clocks; wire [15:0] right;\n"
        "  initial begin $display(\"one\"); $fdisplay(1, \"two\"); end\n"
        "  always @(posedge clk) begin\n"
        "    queue.push_back(clocks + 1); clocks = queue.pop_front(); end\n"
        "  assign cyc = 1, addr = right ^ (clocks > 70000);\n"
        "  cpu u(.clk_i(clk), .rst_i(rst), .soft_rst_i(0), .ce_i(1), .nmi_i(nmi), .irq_i(irq),\n"
        "    .rdy_i(rdy), .din_i(din), .addr_o(right), .dout_o(dout), .we_o(we));\n"
        "endmodule\n");
    RUN("ln", "-s", project("rtl/nes/cpu"), "cpu");
    const char *path =
        save_text("queue.yaml", "socket: cpu6502\ntop: queued\nsources: [queue.sv, cpu/cpu.sv]\n");
    const outcome *o = GOLDPIN("cosim", DEMO_ROM, "--core", path, "--out", "queue", "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK(json_number_at(o, "first.cycle") > 69000);
    CHECK_HAS(o->err, "one\ntwo\n");
    o = RUN("fst2vcd", "queue/diverge.fst");
    CHECK_HAS(o->out, "$scope module rtl $end");
    CHECK_HAS(o->out, "b00000000000000010001000101110001 "); /* `clocks` at 70,001 */
    const core_abi *abi = must_load(path);
    CHECK(abi && !abi->save);
    o = GOLDPIN("cosim", DEMO_ROM, "--core", path, "--save", "queue.ckpt");
    CHECK(o->code == EXIT_BAD_INPUT && strstr(o->err, "it cannot save queued"));
}

TEST(Build, TheExampleCoresAgreeAndAreLintClean) {
    static const char *const examples[][2] = {{"early-address", "early_address.sv"},
                                              {"divided-clock", "divided_clock.sv"}};
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        test_context("%s", examples[i][0]);
        g_autofree char *folder = g_build_filename(project("tb/cores"), examples[i][0], NULL);
        g_autofree char *path = g_build_filename(folder, "core.yaml", NULL);
        CHECK_HAS(GOLDPIN("cosim", DEMO_ROM, "--core", path, "--frames", "6")->out, "AGREED");
        const outcome *lint = RUN("env", "-C", folder, "verilator", "--lint-only", "-Wall",
                                  "-I../../../rtl/nes/cpu", examples[i][1]);
        test_check(lint->code == 0, __FILE__, __LINE__, lint->err);
    }
}
