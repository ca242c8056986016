#include "support/support.h"

enum { PRG_SIZE = 0x4000 };

static GByteArray *demo_bytes(void) {
    return g_bytes_unref_to_array(load(DEMO_ROM));
}

static void check_same_picture(const char *name, const GByteArray *file) {
    test_context("%s", name);
    CHECK_EQ(GOLDPIN("run", DEMO_ROM, "--frames", "6", "--png", "clean.png")->code, 0);
    const char *path = save_bytes(name, file->data, file->len);
    CHECK_EQ(GOLDPIN("run", path, "--frames", "6", "--png", "other.png")->code, 0);
    CHECK(same_content(scratch("clean.png"), scratch("other.png")));
}

static void check_header_variant(const char *name, size_t offset, const char *bytes, size_t size) {
    g_autoptr(GByteArray) file = demo_bytes();
    memcpy(file->data + offset, bytes, size);
    check_same_picture(name, file);
}

TEST(RomFile, HeadersAsFoundInTheWild) {
    check_header_variant("DISK DUDE (U) [!].NES", 7, "DiskDude!", 9);
    check_header_variant("signed.nes", 7, "hacked by", 9);
    check_header_variant("tail.nes", 10, "Ni0330", 6);
    check_header_variant("nes2.nes", 7, "\x08", 1);
    check_header_variant("exponents.nes", 4, "\x38\x34\x00\x08\x00\xFF", 6);
}

static int64_t mapper_of(const char bytes_6_on[10]) {
    g_autoptr(GByteArray) file = demo_bytes();
    memcpy(file->data + 6, bytes_6_on, 10);
    gp_rom rom;
    char error[GP_ROM_ERROR_SIZE];
    return gp_rom_parse(&rom, file->data, file->len, error) ? rom.mapper : -1;
}

TEST(RomFile, ASignatureHidesOnlyTheBytesThatItCovers) {
    CHECK_EQ(mapper_of("\x20"
                       "DiskDude!"),
             GP_MAPPER_UXROM);
    CHECK_EQ(mapper_of("\x20"
                       "Paul 1997"),
             GP_MAPPER_UXROM);
    CHECK_EQ(mapper_of("\x20"
                       " by Paul "),
             GP_MAPPER_UXROM);
    CHECK_EQ(mapper_of("\x20\x20\0\0Ni0330"), GP_MAPPER_BNROM_OR_NINA);
    CHECK_EQ(mapper_of("\x20\x40"
                       "by Paul!"),
             GP_MAPPER_GXROM);
}

/* The program is in the last bank, and the others are empty. */
TEST(RomFile, ThreeOrFivePrgBanks) {
    static const uint8_t empty[PRG_SIZE];
    for (const char *mapper = "\1\2\4"; *mapper; mapper++) {
        g_autoptr(GByteArray) file = demo_bytes();
        uint8_t header[GP_INES_HEADER_SIZE] = {
            'N', 'E', 'S', 0x1A, 3 + *mapper % 2 * 2, 1, (uint8_t)(*mapper << 4)};
        g_byte_array_remove_range(file, 0, GP_INES_HEADER_SIZE);
        for (uint32_t bank = 1; bank < header[4]; bank++)
            g_byte_array_prepend(file, empty, sizeof empty);
        check_same_picture("odd-banks.nes", g_byte_array_prepend(file, header, sizeof header));
    }
}

TEST(RomFile, TrailingTitleAndTrainer) {
    g_autoptr(GByteArray) file = demo_bytes();
    check_same_picture("titled.nes", g_byte_array_append(file, (const uint8_t *)"Bounce\0\0", 8));

    uint8_t start[GP_INES_HEADER_SIZE + 512] = {'N', 'E', 'S', 0x1A, 1, 1, 0x04, [16] = 0x5A};
    g_byte_array_remove_range(file, 0, GP_INES_HEADER_SIZE);
    check_same_picture("trainer.nes", g_byte_array_prepend(file, start, sizeof start));
    GOLDPIN("run", "trainer.nes", "--dump", "cpu:0x7000:1=trainer.bin");
    CHECK(same_content(scratch("trainer.bin"), save_text("expected.bin", "\x5A")));
}

