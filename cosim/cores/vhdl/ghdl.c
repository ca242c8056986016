#include "cores/vhdl/ghdl.h"

#include "cores/vhdl/constants.h"
#include "cores/vhdl/conversions.h"
#include "cores/vhdl/entity.h"
#include "cores/vhdl/mirrored.h"
#include "cores/vhdl/repair.h"
#include "cores/vhdl/vendor.h"
#include "files/text.h"

#include <glib/gstdio.h>
#include <string.h>

#define COMPONENTS "rtl/vendor/altera_mf_components.vhd"
/* GHDL cannot read back its own index of a file whose path has one of these. */
#define UNINDEXABLE "[\"\\x01-\\x1f\\x7f-\\x9f]"

static void add_libraries(ghdl *g, const char *code) {
    g_autoptr(GPtrArray) clauses = find_all("(?i)\\blibrary\\s+([\\w\\s,]+);", code);
    for (guint i = 0; i < clauses->len; i++) {
        g_auto(GStrv) names = g_strsplit(((char **)clauses->pdata[i])[1], ",", -1);
        for (char **each = names; *each; each++) {
            const char *name = intern_lower(g_strstrip(*each));
            if (!matches("^(ieee|std|work|altera_mf)$", name) &&
                !g_ptr_array_find(g->libraries, name, NULL))
                g_ptr_array_add(g->libraries, (void *)name);
        }
    }
}

static char *save_copy(const char *work, const char *kind, guint index, const char *path,
                       const char *code) {
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *plain = replace_all(UNINDEXABLE, base, "_");
    char *name = g_strdup_printf("%s-%u-%s", kind, index, plain);
    save_in(work, name, code, NULL);
    return name;
}

bool ghdl_open(ghdl *g, const GPtrArray *sources, const char *work, GPtrArray *inputs,
               GError **error) {
    *g = (ghdl){work, g_ptr_array_new_with_free_func(g_free),
                g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), false};
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *text = read_string_within(sources->pdata[i], TEXT_LIMIT, error);
        if (!text)
            return false;
        g_ptr_array_add(inputs, g_strdup(sources->pdata[i]));
        g_ptr_array_add(g->codes, vhdl_for_synthesis(text));
        add_libraries(g, g->codes->pdata[i]);
        g_ptr_array_add(
            g->paths, vhdl_needs_editing(text) || matches(UNINDEXABLE, sources->pdata[i])
                          ? save_copy(work, "synthesized", i, sources->pdata[i], g->codes->pdata[i])
                          : g_strdup(sources->pdata[i]));
    }
    if (sources->len)
        g_ptr_array_add(inputs, bundled_path(COMPONENTS));
    if (!g->libraries->len)
        g_ptr_array_add(g->libraries, "work");
    return true;
}

void ghdl_clear(ghdl *g) {
    g_clear_pointer(&g->paths, g_ptr_array_unref);
    g_clear_pointer(&g->codes, g_ptr_array_unref);
    g_clear_pointer(&g->libraries, g_ptr_array_unref);
}

static ghdl without_sources(const ghdl *g) {
    return (ghdl){g->work, g_ptr_array_new_with_free_func(g_free),
                  g_ptr_array_new_with_free_func(g_free), g_ptr_array_ref(g->libraries),
                  g->is_2008};
}

/* Takes `code` for the next of g's sources, and returns whether it differs. */
static bool add_edited(ghdl *copy, const ghdl *g, char *code) {
    guint i = copy->codes->len;
    g_ptr_array_add(copy->codes, code);
    g_ptr_array_add(copy->paths, save_copy(g->work, "edited", i, g->paths->pdata[i], code));
    return !g_str_equal(code, g->codes->pdata[i]);
}

bool ghdl_copy(ghdl *copy, const ghdl *g, char *(*edit)(const char *code)) {
    *copy = without_sources(g);
    bool changed = false;
    for (guint i = 0; i < g->codes->len; i++)
        changed |= add_edited(copy, g, edit(g->codes->pdata[i]));
    return changed;
}

