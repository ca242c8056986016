#include "support/support.h"
#include "tests/lint_cases.h"

#include <png.h>

static const char *program(const char *name) {
    g_autofree char *path = g_strdup_printf("build/sw/nes/%s.nes", name);
    return project(path);
}

static const char *link_rom(const char *source, const char *config) {
    const outcome *o = RUN("ca65", "-g", "-I", project("sw/nes"), "-I", project("sw/nes/broken"),
                           save_text("case.s", source), "-o", "case.o");
    CHECK_HAS("", o->err);
    o = RUN("ld65", "-C", config, "--dbgfile", "case.dbg", "case.o", "-o", "case.nes");
    CHECK_HAS("", o->err);
    return "case.nes";
}

static const char *assemble(const char *main, const char *nmi) {
    g_autofree char *source = g_strdup_printf("%s.include \"shell.inc\";main:;%s;nmi:;%s;",
                                              strstr(nmi, "irq:") ? "HAS_IRQ = 1;" : "", main, nmi);
    return link_rom(g_strdelimit(source, ";", '\n'), project("sw/nes/nrom.cfg"));
}

static void check_trips_only(const outcome *o, const char *rule) {
    json_t *found = json_at(o->json, "findings");
    CHECK(json_is_array(found));
    CHECK_EQ(o->code, *rule != '\0');
    CHECK_EQ(json_array_size(found) > 0, *rule != '\0');
    for (size_t i = 0; i < json_array_size(found); i++)
        CHECK_HAS(rule, json_string_value(json_at(json_array_get(found, i), "rule")));
}

static void check_cases(const lint_case *cases) {
    for (const lint_case *c = cases; c->name; c++) {
        test_context("%s", c->name);
        check_trips_only(GOLDPIN("lint", assemble(c->main, c->nmi), "--frames", "5", "--json"),
                         c->rule);
    }
}

TEST(Lint, WritesWhileRendering) {
    check_cases(vram_cases);
}

TEST(Lint, PalHasTimeForVramButNotForOam) {
    const char *rom = assemble(IDLE, "spend 4000;" UPLOAD "restore_scroll; set OAMDMA, 2; rti");
    const outcome *o = GOLDPIN("lint", rom, "--frames", "3", "--region", "pal", "--json");
    check_trips_only(o, DMA);
    CHECK_HAS(json_text_at(o, "findings.0.message"), "refreshes OAM");
}

TEST(Lint, OnlyLiveRegistersCount) {
    check_cases(clobber_cases);
}

TEST(Lint, StackTricksAreToldFromMistakes) {
    check_cases(stack_cases);
}

TEST(Lint, AGuardExcusesReentry) {
    check_cases(reentry_cases);
}

TEST(Lint, StatusReads) {
    check_cases(race_cases);
}

TEST(Lint, Scroll) {
    check_cases(scroll_cases);
}

TEST(Lint, EachBrokenProgramTripsItsRule) {
    static const char *const rules[] = {VRAM, DMA, CLOBBER, STACK, REENTRY, RACE, SCROLL};
    for (uint32_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        test_context("%s", rules[i]);
        g_autofree char *name = g_strconcat("broken/", rules[i], NULL);
        const outcome *o = GOLDPIN("lint", program(name), "--frames", "6", "--json");
        check_trips_only(o, rules[i]);
        CHECK_EQ(json_array_size(json_at(o->json, "findings")), 1);
    }
}

/* A asks safe-handler for its upload, and B overloads a game. */
static const char *pressing_a_and_b(void) {
    g_autoptr(GString) movie = g_string_new("version 3\n");
    for (uint32_t frame = 0; frame < 14; frame++)
        g_string_append(movie, frame < 7 ? "|0|........|||\n" : "|0|......BA|||\n");
    return save_text("buttons.fm2", movie->str);
}

TEST(Lint, TheCorrectProgramsTripNone) {
    static const char *const names[] = {"bounce",         "safe-handler",  "trampoline",
                                        "game-main-only", "game-nmi-only", "game-nmi-and-main",
                                        "game-mmc3"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        test_context("%s", names[i]);
        const outcome *o = GOLDPIN("lint", program(names[i]), "--input", pressing_a_and_b(),
                                   "--frames", "14", "--json");
        check_trips_only(o, NONE);
        CHECK(json_is_false(json_at(o->json, "budget.frames.6.lag")));
        CHECK_EQ(json_number_at(o, "budget.lag_frames") > 0, g_str_has_prefix(names[i], "game"));
        CHECK_EQ(json_number_at(o, "budget.overrun_frames"), 0);
    }
}

