/* Waveforms that are cut off or damaged. */
#include <fcntl.h>
#include <unistd.h>

#include "support/support.h"
#include "support/wave_text.h"
#include "wave/reader.h"

#define DECLARATIONS                                                                               \
    "$timescale 1ns $end $scope module t $end $var wire 1 ! a $end $var wire 1 !! b $end\n"        \
    "$var wire 3 # v [2:0] $end $var wire 1 % v [3] $end $var real 64 & r $end $upscope $end\n"    \
    "$enddefinitions $end\n"

static const char WHOLE[] =
    DECLARATIONS "#0\n$dumpvars\n0!\n0!!\nb0 #\nr0 &\n$end\n#10\n1!!\n"
                 "#12\nb101 #\n#125\n$comment 1! $end\nr1.25 &\n#1300\n1!\n";

/* Not save_bytes(): to create a file thousands of times is slow. */
static const char *quick_save(const void *bytes, size_t size) {
    static const char *path;
    static int file;
    if (!path) {
        path = scratch("damaged.wave");
        file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    }
    CHECK(pwrite(file, bytes, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0);
    return path;
}

/* Whatever is given must be what the whole file gives, but for the last time of a file in which
 * the cut does not show. */
static void check_cut(size_t size, size_t zeros, const char *whole) {
    test_context("%zu bytes and %zu zeros", size, zeros);
    g_autofree char *bytes = memcpy(g_malloc0(size + zeros), WHOLE, size);
    const char *path = quick_save(bytes, size + zeros);
    g_autofree char *given = g_strdup(wave_text(path));
    char *ending = strrchr(given, '\n');
    bool is_cut = g_str_has_prefix(ending, "\ncut");
    CHECK(is_cut || (!zeros && g_str_has_prefix(ending, "\nend")));
    *ending = 0;
    if (!is_cut && (ending = strrchr(given, '\n')))
        *ending = 0;
    CHECK(g_str_has_prefix(whole, given) && whole[strlen(given)] == '\n');
    g_autoptr(wave_reader) wave = wave_read(path, NULL);
    while (wave_next_time(wave, NULL))
        CHECK(wave->time <= 1300);
    CHECK(wave->was_cut || wave->may_be_cut == (WHOLE[size - 1] != '\n'));
}

TEST(WaveDamage, ACutAtAnyByteGivesOnlyWhatIsCertain) {
    g_autofree char *whole = g_strdup(wave_text(quick_save(WHOLE, strlen(WHOLE))));
    CHECK_HAS(whole, "\n#125 0 1 x101 1.25\n#1300 1 1 x101 1.25\nend 1300");
    for (size_t size = strlen(DECLARATIONS); size < strlen(WHOLE); size++) {
        check_cut(size, 0, whole);
        check_cut(size, size % 8 ? 1 : 200000, whole);
    }
}

TEST(WaveDamage, TheLastWordCountsIfItCannotBeAPart) {
    static const char *const cases[][2] = {
        {"1!!", "\n#20 0 1 xxxx x\nend 20"},       {"1!", "\n#10 0 x xxxx x\ncut 20"},
        {"b1 ", "\n#10 0 x xxxx x\ncut 20"},       {"$dumpall 1!\n", "\n#10 0 x xxxx x\ncut 20"},
        {"1! #30", "\n#30 1 x xxxx x\nend 30"},    {"1! #3", "\n#20 1 x xxxx x\ncut 21"},
        {"#20 1! #2", "\n#10 0 x xxxx x\ncut 20"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *vcd = g_strconcat(DECLARATIONS "#10 0! #20 ", cases[i][0], NULL);
        CHECK_HAS(wave_text(quick_save(vcd, strlen(vcd))), cases[i][1]);
    }
}

TEST(WaveDamage, ZerosAmidTheTextAreJunk) {
    static const char holed[] = DECLARATIONS "#0\n\0\0\0#5\n";
    CHECK_HAS(wave_text(quick_save(holed, sizeof holed - 1)), "damaged.wave:5: a zero byte");
}

TEST(WaveDamage, APackedFileThatIsCutNeverEndsWell) {
    save_text("whole.vcd", WHOLE);
    RUN("vcd2fst", "whole.vcd", "whole.fst");
    RUN("vcd2fst", "-c", "whole.vcd", "wrapped.fst");
    RUN("gzip", "-kf", "whole.vcd");
    static const char *const names[] = {"whole.fst", "wrapped.fst", "whole.vcd.gz"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        CHECK_HAS(wave_text(scratch(names[i])), "\nend 1300");
        g_autoptr(GBytes) file = load(scratch(names[i]));
        for (size_t size = 0; size < g_bytes_get_size(file); size++) {
            test_context("%zu bytes of %s", size, names[i]);
            CHECK(!strstr(wave_text(quick_save(g_bytes_get_data(file, NULL), size)), "\nend "));
        }
    }
}

TEST(WaveDamage, AnyChangedByteEndsInAResultOrALine) {
    static const char replacements[] = " \n\0\xFF$#b[]:(-9";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t at = 0; at < strlen(WHOLE); at++) {
        test_context("byte %zu", at);
        g_autofree char *vcd = g_strdup(WHOLE);
        vcd[at] = replacements[g_rand_int_range(random, 0, sizeof replacements - 1)];
        const char *ending = strrchr(wave_text(quick_save(vcd, strlen(WHOLE))), '\n');
        CHECK(g_regex_match_simple("^\n(end \\d+|cut \\d+|error: .*wave:\\d+: .+)$", ending, 0, 0));
    }
}