/* As lenient as the vendors' tools are. */
static GPtrArray *with_options(GPtrArray *command, const ghdl *g, const char *verb,
                               const char *library) {
    const char *const words[] = {verb,         g->is_2008 ? "--std=08" : "--std=93c",
                                 "-fsynopsys", "-fexplicit",
                                 "-frelaxed",  "--mb-comments"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        command_add(command, "%s", words[i]);
    command_add(command, "--work=%s", library);
    return command;
}

GPtrArray *ghdl_command(const ghdl *g, const char *verb) {
    return with_options(g_str_equal(verb, "-r") ? limited_command("ghdl") : command_new("ghdl"), g,
                        verb, g->libraries->pdata[0]);
}

/* The user's own package or RAMs take the place of the bundled ones. */
static void add_vendor_files(GPtrArray *command, const ghdl *g) {
    bool has_package = false;
    for (guint i = 0; i < g->codes->len; i++) {
        bool package = matches("(?i)\\bpackage\\s+altera_mf_components\\s", g->codes->pdata[i]);
        if (package || matches("(?i)\\bentity\\s+(" VENDOR_MODELS ")\\s+is", g->codes->pdata[i]))
            command_add(command, "%s", (char *)g->paths->pdata[i]);
        has_package |= package;
    }
    if (!has_package)
        g_ptr_array_add(command, bundled_path(COMPONENTS));
}

static bool import(const ghdl *g, const char *library, const char *const *more, char **messages) {
    g_autofree char *index =
        g_strdup_printf("%s/%s-obj%s.cf", g->work, library, g->is_2008 ? "08" : "93");
    g_remove(index);
    g_autoptr(GPtrArray) command = with_options(command_new("ghdl"), g, "-i", library);
    bool is_vendor = g_str_equal(library, "altera_mf");
    if (is_vendor)
        add_vendor_files(command, g);
    for (guint i = 0; i < g->paths->len && !is_vendor; i++)
        command_add(command, "%s", (char *)g->paths->pdata[i]);
    for (; more && *more; more++)
        command_add(command, "%s", *more);
    g_clear_pointer(messages, g_free);
    return child_run(command, g->work, NULL, messages);
}

bool ghdl_make(const ghdl *g, const char *const *more, const char *top, char **messages) {
    /* A manifest names no libraries, so each one has every source. */
    bool imported = import(g, "altera_mf", NULL, messages);
    for (guint i = 0; i < g->libraries->len && imported; i++)
        imported = import(g, g->libraries->pdata[i], i ? NULL : more, messages);
    if (!imported)
        return false;
    g_autoptr(GPtrArray) command = ghdl_command(g, "-m");
    command_add(command, "%s", top);
    g_clear_pointer(messages, g_free);
    return child_run(command, g->work, NULL, messages);
}

static bool synthesize(const ghdl *g, const char *top, const char *format, char **out,
                       char **messages) {
    g_autoptr(GPtrArray) command = ghdl_command(g, "--synth");
    command_add(command, "--latches");
    command_add(command, "--no-formal");
    command_add(command, "--out=%s", format);
    command_add(command, "%s", top);
    g_clear_pointer(messages, g_free);
    return child_run(command, g->work, out, messages);
}

static char *without_warnings(const char *messages) {
    g_autofree char *errors = replace_all("^.*:(warning|note): .*\n(.*\n *\\^\n)?", messages, "");
    return g_strchomp(replace_all("(?s)\n?\\*+ GHDL Bug occurred.*?^(raised [^\n]*).*", errors,
                                  "GHDL itself then crashed, and \\1"));
}

/* If neither standard will do, the one with less to complain of is likely the author's. */
static bool make_in_either_standard(ghdl *g, const char *file, const char *top, GError **error) {
    g_autofree char *least = NULL;
    for (uint32_t attempt = 0; attempt < 2; attempt++, g->is_2008 = !g->is_2008) {
        g_autofree char *messages = NULL;
        if (ghdl_make(g, (const char *const[]){file, NULL}, top, &messages))
            return true;
        g_autofree char *errors = without_warnings(messages);
        if (!least || matches("(?i)2008|vhdl ?08", least) || strlen(errors) < strlen(least)) {
            g_free(least);
            least = g_steal_pointer(&errors);
        }
    }
    return FAIL(error, EXIT_NOT_BUILT, "ghdl failed:\n%s", least);
}

static bool has_generic_components(const netlist *n) {
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *each = n->gates->pdata[i];
        if (gate_is_black_box(each) && each->generics->len)
            return true;
    }
    return false;
}

