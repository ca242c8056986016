/* The rows of docs/limits.md for text, each with an input at its limit and one past it. */
#include "support/support.h"
#include "support/wave_text.h"

#include "base/whole_file.h"
#include "cores/manifest.h"
#include "files/lines.h"

#include <unistd.h>

enum { MIB = 1 << 20 };

#define CSV_HEAD "addr,data,we\n8000,EA,0\n8001,EA,0\n8001,EA,0\n"
#define LOG_HEAD "8000 EA A:00 X:00 Y:00 P:24 SP:FD\n8001 EA A:00 X:00 Y:00 P:24 SP:FD\n"
#define VCD_HEAD "$timescale 1ns $end $var wire 1 ! clk $end $enddefinitions $end\n#0 0!\n"
#define CORE_HEAD "socket: cpu6502\ntop: core\n"

/* Zeros that take no room on the disk follow `start`. */
static const char *save_sparse(const char *name, const char *start, uint64_t size) {
    const char *path = save_text(name, start);
    CHECK_EQ(truncate(path, (off_t)size), 0);
    return path;
}

static const char *save_repeated(const char *name, const char *start, const char *piece,
                                 uint32_t count, const char *end) {
    g_autoptr(GString) text = g_string_new(start);
    for (uint32_t i = 0; i < count; i++)
        g_string_append(text, piece);
    return save_text(name, g_string_append(text, end)->str);
}

/* "$1" is the demo's ROM. */
static const outcome *in_bash(const char *line) {
    return RUN("bash", "-c", line, project("build/goldpin"), DEMO_ROM);
}

/* "" if it loads. */
static const char *manifest_error(const char *path) {
    g_autoptr(GError) error = NULL;
    save_text("limit-core.v", "");
    g_autoptr(manifest) m = manifest_load(path, &error);
    CHECK(m || exit_code_of(error) == EXIT_BAD_INPUT);
    return m ? "" : g_intern_string(error->message);
}

static const char *list_error(const char *list) {
    g_autofree char *text = g_strdup_printf(CORE_HEAD "sources: [limit-core.v, %s]\n", list);
    return manifest_error(save_text("limit-lists.yaml", text));
}

TEST(Limits, AFileOfJustTheLimitIsRead) {
    const size_limit limit = {"a sample", 1};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) whole = read_file_within(save_sparse("limit.bin", "ab", MIB), limit, NULL);
    CHECK(whole && g_bytes_get_size(whole) == MIB &&
          g_str_equal(g_bytes_get_data(whole, NULL), "ab"));
    if (CHECK(!read_file_within(save_sparse("limit.bin", "", MIB + 1), limit, &error)))
        CHECK_HAS(error->message, "limit.bin has more than 1 MiB, the limit for a sample");
}

TEST(Limits, HugeFilesAreRefusedByTheirSize) {
    check_refused(GOLDPIN("run", save_sparse("huge.nes", "NES\x1A", UINT64_C(4096) * MIB + 1)),
                  "more than 4096 MiB");
    check_refused(GOLDPIN("report", scratch("huge.nes")), "more than 4096 MiB");
    const char *text = save_sparse("huge.txt", "[", UINT64_C(256) * MIB + 1);
    check_refused(GOLDPIN("run", DEMO_ROM, "--input", text), "more than 256 MiB");
    check_refused(GOLDPIN("lint", DEMO_ROM, "--dbg", text), "more than 256 MiB");
    check_refused(GOLDPIN("test", text), "more than 256 MiB");
    check_refused(GOLDPIN("doctor", "--core", text), "more than 4 MiB, the limit for a manifest");
    check_refused(GOLDPIN("test", save_sparse("huge.tsv", "", UINT64_C(16) * MIB + 1)),
                  "more than 16 MiB");
}

TEST(Limits, EndlessFilesAreRefused) {
    check_refused(GOLDPIN("run", "/dev/zero"), "more than 64 MiB, the limit for a device");
    check_refused(GOLDPIN("run", DEMO_ROM, "--input", "/dev/zero"), "the limit for a device");
    check_refused(GOLDPIN("doctor", "--core", "/dev/zero"), "the limit for a manifest");
    check_refused(GOLDPIN("check", "/dev/zero", "--socket", "cpu6502"), "the limit for a line");
    check_refused(GOLDPIN("check", "/dev/zero", "--socket", "rsp"), "the limit for a line");
    check_refused(GOLDPIN("diff", "/dev/zero", "/dev/zero"), "a zero byte");
    check_refused(in_bash("\"$0\" run <(cat /dev/zero 2>&-)"), "1024 MiB, the limit for a pipe");
}

