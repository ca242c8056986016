#include "goldpin/rdp_preview.h"
#include "internal.h"

static void measure_spans(gp_rdp *rdp, gp_rdp_preview *out) {
    const gp_rdp_primitive *p = &rdp->primitive;
    uint32_t left = UINT32_MAX, right = 0, lines = 0;
    for (rdp->line = p->first_line; rdp->line < p->end_line; rdp->line++) {
        gp_rdp_span span;
        if (!find_span(rdp, &span))
            continue;
        lines++;
        out->steps += span.steps;
        out->widest_span = span.pixels > out->widest_span ? span.pixels : out->widest_span;
        for (uint32_t i = 0; i < GP_RDP_SUBLINES; i++) {
            if (span.right[i] <= span.left[i])
                continue;
            out->area += (uint32_t)(span.right[i] - span.left[i]);
            left = smaller(left, (uint32_t)span.left[i]);
            right = (uint32_t)span.right[i] > right ? (uint32_t)span.right[i] : right;
        }
    }
    uint32_t width = out->area ? (right - left + 3) / 4 : 0;
    out->extent = width > lines ? width : lines;
}

/* A cycle that is not used has no operands but COMBINED. */
static void note_combiner(const gp_rdp_plan *plan, gp_rdp_preview *out) {
    const uint8_t *operands = (const uint8_t *)plan->operands;
    for (size_t i = 0; i < sizeof plan->operands; i++) {
        uint32_t input = operands[i];
        out->reads_env_color |= input >= IN_ENV && input < IN_ENV + GP_RDP_ALPHA;
        out->reads_env_alpha |= input == IN_ENV + GP_RDP_ALPHA;
        out->reads_key |= input >= IN_KEY_CENTER && input < IN_ONE;
        out->reads_convert |= input == IN_K4 || input == IN_K5;
    }
}

gp_rdp_preview gp_rdp_preview_command(gp_rdp *spare, const uint64_t *words) {
    gp_rdp_preview out = {0};
    uint32_t op = gp_rdp_op_of(words[0]);
    memcpy(spare->command, words, sizeof *words * gp_rdp_command_length(op));
    gp_rdp_apply(&spare->settings, words[0]);
    switch (gp_rdp_is_triangle(op) ? GP_RDP_TRIANGLE : op) {
    case GP_RDP_LOAD_TLUT:
    case GP_RDP_LOAD_BLOCK:
    case GP_RDP_LOAD_TILE:
        out.hang = gp_rdp_begin_load(spare);
        if (!out.hang)
            measure_spans(spare, &out);
        break;
    case GP_RDP_TRIANGLE:
    case GP_RDP_TEXTURE_RECTANGLE:
    case GP_RDP_TEXTURE_RECTANGLE_FLIP:
    case GP_RDP_FILL_RECTANGLE:
        gp_rdp_begin_drawing(spare);
        measure_spans(spare, &out);
        note_combiner(&spare->plan, &out);
        out.hang = out.steps ? gp_rdp_span_hang(&spare->settings) : GP_RDP_WORKING;
        break;
    default: break;
    }
    return out;
}
