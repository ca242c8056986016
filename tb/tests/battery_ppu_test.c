#include "support/support.h"

static const outcome *verify(const char *manifest) {
    return GOLDPIN("verify", "--core", project(manifest), "--alignment", "0", "--region", "ntsc",
                   "--json");
}

TEST(Battery, OnlySprite0MayHit) {
    const outcome *o = verify("build/faults/hit-any-sprite/cores/ppu2c02.yaml");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(json_text_at(o, "causes.0.kind"), "sprite0-hit");
}

TEST(Battery, TriesTheCpuInsideAConsole) {
    const outcome *o = verify("build/faults/sbc-no-borrow/cores/nes.yaml");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(json_text_at(o, "causes.0.kind"), "wrong-result");
}
