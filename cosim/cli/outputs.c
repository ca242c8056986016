#include "cli/outputs.h"

#include "base/system.h"
#include "cli/driver.h"
#include "files/checkpoint_file.h"
#include "files/png_file.h"
#include "sockets/nes/probes.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    const memory_space *space;
    uint64_t addr, length;
    const char *path;
} dump_request;

static bool parse_dump(const char *text, const socket_type *socket, dump_request *dump,
                       GError **error) {
    const char *equals = strchr(text, '=');
    g_autofree char *range = g_strndup(text, equals ? (gsize)(equals - text) : 0);
    g_auto(GStrv) parts = g_strsplit(range, ":", -1);
    if (!equals || !equals[1] || g_strv_length(parts) != 3 ||
        !parse_number(parts[1], UINT32_MAX, &dump->addr) ||
        !parse_number(parts[2], UINT32_MAX, &dump->length))
        return FAIL(error, EXIT_BAD_INPUT, "--dump takes SPACE:ADDR:LEN=FILE, not '%s'", text);
    g_autoptr(GString) names = g_string_new(NULL);
    for (dump->space = socket->chip->spaces; g_strcmp0(dump->space->name, parts[0]) != 0;
         dump->space++) {
        if (!dump->space->name)
            return FAIL(error, EXIT_BAD_INPUT, "--dump: the space must be %s, not '%s'", names->str,
                        parts[0]);
        g_string_append_printf(names, "%s'%s'", names->len ? " or " : "", dump->space->name);
    }
    if (dump->addr + dump->length > dump->space->size)
        return FAIL(error, EXIT_BAD_INPUT, "--dump: %s runs past the end of the space", range);
    dump->path = equals + 1;
    return true;
}

static bool same_file(const char *a, const char *b) {
    GStatBuf first;
    GStatBuf second;
    return b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* Even if neither exists yet. */
static bool same_place(const char *a, const char *b) {
    g_autofree char *folder_a = g_path_get_dirname(a);
    g_autofree char *folder_b = g_path_get_dirname(b);
    g_autofree char *name_a = g_path_get_basename(a);
    g_autofree char *name_b = g_path_get_basename(b);
    return same_file(a, b) || (same_file(folder_a, folder_b) && g_str_equal(name_a, name_b));
}

static bool check_target(const options *o, const char *path, GError **error) {
    if (!path)
        return true;
    if (o->battery && path != o->battery && same_place(path, o->battery))
        return FAIL(error, EXIT_BAD_INPUT, "%s is the battery RAM, and would be overwritten", path);
    if (path != o->save && ((o->save && same_place(path, o->save)) || same_file(path, o->resume)))
        return FAIL(error, EXIT_BAD_INPUT, "%s is the checkpoint, and would be overwritten", path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: there is no folder %s", path, folder);
    if (same_file(path, o->inputs->pdata[0]) || same_file(path, o->movie) ||
        same_file(path, o->core) || same_file(path, o->dmem) || same_file(path, o->dbg))
        return FAIL(error, EXIT_BAD_INPUT, "%s is an input, and would be overwritten", path);
    return true;
}

bool outputs_check(const options *o, const socket_type *socket, GError **error) {
    if (o->vi_filter && !o->png)
        return FAIL(error, EXIT_BAD_INPUT, "--vi-filter needs --png");
    for (guint i = 0; i < o->dumps->len; i++) {
        dump_request dump;
        if (!parse_dump(o->dumps->pdata[i], socket, &dump, error) ||
            !check_target(o, dump.path, error))
            return false;
    }
    return check_target(o, o->battery, error) && check_target(o, o->png, error) &&
           check_target(o, o->wav, error) && check_target(o, o->wave, error) &&
           check_target(o, o->record, error) && check_target(o, o->save, error) &&
           (!o->save || checkpoint_file_check_target(o->save, error));
}

bool outputs_start(const options *o, const socket_type *socket, side *s, GError **error) {
    if (o->wav && socket == &nes_socket && (~s->words & LEVEL_WORDS))
        return FAIL(error, EXIT_BAD_INPUT,
                    "--wav needs the core's ports pulse1, pulse2, triangle, noise and dmc");
    const player *p = driver_of(socket)->player;
    return !p->start || p->start(o, s, error);
}

bool outputs_write(const options *o, const socket_type *socket, const side *s, GError **error) {
    for (guint i = 0; i < o->dumps->len; i++) {
        dump_request dump;
        if (!parse_dump(o->dumps->pdata[i], socket, &dump, error))
            return false;
        if (s->core && dump.space->inside_core && s->progress->verdict != VERDICT_HALTED)
            return FAIL(error, EXIT_BAD_INPUT,
                        "cannot write %s: the core's %s is out of reach until it halts", dump.path,
                        dump.space->name);
        uint32_t shift = dump.space->shift;
        uint64_t end =
            dump.length ? ((dump.addr + dump.length - 1) >> shift) + 1 : dump.addr >> shift;
        dump.addr >>= shift;
        dump.length = end - dump.addr;
        g_autofree uint8_t *bytes = g_malloc(dump.length + 1);
        for (uint32_t offset = 0; offset < dump.length; offset++)
            bytes[offset] = s->ops->peek(s, dump.space->base + (uint32_t)dump.addr + offset);
        if (!write_file(dump.path, bytes, dump.length, error))
            return false;
    }
    if (o->wav && !driver_of(socket)->player->save_sound(s, o->wav, error))
        return false;
    g_autofree picture *last = o->png ? s->ops->last_picture(s) : NULL;
    if (o->png && !last)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: nothing has been drawn", o->png);
    return !last || png_write(o->png, last, error);
}

void report_verdict(const side *s, result *out) {
    static const char *const names[] = {
        [VERDICT_PENDING] = "running", [VERDICT_PASSED] = "passed", [VERDICT_FAILED] = "failed",
        [VERDICT_PARKED] = "parked",   [VERDICT_HALTED] = "halted", [VERDICT_HUNG] = NULL};
    const char *name = names[s->progress->verdict];
    if (!name)
        return;
    g_autofree char *text = s->ops->verdict_text(s);
    g_string_append_printf(out->text, "program: %s: %s\n", name, text);
    json_object_set_new(out->json, "program", json_pack("{ss ss}", "verdict", name, "text", text));
}
