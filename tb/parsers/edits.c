#include "parsers/edits.h"

#include "goldpin/state_table.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    uint16_t record, element;
    uint8_t how, amount;
} edit;

static uint64_t changed(uint64_t old, size_t width, edit e) {
    /* It may be a bool, and any other change would have the whole state refused. */
    if (width == 1 && old <= 1 && e.element % 8)
        return old ^ 1;
    uint32_t bit = e.amount % (8 * width);
    const uint64_t choices[] = {e.amount,
                                e.amount % 4,
                                old + (uint64_t)(int8_t)e.amount,
                                old ^ 1,
                                old ^ UINT64_C(1) << bit,
                                UINT64_C(1) << bit,
                                UINT64_MAX >> (63 - bit),
                                UINT64_MAX - e.amount % 4};
    return choices[e.how % G_N_ELEMENTS(choices)];
}

/* It may take the right element to matter, so one edit in four is to all of an array; of a long
 * one, such as a run's history, to a column. */
static void apply(const gp_state_record *r, edit e) {
    enum { WHOLE_ARRAY = 0xC0, LONG = 4096, COLUMNS = 64 };
    bool is_whole = e.how >= WHOLE_ARRAY;
    size_t step = is_whole && r->count > LONG ? COLUMNS : 1;
    size_t first = e.element % (is_whole ? step : r->count), end = is_whole ? r->count : first + 1;
    uint64_t value = 0;
    for (size_t i = first; i < end; i += step) {
        uint8_t *place = (uint8_t *)r->values + i * r->width;
        value = 0;
        memcpy(&value, place, r->width);
        value = GUINT64_TO_LE(changed(GUINT64_FROM_LE(value), r->width, e));
        memcpy(place, &value, r->width);
    }
    if (g_getenv("SHOW_EDITS"))
        g_printerr("%.*s[%zu..%zu] = %#" PRIx64 "\n", (int)r->name_length, r->name, first, end - 1,
                   value & UINT64_MAX >> (64 - 8 * r->width));
}

GBytes *edit_records(GBytes *healthy, const char *spared, const uint8_t *edits, size_t size) {
    GBytes *state = g_bytes_new(g_bytes_get_data(healthy, NULL), g_bytes_get_size(healthy));
    g_autoptr(GArray) records = g_array_new(false, false, sizeof(gp_state_record));
    gp_state_stream s = {0};
    s.source = g_bytes_get_data(state, &s.size);
    for (gp_state_record r; gp_state_next_record(&s, &r);) {
        g_autofree char *name = spared ? g_strndup(r.name, r.name_length) : NULL;
        if (r.count && !(spared && g_str_equal(name, spared)))
            g_array_append_val(records, r);
    }
    for (edit e; size >= sizeof e; edits += sizeof e, size -= sizeof e) {
        memcpy(&e, edits, sizeof e);
        apply(&g_array_index(records, gp_state_record, e.record % records->len), e);
    }
    return state;
}
