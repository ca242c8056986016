#include "support/support.h"

const char *save_n64_rom(const char *name, const char *body) {
    g_autofree char *source =
        g_strconcat(".include \"rom.inc\"\nrom \"TEST\"\nmain:\n", body, NULL);
    CHECK_EQ(RUN("mips-linux-gnu-as", "-march=vr4300", "-mabi=32", "-EB", "-G0", "-I",
                 project("sw/n64"), save_text("rom.s", source), "-o", "rom.o")
                 ->code,
             0);
    RUN("mips-linux-gnu-ld", "-n", "-T", project("sw/n64/rom.ld"), "rom.o", "-o", "rom.elf");
    RUN("mips-linux-gnu-objcopy", "-O", "binary", "rom.elf", name);
    return scratch(name);
}
