#include "diff/shapes.h"

#include <string.h>

static net_type type_of(const wave_reader *wave, const wave_signal *s) {
    return s->bits ? NET_BITS : wave->nets[s->net].type;
}

static bool ascends(const wave_signal *s) {
    return s->left < s->right;
}

static int32_t lowest(const wave_signal *s) {
    return MIN(s->left, s->right);
}

static int32_t highest(const wave_signal *s) {
    return MAX(s->left, s->right);
}

static wave_signal copy_of(const wave_signal *s) {
    wave_signal copy = *s;
    copy.name = NULL;
    copy.parts = s->parts ? g_memdup2(s->parts, s->bits * sizeof *s->parts) : NULL;
    return copy;
}

/* Makes `s` those of its bits that have the indices of `range`, in that order. */
static void take_range(wave_signal *s, const wave_signal *range) {
    wave_bit *parts = g_new(wave_bit, range->bits);
    for (uint32_t i = 0; i < range->bits; i++) {
        int64_t index = range->left + (ascends(range) ? (int64_t)i : -(int64_t)i);
        parts[i] = bit_of(s, (uint32_t)ABS(index - s->left));
    }
    g_free(s->parts);
    *s = (wave_signal){
        .bits = range->bits, .left = range->left, .right = range->right, .parts = parts};
}

static bool has_true_range(const wave_signal *s) {
    return (int64_t)highest(s) - lowest(s) + 1 == s->bits;
}

static bool lies_in(const wave_signal *part, const wave_signal *whole) {
    return has_true_range(part) && has_true_range(whole) && lowest(part) >= lowest(whole) &&
           highest(part) <= highest(whole);
}

static void line_up_bits(lane *l, bool by_name, GString *note) {
    wave_signal *a = &l->signals[SIDE_A], *b = &l->signals[SIDE_B];
    wave_signal *narrow = b->bits < a->bits ? b : a, *wide = narrow == a ? b : a;
    bool opposed = by_name && narrow->bits > 1 && ascends(a) != ascends(b);
    if (a->bits == b->bits && !opposed)
        return;
    g_string_append_printf(
        note, "is [%" PRId32 ":%" PRId32 "] in A and [%" PRId32 ":%" PRId32 "] in B: ", a->left,
        a->right, b->left, b->right);
    /* A bus that was dumped bit by bit has indices, but no direction of its own. */
    bool by_index = a->bits == b->bits ? a->parts || b->parts : lowest(narrow) > lowest(wide);
    if (by_name && by_index && lies_in(narrow, wide)) {
        if (a->bits == b->bits && !wide->parts)
            take_range(narrow, wide);
        else
            take_range(wide, narrow);
        g_string_append(note, "bits of the same index are compared");
    } else if (a->bits == b->bits) {
        g_string_append(note, "compared left to right, as a port would join them");
    } else {
        g_string_append(note, "compared as unsigned numbers; --map can take a slice");
    }
}

bool line_up(lane *l, wave_reader *const waves[BOTH_SIDES],
             const wave_signal *const signals[BOTH_SIDES], bool by_name, GString *note) {
    static const char *const types[] = {
        [NET_BITS] = "bits", [NET_REAL] = "a real", [NET_TEXT] = "text"};
    l->type = type_of(waves[SIDE_A], signals[SIDE_A]);
    net_type in_b = type_of(waves[SIDE_B], signals[SIDE_B]);
    if (l->type != in_b) {
        g_string_append_printf(note, "is %s in A and %s in B: not compared", types[l->type],
                               types[in_b]);
        return false;
    }
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++)
        l->signals[side] = copy_of(signals[side]);
    if (l->type == NET_BITS)
        line_up_bits(l, by_name, note);
    return true;
}

static bool bits_agree(const char *narrow, uint32_t bits, const char *wide, uint32_t more,
                       bool ignore_x) {
    for (uint32_t i = 0; i < more; i++) {
        bool extends = wide[i] == '0' || (wide[i] != '1' && wide[i] == *narrow);
        if (!extends && !(ignore_x && (wide[i] == 'x' || *narrow == 'x')))
            return false;
    }
    if (!ignore_x)
        return memcmp(narrow, wide + more, bits) == 0;
    for (uint32_t i = 0; i < bits; i++) {
        if (narrow[i] != wide[more + i] && narrow[i] != 'x' && wide[more + i] != 'x')
            return false;
    }
    return true;
}

bool values_agree(const lane *l, const char *a, const char *b, bool ignore_x) {
    uint32_t in_a = l->signals[SIDE_A].bits, in_b = l->signals[SIDE_B].bits;
    if (l->type == NET_BITS)
        return in_a <= in_b ? bits_agree(a, in_a, b, in_b - in_a, ignore_x)
                            : bits_agree(b, in_b, a, in_a - in_b, ignore_x);
    return strcmp(a, b) == 0 || (ignore_x && !values_meet(l, a, b));
}

bool values_meet(const lane *l, const char *a, const char *b) {
    if (l->type != NET_BITS)
        return l->type == NET_TEXT || (*a != 'x' && *b != 'x');
    uint32_t in_a = l->signals[SIDE_A].bits, in_b = l->signals[SIDE_B].bits;
    for (uint32_t i = 1; i <= MIN(in_a, in_b); i++) {
        if (a[in_a - i] != 'x' && b[in_b - i] != 'x')
            return true;
    }
    return false;
}
