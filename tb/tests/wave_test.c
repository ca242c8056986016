#include "support/rdp_lists.h"

#define FAULTY_CPU FAULT("no-dummy-write", "cpu6502")

/* Late enough that the core is rewound to a snapshot, not to power-on. */
static const char *late_increment(void) {
    g_autofree assembler *as = assembler_new();
    emit_delay(as, 100000);
    OP(as, INC, ZPG, 0x10);
    emit_halt(as);
    return save_rom("late.nes", as);
}

static const outcome *view(const char *layout) {
    return RUN("xvfb-run", "-a", "gtkwave", "-S", project("tb/tests/at_marker.tcl"), layout);
}

TEST(Waves, GtkwaveShowsBothSidesAndTheMarker) {
    CHECK_HAS(GOLDPIN("cosim", late_increment(), "--core", FAULTY_CPU, "--out", "wave out")->out,
              "gtkwave 'wave out/diverge.gtkw'");
    const outcome *o = view("wave out/diverge.gtkw");
    CHECK_HAS(o->out, " INC $10\nshown step = dummy write of the unmodified value\n"
                      "shown beam = line 93 dot 291\nshown cycle[63:0] = 100003\n"
                      "shown differs = 1\nshown model we = 1\nshown core we = 0\n");
    CHECK_HAS(o->out, "shown model addr = 0010\nshown core addr = 0010\n");
    CHECK_HAS(o->out, "inner opcode = E6\n");
    CHECK_HAS(o->out, "marker in view\n");
}

TEST(Waves, AnEarlierRunsFilesAreKept) {
    for (uint32_t run = 0; run < 2; run++)
        GOLDPIN("cosim", late_increment(), "--core", FAULTY_CPU, "--out", "twice");
    CHECK_HAS(RUN("env", "LC_ALL=C", "ls", "twice")->out,
              "diverge-2.fst\ndiverge-2.gtkw\ndiverge.fst\ndiverge.gtkw\n");
}

TEST(Waves, AWholeRunAsVcdOrFst) {
    CHECK_EQ(GOLDPIN("run", DEMO_ROM, "--cycles", "100", "--wave", "run.vcd")->code, 0);
    CHECK_HAS(RUN("cat", "run.vcd")->out, "b1100000000000000 "); /* the first fetch */
    CHECK_EQ(GOLDPIN("cosim", DEMO_ROM, "--cycles", "100", "--wave", "both.fst")->code, 0);
    const outcome *o = RUN("fst2vcd", "both.fst");
    CHECK_HAS(o->out, "$scope module core $end");
    CHECK_HAS(o->out, "#55872000\n");
}

TEST(Waves, GtkwaveShowsTheRspsTextInAVcd) {
    /* vadd $v1, $v0, $v0; vadd $v2, $v1, $v1; break */
    const char *program = save_bytes("wait.rsp", "\x4A\0\0\x50\x4A\x01\x08\x90\0\0\0\x0D", 12);
    GOLDPIN("cosim", program, "--core", project("build/faults/rsp-long-stall/cores/rsp.yaml"),
            "--wave", "rsp.vcd");
    CHECK_HAS(view("rsp.gtkw")->out,
              "shown vector = $004 vadd $v2, $v1, $v1\nshown stall =  \nshown cycle[63:0] = 4\n");
    const outcome *o = RUN("cat", "rsp.vcd");
    CHECK_HAS(o->out, "\nsstall:\\040$v1\\040is\\040not\\040ready ");
    CHECK_HAS(o->out, "\ns$008\\040break ");
}

TEST(Waves, RdpCommandsAreNamedInEitherTime) {
    rdp_program *p = list_new();
    list_draw(p, PLAIN_MODES, 0, (rdp_box){0, 0, 2, 2});
    const char *inputs[] = {list_save("named.rdp", p),
                            project("build/sw/n64/samples/rectangle.z64")};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        for (level at = LEVEL_BUS; at <= LEVEL_INSTR; at += LEVEL_INSTR) {
            GOLDPIN("cosim", inputs[i], "--core",
                    project("build/faults/rdp-magic-square/cores/rdp.yaml"), "--level",
                    level_names[at], "--cycles", "5000", "--wave", "rdp.vcd");
            CHECK_EQ(RUN("grep", "-qF", "sFill\\040Rectangle ", "rdp.vcd")->code, 0);
        }
    }
}

TEST(Waves, TextIsTheSameInVcdAndFst) {
    GOLDPIN("run", DEMO_ROM, "--cycles", "100", "--wave", "text.vcd");
    GOLDPIN("run", DEMO_ROM, "--cycles", "100", "--wave", "text.fst");
    CHECK_HAS(GOLDPIN("diff", "text.vcd", "text.fst", "--include", "*.text.*")->out,
              "AGREED on 3 signals");
}

TEST(Waves, ALogsInstructionsAreShown) {
    save_text("two.log", "C000  A9 05     LDA #$05  A:00 X:00 Y:00 P:24 SP:FD CYC:7\n"
                         "C002  EA        NOP       A:05 X:00 Y:00 P:24 SP:FD CYC:9\n");
    GOLDPIN("check", "two.log", "--socket", "cpu6502", "--wave", "log.vcd");
    CHECK_HAS(RUN("cat", "log.vcd")->out, "\ns$C000\\040LDA\\040#$05 ");
}

TEST(Waves, AUsersLayoutIsKept) {
    save_text("mine.gtkw", "mine");
    CHECK_EQ(GOLDPIN("run", DEMO_ROM, "--cycles", "9", "--wave", "mine.vcd")->code, 0);
    CHECK_EQ(strcmp(RUN("cat", "mine.gtkw")->out, "mine"), 0);
}

/* A limit on a file's size stands in for a full disk. */
TEST(Waves, AWaveThatDoesNotFitLeavesTheOldOne) {
    static const char *const names[] = {"full/old.vcd", "full/old.fst"};
    CHECK(make_folder(scratch("full"), NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        save_text(names[i], "old");
        check_refused(RUN("sh", "-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh",
                          project("build/goldpin"), "run", DEMO_ROM, "--cycles", "3000", "--wave",
                          names[i]),
                      "cannot write full/old.");
    }
    CHECK_EQ(strcmp(RUN("sh", "-c", "cat full/*")->out, "oldold"), 0);
}
