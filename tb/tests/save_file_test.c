#include "support/support.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { SAVE_SIZE = 0x2000 };

/* Counts its power-ons in the first byte of PRG RAM. */
static const char *counter_rom(void) {
    g_autofree assembler *as = assembler_new();
    OP(as, INC, ABS, GP_PRG_RAM_BASE);
    emit_halt(as);
    return save_rom("counter.nes", as);
}

static int64_t count_in(const char *name) {
    g_autoptr(GBytes) save = load(scratch(name));
    return g_bytes_get_size(save) == SAVE_SIZE ? *(const uint8_t *)g_bytes_get_data(save, NULL)
                                               : -1;
}

#define PLAY(command, ...) GOLDPIN(command, counter_rom(), "--cycles", "100", __VA_ARGS__)

TEST(SaveFile, IsKeptOnlyWhereNamedAndBothSidesStartFromIt) {
    CHECK_EQ(PLAY("run", "--json")->code, 0);
    CHECK(!g_file_test(scratch("counter.sav"), G_FILE_TEST_EXISTS));
    CHECK_EQ(PLAY("run", "--battery", "my game.sav")->code, 0);
    CHECK_EQ(count_in("my game.sav"), 1);
    CHECK_EQ(PLAY("cosim", "--battery", "my game.sav")->code, 0);
    CHECK_EQ(PLAY("cosim", "--battery", "my game.sav", "--socket", "cpu6502")->code, 0);
    CHECK_EQ(count_in("my game.sav"), 3);
}

TEST(SaveFile, IsReplacedWholeThroughALink) {
    static const uint8_t image[SAVE_SIZE] = {7};
    const char *real = save_bytes("real.sav", image, sizeof image);
    CHECK(g_chmod(real, 0600) == 0 && symlink(real, scratch("link.sav")) == 0 &&
          link(real, scratch("before.sav")) == 0);
    CHECK_EQ(PLAY("run", "--battery", "link.sav")->code, 0);
    GStatBuf status;
    CHECK(g_file_test(scratch("link.sav"), G_FILE_TEST_IS_SYMLINK));
    CHECK(g_stat(real, &status) == 0 && (status.st_mode & 0777) == 0600);
    CHECK_EQ(count_in("real.sav"), 8);
    CHECK_EQ(count_in("before.sav"), 7);
}

TEST(SaveFile, IsUntouchedByARefusalOrADifference) {
    static const uint8_t image[SAVE_SIZE] = {7};
    save_text("short.sav", "abc");
    check_refused(PLAY("run", "--battery", "short.sav"), "has 3 bytes");
    CHECK(same_content(scratch("short.sav"), save_text("expected.sav", "abc")));
    check_refused(PLAY("run", "--battery", "nowhere/x.sav"), "No such file");
    check_refused(PLAY("run", "--battery", "."), "not a regular file");
    check_refused(PLAY("run", "--battery", "new.sav", "--png", "./new.sav"), "is the battery RAM");

    save_bytes("kept.sav", image, sizeof image);
    check_refused(PLAY("run", "--battery", "kept.sav", "--dump", "cpu:0:1=kept.sav"),
                  "is the battery RAM");
    CHECK_EQ(PLAY("cosim", "--battery", "kept.sav", "--core",
                  project("build/faults/no-dummy-write/cores/cpu6502.yaml"))
                 ->code,
             EXIT_DIFFERED);
    CHECK_EQ(count_in("kept.sav"), 7);
}

TEST(SaveFile, HoldsOnlyTheBankThatHasTheBattery) {
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(load(counter_rom()));
    memcpy(file->data + 6, "\x12\x08\x00\x00\x77", 5);
    save_bytes("sorom.nes", file->data, file->len);
    CHECK_EQ(GOLDPIN("run", "sorom.nes", "--frames", "1", "--battery", "sorom.sav")->code, 0);
    CHECK_EQ(count_in("sorom.sav"), 0);
    file->data[10] = 0;
    save_bytes("no-ram.nes", file->data, file->len);
    check_refused(GOLDPIN("run", "no-ram.nes", "--battery", "none.sav"), "has PRG RAM");
}
