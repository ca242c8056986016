/* RDP dumps and indexes of scenes, on the model. */
#include "files/rdp_file.h"
#include "support/rdp_lists.h"

#include <png.h>

#define HEADER 0x44504452, 0x32504D55, 8 << 20, 4 << 20
#define DUMP(...) save_words((uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static const char *save_words(uint32_t *words, size_t size) {
    for (size_t i = 0; i < size / 4; i++)
        words[i] = GUINT32_TO_LE(words[i]);
    return save_bytes("any name", words, size);
}

TEST(RdpFile, StagesWordsAndUnalignedBytesAndHiddenBits) {
    const char *dump = DUMP(HEADER, 1, 0, 4, 0x01020304, 1, 6, 8, 0x44332211, 0x88776655, 7, 8, 1,
                            4, 0xFF020100, 9, 1, 0, 4, 0, 6);
    CHECK_EQ(
        GOLDPIN("run", dump, "--dump", "rdram:0:16=bytes", "--dump", "hidden:2:8=hidden")->code,
        EXIT_AGREED);
    check_file("bytes", "\1\2\3\4\x22\x11\0\0\x66\x55\x44\x33\0\0\x88\x77", 16);
    check_file("hidden", "\0\1\2\3", 4);
}

TEST(RdpFile, RefusesWithTheOffset) {
    check_refused(GOLDPIN("run", DUMP(HEADER, 4, 10)), "at offset 20: no record has the type 10");
    check_refused(GOLDPIN("run", DUMP(HEADER, 1, 0xFFFFFFFC, 8, 0, 0, 6)), "run past the 8 MiB");
    check_refused(GOLDPIN("run", DUMP(HEADER, 8, 4 << 20, 4, 0, 6)), "4 MiB of hidden memory");
    check_refused(GOLDPIN("run", DUMP(HEADER, 2, 8, 2, 8 << 24, 0, 6)),
                  "takes 8 32-bit words, not 2");
    check_refused(GOLDPIN("run", DUMP(HEADER, 2, 0x29, 2, 8 << 24, 0, 6)), "the command is $08");
    check_refused(GOLDPIN("run", DUMP(0x44504452, 0x31504D55, 0, 0)),
                  "does not start with RDPDUMP2");
    check_refused(GOLDPIN("run", DUMP(0x44504452, 0x32504D55, 1, 0)), "must be 4 or 8 MiB");
    check_refused(GOLDPIN("run", DUMP(HEADER, 6), "--list-at", "4"), "a multiple of 8");
    check_refused(GOLDPIN("run", DUMP(HEADER, 6), "--decimal"), "--decimal is for the NES");
    check_refused(GOLDPIN("run", DUMP(HEADER, 6), "--png", "x.png"), "nothing has been drawn");
    check_refused(GOLDPIN("run", DEMO_ROM, "--stalls", "1"), "--stalls is for the RDP");
}

TEST(RdpFile, RefusesEveryTruncationAndSavesWhatItRead) {
    g_autoptr(GBytes) whole = load(
        DUMP(HEADER, 1, 4, 4, 5, 8, 0, 4, 1, 7, 9, 3, 1, 2, 2, 0x29, 2, 0x29 << 24, 0, 5, 4, 6));
    for (size_t size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(whole, NULL), size);
        g_autoptr(GError) error = NULL;
        if (CHECK(!rdp_file_parse("part", part, &error)))
            CHECK_HAS(error->message, "cut short");
    }
    CHECK(same_content(list_save("again.rdp", rdp_file_parse("whole", whole, NULL)),
                       scratch("any name")));
}

/* The first frame is red. The second, after a flush, has one green pixel. Neither has a Sync Full.
 */
static rdp_program *two_frames(void) {
    rdp_program *p = list_new();
    list_fill(p, 0xF801, WHOLE_IMAGE);
    rdp_program_add(p, RDP_END_FRAME, 0, 0, NULL);
    rdp_program_add(p, RDP_FLUSH_BYTES, 0, 0, NULL);
    list_draw(p, PLAIN_MODES, 0x00FF00FF, (rdp_box){1, 0, 2, 1});
    return p;
}

TEST(RdpRun, AFlushUndoesDrawingAndFramesStop) {
    const char *dump = list_save("frames.rdp", two_frames());
    const outcome *o = GOLDPIN("run", dump, "--dump", "rdram:0x100000:4=end", "--json");
    CHECK_EQ(json_number_at(o, "commands"), 10);
    CHECK_EQ(json_number_at(o, "dpc.clock"), json_number_at(o, "cycles"));
    check_file("end", "\0\0\x07\xC1", 4);
    o = GOLDPIN("run", dump, "--frames", "1", "--dump", "rdram:0x100000:4=first", "--json");
    CHECK_EQ(json_number_at(o, "commands"), 7);
    check_file("first", "\xF8\1\xF8\1", 4);
    CHECK_EQ(json_number_at(GOLDPIN("run", dump, "--cycles", "100", "--json"), "cycles"), 100);
}

