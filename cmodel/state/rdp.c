/* The RDP's fields and its port's, and the range of each that the model relies on. */
#include "../n64/rdp/segments.h"
#include "goldpin/state_table.h"

enum { COORDINATE_BITS = 0xFFF, ADDRESS_BITS = 0xFFFFFF, WORD_ADDRESS_BITS = 0xFFFFF8 };
enum { BUFFERS = 4, BUFFER_WORDS = 10, BURSTS = 4 };

static GP_STATE_TABLE(blend_table, gp_rdp_blend, MASKED(p, 3), MASKED(a, 3), MASKED(m, 3),
                      MASKED(b, 3));

static GP_STATE_TABLE(modes_table, gp_rdp_modes, MASKED(cycle_type, 3), VALUE(perspective),
                      VALUE(detail), VALUE(sharpen), VALUE(lod), VALUE(tlut), VALUE(tlut_is_ia),
                      VALUE(four_texels), VALUE(mid_texel), VALUE(filters), VALUE(convert_one),
                      VALUE(key), MASKED(color_dither, 3), MASKED(alpha_dither, 3),
                      PART(blend, blend_table), VALUE(force_blend), VALUE(alpha_from_coverage),
                      VALUE(coverage_times_alpha), MASKED(z_mode, 3), MASKED(coverage_mode, 3),
                      VALUE(color_on_coverage), VALUE(image_read), VALUE(z_update),
                      VALUE(z_compare), VALUE(antialias), VALUE(prim_depth), VALUE(noise_threshold),
                      VALUE(alpha_compare));

static GP_STATE_TABLE(combine_table, gp_rdp_combine, MASKED(color, 31), MASKED(alpha, 7));

static GP_STATE_TABLE(axis_table, gp_rdp_tile_axis, MASKED(low, COORDINATE_BITS),
                      MASKED(high, COORDINATE_BITS), MASKED(mask, 15), MASKED(shift, 15),
                      VALUE(clamp), VALUE(mirror));

static GP_STATE_TABLE(tile_table, gp_rdp_tile, PART(s, axis_table), PART(t, axis_table),
                      MASKED(line, 0x1FF), MASKED(tmem, 0x1FF), MASKED(format, 7), MASKED(size, 3),
                      MASKED(palette, 15));

static GP_STATE_TABLE(image_table, gp_rdp_image, MASKED(address, ADDRESS_BITS), UP_TO(width, 1024),
                      MASKED(format, 7), MASKED(size, 3));

GP_STATE_TABLE(gp_rdp_settings_table, gp_rdp_settings, PART(modes, modes_table),
               PART(combine, combine_table), PART(tiles, tile_table),
               PART(color_image, image_table), PART(texture_image, image_table),
               MASKED(z_address, ADDRESS_BITS), MASKED(scissor.left, COORDINATE_BITS),
               MASKED(scissor.top, COORDINATE_BITS), MASKED(scissor.right, COORDINATE_BITS),
               MASKED(scissor.bottom, COORDINATE_BITS), VALUE(scissor.interlaced),
               VALUE(scissor.keeps_odd), VALUE(fill_color), VALUE(fog_color), VALUE(blend_color),
               VALUE(prim_color), VALUE(env_color), MASKED(min_lod, 31), VALUE(prim_lod_fraction),
               MASKED(prim_z, 0x7FFF), VALUE(prim_dz), MASKED(key_width, 0xFFF), VALUE(key_center),
               VALUE(key_scale), MASKED(convert, 0x1FF));

static GP_STATE_TABLE(carry_table, gp_rdp_carry, VALUE(noise), VALUE(combined), VALUE(memory),
                      VALUE(memory_dz));

static GP_STATE_TABLE(buffer_table, gp_rdp_span_buffer, VALUE(bytes), VALUE(hidden),
                      VALUE(written));

static GP_STATE_TABLE(burst_table, gp_rdp_burst, VALUE(address), UP_TO(words, BUFFER_WORDS),
                      UP_TO(first_word, BUFFER_WORDS - 1), UP_TO(buffer, BUFFERS - 1),
                      UP_TO(image, IMAGES - 1), VALUE(writes));

static GP_STATE_TABLE(beats_table, gp_rdp_beats, DERIVED(span), PART(buffers, buffer_table),
                      VALUE(beat), VALUE(cycle), VALUE(pipeline_cycles), PART(bursts, burst_table),
                      UP_TO(burst_count, BURSTS), VALUE(port_delay), UP_TO(sending, BURSTS),
                      VALUE(sent_words), UP_TO(receiving, BURSTS), VALUE(received_words));

static bool bursts_fit(const gp_rdp_beats *b) {
    for (const gp_rdp_burst *burst = b->bursts; burst < b->bursts + b->burst_count; burst++) {
        if (!burst->words || burst->first_word + burst->words > BUFFER_WORDS)
            return false;
    }
    bool sends = b->cycle && b->sending < b->burst_count;
    bool receives = b->cycle && b->receiving < b->burst_count;
    return b->sending <= b->burst_count && b->receiving <= b->burst_count &&
           b->sent_words < (sends ? b->bursts[b->sending].words : 1) &&
           b->received_words < (receives ? b->bursts[b->receiving].words : 1);
}

