#include "lint/nes/lint.h"
#include "cli/driver.h"
#include "cli/outputs.h"
#include "files/png_file.h"
#include "lint/n64/lint.h"

#include <string.h>

/* NAME.dbg or NAME.nes.dbg, if there is one. */
static char *debug_file_beside(const char *rom) {
    const char *dot = strrchr(rom, '.');
    size_t length = strlen(rom);
    const size_t stems[] = {dot && !strchr(dot, '/') ? (size_t)(dot - rom) : length, length};
    for (uint32_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        g_autofree char *path = g_strdup_printf("%.*s.dbg", (int)stems[i], rom);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* A file that the user did not name is no reason to stop. */
static debug_info *labels_beside(const char *rom, result *out) {
    g_autofree char *path = debug_file_beside(rom);
    g_autoptr(GError) error = NULL;
    debug_info *labels = path ? debug_info_load(path, &error) : NULL;
    if (error) {
        g_string_append_printf(out->text, "note: %s\n", error->message);
        json_object_set_new(out->json, "note", json_text(error->message));
    }
    return labels;
}

static void report_findings(const findings *found, result *out) {
    uint32_t count = findings_report(found, out->text, out->json);
    g_string_append_printf(out->text, "%s%" PRIu32 " finding%s", count ? "\n" : "", count,
                           count == 1 ? "" : "s");
    out->code = count ? EXIT_DIFFERED : EXIT_AGREED;
}

static bool lint_nes(const options *o, const setup *s, result *out, GError **error) {
    g_autoptr(debug_info) labels =
        o->dbg ? debug_info_load(o->dbg, error) : labels_beside(o->inputs->pdata[0], out);
    if (o->dbg && !labels)
        return false;
    if (s->limit.frames == 0 || s->limit.cycles == 0)
        return FAIL(error, EXIT_BAD_INPUT, "nothing was checked: the run has no length");
    g_autoptr(findings) found = findings_new();
    g_autoptr(nes_lint) lint = nes_lint_run(&s->bench, &s->limit, labels, found);

    const side_progress *end = nes_lint_progress(lint);
    report_findings(found, out);
    g_string_append_printf(out->text, " in %" PRIu32 " frames\n", end->frame);
    json_object_set_new(out->json, "frames", json_integer(end->frame));
    json_object_set_new(out->json, "cycles", json_integer((json_int_t)end->cycle));
    nes_lint_report_budget(lint, out->text, out->json);

    g_autofree picture *raster = o->png ? nes_lint_draw(lint) : NULL;
    if (o->png && !raster)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: no frame has ended", o->png);
    return !raster || png_write(o->png, raster, error);
}

static void report_count(result *out, const char *lead, uint64_t count, const char *unit,
                         const char *key) {
    g_string_append_printf(out->text, "%s%" PRIu64 " %s%s", lead, count, unit,
                           count == 1 ? "" : "s");
    json_object_set_new(out->json, key, json_integer((json_int_t)count));
}

static bool lint_dump(const options *o, const setup *s, result *out, GError **error) {
    if (o->cycles.given)
        return FAIL(
            error, EXIT_BAD_INPUT,
            "lint reads a dump without running it, so --cycles has no meaning; use --frames");
    g_autoptr(findings) found = findings_new();
    n64_checked checked = n64_lint_dump(s->bench.rdp, s->limit.frames, found);
    if (!checked.commands)
        return FAIL(error, EXIT_BAD_INPUT, "nothing was checked: there were no RDP commands");
    report_findings(found, out);
    report_count(out, " in ", checked.commands, "RDP command", "commands");
    g_string_append_c(out->text, '\n');
    return true;
}

static bool lint_rsp(G_GNUC_UNUSED const options *o, const setup *s, result *out, GError **error) {
    g_autoptr(findings) found = findings_new();
    n64_checked checked = n64_lint_rsp(s->bench.rsp, s->limit.cycles, found);
    if (!checked.transfers)
        return FAIL(error, EXIT_BAD_INPUT,
                    "nothing was checked: the only rule for an RSP program is dma-misaligned, and "
                    "this one began no DMA in %" PRIu64 " cycles",
                    checked.end.cycle);
    report_findings(found, out);
    report_count(out, " in ", checked.transfers, "DMA transfer", "transfers");
    report_count(out, " and ", checked.end.cycle, "cycle", "cycles");
    g_string_append_c(out->text, '\n');
    return true;
}

static bool lint_n64(G_GNUC_UNUSED const options *o, const setup *s, result *out, GError **error) {
    g_autoptr(findings) found = findings_new();
    g_autoptr(side) model = s->socket->model_side(&s->bench);
    n64_checked checked = n64_lint_rom(model, &s->limit, found);
    report_n64_lacks(model, out);
    if (!out->fault && !checked.commands && !checked.transfers && !checked.stores)
        return FAIL(error, EXIT_BAD_INPUT,
                    "nothing was checked: in %" PRIu32 " frames the ROM never used the RDP, DMA or "
                    "the RSP's memory",
                    checked.end.frame);
    if (!checked.commands)
        add_n64_note(out, "the ROM never used the RDP, so only its stores and DMA were checked");
    /* The findings may be why it crashed. */
    if (out->fault && findings_count(found)) {
        add_n64_note(out, out->fault->message);
        g_clear_error(&out->fault);
    }
    report_findings(found, out);
    report_count(out, " in ", checked.end.frame, "frame", "frames");
    report_count(out, ": ", checked.commands, "RDP command", "commands");
    report_count(out, ", ", checked.transfers, "DMA transfer", "transfers");
    report_count(out, ", ", checked.stores, "store", "stores");
    g_string_append(out->text, " to DMEM or IMEM\n");
    json_object_set_new(out->json, "cycles", json_integer((json_int_t)checked.end.cycle));
    return true;
}

static const struct linter {
    const socket_type *socket;
    bool (*run)(const options *o, const setup *s, result *out, GError **error);
} linters[] = {{&nes_socket, lint_nes},
               {&rcp_socket, lint_n64},
               {&rdp_socket, lint_dump},
               {&rsp_socket, lint_rsp}};

bool command_lint(const options *o, result *out, GError **error) {
    g_auto(setup) s = {0};
    if (!setup_single_input(&s, o, error) || !outputs_check(o, s.socket, error))
        return false;
    if (s.socket != &nes_socket && (o->png || o->dbg))
        return FAIL(error, EXIT_BAD_INPUT, "lint takes --%s only for a NES ROM",
                    o->png ? "png" : "dbg");
    for (const struct linter *l = linters; l < linters + G_N_ELEMENTS(linters); l++) {
        if (l->socket == s.socket)
            return l->run(o, &s, out, error);
    }
    return FAIL(error, EXIT_BAD_INPUT, "%s is for the %s, which lint has no rules for",
                (char *)o->inputs->pdata[0], s.socket->chip->name);
}
