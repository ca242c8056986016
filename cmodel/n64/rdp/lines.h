/* Primitives whose lines can be drawn in any order, and timed afterwards. */
#ifndef RDP_LINES_H
#define RDP_LINES_H

#include "goldpin/rdp_team.h"
#include "segments.h"

/* An image's rows, down to the scissor. */
static inline extent image_extent(const gp_rdp *rdp, uint32_t image) {
    const gp_rdp_settings *settings = &rdp->settings;
    uint32_t pixels = settings->color_image.width * ((settings->scissor.bottom + 3U) / 4);
    return image == COLOR ? (extent){settings->color_image.address, pixels * rdp->plan.pixel_bytes}
                          : (extent){settings->z_address & ~1U, pixels * 2};
}

static inline bool overlap(extent a, extent b) {
    return a.address < b.address + b.size && b.address < a.address + a.size;
}

static inline bool is_inside(extent e, gp_rdram memory) {
    return e.address < memory.size && e.size <= memory.size - e.address;
}

/* Whether each line of the primitive in hand keeps to its own row of each image, and takes nothing
 * from the line before. */
bool gp_rdp_lines_are_independent(const gp_rdp *rdp, gp_rdram memory);

/* At least what its lines from `rdp->line` on will take. */
uint64_t gp_rdp_longest_lines(const gp_rdp *rdp, const gp_rdram_port *port);

/* The first of those lines that is not above the scissor, or the end. */
int32_t gp_rdp_first_open_line(const gp_rdp *rdp);

/* The one of them that will leave the carry, or the end if none will. */
int32_t gp_rdp_carrying_line(const gp_rdp *rdp);

/* Takes the RDP over lines that have been drawn, from `first` to `end`, in that many cycles. */
static inline void pass_lines(gp_rdp *rdp, int32_t first, int32_t end, uint32_t cycles) {
    if (end == rdp->line)
        return;
    gp_rdp_pass_cycles(rdp, (uint32_t)(first - rdp->line) * EMPTY_LINE + cycles);
    go_to_line(rdp, end);
}

/* Runs up to the carrying line, if the lines are independent and there is time for them all. */
void gp_rdp_run_lines(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t cycles_left);
/* team.c. Likewise, and past that line too if a later primitive will leave the carry. */
void gp_rdp_run_lines_in_team(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory,
                              uint64_t cycles_left, gp_rdp_team *team);

#endif
