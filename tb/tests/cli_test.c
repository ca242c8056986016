#include "support/support.h"

/* The demo's first sprite after some frames, as y * 256 + x. */
static int64_t ball_after(const char *frames, const char *movie) {
    GOLDPIN("run", DEMO_ROM, "--frames", frames, "--dump", "cpu:0x200:4=ball.bin", "--input",
            save_text("input.fm2", movie));
    g_autoptr(GBytes) bytes = load(scratch("ball.bin"));
    const uint8_t *sprite = g_bytes_get_data(bytes, NULL);
    return g_bytes_get_size(bytes) == 4 ? sprite[0] * 256 + sprite[3] : -1;
}

TEST(Demo, TheBallMovesEachFrameUnlessAIsHeld) {
    const char *idle = "version 3\n|0|........|||\n";
    CHECK_EQ(ball_after("9", idle) - ball_after("8", idle), 2 * 256 + 3);
    g_autoptr(GString) held = g_string_new("\uFEFFversion 3\r\n");
    for (uint32_t frame = 0; frame < 9; frame++)
        g_string_append(held, "|0|.......A|........||\r\n");
    CHECK_EQ(ball_after("9", held->str), 60 * 256 + 40);
}

TEST(Cli, EachSocketGivesTheModelsPictureAndMemory) {
    CHECK_EQ(GOLDPIN("run", DEMO_ROM, "--frames", "6", "--png", "model.png", "--dump",
                     "cpu:0:0x800=model.bin")
                 ->code,
             0);
    for (const char *const *socket = (const char *const[]){"cpu6502", "ppu2c02", "nes", NULL};
         *socket; socket++) {
        test_context("%s", *socket);
        const outcome *o = GOLDPIN("cosim", DEMO_ROM, "--frames", "6", "--socket", *socket,
                                   "--json", "--png", "core.png", "--dump", "cpu:0:0x800=core.bin");
        CHECK_EQ(o->code, 0);
        CHECK(json_number_at(o, "compared") > 178620);
        CHECK(same_content(scratch("model.png"), scratch("core.png")));
        CHECK(same_content(scratch("model.bin"), scratch("core.bin")));
    }
}

TEST(Cli, CyclesAreCountedExactly) {
    CHECK_EQ(json_number_at(GOLDPIN("run", DEMO_ROM, "--cycles", "0x12345", "--json"), "cycles"),
             0x12345);
    CHECK_EQ(json_number_at(GOLDPIN("cosim", DEMO_ROM, "--cycles", "27", "--json"), "compared"),
             27);
}

TEST(Cli, BadUsageIsNamed) {
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--cycles", "0"), "nothing was compared");
    check_refused(GOLDPIN("run", DEMO_ROM, "--frames", "-1"), "--frames takes a number");
    check_refused(GOLDPIN("run", DEMO_ROM, "--alignment", "4"), "from 0 to 3");
    check_refused(GOLDPIN("run", DEMO_ROM, "--speed"), "no option --speed");
    check_refused(GOLDPIN("run", DEMO_ROM, "--dump", "cpu:0xFFFF:2=x"), "past the end");
    check_refused(GOLDPIN("run", DEMO_ROM, "--png", "nowhere/x.png"), "no folder");
    check_refused(GOLDPIN("run", DEMO_ROM, "--png", DEMO_ROM), "would be overwritten");
    check_refused(GOLDPIN("run", DEMO_ROM, "--input", save_text("x.fm2", "|0|AB|||")), "x.fm2:1");
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--socket", "z80"), "no socket is named 'z80'");
    check_refused(GOLDPIN("test", save_text("none.json", "[]")), "one or more");
    check_refused(GOLDPIN("test", save_text("bad.json", "[{}]")), "\"initial\"");
    check_refused(GOLDPIN("fly"), "no command is named 'fly'");
}

/* Asks for the reset button, and then reports `code`. */
static const char *status_rom(const char *name, uint8_t code) {
    g_autofree assembler *as = assembler_new();
    static const uint8_t report[] = {0x81, 0xDE, 0xB0, 0x61, 'h', 'i', '\n', 0};
    OP(as, LDX, ZPG, 0);
    OP(as, BEQ, REL, as->pc + 10U);
    emit_store(as, 0x6000, code);
    emit_halt(as);
    OP(as, INC, ZPG, 0);
    for (uint32_t i = 0; i < sizeof report; i++)
        emit_store(as, 0x6000 + i, report[i]);
    emit_halt(as);
    return save_rom(name, as);
}

TEST(Cli, TestFollowsTheStatusProtocol) {
    const char *good = status_rom("good.nes", 0);
    const char *bad = status_rom("bad.nes", 3);
    for (const char *const *on = (const char *const[]){"model", "rtl", NULL}; *on; on++) {
        const outcome *o = GOLDPIN("test", good, bad, "--on", *on);
        CHECK_EQ(o->code, 1);
        CHECK_HAS(o->out, "code 3: hi\n");
        CHECK(g_str_has_suffix(o->out, "\n1 passed, 1 failed\n"));
    }
    CHECK_HAS(GOLDPIN("cosim", good, "--socket", "cpu6502")->out, "program: passed: hi");
    CHECK_HAS(GOLDPIN("test", DEMO_ROM)->out, "no status at $6000");
    CHECK_EQ(GOLDPIN("test", good, "--result-byte", "0", "--frames", "2")->code, 0);
    CHECK_EQ(GOLDPIN("test", good, "--result-byte", "1", "--frames", "2")->code, 1);
}

TEST(Cli, TestFailsAVectorThatIsWrongInAnyWay) {
    static const char *const edits[][3] = {
        {"name", "name", "1 passed, 0 failed"},
        {"[16,7,\"write\"]", "[16,8,\"write\"]", "cycle 2 is 0010 W 07, not 0010 W 08"},
        {"[[16,7]]", "[[16,9]]", "$0010 ends as 07"},
        {"514,\"s\":9", "514,\"s\":8", "S:09, not"},
        {"\"p\":36,\"ram\":[[16", "\"p\":37,\"ram\":[[16", "P:25"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GString) text = g_string_new(
            "[{\"name\":\"sta\",\"initial\":{\"pc\":512,\"s\":9,\"a\":7,\"x\":1,\"y\":2,\"p\":36,"
            "\"ram\":[[512,133],[513,16]]},\"final\":{\"pc\":514,\"s\":9,\"a\":7,\"x\":1,\"y\":2,"
            "\"p\":36,\"ram\":[[16,7]]},\"cycles\":[[512,133,\"read\"],[513,16,\"read\"],"
            "[16,7,\"write\"]]}]");
        g_string_replace(text, edits[i][0], edits[i][1], 1);
        const char *path = save_text("case.json", text->str);
        CHECK_HAS(GOLDPIN("test", path)->out, edits[i][2]);
        CHECK_HAS(GOLDPIN("test", path, "--on", "rtl")->out, edits[i][2]);
    }
}

TEST(Cli, ProgressShowsOnlyOnATerminal) {
    g_autoptr(GString) command = g_string_new("timeout --foreground 2");
    append_shell_word(command, project("build/goldpin"));
    append_shell_word(command, "run");
    append_shell_word(command, DEMO_ROM);
    g_string_append(command, " --frames 100000000");
    CHECK_HAS(RUN("script", "-qec", command->str, "/dev/null")->out, "M cycles/s");
    CHECK(!strstr(RUN("sh", "-c", command->str)->err, "cycles/s"));
}
