/* The rdp socket as users meet it: cosim, test and verify. */
#include "cores/verilated.h"
#include "support/rdp_lists.h"

#define OWN project("tb/cores/own-rdp/core.yaml")
/* It has a wrong dither value, and noise of its own. */
#define PLANTED project("build/faults/rdp-magic-square/cores/rdp.yaml")

enum { WRITES_ASTRAY = 1, NEVER_INTERRUPTS, INTERRUPTS_EARLY, SPLITS_WRITES };

/* More than one piece, with flushes, and long enough for a snapshot. */
static rdp_program *long_list(void) {
    rdp_program *p = list_new();
    for (uint32_t i = 0; i < 400; i++) {
        list_draw(p, PLAIN_MODES, i * 0x9E3779B1U, (rdp_box){i == 10 ? 0 : 1, 2, 9, 4});
        if (i % 390 != 9)
            continue;
        rdp_program_add(p, RDP_STAGE_BYTES, LIST_IMAGE + i, 2, (const uint8_t *)"\x12\x34");
        rdp_program_add(p, RDP_FLUSH_BYTES, 0, 0, NULL);
    }
    return p;
}

TEST(RdpSocket, RunAndCosimTakeTheSameCycles) {
    const char *dump = list_save("long.rdp", long_list());
    static const char *const conditions[] = {"--stalls=0", "--stalls=5", "--list-at=0x7000F8",
                                             "--meddle=3"};
    int64_t before = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
        int64_t cycles = json_number_at(GOLDPIN("run", dump, conditions[i], "--json"), "cycles");
        const outcome *o = GOLDPIN("cosim", dump, conditions[i], "--core", PLANTED, "--json");
        CHECK_HAS(json_text_at(o, "level"), "bus");
        CHECK_EQ(o->code, EXIT_AGREED);
        CHECK_EQ(json_number_at(o, "compared"), cycles);
        CHECK(cycles != before);
        before = cycles;
    }
}

TEST(RdpSocket, MeddlingChangesNoPixelAndNeedsTheBus) {
    const char *dump = list_save("long.rdp", long_list());
    const outcome *o = GOLDPIN("run", dump, "--pixel=0,2", "--json");
    json_auto_t *pixel = json_incref(json_at(o->json, "pixel"));
    int64_t commands = json_number_at(o, "commands");
    o = GOLDPIN("run", dump, "--pixel=0,2", "--json", "--meddle=7");
    CHECK_EQ(json_number_at(o, "commands"), commands);
    CHECK(json_array_size(pixel) == 1 && json_equal(json_at(o->json, "pixel"), pixel));
    CHECK(json_number_at(o, "dpc.clock") < json_number_at(o, "cycles") / 2);
    check_refused(GOLDPIN("cosim", dump, "--core", OWN, "--meddle=7"), "needs --level bus");
}

TEST(RdpSocket, AnotherScheduleDiffersOnlyOnTheBus) {
    const char *dump = list_save("long.rdp", long_list());
    const outcome *o = GOLDPIN("cosim", dump, "--core", OWN, "--stalls", "3", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "syncs"), 2);
    o = GOLDPIN("cosim", dump, "--core", OWN, "--level", "bus");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "memory agrees at full sync 1\n");
    CHECK_HAS(o->out, "kind:    schedule");
    check_refused(GOLDPIN("cosim", dump, "--core", OWN, "--cycles", "300"), "before a full sync");
    CHECK_EQ(GOLDPIN("fuzz", "--core", OWN, "--instructions", "1500")->code, EXIT_AGREED);
}

static gp_rdp_modes blending(void) {
    gp_rdp_modes modes = PLAIN_MODES;
    modes.image_read = modes.force_blend = true;
    modes.blend[0].m = modes.blend[1].m = GP_RDP_BLEND_MEMORY;
    return modes;
}

TEST(RdpFaults, AWrongPixelIsTracedToItsCommandAtAnyLevel) {
    rdp_program *p = long_list();
    gp_rdp_modes dithered = PLAIN_MODES;
    dithered.color_dither = GP_RDP_DITHER_MAGIC;
    list_draw(p, PLAIN_MODES, 0x808080FF, WHOLE_IMAGE);
    list_draw(p, dithered, 0x434343FF, (rdp_box){4, 4, 8, 8});
    list_draw(p, blending(), 0xFF000010, WHOLE_IMAGE);
    const char *dump = list_save("dither.rdp", p);
    for (level at = LEVEL_BUS; at <= LEVEL_INSTR; at += LEVEL_INSTR) {
        const outcome *o = GOLDPIN("cosim", dump, "--core", PLANTED, "--level", level_names[at],
                                   "--out", level_names[at]);
        CHECK_EQ(o->code, EXIT_DIFFERED);
        CHECK_HAS(o->out, "pixel:   x 6, y 5 of the colour image");
        CHECK_HAS(o->out, "  model  4211, hidden 3 (R 40 G 40 B 40, coverage 7)\n  core   4A53,");
        CHECK_HAS(o->out, "command: 1209, Fill Rectangle from (4, 4) to (8, 8)");
        CHECK_HAS(o->out, "  blended    R 43 G 43 B 43");
        CHECK_HAS(o->out, "differ:  1 of this image's 128 pixels");
        CHECK_HAS(o->out, "waves:   gtkwave");
    }
    CHECK(!same_content(scratch("bus/diverge.model.png"), scratch("bus/diverge.core.png")));
    CHECK(same_content(scratch("bus/diverge.difference.png"),
                       scratch("instr/diverge.difference.png")));
}

