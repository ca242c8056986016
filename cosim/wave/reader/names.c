/* Gives a signal the same name and shape, whichever simulator declared it. */
#include <stdlib.h>

#include "wave/reader/source.h"

void normalize_name(GString *name) {
    char *to = name->str;
    for (char *from = name->str; *from; from++) {
        size_t digits = *from == '(' ? strspn(from + 1, "-0123456789:") : 0;
        if (digits && from[digits + 1] == ')') {
            from[0] = '[';
            from[digits + 1] = ']';
        }
        /* Verilog's escape opens a name, and VHDL's closes it too. */
        if (*from != '\\')
            *to++ = *from;
    }
    g_string_truncate(name, (gsize)(to - name->str));
}

static const char *read_index(const char *text, int32_t *index) {
    char *end;
    gint64 number = g_ascii_strtoll(text, &end, 10);
    *index = (int32_t)number;
    return end == text || number != *index ? NULL : end + (*end == ' ');
}

static int64_t low_of(const wave_signal *s) {
    return MIN(s->left, s->right);
}

static int64_t high_of(const wave_signal *s) {
    return MAX(s->left, s->right);
}

wave_signal split_range(GString *name, uint32_t bits) {
    wave_signal whole = {.bits = bits, .left = bits ? (int32_t)bits - 1 : 0};
    for (bool is_last = true;; is_last = false) {
        const char *open = strrchr(name->str, '[');
        wave_signal range = whole;
        const char *at = open && open != name->str ? read_index(open + 1, &range.left) : NULL;
        range.right = range.left;
        bool has_colon = at && *at == ':';
        if (has_colon)
            at = read_index(at + 1, &range.right);
        if (!at || strcmp(at, "]") != 0)
            return whole;
        bool fits = is_last && high_of(&range) - low_of(&range) + 1 == bits;
        if (!fits && !has_colon) /* an element of an array */
            return whole;
        g_string_truncate(name, (gsize)(open - name->str));
        if (fits)
            return range;
    }
}

/* By name, then the lowest bit, then the widest, then as declared. */
static int compare_pieces(const void *first, const void *second) {
    const wave_signal *a = *(wave_signal *const *)first, *b = *(wave_signal *const *)second;
    int order = strcmp(a->name, b->name);
    if (order)
        return order;
    if (low_of(a) != low_of(b))
        return low_of(a) < low_of(b) ? -1 : 1;
    if (a->bits != b->bits)
        return a->bits > b->bits ? -1 : 1;
    return (a > b) - (a < b);
}

/* The pieces lie end to end, the lowest first. The one declared first becomes the bus. */
static void join(wave_signal **pieces, size_t count) {
    int32_t low = (int32_t)low_of(pieces[0]), high = (int32_t)high_of(pieces[count - 1]);
    bool ascends = false;
    wave_signal *first = pieces[0];
    for (size_t i = 0; i < count; i++) {
        ascends |= pieces[i]->left < pieces[i]->right;
        first = MIN(first, pieces[i]);
    }
    wave_signal bus = {.name = first->name,
                       .bits = (uint32_t)(high - low) + 1,
                       .left = ascends ? low : high,
                       .right = ascends ? high : low,
                       .net = first->net};
    bus.parts = g_new(wave_bit, bus.bits);
    for (size_t i = 0; i < count; i++) {
        wave_signal *piece = pieces[i];
        int32_t step = piece->left < piece->right ? 1 : -1;
        for (uint32_t place = 0; place < piece->bits; place++)
            bus.parts[abs(piece->left + step * (int32_t)place - bus.left)] =
                (wave_bit){piece->net, place, BIT_PLAIN};
        piece->name = NULL;
    }
    *first = bus;
}

static void rename_piece(wave_signal *s, uint32_t copy, bool shows_range, GStringChunk *names) {
    g_autoptr(GString) name = g_string_new(s->name);
    if (shows_range && s->bits > 1)
        g_string_append_printf(name, "[%" PRId32 ":%" PRId32 "]", s->left, s->right);
    else if (shows_range)
        g_string_append_printf(name, "[%" PRId32 "]", s->left);
    if (copy > 1)
        g_string_append_printf(name, "#%" PRIu32, copy);
    s->name = g_string_chunk_insert(names, name->str);
}

/* The pieces share a name. Those that overlap the bus stay signals of their own, and so do all if
 * bits are missing between them: nothing that the file holds is hidden, and nothing is made up. */
static void settle_name(wave_signal **pieces, size_t count, GStringChunk *names,
                        int64_t *joined_bits) {
    size_t kept = 1;
    uint32_t copy = 1;
    bool has_gap = false;
    for (size_t i = 1; i < count; i++) {
        wave_signal *piece = pieces[i];
        const wave_signal *last = pieces[kept - 1];
        bool is_alike = piece->bits == last->bits && low_of(piece) == low_of(last);
        if (is_alike && piece->net == last->net) {
            piece->name = NULL;
        } else if (is_alike || !piece->bits) {
            rename_piece(piece, ++copy, false, names);
        } else if (low_of(piece) <= high_of(last) || !last->bits) {
            rename_piece(piece, 1, true, names);
        } else {
            has_gap |= low_of(piece) != high_of(last) + 1;
            pieces[kept++] = piece;
        }
    }
    if (kept > 1 && !has_gap) {
        *joined_bits += high_of(pieces[kept - 1]) - low_of(pieces[0]) + 1;
        if (*joined_bits <= MAX_JOINED_BITS)
            join(pieces, kept);
    }
    for (size_t i = 0; has_gap && i < kept; i++)
        rename_piece(pieces[i], 1, true, names);
}

bool join_buses(GArray *signals, GStringChunk *names) {
    wave_signal *all = (wave_signal *)signals->data;
    g_autofree wave_signal **sorted = g_new(wave_signal *, signals->len + 1);
    for (guint i = 0; i < signals->len; i++)
        sorted[i] = &all[i];
    qsort(sorted, signals->len, sizeof(wave_signal *), compare_pieces);
    int64_t joined_bits = 0;
    for (size_t first = 0, end = 0; first < signals->len; first = end) {
        while (end < signals->len && strcmp(sorted[first]->name, sorted[end]->name) == 0)
            end++;
        settle_name(sorted + first, end - first, names, &joined_bits);
    }
    guint count = 0;
    for (guint i = 0; i < signals->len; i++) {
        if (joined_bits > MAX_JOINED_BITS)
            g_free(all[i].parts);
        else if (all[i].name)
            all[count++] = all[i];
    }
    g_array_set_size(signals, count);
    return joined_bits <= MAX_JOINED_BITS;
}
