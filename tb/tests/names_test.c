/* File names that tools and formats take badly. */
#include "cores/manifest.h"
#include "support/support.h"

TEST(Names, AManifestFromInitHoldsAnyTextAndRefusesOtherBytes) {
    static const char source[] = "module bare(input clk, rst, nmi, irq, rdy, input [7:0] din,\n"
                                 "  output cyc, we, output [15:0] addr, output [7:0] dout);\n"
                                 "endmodule\n";
    const char *path = save_text("a \"b\" $(x) #%\\\n\177\302\205\342\200\250.v", source);
    CHECK_EQ(GOLDPIN("init", path, "--top", "bare", "--out", "text")->code, EXIT_AGREED);
    g_autoptr(manifest) m = manifest_load(scratch("text/bare.yaml"), NULL);
    CHECK(m && same_content(m->sources->pdata[0], path));
    check_refused(GOLDPIN("init", save_text("\377.v", source), "--top", "bare", "--out", "bytes"),
                  "not UTF-8");
}

TEST(Names, GhdlTakesAnyName) {
    const char *path =
        save_text("\"q\"\n/\"e\"\n.vhd", "entity e is port (clk : in bit; cyc : out bit); end;\n"
                                         "architecture a of e is begin cyc <= clk; end;\n");
    const outcome *o = GOLDPIN("init", path, "--top", "e", "--socket", "cpu6502", "--out", "ghdl");
    test_check(o->code == EXIT_AGREED, __FILE__, __LINE__, o->err);
}
