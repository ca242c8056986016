#include "report/causes.h"

#include "base/system.h"

#include <string.h>

enum { MNEMONICS_SHOWN = 12 };

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void append_difference(GString *text, lockstep *run, const difference *found) {
    const kind *k = found->kind;
    g_string_append_printf(text, "DIVERGED at cycle %" PRIu64, found->cycle);
    run->judge->explain(run, found, text);
    g_string_append_printf(text, "cause:   %s\nkind:    %s", k->summary, k->name);
    if (found->instruction_cycle && (found->touches_io || !found->derails))
        g_string_append(text, found->touches_io ? "; touches I/O" : "; touches no I/O");
    if (k->often_deliberate)
        g_string_append_printf(text, ". To accept it: --allow %s", k->name);
    if (g_str_has_suffix(k->name, "-early") ||
        (g_str_has_suffix(k->name, "-late") && found->opcode < 0))
        g_string_append(text, run->how.follow_interrupts ? "" : ", or --interrupts follow");
    g_string_append_c(text, '\n');
}

json_t *difference_json(const difference *found) {
    return json_pack("{sI ss ss sI sI}", "cycle", (json_int_t)found->cycle, "signal", found->signal,
                     "kind", found->kind->name, "model", (json_int_t)found->values[MODEL], "core",
                     (json_int_t)found->values[CORE]);
}

void append_mnemonics(GString *text, const judge *j, const bool opcodes[OPCODES]) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++) {
        if (opcodes[opcode] &&
            !g_ptr_array_find_with_equal_func(names, j->mnemonic(opcode), g_str_equal, NULL))
            g_ptr_array_add(names, (void *)j->mnemonic(opcode));
    }
    g_ptr_array_sort(names, compare_texts);
    uint32_t count = names->len;
    const char *gap = " ";
    for (uint32_t i = 0; i < count; i++)
        gap = strchr(names->pdata[i], ' ') ? ", " : gap;
    for (uint32_t i = 0; i < MIN(count, MNEMONICS_SHOWN); i++)
        g_string_append_printf(text, "%s%s", i ? gap : "", (char *)names->pdata[i]);
    if (count > MNEMONICS_SHOWN)
        g_string_append_printf(text, " and %" PRIu32 " more", count - MNEMONICS_SHOWN);
}

json_t *opcodes_json(const bool opcodes[OPCODES]) {
    json_t *list = json_array();
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++) {
        if (opcodes[opcode])
            json_array_append_new(list, json_integer(opcode));
    }
    return list;
}