TEST(Lint, AFindingSaysWhereAndHowOften) {
    const outcome *o = GOLDPIN("lint", program("broken/" DMA), "--frames", "5", "--json");
    CHECK_EQ(json_number_at(o, "findings.0.frame"), 1);
    CHECK_EQ(json_number_at(o, "findings.0.line"), 259); /* 2,050 cycles after NMI */
    CHECK_EQ(json_number_at(o, "findings.0.count"), 3);
    CHECK_HAS("nmi", json_text_at(o, "findings.0.label"));
    CHECK_EQ(json_number_at(o, "findings.0.label_offset"), 15);
    CHECK_EQ(json_number_at(o, "findings.0.source_line"), 11);
    CHECK_EQ(json_number_at(o, "findings.0.pc"),
             0xC000 + json_number_at(o, "findings.0.prg_offset"));
    o = GOLDPIN("lint", program("broken/" DMA), "--frames", "5");
    CHECK_HAS(o->out, DMA " at frame 1, line 259, dot ");
    CHECK_HAS(o->out, " nmi+15 (sw/nes/broken/" DMA ".s:11); 3 times\n");
    CHECK_HAS(o->out, "1 finding in 5 frames");
}

TEST(Lint, TheBudgetCountsFromNmiToTheLastWrite) {
    /* The interrupt takes 7 cycles and the handler 1,007 up to its write. The idle loop's JMP ends
     * a few cycles after NMI rises. */
    const char *rom =
        assemble(IDLE, "spend 1000; set PPUCTRL, CTRL_NMI; spend 9000;" SCROLL_XY "rti");
    static const struct {
        const char *region;
        int64_t available;
    } consoles[] = {{"ntsc", 2273}, {"dendy", 2273}, {"pal", 7459}};
    for (uint32_t i = 0; i < G_N_ELEMENTS(consoles); i++) {
        test_context("%s", consoles[i].region);
        const outcome *o =
            GOLDPIN("lint", rom, "--frames", "4", "--region", consoles[i].region, "--json");
        CHECK(ABS(json_number_at(o, "budget.frames.2.used") - 1016) <= 2);
        CHECK_EQ(json_number_at(o, "budget.frames.2.available"), consoles[i].available);
        CHECK(json_is_true(json_at(o->json, "budget.frames.2.nmi")));
    }
    const outcome *o = GOLDPIN("lint", program("broken/" DMA), "--frames", "4", "--json");
    CHECK(json_number_at(o, "budget.frames.1.used") > 2500);
    CHECK_EQ(json_number_at(o, "budget.overrun_frames"), 3);
}

static int64_t lag_frames(const char *main) {
    return json_number_at(GOLDPIN("lint", assemble(main, COUNTS), "--frames", "5", "--json"),
                          "budget.lag_frames");
}

TEST(Lint, LagIsWorkThatNmiInterrupts) {
    CHECK_EQ(lag_frames("wait_for_nmi;" TOO_LONG "jmp main"), 2);
    CHECK_EQ(lag_frames("wait_for_nmi; spend 28000; jmp main"), 0);
    CHECK_EQ(lag_frames("set frames, 0; : inc $20; inx; lda frames; beq :-; jmp main"), 0);
}

