#include "cores/vhdl/well_formed.h"

/* The least that a kind has. A kind that is not here is refused by name when it is printed. */
static const struct {
    const char *kinds;
    uint32_t inputs, outputs, parameters;
} shapes[] = {
    {"$extract", 1, 1, 1},
    {"$signal $output $port $nop $utrunc $strunc $resize $uextend $sextend $not $neg $abs "
     "$red_and $red_or $red_xor $memory " EDGES,
     1, 1, 0},
    {CONCATS, 1, 1, 0},
    {"$isignal $ioutput $and $or $xor $nand $nor $xnor $add $sub $umin $umax $smin $smax $umul "
     "$smul $udiv $sdiv $umod $srem $smod $lsl $lsr $asr $rol $ror $eq $ne $ult $ule $ugt $uge "
     "$slt $sle $sgt $sge $pmux $dff $memory_init $mem_multiport",
     2, 1, 0},
    {"$mux2 $idff", 3, 1, 0},
    {"$adff", 4, 1, 0},
    {"$mux4 $iadff $mem_wr_sync", 5, 1, 0},
    {"$mem_rd", 2, 2, 0},
    {"$mem_rd_sync", 4, 2, 0},
};

static bool has_shape(const gate *g) {
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (gate_is(g, shapes[i].kinds))
            return g->inputs->len >= shapes[i].inputs && g->outputs->len >= shapes[i].outputs &&
                   g->parameters->len >= shapes[i].parameters;
    }
    return g_str_has_prefix(g->kind, "$const_") ? g->outputs->len > 0
                                                : !g_str_has_prefix(g->kind, "$mem_");
}

/* Any other open input is refused with its place, when it is printed. */
static bool is_connected(const gate *g) {
    bool needs_all = g_str_has_prefix(g->kind, "$mem") || gate_is(g, EDGES);
    for (guint i = 0; i < g->inputs->len; i++) {
        bool is_start = i == 1 && gate_is(g, "$isignal $ioutput");
        if (!INPUT(g, i) && (needs_all || is_start))
            return false;
    }
    return true;
}

/* The repair knows a clock by its pin's name. */
static bool has_named_clock(const gate *g) {
    return !gate_is(g, FLIP_FLOPS " $mem_rd_sync $mem_wr_sync") ||
           g_str_equal(PIN(g->inputs, gate_is(g, FLIP_FLOPS) ? 0 : 2).name, "$clk");
}

bool netlist_is_well_formed(const netlist *n) {
    for (guint i = 0; i < n->nets->len; i++) {
        if (n->nets->pdata[i] && !((const net *)n->nets->pdata[i])->driver)
            return false;
    }
    for (guint i = 0; i < n->gates->len; i++) {
        const gate *g = n->gates->pdata[i];
        if (!has_shape(g) || !is_connected(g) || !has_named_clock(g))
            return false;
    }
    return n->modules->len > 0;
}