static void check_picture(rdp_program *p, uint32_t width, uint32_t height, uint32_t green) {
    GOLDPIN("run", list_save("picture.rdp", p), "--png", "picture.png");
    png_image png = {.version = PNG_IMAGE_VERSION};
    uint8_t rgb[LIST_WIDTH * LIST_HEIGHT][3];
    if (CHECK(png_image_begin_read_from_file(&png, scratch("picture.png"))) &&
        CHECK_EQ(png.width, width) && CHECK_EQ(png.height, height) &&
        CHECK(png_image_finish_read(&png, NULL, rgb, 0, NULL)))
        CHECK(memcmp(rgb[green], "\0\xFF\0", 3) == 0);
}

TEST(RdpRun, ThePictureIsTheVisOrElseTheLastThatIsNotZ) {
    rdp_program *p = two_frames();
    list_add(p, rdp_encode_setting(&(gp_rdp_settings){.color_image = {LIST_Z, LIST_WIDTH,
                                                                      GP_RDP_RGBA, GP_RDP_16_BIT}},
                                   GP_RDP_SET_COLOR_IMAGE));
    list_fill(p, 0xFFFC, WHOLE_IMAGE);
    check_picture(rdp_program_share(p), LIST_WIDTH, LIST_HEIGHT, 1);
    static const uint32_t vi[][2] = {
        {0, 2}, {1, LIST_IMAGE - 2}, {2, 8}, {10, 30 << 16 | 42}, {13, 0x200}};
    for (size_t i = 0; i < G_N_ELEMENTS(vi); i++)
        rdp_program_add(p, RDP_SET_VI, vi[i][0], vi[i][1], NULL);
    check_picture(p, 8, 3, 2);
}

TEST(RdpRun, TellsAPixelsHistory) {
    rdp_program *p = list_new();
    gp_rdp_modes tested = PLAIN_MODES;
    tested.z_compare = true;
    list_fill(p, 0xF801, WHOLE_IMAGE);
    list_fill(p, 0x0001, (rdp_box){0, 0, 4, 8});
    list_draw(p, PLAIN_MODES, 0x00FF00FF, (rdp_box){8, 2, 12, 4});
    list_draw(p, tested, 0x0000FFFF, WHOLE_IMAGE);
    const outcome *o = GOLDPIN("run", list_save("pixel.rdp", p), "--pixel", "9,3", "--json");
    CHECK_EQ(json_array_size(json_at(o->json, "pixel")), 3);
    CHECK_EQ(json_number_at(o, "pixel.0.value"), 0xF801);
    CHECK_EQ(json_number_at(o, "pixel.1.command"), 12);
    CHECK_HAS(json_text_at(o, "pixel.1.text"), "Fill Rectangle from (8, 2) to (12, 4)");
    CHECK_HAS(json_text_at(o, "pixel.1.text"), "RGB = (0 - 0) * 0 + PRIM");
    CHECK_HAS(json_text_at(o, "pixel.2.text"), "rejected   by the depth test");
    check_refused(GOLDPIN("run", "pixel.rdp", "--pixel", "9"), "--pixel takes X,Y");
}

TEST(RdpRun, AListThatDrawsOverItselfEnds) {
    rdp_program *p = list_new();
    list_fill(p, 0, WHOLE_IMAGE);
    for (uint32_t i = 0; i < GP_RDP_FIFO_WORDS; i++)
        list_add(p, 0);
    const outcome *o = GOLDPIN("run", list_save("self.rdp", p), "--list-at", "0x100000");
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "drawn over its own commands");
}

TEST(RdpScenes, OnlyAWholeAndRightExpectationPasses) {
    static const char *const names[] = {"right", "wrong", "lacking", "short"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_strconcat(names[i], ".rdp", NULL);
        list_save(name, two_frames());
        g_autofree char *color = g_strconcat(names[i], ".color", NULL);
        g_autofree char *z = g_strconcat(names[i], ".z", NULL);
        g_autofree char *hidden = g_strconcat(names[i], ".hidden", NULL);
        save_bytes(color, "\0\0\x07\xC1", 4);
        save_bytes(i == 2 ? "elsewhere" : z, "\0\0\0\0", i == 3 ? 2 : 4);
        save_bytes(hidden, i == 1 ? "\3\2" : "\3\3", 2);
    }
    const outcome *o = GOLDPIN(
        "test",
        save_text(
            "scenes.csv",
            "\uFEFFMy scenes\r\nZ_addr;z_bytes;Name;color_addr;color_bytes;width;bpp\r\n"
            "0x200000;4;\"right\";1048576; 4;16;16\r\n;;;;\r\n0x200000;4;wrong;0x100000;4;16;16\r\n"
            "0x200000;4;lacking;0x100000;4\r\n0x200000;4;short;0x100000;4\r\n"));
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(o->out, "pass  right\n");
    CHECK_HAS(o->out, "hidden: 1 of 2 bytes differ; byte 1 is 03, not 02, in pixel 1,0");
    CHECK(g_str_has_suffix(o->out, "\n1 passed, 3 failed\n"));
    check_refused(GOLDPIN("test", save_text("a.tsv", "name\tcolor_addr\n")),
                  "no column color_bytes");
    check_refused(GOLDPIN("test", "right.rdp"), "holds no expected result");
}