TEST(RdpSocket, ARewindRestoresMemoryAndWhatWasStaged) {
    g_autoptr(manifest) m = manifest_load(PLANTED, NULL);
    g_autoptr(rdp_program) p = long_list();
    list_draw(p, blending(), 0x80808080, WHOLE_IMAGE);
    bench b = BENCH_DEFAULTS;
    b.rdp = p;
    g_autoptr(side) s = socket_attach(&rdp_socket, &b, verilated_load(m, NULL), NULL);
    static const uint64_t stops[] = {20000, 21000, UINT64_MAX};
    snapshots kept = {0};
    s->ops->power_on(s, NULL);
    side_run(s, &(run_limit){10000, 1, true}, NULL, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        uint64_t first = s->progress->cycle;
        snapshots_take(&kept, s);
        side_run(s, &(run_limit){stops[i], 1, true}, NULL, NULL, NULL);
        g_autofree picture *before = s->ops->last_picture(s);
        CHECK(replay_traced(&kept, s, first, first + 1, scratch("inner.vcd"), (uint64_t[2]){0},
                            NULL));
        g_autofree picture *after = s->ops->last_picture(s);
        CHECK(memcmp(before->rgb, after->rgb, (size_t)3 * LIST_WIDTH * LIST_HEIGHT) == 0);
    }
    snapshots_clear(&kept);
}

static rdp_program *noisy_row(void) {
    rdp_program *p = list_new();
    gp_rdp_modes noisy = PLAIN_MODES;
    noisy.color_dither = GP_RDP_DITHER_NOISE;
    list_draw(p, noisy, 0x444444FF, (rdp_box){0, 0, LIST_WIDTH, 1});
    return p;
}

/* Copies one row to another, through TMEM. */
static void copy_row(rdp_program *p, int32_t from, uint64_t to) {
    gp_rdp_settings s = {.modes.cycle_type = GP_RDP_COPY,
                         .texture_image = {LIST_IMAGE, LIST_WIDTH, GP_RDP_RGBA, GP_RDP_16_BIT}};
    gp_rdp_tile tile = {.s.mask = 4, .t.mask = 1, .line = 4, .size = GP_RDP_16_BIT};
    list_add(p, rdp_encode_setting(&s, GP_RDP_SET_TEXTURE_IMAGE));
    list_add(p, rdp_encode_setting(&s, GP_RDP_SET_OTHER_MODES));
    list_add(p, rdp_encode_tile(0, &tile));
    list_add(p, rdp_encode_load(GP_RDP_LOAD_TILE, 0, (rdp_box){0, 4 * from, 60, 4 * from}));
    rdp_program_add_command(p, (uint64_t[]){rdp_encode_op(GP_RDP_TEXTURE_RECTANGLE) |
                                                UINT64_C(15) << 46 | to << 34 | to << 2,
                                            (uint64_t)from << 37 | 0x10000400});
}

