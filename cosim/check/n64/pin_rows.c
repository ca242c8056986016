#include "check/n64/pin_rows.h"

#include <string.h>

void pin_row_attach(pin_row *row, const cycle_table *table, const port_spec *ports) {
    *row = (pin_row){.pins.specs = ports};
    for (uint32_t i = 0; ports[i].name; i++) {
        if (table->present & PIN_BIT(i))
            row->pins.pins[i] =
                (pin){row->values[i], (uint8_t)((ports[i].bits + 31) / 32 * 4), false};
        else
            row->pins.pins[i].data = row->pins.zeros;
    }
}

bool pin_row_next(pin_row *row, cycle_table *table, GError **error) {
    if (!cycle_table_next(table, error))
        return false;
    row->unknown = 0;
    for (uint64_t left = table->present; left; left &= left - 1) {
        uint32_t i = (uint32_t)__builtin_ctzll(left);
        if (table->cells[i].is_known) {
            memcpy(row->values[i], table->cells[i].words, sizeof row->values[i]);
        } else {
            memset(row->values[i], 0, sizeof row->values[i]);
            row->unknown |= PIN_BIT(i);
        }
    }
    return true;
}

bool pin_row_require(const pin_row *row, const cycle_table *table, uint64_t pins, const char *why,
                     GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint64_t left = pins & ~table->present; left; left &= left - 1)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                               row->pins.specs[__builtin_ctzll(left)].name);
    return !names->len ||
           FAIL(error, EXIT_BAD_INPUT, "%s lacks %s, %s; --map NAME=SOURCE names a signal",
                table->path, names->str, why);
}

bool refuse_row(const cycle_table *table, const char *why, GError **error) {
    g_autofree char *where = cycle_table_where(table, table->place);
    return FAIL(error, EXIT_BAD_INPUT, "%s, %s: %s", table->path, where, why);
}

bool pin_row_is_sure(const pin_row *row, const cycle_table *table, uint64_t pins, GError **error) {
    if (!(row->unknown & pins))
        return true;
    g_autofree char *why =
        g_strdup_printf("%s is X, Z or blank, so nothing from here on can be judged",
                        row->pins.specs[__builtin_ctzll(row->unknown & pins)].name);
    return refuse_row(table, why, error);
}
