#include "cores/vhdl/netlist.h"

#include "cores/vhdl/well_formed.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NETS = 1 << 25 };

bool gate_is(const gate *g, const char *kinds) {
    size_t length = strlen(g->kind);
    for (const char *at = kinds; *g->kind == '$' && (at = strstr(at, g->kind)); at++) {
        if (at[length] == ' ' || !at[length])
            return !strchr(g->kind, ' ');
    }
    return false;
}

bool gate_is_black_box(const gate *g) {
    return *g->kind != '$' && !g->module && g != g->owner->self;
}

static void free_gate(void *data) {
    gate *g = data;
    for (guint i = 0; i < g->generics->len; i++)
        g_free(g_array_index(g->generics, gate_generic, i).value);
    g_array_unref(g->generics);
    g_array_unref(g->parameters);
    g_array_unref(g->inputs);
    g_array_unref(g->outputs);
    g_free(g);
}

static void free_net(void *data) {
    if (data)
        g_ptr_array_unref(((net *)data)->readers);
    g_free(data);
}

static void free_module(void *data) {
    g_ptr_array_unref(((net_module *)data)->gates);
    g_free(data);
}

void netlist_free(netlist *n) {
    g_ptr_array_unref(n->modules);
    g_ptr_array_unref(n->unused);
    g_ptr_array_unref(n->gates);
    g_ptr_array_unref(n->nets);
    g_hash_table_unref(n->generic_types);
    g_free(n);
}

gate *netlist_add_gate(netlist *n, net_module *owner, const char *kind) {
    gate *g = g_new(gate, 1);
    *g = (gate){.kind = kind,
                .name = "",
                .place = "",
                .owner = owner,
                .parameters = g_array_new(false, false, sizeof(uint32_t)),
                .inputs = g_array_new(false, false, sizeof(gate_pin)),
                .outputs = g_array_new(false, false, sizeof(gate_pin)),
                .generics = g_array_new(false, false, sizeof(gate_generic))};
    g_ptr_array_add(n->gates, g);
    if (owner->self)
        g_ptr_array_add(owner->gates, g);
    else
        owner->self = g;
    return g;
}

net *netlist_net(netlist *n, uint32_t id, uint32_t width) {
    if (id >= n->nets->len)
        g_ptr_array_set_size(n->nets, (gint)id + 1);
    if (!n->nets->pdata[id])
        n->nets->pdata[id] = g_memdup2(&(net){id, width, NULL, g_ptr_array_new()}, sizeof(net));
    return n->nets->pdata[id];
}

void gate_add_input(gate *g, const char *name, net *source) {
    g_array_append_vals(g->inputs, &(gate_pin){name, source}, 1);
    if (source)
        g_ptr_array_add(source->readers, g);
}

void gate_add_output(gate *g, const char *name, net *driven) {
    g_array_append_vals(g->outputs, &(gate_pin){name, driven}, 1);
    driven->driver = g;
}

net *netlist_slice(netlist *n, net *whole, uint32_t offset, uint32_t width) {
    gate *g = netlist_add_gate(n, whole->driver->owner, "$extract");
    g_array_append_val(g->parameters, offset);
    gate_add_input(g, "$i", whole);
    gate_add_output(g, "$o", netlist_net(n, n->nets->len, width));
    return OUTPUT(g, 0);
}

/* The dump writes `\name` for the design's own names and `%12` for its numbered ones. */
static const char *plain_name(const char *start, const char *ends) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *c = start; !strchr(ends, *c); c++) {
        if (*c != '\\')
            g_string_append_c(name, *c == '%' ? 'n' : g_ascii_tolower(*c));
    }
    return g_intern_string(name->str);
}

/* From `INSTANCE.PIN{...}`. */
static const char *pin_name(const gate *g, const char *text) {
    const char *name = plain_name(text, "{");
    return g_intern_string(name + MIN(strlen(name), strlen(g->name) + 1));
}

/* From `NAME{n12w8}`. */
static net *net_in(netlist *n, const char *text) {
    const char *mark = strstr(text, "{n");
    if (!mark)
        return NULL;
    char *end;
    uint64_t id = strtoull(mark + 2, &end, 10);
    if (*end != 'w' || id > MOST_NETS)
        return NULL;
    return netlist_net(n, (uint32_t)id, strtoul(end + 1, NULL, 10));
}