TEST(Limits, PipesAreRead) {
    save_text("piped.csv", CSV_HEAD);
    save_text("piped.vcd", VCD_HEAD "#5 1!\n");
    CHECK_EQ(
        in_bash(
            "\"$0\" run <(cat \"$1\") --frames 1 --input <(yes '|0|........|||' | head -n 9999)")
            ->code,
        EXIT_AGREED);
    CHECK_EQ(in_bash("\"$0\" diff <(cat piped.vcd) piped.vcd")->code, EXIT_AGREED);
    const outcome *o =
        in_bash("cat piped.csv | \"$0\" check /dev/stdin --json --core <(echo socket: cpu6502)");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK(json_number_at(o, "compared") > 0);
    /* Telling an RSP's log from a table must not use up the table's header. */
    check_refused(in_bash("\"$0\" check <(printf 'irq,rst\\n0,0\\n') --socket rdp"), " lacks ");
}

TEST(Limits, ALineHasAMebibyte) {
    g_autoptr(line_stream) lines =
        lines_open(save_repeated("long.txt", "", "x", MIB, "\r\nend"), NULL);
    CHECK(lines_next(lines, NULL) && lines->text->len == MIB + 1);
    CHECK(lines_next(lines, NULL) && g_str_equal(lines->text->str, "end") && lines->number == 2);
    check_refused(GOLDPIN("check", save_repeated("long.csv", CSV_HEAD, "x", MIB + 1, "\n"),
                          "--socket", "cpu6502"),
                  "long.csv:5: this line has more than 1 MiB");
    check_refused(GOLDPIN("check", save_repeated("long.log", LOG_HEAD, "x", MIB + 1, "\n"),
                          "--socket", "cpu6502"),
                  "long.log:3: this line has more than 1 MiB");
    check_refused(
        GOLDPIN("check", save_repeated("long.log", "Reset\nPC 000 OP 00000000\n", "x", MIB + 1, ""),
                "--socket", "rsp"),
        "long.log:3: this line has more than 1 MiB");
}

TEST(Limits, ACsvHas16384Columns) {
    const char *rows = "\n8000,EA,0\n8001,EA,0\n8001,EA,0\n";
    CHECK_EQ(GOLDPIN("check", save_repeated("wide.csv", "addr,data,we", ",n", 16381, rows),
                     "--socket", "cpu6502")
                 ->code,
             EXIT_AGREED);
    check_refused(GOLDPIN("check", save_repeated("wide.csv", "addr,data,we", ",n", 16382, rows),
                          "--socket", "cpu6502"),
                  "wide.csv:1: this line has more than 16384 columns");
}

TEST(Limits, JsonNests2048Deep) {
    check_refused(GOLDPIN("test", save_repeated("deep.json", "", "[", 2048, "")), "end of file");
    check_refused(GOLDPIN("test", save_repeated("deep.json", "", "[", 2049, "")),
                  "maximum parsing depth");
}

TEST(Limits, YamlNests32Deep) {
    CHECK_HAS(manifest_error(save_repeated("deep.yaml", "", "- ", 32, "")), "must be a map");
    CHECK_HAS(manifest_error(save_repeated("deep.yaml", "", "- ", 33, "")), "more than 32 deep");
    CHECK_HAS(manifest_error(save_repeated("deep.yaml", "", "[", MIB, "")), "more than 32 deep");
}

TEST(Limits, YamlCountsWhatAliasesRepeat) {
    CHECK(!*manifest_error(
        save_text("alias.yaml", CORE_HEAD "sources: &s [limit-core.v]\ndata: *s\n")));
    CHECK_HAS(manifest_error(save_repeated("many.yaml", "", "- a\n", 19999, "")), "must be a map");
    CHECK_HAS(manifest_error(save_repeated("many.yaml", "", "- a\n", 20000, "")),
              "many.yaml:20000: there are more than 20000 values");
    g_autoptr(GString) bomb = g_string_new("- &a [x, x]\n");
    for (int name = 'b'; name <= 'z'; name++)
        g_string_append_printf(bomb, "- &%c [*%c, *%c]\n", name, name - 1, name - 1);
    CHECK_HAS(manifest_error(save_text("bomb.yaml", bomb->str)), "more than 20000 values");
    CHECK_HAS(manifest_error(save_repeated("bomb.yaml", "[&a ", "x", MIB, ", *a, *a, *a, *a]")),
              "more than 4 MiB");
}

