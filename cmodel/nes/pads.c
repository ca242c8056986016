/* Two standard controllers: shift registers that load while the strobe is high. */
#include "board.h"

void gp_pads_follow_latch(gp_nes *nes) {
    if (nes->pad_strobe && !nes->pad_latch) {
        for (uint32_t i = 0; i < 2; i++)
            nes->pads[i].shift = nes->pads[i].buttons;
    }
    nes->pad_strobe = nes->pad_latch;
}

static bool is_held(const gp_nes *nes, const gp_pad *pad) {
    return pad->held_cycle == nes->cycle;
}

uint8_t gp_pad_bit(const gp_nes *nes, const gp_pad *pad) {
    if (nes->pad_strobe)
        return pad->buttons & 1;
    return is_held(nes, pad) ? pad->bit : pad->shift & 1;
}

void gp_pad_clock(gp_nes *nes, gp_pad *pad) {
    pad->bit = gp_pad_bit(nes, pad);
    if (!is_held(nes, pad))
        pad->shift = pad->shift >> 1 | 0x80; /* after the eighth button it sends ones */
    pad->held_cycle = nes->cycle + 1;
}