TEST(Lint, LabelsComeFromTheBankThatRan) {
    const char *config = save_text(
        "banked.cfg",
        "MEMORY { H: start=0, size=16, fill=yes; A: start=$8000, size=$4000, fill=yes;\n"
        "B: start=$8000, size=$4000, fill=yes; C: start=$C000, size=$4000, fill=yes; }\n"
        "SEGMENTS { H: load=H; A: load=A; B: load=B; CODE: load=C; V: load=C, start=$FFFC; }\n");
    char source[] = ".segment \"H\"; .byte \"NES\", $1A, 3, 0, $10;"
                    ".segment \"A\"; wrong: .res 9;"
                    ".segment \"B\"; .proc level; nop; draw: nop; @cheap: sta $2007; rts; .endproc;"
                    ".code; reset: lda #1; .repeat 5; sta $E000; lsr; .endrepeat;"
                    ": lda #8; sta $2001; jsr level; jmp :-;"
                    ".segment \"V\"; .addr reset;";
    const char *rom = link_rom(g_strdelimit(source, ";", '\n'), config);
    const outcome *o = GOLDPIN("lint", rom, "--frames", "2");
    CHECK_HAS(o->out, ": $8002 level::draw+1 (");

    g_autoptr(GBytes) saved = load(scratch("case.dbg"));
    g_autofree char *text = g_strndup(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved));
    g_autoptr(GString) windows = g_string_new(text);
    g_string_replace(g_string_prepend(windows, "\uFEFF"), "\n", "\r\n", 0);
    save_text("case.dbg", "al 008002 .draw\n");
    o = GOLDPIN("lint", rom, "--frames", "2", "--dbg", save_text("other.dbg", windows->str));
    CHECK_HAS(o->out, ": $8002 level::draw+1 (");
    o = GOLDPIN("lint", rom, "--frames", "2");
    CHECK_HAS(o->out, "note: case.dbg lists no segments");
    CHECK_HAS(o->out, ": $8002 (PRG offset $04002)");
}

TEST(Lint, BadInputIsNamed) {
    check_refused(GOLDPIN("lint", DEMO_ROM, "--dbg", "absent.dbg"), "absent.dbg");
    check_refused(GOLDPIN("lint", DEMO_ROM, "--dbg", DEMO_ROM), "not from ld65 --dbgfile");
    const char *cut = save_text("cut.dbg", "version\tmajor=2\nseg\tid=0,name=\"CO");
    check_refused(GOLDPIN("lint", DEMO_ROM, "--dbg", cut), "cut.dbg:2: ");
    check_refused(GOLDPIN("lint", DEMO_ROM, "--dbg", cut, "--png", cut), "would be overwritten");
    check_refused(GOLDPIN("lint", DEMO_ROM, "--frames", "0"), "nothing was checked");
    check_refused(GOLDPIN("lint", DEMO_ROM, "--cycles", "9", "--png", "x.png"),
                  "no frame has ended");
}

/* Whether a line of the raster has this colour within a few dots of `dot`. */
static bool is_marked(const uint8_t *rgb, uint32_t line, uint32_t dot, uint32_t color) {
    enum { SCALE = 3, VBLANK_SCALE = 8, REACH = 20 };
    uint32_t y = line * SCALE + 1 + (line > 241 ? line - 241 : 0) * (VBLANK_SCALE - SCALE);
    const uint8_t *row = rgb + (size_t)3 * SCALE * GP_DOTS_PER_LINE * y;
    for (size_t x = (size_t)dot * SCALE; x < (size_t)(dot + REACH) * SCALE; x++) {
        if ((uint32_t)(row[3 * x] << 16 | row[3 * x + 1] << 8 | row[3 * x + 2]) == color)
            return true;
    }
    return false;
}

TEST(Lint, TheRasterMarksEventsWhereTheyHappen) {
    enum { WHITE = 0xFFFFFF, GREEN = 0x5BF25B, PINK = 0xFF6EC7 };
    const char *rom = assemble("set oam, 99; set oam + 3, 120;" IDLE,
                               "set OAMDMA, 2; spend 1000; set PPUMASK, MASK_RENDER; rti");
    CHECK_EQ(GOLDPIN("lint", rom, "--frames", "4", "--png", "raster.png")->code, 0);
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!CHECK(png_image_begin_read_from_file(&png, scratch("raster.png"))) ||
        !CHECK_EQ(png.width, 3 * GP_DOTS_PER_LINE))
        return;
    png.format = PNG_FORMAT_RGB;
    g_autofree uint8_t *rgb = g_malloc((size_t)3 * png.width * png.height);
    CHECK(png_image_finish_read(&png, NULL, rgb, 0, NULL));
    CHECK(is_marked(rgb, 241, 0, WHITE));
    CHECK(is_marked(rgb, 100, 110, GREEN) && !is_marked(rgb, 100, 60, GREEN));
    CHECK(is_marked(rgb, 254, 170, PINK)); /* 1,536 cycles after NMI */
}