/* Lists NAME0.f to NAME`last`.f, each of which names the next `times` times. */
static void save_chain(const char *name, uint32_t last, uint32_t times) {
    for (uint32_t i = 0; i <= last; i++) {
        g_autofree char *file = g_strdup_printf("%s%" PRIu32 ".f", name, i);
        g_autofree char *next = g_strdup_printf("%s%" PRIu32 ".f\n", name, i + 1);
        save_repeated(file, "", next, i < last ? times : 0, "");
    }
}

TEST(Limits, FileListsCannotGoOnForEver) {
    save_chain("chain", 32, 1);
    CHECK(!*list_error("chain1.f"));
    CHECK_HAS(list_error("chain0.f"), "nested more than 32 deep");
    save_chain("fork", 30, 2);
    CHECK_HAS(list_error("fork0.f"), "more than 20000 entries");
    save_text("ring.f", "ring.qip\n");
    save_text("ring.qip", "set_global_assignment -name SOURCE_FILE ring.f\n");
    CHECK_HAS(list_error("ring.f"), "includes itself");
    save_sparse("half.f", "#", UINT64_C(3) * MIB); /* each zero becomes three bytes */
    CHECK(!*list_error("half.f"));
    CHECK_HAS(list_error("half.f, half.f"), "more than 16 MiB");
}

TEST(Limits, VcdScopesNest1024Deep) {
    CHECK_HAS(wave_text(save_repeated("deep.vcd", "", "$scope module $end\n", 1024, VCD_HEAD)),
              "end 0");
    CHECK_HAS(wave_text(save_repeated("deep.vcd", "", "$scope module $end\n", 1025, VCD_HEAD)),
              "deep.vcd:1025: scopes are nested more than 1024 deep");
    CHECK_HAS(wave_text(save_repeated("deep.vcd", "$var wire 1 % ", "a.", 1025, "b $end\n")),
              "more than 1024 deep");
}

TEST(Limits, VcdDeclarationsAreBounded) {
    CHECK_HAS(wave_text(save_text("big.vcd", "$var wire 16777217 ! a $end\n")), "is not a width");
    CHECK_HAS(wave_text(save_repeated("big.vcd", "", "$var wire 16777216 ! a $end\n", 65, "")),
              "big.vcd:65: more than 16777216 variables, or 1073741824 bits in all");
    CHECK_HAS(wave_text(save_text(
                  "big.vcd",
                  "$var wire 16777216 % a[16777216:1] $end\n$var wire 1 & a[0] $end\n" VCD_HEAD)),
              "dumped in pieces have more than 16777216 bits");
    CHECK_HAS(wave_text(save_repeated("big.vcd", "$var wire 1 ! ", "n", 65537, " $end\n")),
              "a name is longer than 65536");
    CHECK_HAS(wave_text(save_repeated("big.vcd", VCD_HEAD, "0000000000000000", MIB + 1, "")),
              "a word is longer than 16777217");

    /* Variables of no bits count too, and are not kept. */
    g_autofree char *name = g_strnfill(65000, 'n');
    g_autofree char *scope = g_strdup_printf("$scope module %s $end\n", name);
    CHECK_HAS(wave_text(save_repeated("big.vcd", scope, "$var wire 0 ! a $end\n", 17000, "")),
              "the names have more than 1073741824 characters");
}

TEST(Limits, GapsInTimeCostNothing) {
    const char *late = save_text("late.vcd", VCD_HEAD "#18446744073709551615 1!\n");
    CHECK_EQ(GOLDPIN("diff", late, late)->code, EXIT_AGREED);
    CHECK_EQ(
        GOLDPIN("diff", late, save_text("early.vcd", VCD_HEAD "#1 1!\n#18446744073709551615\n"))
            ->code,
        EXIT_DIFFERED);
    CHECK_HAS(wave_text(save_text("late.vcd", VCD_HEAD "#18446744073709551616\n")),
              "at most 64 bits");
    const outcome *o =
        GOLDPIN("check",
                save_text("late.log", "8000 EA A:00 X:00 Y:00 P:24 SP:FD CYC:0\n"
                                      "8001 EA A:00 X:00 Y:00 P:24 SP:FD CYC:999999999999999999\n"),
                "--socket", "cpu6502", "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(json_text_at(o, "first.signal"), "cycles");
}