static void parse_detail(netlist *n, gate *g, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    if (g_str_has_prefix(line, "input ")) {
        gate_add_input(g, pin_name(g, words[1]), net_in(n, line));
        return;
    }
    for (char **word = words + 1; *words && *word; word++) {
        const char *equals = strchr(*word, '=');
        net *output = g_str_equal(words[0], "outputs") ? net_in(n, *word) : NULL;
        if (output) {
            /* A net has one driver, and the second of two is then short of an output. */
            if (!output->driver)
                gate_add_output(g, pin_name(g, *word), output);
        } else if (*g->kind == '$') {
            uint32_t value = strtoul(equals ? equals + 1 : *word, NULL, 10);
            g_array_append_val(g->parameters, value);
        } else if (equals) {
            g_array_append_vals(g->generics, &(gate_generic){plain_name(*word, "="), NULL}, 1);
        }
    }
}

static char *generic_key(const char *scope, const char *name) {
    return g_strconcat(scope, " ", name, NULL);
}

static void parse_lines(netlist *n, char **lines) {
    net_module *module = NULL;
    gate *g = NULL;
    const char *place = "";
    for (; *lines; lines++) {
        size_t depth = strspn(*lines, " ");
        const char *line = *lines + depth;
        if (depth == 2) {
            module = NULL;
            g = NULL;
            if (g_str_has_prefix(line, "module ") && strchr(line, '\\')) {
                module = g_new(net_module, 1);
                *module = (net_module){plain_name(strchr(line, '\\'), ""), g_ptr_array_new(), NULL};
                g_ptr_array_add(n->modules, module);
            }
        } else if (!module) {
            continue;
        } else if (g_str_has_prefix(line, "# ")) {
            place = g_intern_string(line + 2);
        } else if (g_str_has_prefix(line, "instance ") && strstr(line, "}: ")) {
            g = netlist_add_gate(n, module, plain_name(strstr(line, "}: ") + 3, ""));
            g->name = plain_name(line + strlen("instance "), "{");
            g->place = place;
        } else if (g_str_has_prefix(line, "parameter ") && strstr(line, ": ")) {
            const char *name = plain_name(line + strlen("parameter "), ":");
            g_hash_table_insert(n->generic_types, generic_key(module->name, name),
                                g_strdup(strstr(line, ": ") + 2));
        } else if (depth == 6 && g) {
            parse_detail(n, g, line);
        }
    }
}

/* One entity can be reached through two libraries. */
static bool same_source(const net_module *one, const net_module *other) {
    bool same = one->gates->len == other->gates->len;
    for (guint i = 0; same && i < one->gates->len; i++)
        same = ((gate *)one->gates->pdata[i])->place == ((gate *)other->gates->pdata[i])->place;
    return same;
}

static bool link_modules(netlist *n, GError **error) {
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    for (guint i = n->modules->len; i-- > 0;) {
        net_module *module = n->modules->pdata[i];
        const net_module *twin = g_hash_table_lookup(bodies, module->name);
        if (module->self && twin && !same_source(module, twin))
            return FAIL(error, EXIT_NOT_BUILT, "GHDL gives two different units the one name %s",
                        module->name);
        if (module->self && !twin)
            g_hash_table_insert(bodies, (void *)module->name, module);
        else
            g_ptr_array_add(n->unused, g_ptr_array_steal_index(n->modules, i));
    }
    for (guint i = 0; i < n->gates->len; i++) {
        gate *g = n->gates->pdata[i];
        if (g != g->owner->self)
            g->module = g_hash_table_lookup(bodies, g->kind);
    }
    return netlist_is_well_formed(n) ||
           FAIL(error, EXIT_NOT_BUILT, "cannot read the netlist of this version of GHDL");
}

netlist *netlist_parse(const char *dump, GError **error) {
    g_autoptr(netlist) n = g_new(netlist, 1);
    *n = (netlist){
        g_ptr_array_new_with_free_func(free_module), g_ptr_array_new_with_free_func(free_module),
        g_ptr_array_new_with_free_func(free_gate), g_ptr_array_new_with_free_func(free_net),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_auto(GStrv) lines = g_strsplit_set(dump, "\n", -1);
    parse_lines(n, lines);
    return link_modules(n, error) ? g_steal_pointer(&n) : NULL;
}

static char *verilog_value(const char *type, const char *bits) {
    size_t width = strlen(bits);
    if (g_strcmp0(type, "pval.real") == 0) {
        uint64_t pattern = g_ascii_strtoull(bits, NULL, 2);
        double value;
        memcpy(&value, &pattern, sizeof value);
        return g_strdup_printf("%.17e", value);
    }
    if (width && g_strcmp0(type, "pval.string") != 0)
        return g_strdup_printf("%zu'%sb%s", width, g_strcmp0(type, "pval.integer") ? "" : "s",
                               bits);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i + 8 <= width; i += 8)
        g_string_append_c(text, (char)strtoul(intern_span(bits + i, bits + i + 8), NULL, 2));
    g_autofree char *escaped = g_strescape(text->str, NULL);
    return g_strdup_printf("\"%s\"", escaped);
}