TEST(RdpSocket, NoiseAndWhatFollowsFromItAreNotBlamed) {
    const char *dump = list_save("noise.rdp", noisy_row());
    CHECK_EQ(GOLDPIN("cosim", dump, "--core", PLANTED)->code, EXIT_DIFFERED);
    check_refused(GOLDPIN("cosim", dump, "--core", PLANTED, "--level", "instr"),
                  "depends on noise");
    rdp_program *p = noisy_row();
    list_draw(p, blending(), 0x20202010, (rdp_box){0, 0, LIST_WIDTH, 2});
    copy_row(p, 0, 2);
    copy_row(p, 1, 3);
    list_fill(p, 1, (rdp_box){0, 0, 4, 1});
    const outcome *o = GOLDPIN("cosim", list_save("noise.rdp", p), "--core", PLANTED, "--level",
                               "instr", "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "bytes_skipped"), 2 * (12 + 16));
    CHECK_EQ(json_number_at(o, "bytes_compared"), 2 * (4 + 16 + 16));
}

#define INDEX_OF(name)                                                                             \
    save_text("index.tsv", "name\tcolor_addr\tcolor_bytes\tz_addr\tz_bytes\n" name "\t0\t2\t0\t2"  \
                           "\n")

static const outcome *misbehave(uint64_t how) {
    rdp_program *p = list_new();
    list_add(p, 0x00FA17FA17FA1700 | how);
    if (how == SPLITS_WRITES)
        list_fill(p, 0x07C0, WHOLE_IMAGE);
    list_fill(p, 0xF801, WHOLE_IMAGE);
    for (uint32_t i = 0; how == INTERRUPTS_EARLY && i < RDP_PIECE_SIZE / 8; i++)
        list_add(p, 0);
    return GOLDPIN("cosim", list_save("fault.rdp", p), "--core", OWN);
}

TEST(RdpFaults, StrayWritesAndHangsAreTold) {
    const outcome *o = misbehave(WRITES_ASTRAY);
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "stray:   a byte outside the images, at $0FF000");
    CHECK_HAS(o->out, "command: 7, Fill Rectangle");
    CHECK_HAS(misbehave(INTERRUPTS_EARLY)->out, "kind:    interrupt");
    o = misbehave(NEVER_INTERRUPTS);
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "`irq` has not risen for a Sync Full");
    o = GOLDPIN("test", INDEX_OF("fault"), "--core", OWN);
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "0 passed, 1 failed");
}

TEST(RdpFaults, HiddenBitsThatComeLateAreNotBlamed) {
    const outcome *o = misbehave(SPLITS_WRITES);
    CHECK_HAS(o->out, "command: 10, Fill Rectangle");
    CHECK_HAS(o->out, "  model  F801, hidden 3");
    CHECK_HAS(o->out, "  core   F803, hidden 3");
}

TEST(RdpFaults, WaivedHiddenBitsDoNotHideAWrongColour) {
    for (uint32_t is_red = 0; is_red < 2; is_red++) {
        rdp_program *p = list_new();
        list_add(p, 0x00FA17FA17FA1700 | SPLITS_WRITES);
        list_fill(p, 0x003F, WHOLE_IMAGE);
        list_add(p, rdp_encode_op(GP_RDP_SYNC_FULL));
        list_fill(p, is_red ? 0xF801 : 0x07C0, (rdp_box){4, 4, 8, 8});
        const char *dump = list_save("hidden.rdp", p);
        CHECK_HAS(GOLDPIN("cosim", dump, "--core", OWN)->out, "kind:    hidden-bits");
        const outcome *o = GOLDPIN("cosim", dump, "--core", OWN, "--allow", "hidden-bits");
        CHECK_EQ(o->code, is_red ? EXIT_DIFFERED : EXIT_AGREED);
        CHECK_HAS(o->out, is_red ? "pixel:   x 4, y 4" : "agrees at 2 full syncs");
    }
}

TEST(RdpSocket, AListThatHangsAConsoleIsNotTheCoresFault) {
    rdp_program *p = list_new();
    list_draw(p, (gp_rdp_modes){.cycle_type = GP_RDP_FILL, .image_read = true}, 0, WHOLE_IMAGE);
    const char *dump = list_save("hang.rdp", p);
    const char *index = INDEX_OF("hang");
    const char *const commands[][6] = {{"run", dump},
                                       {"cosim", dump, "--core", PLANTED},
                                       {"cosim", dump, "--core", OWN, "--level=result"},
                                       {"test", index},
                                       {"test", index, "--core", OWN}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *const *c = commands[i];
        const outcome *o = GOLDPIN(c[0], c[1], c[2], c[3], c[4]);
        CHECK_EQ(o->code, c[1] == index ? EXIT_DIFFERED : EXIT_HUNG);
        CHECK_HAS(o->out, "would hang a console: fill mode with image read");
        CHECK_HAS(o->out, "command: 6, Fill Rectangle");
        CHECK(!strstr(o->out, "AGREED") && !strstr(o->out, "core"));
    }
}

TEST(RdpFaults, VerifyGivesOneRowForAWrongDither) {
    const outcome *o = GOLDPIN("verify", "--core", PLANTED, "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    /* The other is its noise, which only level bus compares. */
    CHECK_EQ(json_array_size(json_at(o->json, "causes")), 2);
    CHECK_HAS(json_text_at(o, "causes.1.agrees_at"), "effects");
    CHECK_HAS(json_text_at(o, "causes.0.kind"), "pixel-color");
    CHECK_HAS(json_text_at(o, "first.case"), "dither");
    CHECK(json_number_at(o, "levels.bus.cases") > json_number_at(o, "levels.instr.cases"));
    CHECK(json_number_at(o, "levels.instr.cases") > 10 * json_number_at(o, "levels.instr.failed"));
    CHECK(json_number_at(o, "levels.instr.failed") > 0);
}
