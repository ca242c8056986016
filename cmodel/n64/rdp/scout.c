#include "scout.h"

#include "../rdram_timing.h"

/* To take a word, with a fetch of its own; and to wait before any command's first line. */
enum { LONGEST_WORD = 3 + RDRAM_LONGEST_OPENING + RDRAM_LONGEST_STALL + GP_RDRAM_MAX_LATENCY };
enum { LONGEST_WAIT = UINT8_MAX };

static bool spend(scout *s, uint64_t cycles) {
    if (cycles > s->cycles_left)
        return false;
    s->cycles_left -= cycles;
    return true;
}

/* A Z image that nothing has used yet may be no image at all. */
static bool may_read(scout *s, extent e) {
    extent words = {e.address & ~7U, 8 * words_of(e)};
    s->bars_z |= overlap(words, s->images[DEPTH]);
    return is_inside(words, s->memory) && !overlap(words, s->images[COLOR]) &&
           !(s->uses_z && s->bars_z);
}

/* The run stops as a transfer's last words arrive, before it takes them. */
static bool fetch(scout *s) {
    gp_rdp *rdp = &s->rdp;
    const extent words = {rdp->current, 8 * GP_RDP_FIFO_WORDS};
    bool from_dmem = rdp->flags & GP_DP_XBUS;
    if (words.address + words.size >= rdp->limit || (!from_dmem && !may_read(s, words)))
        return false;
    for (uint32_t i = 0; i < GP_RDP_FIFO_WORDS; i++, rdp->current += 8)
        rdp->fifo[i] = rdram_word(s->memory, rdp->current, from_dmem);
    rdp->fifo_taken = 0;
    rdp->fifo_filled = GP_RDP_FIFO_WORDS;
    return true;
}

static bool begin_command(scout *s) {
    gp_rdp *rdp = &s->rdp;
    uint32_t length = 1;
    for (uint32_t i = 0; i < length; i++) {
        if (rdp->fifo_taken == rdp->fifo_filled && !fetch(s))
            return false;
        rdp->command[i] = rdp->fifo[rdp->fifo_taken++];
        if (i == 0)
            length = gp_rdp_command_length(gp_rdp_op_of(rdp->command[0]));
    }
    rdp->line = rdp->primitive.end_line;
    gp_rdp_begin_command(rdp);
    return !rdp->hang && gp_rdp_op_of(rdp->command[0]) != GP_RDP_SYNC_FULL &&
           spend(s, length * LONGEST_WORD + LONGEST_WAIT);
}

static bool load(scout *s) {
    gp_rdp *rdp = &s->rdp;
    s->has_loaded = true;
    for (; rdp->line < rdp->primitive.end_line; rdp->line++) {
        gp_rdp_span span;
        bool has_span = gp_rdp_load_row(rdp, &span);
        if (!spend(s, (uint64_t)beats_of(rdp, &span) * gp_rdp_longest_beat(rdp, s->port)))
            return false;
        if (!has_span)
            continue;
        const layout l = layout_of(rdp, &span, COLOR);
        if (!may_read(s, extent_of(&l, 0, span.steps)))
            return false;
        for (uint32_t segment = 0; segment < segments_of(&span); segment++)
            gp_rdp_load_segment(rdp, &span, segment, (window){s->memory.bytes, NULL, 0});
    }
    return true;
}

static bool lies_in(extent part, extent whole) {
    return part.address == whole.address && part.size <= whole.size;
}

static bool admit(scout *s) {
    const gp_rdp *rdp = &s->rdp;
    const gp_rdp_image *image = &rdp->settings.color_image;
    if (image->width != s->color_image.width || image->size != s->color_image.size ||
        !lies_in(image_extent(rdp, COLOR), s->images[COLOR]))
        return false;
    if (uses_z(&rdp->plan) && (s->bars_z || !lies_in(image_extent(rdp, DEPTH), s->images[DEPTH])))
        return false;
    s->uses_z |= uses_z(&rdp->plan);
    return gp_rdp_lines_are_independent(rdp, s->memory) &&
           spend(s, gp_rdp_longest_lines(rdp, s->port));
}

bool gp_rdp_scout_first(scout *s, const gp_rdp *rdp, const gp_rdram_port *port, gp_rdram memory,
                        uint64_t cycles_left) {
    s->rdp = *rdp;
    s->port = port;
    s->memory = memory;
    s->cycles_left = cycles_left;
    s->color_image = rdp->settings.color_image;
    s->images[COLOR] = image_extent(rdp, COLOR);
    s->images[DEPTH] = image_extent(rdp, DEPTH);
    s->bars_z = overlap(s->images[COLOR], s->images[DEPTH]);
    s->uses_z = false;
    s->has_loaded = true;
    return admit(s);
}

bool gp_rdp_scout_next(scout *s) {
    const gp_rdp *rdp = &s->rdp;
    s->has_loaded = false;
    while (!(rdp->flags & (GP_DP_FREEZE | GP_DP_FLUSH)) && begin_command(s)) {
        if (rdp->line >= rdp->primitive.end_line)
            continue;
        if (!rdp->primitive.is_load)
            return admit(s);
        if (!load(s))
            return false;
    }
    return false;
}
