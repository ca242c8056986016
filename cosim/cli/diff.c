#include "base/system.h"
#include "cli/commands.h"
#include "cores/manifest.h"
#include "diff/excerpt.h"
#include "diff/offset.h"
#include "diff/report.h"
#include "wave/signal_map.h"

#include <glib/gstdio.h>

static bool read_time(const char *option, const char *text, const pairing *p, instant *time,
                      GError **error) {
    if (text && !instant_parse(text, p->waves[SIDE_A]->unit_fs, time))
        return FAIL(error, EXIT_BAD_INPUT,
                    "--%s takes a time, as 2.5us or a number of A's units, not '%s'", option, text);
    return true;
}

static bool read_offset(const char *text, const pairing_rules *rules, const pairing *p,
                        found_offset *found, GError **error) {
    if (text && g_str_equal(text, "auto"))
        return find_offset(rules, found, error);
    if (!text || !p->has_clock)
        return read_time("offset", text, p, &found->offset, error);
    gint64 edges;
    if (!g_ascii_string_to_signed(text, 10, -INT64_MAX, INT64_MAX, &edges, NULL))
        return FAIL(error, EXIT_BAD_INPUT,
                    "with --clock, --offset takes a number of edges or auto, not '%s'", text);
    found->offset = edges;
    return true;
}

static void report_offset(const trace_diff *c, const found_offset *found, result *out) {
    instant offset = found->offset;
    append_offset(g_string_append(out->text, "offset:  B is later by "), c->pairing, offset);
    if (found->percent)
        g_string_append_printf(out->text, ", which lines up %" PRIu32 "%% of the first changes",
                               found->percent);
    g_string_append_c(out->text, '\n');
    json_object_set_new(out->json, "offset",
                        c->pairing->has_clock ? json_integer((json_int_t)offset)
                                              : time_json(c, offset));
}

static bool leave_waves(const trace_diff *c, const char *folder, result *out, GError **error) {
    g_autofree char *layout = write_excerpt(c, folder, error);
    if (!layout)
        return false;
    append_shell_word(g_string_append(out->text, "waves:   gtkwave"), layout);
    instant start = journal_start(&c->journal);
    if (start > c->start || c->journal_end < c->end) {
        append_time(out->text, c, "\n         from ", start);
        append_time(out->text, c, " to ", c->journal_end);
        g_string_append(out->text, " only; --wave FILE writes all");
    }
    g_string_append_c(out->text, '\n');
    json_object_update_new(out->json, json_pack("{so so so}", "waves", json_text(layout),
                                                "waves_from", time_json(c, start), "waves_to",
                                                time_json(c, c->journal_end)));
    return true;
}

static bool compare_and_report(const options *o, trace_diff *c, const found_offset *found,
                               result *out, GError **error) {
    merged_wave whole;
    if (o->wave &&
        !merged_open(&whole, o->wave, c->pairing, merged_unit(c->pairing, &c->terms), error))
        return false;
    c->whole = o->wave ? &whole : NULL;
    bool is_compared = compare_traces(c, error);
    c->whole = NULL;
    if (!is_compared) {
        if (o->wave)
            merged_discard(&whole);
        return false;
    }
    out->code = c->has_differed || is_unfinished(c) ? EXIT_DIFFERED : EXIT_AGREED;
    report_diff(c, out->text, out->json);
    if (o->offset)
        report_offset(c, found, out);
    report_coverage(c, out->text, out->json);
    return (!o->wave || merged_close(&whole, c->end, error)) &&
           (out->code == EXIT_AGREED || leave_waves(c, out_folder(o), out, error));
}

static bool is_same_file(const char *path, const char *other) {
    GStatBuf a, b;
    return g_stat(path, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool command_diff(const options *o, result *out, GError **error) {
    if (o->inputs->len != BOTH_SIDES)
        return FAIL(error, EXIT_BAD_INPUT, "name two waveforms, not %u", o->inputs->len);
    g_autoptr(GArray) map = signal_map_new();
    for (guint i = 0; i < o->maps->len; i++) {
        if (!signal_map_add(map, o->maps->pdata[i], error))
            return false;
    }
    pairing_rules rules = {{o->inputs->pdata[SIDE_A], o->inputs->pdata[SIDE_B]},
                           map,
                           o->include,
                           o->exclude,
                           o->clock};
    if (o->wave &&
        (is_same_file(o->wave, rules.paths[SIDE_A]) || is_same_file(o->wave, rules.paths[SIDE_B])))
        return FAIL(error, EXIT_BAD_INPUT, "--wave would replace the trace %s", o->wave);
    g_autoptr(pairing) p = pairing_new(&rules, error);
    g_auto(trace_diff)
        c = {.pairing = p,
             .terms = {.from = -INSTANT_NEVER, .to = INSTANT_NEVER, .ignore_x = o->ignore_x}};
    found_offset found = {0};
    if (!p || !read_time("from", o->from, p, &c.terms.from, error) ||
        !read_time("to", o->to, p, &c.terms.to, error) ||
        !read_offset(o->offset, &rules, p, &found, error))
        return false;
    c.terms.offset = found.offset;
    return compare_and_report(o, &c, &found, out, error);
}