static bool restore_constants(const ghdl *g, const char *file, const char *top, netlist *n,
                              GError **error) {
    g_auto(ghdl) copy = {0};
    if (!constants_in_doubt(n) || !ghdl_copy(&copy, g, constants_mark))
        return true;
    g_autofree char *dump = NULL;
    g_autofree char *messages = NULL;
    bool made = ghdl_make(&copy, (const char *const[]){file, NULL}, top, &messages) &&
                synthesize(&copy, top, "dump", &dump, &messages);
    g_autoptr(netlist) marked = made ? netlist_parse(dump, NULL) : NULL;
    return (marked && constants_restore(n, marked)) ||
           FAIL(error, EXIT_NOT_BUILT,
                "GHDL may have lost a constant of 64 or more bits of which only the top 32 are not "
                "zero, and it cannot be recovered. Assign such a constant in parts");
}

/* The sources have been analysed. */
static netlist *read_netlist(const ghdl *g, const char *top, GError **error) {
    g_autofree char *dump = NULL;
    g_autofree char *messages = NULL;
    if (!synthesize(g, top, "dump", &dump, &messages)) {
        g_autofree char *errors = without_warnings(messages);
        set_error(error, EXIT_NOT_BUILT, "ghdl failed:\n%s", errors);
        return NULL;
    }
    g_autoptr(netlist) n = netlist_parse(dump, error);
    if (!n || !netlist_repair(n, g->work, messages, error))
        return NULL;
    g_autofree char *vhdl = NULL;
    if (has_generic_components(n))
        synthesize(g, top, "raw-vhdl", &vhdl, &messages);
    return netlist_read_generics(n, vhdl ? vhdl : "", error) ? g_steal_pointer(&n) : NULL;
}

/* Edits the sources around GHDL's faults. */
static bool avoid_faults(ghdl *copy, const ghdl *g, bool *changed, GError **error) {
    *copy = without_sources(g);
    g_autoptr(GPtrArray) kept = conversions_keep(g, error);
    for (guint i = 0; kept && i < kept->len; i++)
        *changed |= add_edited(copy, g, mirrored_avoid(kept->pdata[i]));
    return kept != NULL;
}

static netlist *read_edited(ghdl *copy, const char *file, const char *top, GError **error) {
    if (make_in_either_standard(copy, file, top, error))
        return read_netlist(copy, top, error);
    g_prefix_error(error, "GHDL mistranslates constants in vectors that are assigned in parts, and "
                          "functions in port maps. On Goldpin's way around that, ");
    return NULL;
}

netlist *ghdl_synthesize(ghdl *g, const char *top, const char *wrapper, GError **error) {
    g_autofree char *file = g_strconcat(top, ".vhd", NULL);
    g_auto(ghdl) copy = {0};
    bool changed = false;
    if (!save_in(g->work, file, wrapper, error) || !make_in_either_standard(g, file, top, error) ||
        !avoid_faults(&copy, g, &changed, error))
        return NULL;
    /* The user's own files go first, so that an error is told in their terms. */
    g_autoptr(GError) failure = NULL;
    g_autoptr(netlist) n = read_netlist(g, top, &failure);
    if (changed) {
        g_clear_pointer(&n, netlist_free);
        n = read_edited(&copy, file, top, failure ? NULL : &failure);
    }
    if (!n) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return restore_constants(changed ? &copy : g, file, top, n, error) ? g_steal_pointer(&n) : NULL;
}