bool netlist_read_generics(netlist *n, const char *vhdl, GError **error) {
    g_autoptr(GHashTable) maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) found = find_all(
        "^architecture \\w+ of (\\w+)|^  (\\w+) : entity \\S+ generic map \\(([^)]*)", vhdl);
    const char *scope = "";
    for (guint i = 0; i < found->len; i++) {
        char **groups = found->pdata[i];
        if (*groups[1])
            scope = intern_lower(groups[1]);
        else
            g_hash_table_insert(maps, generic_key(scope, intern_lower(groups[2])), groups[3]);
    }
    for (guint i = 0; i < n->gates->len; i++) {
        gate *g = n->gates->pdata[i];
        if (!gate_is_black_box(g) || !g->generics->len)
            continue;
        g_autofree char *key = g_strdelimit(generic_key(g->owner->name, g->name), ".", '_');
        const char *map = g_hash_table_lookup(maps, key);
        g_autoptr(GPtrArray) values = find_all("=> \"([01XZ]*)\"", map ? map : "");
        if (values->len != g->generics->len)
            return FAIL(error, EXIT_NOT_BUILT, "%s: GHDL does not give the generics of %s",
                        g->place, g->name);
        for (guint k = 0; k < values->len; k++) {
            gate_generic *generic = &g_array_index(g->generics, gate_generic, k);
            g_autofree char *typed = generic_key(g->kind, generic->name);
            generic->value = verilog_value(g_hash_table_lookup(n->generic_types, typed),
                                           ((char **)values->pdata[k])[1]);
        }
    }
    return true;
}

static char literal_bit(const gate *g, uint32_t bit) {
    if (gate_is(g, "$const_x $const_z"))
        return g->kind[strlen("$const_")];
    /* Four-valued constants pair each word of values with one that marks X and Z. */
    uint32_t stride = gate_is(g, "$const_ul32 $const_log") ? 2 : 1;
    if (gate_is(g, "$const_sb32"))
        bit = MIN(bit, 31);
    uint32_t at = bit / 32 * stride;
    if (at + stride > g->parameters->len)
        return '0';
    const uint32_t *words = &g_array_index(g->parameters, uint32_t, at);
    return "01zx"[(words[0] >> bit % 32 & 1) | (stride == 2 ? (words[1] >> bit % 32 & 1) * 2 : 0)];
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static bool append_constant(GString *bits, const net *n, uint32_t depth) {
    if (!n || depth > 16)
        return false;
    const gate *g = n->driver;
    if (g_str_has_prefix(g->kind, "$const_")) {
        char fill = gate_is(g, "$const_x") ? 'x' : '\0';
        for (uint32_t bit = n->width; bit-- > 0;)
            g_string_append_c(bits, fill ? fill : literal_bit(g, bit));
        return true;
    }
    if (gate_is(g, "$extract")) {
        g_autoptr(GString) all = g_string_new(NULL);
        uint32_t top = g_array_index(g->parameters, uint32_t, 0) + n->width;
        bool constant = append_constant(all, INPUT(g, 0), depth + 1) && top <= all->len;
        if (constant)
            g_string_append_len(bits, all->str + all->len - top, n->width);
        return constant;
    }
    if (gate_is(g, "$mux2")) {
        g_autoptr(GString) choice = g_string_new(NULL);
        return append_constant(choice, INPUT(g, 0), depth + 1) &&
               append_constant(bits, INPUT(g, *choice->str == '1' ? 2 : 1), depth + 1);
    }
    guint parts = gate_is(g, CONCATS) ? g->inputs->len : gate_is(g, SIGNALS);
    for (guint i = 0; i < parts; i++) {
        if (!append_constant(bits, INPUT(g, i), depth + 1))
            return false;
    }
    return parts > 0;
}

char *net_constant(const net *n) {
    GString *bits = g_string_new(NULL);
    return g_string_free(bits, !append_constant(bits, n, 0));
}