/* Whether the segments that wait to be written back have marked only their own bytes. */
static bool buffers_fit(const gp_rdp *rdp) {
    const gp_rdp_beats *b = &rdp->beats;
    uint32_t drawn = smaller(b->beat - (b->beat && !b->cycle), segments_of(&b->span));
    for (uint32_t segment = b->beat - smaller(b->beat, WRITE_LAG); segment < drawn; segment++) {
        for (uint32_t image = COLOR; image < IMAGES; image++) {
            layout l = layout_of(rdp, &b->span, image);
            uint32_t size = segment_extent(&l, segment).size;
            if (size < 64 && b->buffers[segment % BUFFERS][image].written >> size)
                return false;
        }
    }
    return true;
}

static bool settle_span(gp_rdp *rdp) {
    gp_rdp_beats *b = &rdp->beats;
    return (rdp->primitive.is_load || !gp_rdp_span_hang(&rdp->settings)) &&
           find_span(rdp, &b->span) && b->beat < beats_of(rdp, &b->span) && bursts_fit(b) &&
           buffers_fit(rdp);
}

/* The plan, the primitive and the span follow from the command in hand, which is begun again. */
static bool settle_command(gp_rdp *rdp) {
    uint32_t op = gp_rdp_op_of(rdp->command[0]);
    bool loads = op == GP_RDP_LOAD_TLUT || op == GP_RDP_LOAD_BLOCK || op == GP_RDP_LOAD_TILE;
    bool draws = gp_rdp_is_triangle(op) || op == GP_RDP_FILL_RECTANGLE ||
                 op == GP_RDP_TEXTURE_RECTANGLE || op == GP_RDP_TEXTURE_RECTANGLE_FLIP;
    bool is_at_line = rdp->phase == GP_RDP_AT_LINE || rdp->phase == GP_RDP_IN_SPAN;
    if (rdp->phase < GP_RDP_WAITING || (!loads && !draws)) {
        rdp->primitive.end_line = rdp->line;
        return !is_at_line;
    }
    if (draws)
        gp_rdp_begin_drawing(rdp);
    else if (gp_rdp_begin_load(rdp))
        return rdp->phase == GP_RDP_STUCK;
    return rdp->line >= rdp->primitive.first_line &&
           (!is_at_line || rdp->line < rdp->primitive.end_line) &&
           (rdp->phase != GP_RDP_IN_SPAN || settle_span(rdp));
}

static bool settle_rdp(void *object, const gp_rom *rom) {
    (void)rom;
    gp_rdp *rdp = object;
    if (rdp->phase != GP_RDP_IN_SPAN)
        memset(&rdp->beats, 0, sizeof rdp->beats);
    return rdp->command_words < gp_rdp_command_length(gp_rdp_op_of(rdp->command[0])) &&
           (rdp->phase != GP_RDP_FETCHING || rdp->fifo_filled < rdp->fetch_words) &&
           (rdp->phase == GP_RDP_STUCK) == (rdp->hang != GP_RDP_WORKING) && settle_command(rdp);
}

GP_STATE_SETTLED_TABLE(gp_rdp_table, gp_rdp, settle_rdp, VALUE(cycle), VALUE(commands),
                       VALUE(command), VALUE(command_words), UP_TO(phase, GP_RDP_STUCK),
                       UP_TO(hang, GP_RDP_HUNG_TLUT_ROWS), VALUE(wait), VALUE(line),
                       MASKED(start, WORD_ADDRESS_BITS), MASKED(end, WORD_ADDRESS_BITS),
                       MASKED(current, WORD_ADDRESS_BITS), MASKED(limit, WORD_ADDRESS_BITS),
                       VALUE(flags), VALUE(counters), VALUE(fifo),
                       UP_TO(fifo_taken, GP_RDP_FIFO_WORDS), UP_TO(fifo_filled, GP_RDP_FIFO_WORDS),
                       UP_TO(fetch_words, GP_RDP_FIFO_WORDS), UP_TO(fetch_sent, GP_RDP_FIFO_WORDS),
                       VALUE(fetches_dmem), PART(settings, gp_rdp_settings_table), DERIVED(plan),
                       DERIVED(primitive), PART(carry, carry_table), PART(beats, beats_table),
                       VALUE(tmem), APART(avoids_simd));

typedef __typeof__(*(gp_rdram_port){0}.returns) returning_word;

static GP_STATE_TABLE(return_table, returning_word, VALUE(data), VALUE(hidden));

static bool settle_port(void *port, const gp_rom *rom) {
    (void)rom;
    return ((gp_rdram_port *)port)->latency != 0;
}

GP_STATE_SETTLED_TABLE(gp_rdram_port_table, gp_rdram_port, settle_port, VALUE(stall_state),
                       VALUE(open_row), VALUE(dirty), VALUE(spare_clocks),
                       UP_TO(latency, GP_RDRAM_MAX_LATENCY), VALUE(wrote_last), VALUE(in_burst),
                       VALUE(wait), VALUE(returning), PART(returns, return_table));
