/* A clocked `r(i) <= x` gets no flip-flop from GHDL 2.0: the edge is left as a write enable. With
 * the edge read as 1, that logic is the next state of the missing register. */
#include "cores/vhdl/repair.h"

static bool is_clock_input(const gate *g, guint input) {
    return g_str_equal(PIN(g->inputs, input).name, "$clk");
}

static bool is_plain_logic(const gate *g) {
    return gate_is(g, CONCATS " $and $mux2 $mux4 $pmux $extract");
}

/* Maps each net that depends on a clock edge, as if the edge were data, to that edge. */
static GHashTable *find_stray_edges(const netlist *n) {
    GHashTable *edge_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *g = n->gates->pdata[i];
        if (gate_is(g, EDGES) && g_hash_table_insert(edge_of, OUTPUT(g, 0), OUTPUT(g, 0)))
            g_ptr_array_add(queue, OUTPUT(g, 0));
    }
    for (guint i = 0; i < queue->len; i++) {
        const net *source = queue->pdata[i];
        for (guint k = 0; k < source->readers->len; k++) {
            const gate *g = source->readers->pdata[k];
            if (is_plain_logic(g) &&
                g_hash_table_insert(edge_of, OUTPUT(g, 0), g_hash_table_lookup(edge_of, source)))
                g_ptr_array_add(queue, OUTPUT(g, 0));
        }
    }
    return edge_of;
}

/* The arm of `reset ? value : logic with an edge in it` that has the edge, or 0. */
static guint clocked_arm(const gate *g, GHashTable *edge_of) {
    if (!gate_is(g, "$mux2") || g_hash_table_contains(edge_of, INPUT(g, 0)))
        return 0;
    bool low = g_hash_table_contains(edge_of, INPUT(g, 1));
    return low == g_hash_table_contains(edge_of, INPUT(g, 2)) ? 0 : low ? 1 : 2;
}

static net *add_output(netlist *n, gate *g, uint32_t width) {
    gate_add_output(g, "$o", netlist_net(n, n->nets->len, width));
    return OUTPUT(g, 0);
}

/* The flip-flop takes over `state` from the logic, which feeds it instead. */
static void add_flip_flop(netlist *n, net *state, net *start, GHashTable *edge_of) {
    gate *logic = state->driver;
    guint arm = clocked_arm(logic, edge_of);
    gate *g = netlist_add_gate(n, logic->owner,
                               arm     ? (start ? "$iadff" : "$adff")
                               : start ? "$idff"
                                       : "$dff");
    g->place = logic->place;
    g_array_set_size(logic->outputs, 0);
    net *next = add_output(n, logic, state->width);
    gate_add_output(g, "$q", state);
    gate_add_input(g, "$clk", g_hash_table_lookup(edge_of, state));
    gate_add_input(g, "$restored", next);
    if (arm) {
        gate *reset = netlist_add_gate(n, logic->owner, arm == 2 ? "$not" : "$nop");
        gate_add_input(reset, "$i", INPUT(logic, 0));
        gate_add_input(g, "$rst", add_output(n, reset, 1));
        gate_add_input(g, "$rst_val", INPUT(logic, 3 - arm));
    }
    if (start)
        gate_add_input(g, "$init", start);
}

/* `part` is at `offset` in a signal that starts as `start`, which may be NULL. */
/* NOLINTNEXTLINE(misc-no-recursion): concatenations nest only a few deep */
static void restore(netlist *n, net *part, net *start, uint32_t offset, GHashTable *edge_of) {
    const gate *g = part->driver;
    guint arm = clocked_arm(g, edge_of);
    if (!g_hash_table_contains(edge_of, part) || !gate_is(g, CONCATS " $mux2 $extract") ||
        (arm && clocked_arm(INPUT(g, arm)->driver, edge_of)))
        return;
    if (!gate_is(g, CONCATS)) {
        add_flip_flop(n, part, start ? netlist_slice(n, start, offset, part->width) : NULL,
                      edge_of);
        return;
    }
    /* Out of the table meanwhile, in case it is a part of itself. */
    net *edge = g_hash_table_lookup(edge_of, part);
    g_hash_table_remove(edge_of, part);
    for (guint i = g->inputs->len; i-- > 0 && INPUT(g, i); offset += INPUT(g, i)->width)
        restore(n, INPUT(g, i), start, offset, edge_of);
    g_hash_table_insert(edge_of, part, edge);
}

bool restore_flip_flops(netlist *n, GError **error) {
    g_autoptr(GHashTable) before = find_stray_edges(n);
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *g = n->gates->pdata[i];
        net *start = gate_is(g, "$isignal $ioutput") ? INPUT(g, 1) : NULL;
        guint count = g == g->owner->self ? g->inputs->len : gate_is(g, SIGNALS);
        for (guint k = 0; k < count; k++) {
            if (INPUT(g, k))
                restore(n, INPUT(g, k), start, 0, before);
        }
    }
    g_autoptr(GHashTable) after = find_stray_edges(n);
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *g = n->gates->pdata[i];
        for (guint k = 0; k < g->inputs->len && !is_plain_logic(g); k++) {
            const net *source = INPUT(g, k);
            bool sound = is_clock_input(g, k)
                             ? source && gate_is(source->driver, EDGES)
                             : !g_hash_table_contains(after, source) ||
                                   g_str_equal(PIN(g->inputs, k).name, "$restored");
            if (!sound)
                return FAIL(error, EXIT_NOT_BUILT,
                            "%s: GHDL makes no flip-flop of the clocked assignment to %s", g->place,
                            g->name);
        }
    }
    return true;
}
