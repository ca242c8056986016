/* Takes a triangle or a rectangle apart, into what the edge walker and the pipeline add up. */
#include "internal.h"

enum { START, PER_X, ALONG_EDGE, PER_Y, GRADIENTS };

/* A rectangle is a triangle with two upright edges. */
typedef struct {
    int32_t top, middle, bottom;
    bool major_leans_left;
    uint32_t attributes[GRADIENTS][GP_RDP_ATTRIBUTES];
} outline;

/* Eight words hold four attributes' whole parts and fractions, two words apart. */
static void read_attributes(outline *o, const uint64_t *words, uint32_t first, uint32_t count) {
    static const uint8_t whole_word[GRADIENTS] = {0, 1, 4, 5};
    for (uint32_t gradient = 0; gradient < GRADIENTS; gradient++) {
        const uint64_t *whole = words + whole_word[gradient];
        for (uint32_t i = 0; i < count; i++)
            o->attributes[gradient][first + i] =
                field(whole[0], 48 - 16 * i, 16) << 16 | field(whole[2], 48 - 16 * i, 16);
    }
}

static void read_edge(uint64_t word, uint32_t *x, uint32_t *slope) {
    *x = field(word, 32, 28) & ~1U;
    *slope = field(word, 2, 28) & ~1U;
}

static void read_triangle(gp_rdp_primitive *p, outline *o, const uint64_t *words) {
    uint32_t op = gp_rdp_op_of(words[0]);
    p->leftward = !field(words[0], 55, 1);
    p->max_level = field(words[0], 51, 3);
    p->tile = field(words[0], 48, 3);
    o->bottom = sign_extend(field(words[0], 32, 14), 14);
    o->middle = sign_extend(field(words[0], 16, 14), 14);
    o->top = sign_extend(field(words[0], 0, 14), 14);
    read_edge(words[1], &p->x_low, &p->slope_low);
    read_edge(words[2], &p->x_high, &p->slope_high);
    read_edge(words[3], &p->x_middle, &p->slope_middle);
    o->major_leans_left = field(words[2], 31, 1);
    words += 4;
    if (op & GP_RDP_WITH_SHADE) {
        read_attributes(o, words, GP_RDP_RED, GP_RDP_CHANNELS);
        words += 8;
    }
    if (op & GP_RDP_WITH_TEXTURE) {
        read_attributes(o, words, GP_RDP_S, 3);
        words += 8;
    }
    for (uint32_t gradient = 0; gradient < GRADIENTS && (op & GP_RDP_WITH_Z); gradient++)
        o->attributes[gradient][GP_RDP_Z] = field(words[gradient / 2], gradient % 2 ? 0 : 32, 32);
}

static void read_rectangle(gp_rdp_primitive *p, outline *o, const uint64_t *words,
                           bool whole_lines) {
    uint32_t op = gp_rdp_op_of(words[0]);
    p->x_low = p->x_middle = field(words[0], 44, 12) << 14;
    p->x_high = field(words[0], 12, 12) << 14;
    o->top = (int32_t)field(words[0], 0, 12);
    o->bottom = o->middle = (int32_t)field(words[0], 32, 12) | (whole_lines ? 3 : 0);
    if (op == GP_RDP_FILL_RECTANGLE)
        return;
    p->tile = field(words[0], 24, 3);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t slope = (uint32_t)sign_extend(field(words[1], 16 - 16 * i, 16), 16) << 11;
        bool across = i == (op == GP_RDP_TEXTURE_RECTANGLE_FLIP);
        o->attributes[START][GP_RDP_S + i] = field(words[1], 48 - 16 * i, 16) << 16;
        o->attributes[across ? PER_X : PER_Y][GP_RDP_S + i] = slope;
        o->attributes[ALONG_EDGE][GP_RDP_S + i] = across ? 0 : slope;
    }
}

