/* One case for each kind of damaged text that once crashed a reader, or was misread by one. */
#include "support/support.h"

#include "campaign/ledger.h"
#include "cores/manifest.h"
#include "cores/ports.h"
#include "cores/vhdl/emit.h"
#include "cores/vhdl/repair.h"
#include "files/movie.h"
#include "files/rsp_log.h"
#include "files/text.h"
#include "init/wiring.h"
#include "verify/fuzz.h"

/* One of the fuzzers' seeds, with `was` changed to `is`. */
static GString *changed_seed(const char *name, const char *was, const char *is) {
    g_autofree char *path = g_build_filename(project("tb/parsers/seeds"), name, NULL);
    g_autofree char *seed = read_text(path, NULL);
    GString *text = g_string_new(seed);
    CHECK(g_string_replace(text, was, is, 1) == 1);
    return text;
}

/* "" if it becomes Verilog. */
static const char *netlist_error(const char *was, const char *is) {
    g_autoptr(GString) dump = changed_seed("netlist-memory.txt", was, is);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) verilog = g_string_new(NULL);
    g_autoptr(verilog_text) modules = verilog_text_new();
    verilog_text_add(modules, "module box; endmodule");
    g_autoptr(netlist) n = netlist_parse(dump->str, &error);
    if (n && netlist_repair(n, scratch(""), "", &error) &&
        netlist_read_generics(n, strchr(dump->str, '\f') + 1, &error) &&
        emit_netlist(verilog, n, modules, &error))
        return "";
    CHECK_EQ(exit_code_of(error), EXIT_NOT_BUILT);
    return g_intern_string(error->message);
}

TEST(TextDamage, ANetlistOfAnotherShapeIsRefused) {
    static const char *const changes[][2] = {
        {"$strunc", "$mux4"},                               /* too few inputs */
        {"$strunc", "$extract"},                            /* no parameter */
        {"%40.$clk{p54}", "%40.$clock{p54}"},               /* a clock that would go unchecked */
        {"%17.$o{n21w2}\n      input", "?\n      input"},   /* a memory with no address */
        {"outputs %36.$o{n36w2}", "outputs %36.$o{n17w2}"}, /* two drivers */
        {"outputs %36.$o{n36w2}", "outputs %36.$o{n4000000000w2}"},
    };
    CHECK(!*netlist_error("$strunc", "$utrunc"));
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        test_context("%s", changes[i][1]);
        CHECK_HAS(netlist_error(changes[i][0], changes[i][1]), "cannot read the netlist");
    }
}

TEST(TextDamage, ARepairEndsOnAConcatenationOfItself) {
    CHECK_HAS(netlist_error("$mux2\n      input %34.$s{p31} <- \\t.\\r{n2w1}",
                            "$concat3\n      input %34.$s{p31} <- %34.$o{n34w4}"),
              "the initial value is not constant");
}

/* `report` on a seed's records, with right CRCs and this program's digest. */
static const outcome *report_on(GString *lines) {
    g_autofree char *source = read_text(project("build/source_digest.c"), NULL);
    g_auto(GStrv) quoted = g_strsplit(source, "\"", -1);
    g_string_replace(lines, "DIGEST", quoted[1], 0);
    g_autofree fuzz_tally *tally = g_new0(fuzz_tally, 1);
    tally->failed = true;
    json_auto_t *packed = record_pack(tally, sizeof *tally);
    g_string_replace(lines, "TALLY", json_string_value(packed), 0);
    uint32_t crc;
    g_autoptr(GString) text = records_start(&crc);
    g_auto(GStrv) each = g_strsplit(g_strchomp(lines->str), "\n", -1);
    for (char **line = each; *line; line++) {
        json_auto_t *record = json_loads(*line, 0, NULL);
        records_append(text, &crc, record);
    }
    g_string_free(lines, true);
    return GOLDPIN("report", save_text("forged.shard", text->str), "--out", "forged");
}

TEST(TextDamage, AShardMustHoldTogether) {
    check_refused(report_on(changed_seed("shard-verify.txt", "ppu2c02", "cpu6502")),
                  "does not list the groups");
    check_refused(report_on(changed_seed("shard-verify.txt", "[\"g\"]", "[7]")),
                  "does not list the groups");
    CHECK_EQ(report_on(changed_seed("shard-fuzz.txt", "\"b\"", "\"c\""))->code, EXIT_DIFFERED);
    check_refused(report_on(changed_seed("shard-fuzz.txt", "\"code\":1", "\"code\":0")),
                  "a round that failed, and no report");
}

TEST(TextDamage, AFrameThatLostItsBarIsNotPassedOver) {
    g_autoptr(GString) text = changed_seed("movie-two-pads.fm2", "|0|", "0|");
    g_autoptr(GError) error = NULL;
    bool is_pal;
    if (CHECK(!movie_load(save_text("barless.fm2", text->str), &is_pal, &error)))
        CHECK_HAS(error->message, "barless.fm2:8: a frame must start with |");
}

TEST(TextDamage, AZeroDoesNotEndWideText) {
    g_autofree char *text = read_text(save_bytes("zero.txt", "\xFF\xFEx\0\0\0y\0", 8), NULL);
    CHECK(g_str_equal(text, "x\uFFFDy"));
}

TEST(TextDamage, AnRspLogMayBeWideAndHaveAnyLineEnds) {
    gsize size;
    g_autofree char *wide = g_convert("Reset\rPC 004 OP 24010010 R01 00000010\r", -1, "UTF-16",
                                      "UTF-8", NULL, &size, NULL);
    CHECK(is_rsp_log(save_bytes("wide-rsp.txt", wide, size)));
    g_autoptr(rsp_log) log = rsp_log_open(scratch("wide-rsp.txt"), NULL);
    rsp_log_line line;
    CHECK(rsp_log_next(log, &line, NULL) && line.number == 2 && line.pc == 4 &&
          line.values[1] == 16);
}

TEST(TextDamage, AListsCommentMustClose) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, (void *)save_text("open-comment.f", "-DA\n/* -DB\n"));
    if (CHECK(!manifest_from_files("cpu6502", "core", files, &error)))
        CHECK_HAS(error->message, "open-comment.f:2: this comment is never closed");
}

TEST(TextDamage, NoPortsAndNoSignalsAreNoFault) {
    g_autoptr(GArray) ports = g_array_new(false, false, sizeof(top_port));
    CHECK(!guess_socket(ports));
    const char *bare = save_text("bare.vcd", "$enddefinitions $end\n#0\n");
    check_refused(GOLDPIN("diff", bare, bare), "signal");
}
