#include "base/litter.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cores/verilated.h"
#include "init/manifest_text.h"
#include "init/wrapper.h"

#include <glib/gstdio.h>
#include <string.h>

static bool create_file(const char *path, const char *text, GError **error) {
    GStatBuf status;
    if (g_lstat(path, &status) == 0)
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s exists; remove it, or name another folder with --out", path);
    return write_file(path, text, strlen(text), error);
}

/* The top's name, made safe for a file and a module. */
static char *stem_of(const char *top) {
    char *stem = g_strconcat(g_ascii_isdigit(*top) ? "_" : "", top, NULL);
    return g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static void report(const wiring *w, const char *manifest_path, const char *wrapper_path,
                   const GPtrArray *doubts, result *out) {
    g_autoptr(GString) next = g_string_new("goldpin doctor --core");
    append_shell_word(next, manifest_path);
    g_string_append_printf(out->text, "socket:  %s\n", w->socket->name);
    if (wrapper_path)
        g_string_append_printf(out->text, "wrote:   %s\n", wrapper_path);
    g_string_append_printf(out->text, "wrote:   %s\n", manifest_path);
    json_t *todo = json_array();
    for (guint i = 0; i < doubts->len; i++) {
        g_string_append_printf(out->text, "TODO:    %s\n", (char *)doubts->pdata[i]);
        json_array_append_new(todo, json_text(doubts->pdata[i]));
    }
    g_string_append_printf(out->text, "next:    %s\n", next->str);
    json_object_update_new(out->json, json_pack("{ss so so? so so}", "socket", w->socket->name,
                                                "manifest", json_text(manifest_path), "wrapper",
                                                wrapper_path ? json_text(wrapper_path) : NULL,
                                                "todo", todo, "next", json_text(next->str)));
}

static bool write_files(const options *o, const wiring *w, result *out, GError **error) {
    const char *folder = o->out ? o->out : ".";
    if (!make_folder(folder, error))
        return false;
    bool wraps = !wiring_is_direct(w);
    g_autofree char *stem = stem_of(o->top);
    g_autofree char *module = g_strconcat(stem, "_wrapper", NULL);
    g_autofree char *wrapper_name = wraps ? g_strconcat(module, ".v", NULL) : NULL;
    g_autofree char *manifest_name = g_strconcat(stem, ".yaml", NULL);
    g_autofree char *wrapper_path =
        wraps ? g_build_filename(o->out ? o->out : "", wrapper_name, NULL) : NULL;
    g_autofree char *manifest_path = g_build_filename(o->out ? o->out : "", manifest_name, NULL);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *verilog = wraps ? wrapper_text(w, module, o->top, doubts) : NULL;
    g_autofree char *yaml =
        manifest_text(w->socket, wraps ? module : o->top, wrapper_name, o->inputs, folder);
    if (!g_utf8_validate(yaml, -1, NULL))
        return FAIL(error, EXIT_BAD_INPUT,
                    "a manifest cannot hold a path that is not UTF-8; rename it, or give the "
                    "files to other commands with --rtl");
    HOLD_LITTER; /* both files or neither */
    if (!create_file(manifest_path, yaml, error))
        return false;
    if (wraps && !create_file(wrapper_path, verilog, error)) {
        g_remove(manifest_path);
        return false;
    }
    report(w, manifest_path, wrapper_path, doubts, out);
    return true;
}

bool command_init(const options *o, result *out, GError **error) {
    if (!o->inputs->len || !o->top || !*o->top)
        return FAIL(error, EXIT_BAD_INPUT, "name the core's files, and its top module with --top");
    const socket_type *socket = o->socket ? socket_find(o->socket, error) : NULL;
    if (o->socket && !socket)
        return false;
    if (socket && socket->chip != &nes_chip) {
        g_autofree char *templates = bundled_path("rtl/templates");
        return FAIL(error, EXIT_BAD_INPUT,
                    "init knows the NES sockets only; for an %s, start from a copy of %s/%s",
                    socket->chip->name, templates, socket->name);
    }
    g_autoptr(manifest) m = manifest_from_files(o->socket, o->top, o->inputs, error);
    g_autoptr(GArray) ports = m ? verilated_ports(m, error) : NULL;
    if (!ports)
        return false;
    if (!socket && !(socket = guess_socket(ports)))
        return FAIL(error, EXIT_BAD_INPUT,
                    "the ports of %s do not show what it is; name its socket with --socket",
                    o->top);
    g_autoptr(wiring) w = wiring_new(socket, ports);
    return write_files(o, w, out, error);
}
