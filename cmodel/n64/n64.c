/* The board and the RCP, taking turns. */
#include "goldpin/n64.h"

const char *gp_n64_power(gp_n64 *n64, const gp_n64_media *media) {
    gp_rcp_power(&n64->rcp);
    return gp_n64_board_power(&n64->board, media);
}

const gp_host_access *gp_n64_tick(gp_n64 *n64, const gp_n64_media *media, gp_rcp_pins *pins) {
    gp_host_access *access = gp_n64_board_access(&n64->board, media, gp_rcp_cycle(&n64->rcp));
    gp_rcp_tick(&n64->rcp, media->rdram, access, pins);
    gp_n64_board_hear(&n64->board, n64->rcp.rsp.irq, pins->rdp.irq);
    return access && access->served ? access : NULL;
}

static bool is_working(const gp_rcp *rcp, uint32_t chips) {
    return (chips & GP_N64_UNTIL_RSP && !gp_rsp_at_rest(&rcp->rsp)) ||
           (chips & GP_N64_UNTIL_RDP && !gp_rdp_at_rest(&rcp->rdp));
}

void gp_n64_run(gp_n64 *n64, const gp_n64_media *media, uint64_t end_cycle, uint32_t until) {
    gp_n64_board *board = &n64->board;
    gp_rcp *rcp = &n64->rcp;
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    uint32_t frames = gp_n64_frames(n64);
    while (gp_rcp_cycle(rcp) < end_cycle && gp_n64_frames(n64) == frames &&
           !is_working(rcp, until)) {
        if (!gp_n64_board_access(board, media, gp_rcp_cycle(rcp))) {
            uint64_t end = board->turn_end < end_cycle ? board->turn_end : end_cycle;
            bool dp_irq = gp_rcp_run(rcp, media->rdram, end, until & GP_N64_UNTIL_RDP);
            gp_n64_board_hear(board, rcp->rsp.irq, dp_irq);
        } else if (until & GP_N64_UNTIL_ACCESS) {
            return;
        } else {
            gp_n64_tick(n64, media, &pins);
        }
    }
}
