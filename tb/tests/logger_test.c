#include "cores/manifest.h"
#include "files/text.h"
#include "support/support.h"

/* Both benches run about 200 cycles, of which the first few are the reset sequence. */
static void check_trace(const char *path) {
    const outcome *o = GOLDPIN("check", path, "--socket", "cpu6502", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(json_number_at(o, "compared") >= 180);
}

static void check_logged(const char *start) {
    g_autofree char *text = read_text(scratch("trace.csv"), NULL);
    CHECK_HAS(text ? text : "", start);
    check_trace("trace.csv");
    remove(scratch("trace.csv"));
}

TEST(Logger, VerilogUnderIcarus) {
    g_autoptr(manifest) m = manifest_load(project("rtl/cores/cpu6502.yaml"), NULL);
    g_autoptr(GPtrArray) command = command_new("iverilog");
    command_add(command, "-g2012");
    command_add(command, "-obench.vvp");
    command_add(command, "-I%s", project("rtl/nes/cpu"));
    command_add(command, "%s", project("tb/cores/logged/bench.sv"));
    command_add(command, "%s", project("rtl/loggers/cpu6502_logger.v"));
    for (guint i = 0; i < m->sources->len; i++)
        command_add(command, "%s", (char *)m->sources->pdata[i]);
    CHECK(command_run(command, scratch("."), NULL, EXIT_NOT_BUILT, NULL));
    CHECK_EQ(RUN("vvp", "bench.vvp")->code, 0);
    check_logged("addr,data,we,nmi,sync\n");
    check_trace("trace.vcd");
}

TEST(Logger, VhdlUnderGhdl) {
    const outcome *o = RUN(
        "ghdl", "-c", "--std=08", project("tb/cores/vhdl-active-low/cpu_tables.vhd"),
        project("tb/cores/vhdl-active-low/cpu.vhd"), project("rtl/loggers/cpu6502_logger.vhd"),
        project("tb/cores/logged/bench.vhd"), "-r", "bench", "--stop-time=4us", "--fst=trace.fst");
    CHECK_EQ(o->code, 0);
    check_logged("addr,data,we,sync\n");
    check_trace("trace.fst");
}
