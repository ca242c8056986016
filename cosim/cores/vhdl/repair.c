#include "cores/vhdl/repair.h"

#include <stdlib.h>
#include <string.h>

static bool has_hole(const net *source) {
    const gate *g = source->driver;
    for (guint i = 0; i < g->inputs->len && gate_is(g, CONCATS); i++) {
        if (INPUT(g, i) && INPUT(g, i)->width && gate_is(INPUT(g, i)->driver, "$const_x"))
            return true;
    }
    return source->width && gate_is(g, "$const_x");
}

/* A signal that is a latch becomes X without a word. One that is X for want of any assignment gets
 * a warning at its declaration. */
static bool check_latches(const netlist *n, const char *warnings, GError **error) {
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *g = n->gates->pdata[i];
        if (gate_is(g, "$signal $isignal") && INPUT(g, 0) && has_hole(INPUT(g, 0)) &&
            OUTPUT(g, 0)->readers->len && !strstr(warnings, g->place))
            return FAIL(
                error, EXIT_NOT_BUILT,
                "%s: %s is a latch, and GHDL drops it. Assign it on every path, or clock it",
                g->place, g->name);
    }
    return true;
}

/* Bits that nothing drives keep their initial value, where GHDL has Z. */
static void restore_undriven(netlist *n) {
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *signal = n->gates->pdata[i];
        gate *whole = gate_is(signal, "$isignal $ioutput") && INPUT(signal, 0)
                          ? INPUT(signal, 0)->driver
                          : NULL;
        uint32_t offset = 0;
        for (guint k = whole && gate_is(whole, CONCATS) ? whole->inputs->len : 0;
             k-- > 0 && INPUT(whole, k);) {
            uint32_t width = INPUT(whole, k)->width;
            if (gate_is(INPUT(whole, k)->driver, "$const_z"))
                INPUT(whole, k) = netlist_slice(n, INPUT(signal, 1), offset, width);
            offset += width;
        }
    }
}

/* Whether the source at `FILE:LINE:COLUMN` is a call of resize. */
static bool calls_resize(const char *work, const char *place) {
    g_autoptr(GPtrArray) found = find_all("^(.*):(\\d+):(\\d+)$", place);
    if (!found->len)
        return false;
    char **parts = found->pdata[0];
    g_autofree char *path = g_canonicalize_filename(parts[1], work);
    g_autofree char *text = load_from("/", path);
    uint64_t want_line = strtoull(parts[2], NULL, 10), want_column = strtoull(parts[3], NULL, 10);
    const char *c = text;
    for (uint64_t line = 1, column = 1; *c && (line < want_line || column < want_column); c++) {
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
        column = *c == '\n' || *c == '\r' ? 1 : *c == '\t' ? (column + 7) / 8 * 8 + 1 : column + 1;
    }
    return matches("(?i)\\A[\\w.]*?\\bresize\\b", c);
}

/* numeric_std's resize keeps the sign bit as it narrows, but gets the gate that to_signed does. */
static void restore_signs(const netlist *n, const char *work) {
    g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < n->gates->len; i++) {
        gate *g = n->gates->pdata[i];
        if (!gate_is(g, "$strunc"))
            continue;
        if (!g_hash_table_contains(kinds, g->place))
            g_hash_table_insert(kinds, (void *)g->place,
                                calls_resize(work, g->place) ? "$resize" : "$strunc");
        g->kind = g_hash_table_lookup(kinds, g->place);
    }
}

bool netlist_repair(netlist *n, const char *work, const char *warnings, GError **error) {
    restore_signs(n, work);
    restore_undriven(n);
    return restore_flip_flops(n, error) && check_latches(n, warnings, error);
}