static uint32_t three_quarters(uint32_t gradient) {
    gradient &= ~0x1FFU;
    return gradient - (uint32_t)((int32_t)gradient >> 2);
}

/* Each gradient loses some low bits on its way through the chip. */
static void set_gradients(gp_rdp_primitive *p, const outline *o, bool copies) {
    /* The attributes are latched on the subline where the major edge is farthest out. */
    p->latch_subline = o->major_leans_left != p->leftward ? 3 : 0;
    for (uint32_t i = 0; i < GP_RDP_ATTRIBUTES; i++) {
        uint32_t per_x = o->attributes[PER_X][i], per_y = o->attributes[PER_Y][i];
        uint32_t per_pixel = i == GP_RDP_Z ? per_x : per_x & ~0x1FU;
        p->start[i] = o->attributes[START][i];
        p->along_edge[i] = o->attributes[ALONG_EDGE][i];
        if (p->latch_subline)
            p->to_line_top[i] = three_quarters(p->along_edge[i]) - three_quarters(per_y);
        if (!copies)
            p->per_x_fraction[i] = (uint32_t)((int32_t)per_x >> 8) & ~1U;
        p->per_step[i] = p->leftward ? -per_pixel : per_pixel;
        p->per_line[i] = per_y & ~0x7FFFU;
        uint32_t dropped = i == GP_RDP_Z ? 10 : 14, kept = i == GP_RDP_Z ? 22 : 13;
        p->per_quarter_x[i] = sign_extend(per_x >> dropped, kept);
        p->per_quarter_y[i] = sign_extend(per_y >> dropped, kept);
    }
}

/* How much Z changes within a pixel, rounded up to a power of two. */
static uint16_t depth_slope(const outline *o) {
    uint32_t sum = 0;
    for (uint32_t gradient = PER_X; gradient <= PER_Y; gradient += PER_Y - PER_X) {
        int32_t whole = (int32_t)o->attributes[gradient][GP_RDP_Z] >> 16;
        sum += (uint32_t)(whole < 0 ? ~whole : whole);
    }
    return (uint16_t)(sum ? smaller(2U << (31 - __builtin_clz(sum)), 0x8000) : 1);
}

static void set_depth(gp_rdp_primitive *p, const outline *o, const gp_rdp_settings *settings) {
    p->dz = settings->modes.prim_depth ? settings->prim_dz : depth_slope(o);
    /* The encoder expects a single bit, and merges the positions of several. */
    for (uint32_t left = p->dz; left; left &= left - 1)
        p->dz_exponent |= __builtin_ctz(left);
}

void gp_rdp_begin_drawing(gp_rdp *rdp) {
    const gp_rdp_settings *settings = &rdp->settings;
    gp_rdp_primitive *p = &rdp->primitive;
    outline o = {0};
    memset(p, 0, sizeof *p);
    if (gp_rdp_is_triangle(gp_rdp_op_of(rdp->command[0])))
        read_triangle(p, &o, rdp->command);
    else
        read_rectangle(p, &o, rdp->command, settings->modes.cycle_type >= GP_RDP_COPY);

    for (uint32_t gradient = 0; gradient < GRADIENTS && settings->modes.prim_depth; gradient++)
        o.attributes[gradient][GP_RDP_Z] = gradient == START ? (uint32_t)settings->prim_z << 16 : 0;
    set_gradients(p, &o, settings->modes.cycle_type == GP_RDP_COPY);
    set_depth(p, &o, settings);

    p->top = o.top > settings->scissor.top ? o.top : settings->scissor.top;
    p->bottom = o.bottom < settings->scissor.bottom ? o.bottom : settings->scissor.bottom;
    p->first_line = o.top >> 2;
    p->end_line = (p->bottom + 3) >> 2;
    /* The walker changes edges only as it passes YM. */
    p->middle = o.middle >= p->first_line * GP_RDP_SUBLINES ? o.middle : INT16_MAX;
    gp_rdp_make_plan(rdp);
}