static void append_chunk(GByteArray *file, const char *tag, const void *data, uint32_t size) {
    uint32_t length = GUINT32_TO_LE(size);
    g_byte_array_append(file, (const uint8_t *)tag, 4);
    g_byte_array_append(file, (const uint8_t *)&length, 4);
    g_byte_array_append(file, data, size);
}

TEST(RomFile, UnifNamedNes) {
    g_autoptr(GByteArray) demo = demo_bytes();
    g_autoptr(GByteArray) file =
        g_byte_array_append(g_byte_array_new(), (uint8_t[32]){"UNIF\7"}, 32);
    append_chunk(file, "CHR0", demo->data + GP_INES_HEADER_SIZE + PRG_SIZE, CHR_SIZE);
    append_chunk(file, "MAPR", "NES-NROM-128", 13);
    append_chunk(file, "PRG0", demo->data + GP_INES_HEADER_SIZE, PRG_SIZE);
    check_same_picture("unif.nes", file);
    append_chunk(file, "MAPR", "NES-TLROM", 10);
    check_same_picture("unif-mmc3.nes", file);
    append_chunk(file, "MAPR", "UNL-SL1632", 11);
    check_refused(GOLDPIN("run", save_bytes("odd.nes", file->data, file->len)),
                  "UNIF board 'UNL-SL1632'");
    check_refused(GOLDPIN("run", save_bytes("cut.nes", file->data, file->len - 1)), "truncated");
}

TEST(RomFile, ZipsWithOneRom) {
    g_autoptr(GByteArray) demo = demo_bytes();
    g_autoptr(GByteArray) one = g_bytes_unref_to_array(load(save_zip("made.zip", demo, 1)));
    check_same_picture("one.zip", one);
    check_refused(GOLDPIN("run", save_zip("two.zip", demo, 2)), "holds 2");
    check_refused(GOLDPIN("run", save_zip("none.zip", demo, 0)), "holds 0");
    check_refused(GOLDPIN("run", save_bytes("cut.zip", one->data, one->len / 2)), "truncated");
}

TEST(RomFile, BadRomsGetOneLineAndExit2) {
    g_autoptr(GByteArray) file = demo_bytes();
    for (const char *const *command = (const char *const[]){"run", "cosim", "test", NULL}; *command;
         command++) {
        check_refused(GOLDPIN(*command, "absent.nes"), "No such file");
        check_refused(GOLDPIN(*command, "."), "directory");
        check_refused(GOLDPIN(*command, save_text("bad.nes", "")), "empty");
        check_refused(GOLDPIN(*command, save_text("bad.nes", "<html>")), "not a NES ROM");
        check_refused(GOLDPIN(*command, save_bytes("bad.nes", file->data, 9)), "truncated");
        check_refused(GOLDPIN(*command, save_bytes("bad.nes", file->data, file->len - 1)),
                      "truncated");
    }
    check_refused(GOLDPIN("run", save_bytes("bad.nes", file->data + GP_INES_HEADER_SIZE,
                                            file->len - GP_INES_HEADER_SIZE)),
                  "headerless dump");
    memcpy(file->data + 6, "\x40\x08\x10", 3);
    check_refused(GOLDPIN("run", save_bytes("bad.nes", file->data, file->len)),
                  "unsupported submapper 1 of mapper 4");
    file->data[6] = 0x50;
    check_refused(GOLDPIN("run", save_bytes("bad.nes", file->data, file->len)),
                  "unsupported mapper 5");
    memcpy(file->data + 6, "\x00\x08\x00\x00\x00\x00\x01", 7);
    const char *pal = save_bytes("pal.nes", file->data, file->len);
    CHECK_HAS(GOLDPIN("run", pal, "--frames", "2")->out, " 66488 cycles");
    CHECK_HAS(GOLDPIN("run", pal, "--frames", "2", "--region", "Dendy")->out, " 70921 cycles");
    check_refused(GOLDPIN("run", pal, "--region", "secam"), "ntsc, pal or dendy");
    file->data[4] = 0;
    check_refused(GOLDPIN("run", save_bytes("bad.nes", file->data, file->len)), "no PRG ROM");
}
