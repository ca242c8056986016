/* vram-write-while-rendering and oam-dma-while-rendering. */
#include "lint/nes/watch.h"

enum { DMA_BYTES = 256 };

static const char *when(const nes_lint *w) {
    return w->now.line == w->nes->ppu.prerender_line ? "after vblank has ended"
                                                     : "while the PPU draws";
}

/* Writes in quick succession are one finding, so that an unrolled loop does not make dozens. */
static void write_data(nes_lint *w, uint8_t value) {
    rendering_state *r = &w->rendering;
    if (w->now.cycle >= r->burst_ends)
        r->burst = w->now;
    r->burst_ends = w->now.cycle + CYCLES_PER_LINE;
    report(w, "vram-write-while-rendering", r->burst, 0,
           "$%02X is written to PPUDATA %s, with rendering on: it misses its address and disturbs "
           "the scroll.",
           value, when(w));
}

static void copy_sprite_byte(nes_lint *w) {
    rendering_state *r = &w->rendering;
    const gp_ppu *ppu = &w->nes->ppu;
    bool refreshes = ppu->region == GP_PAL && ppu->line >= GP_PAL_REFRESH_LINE;
    r->dma_bytes_lost += is_drawing(ppu) || (refreshes && rendering_is_on(ppu));
    r->in_dma = ++r->dma_bytes < DMA_BYTES;
    if (r->in_dma || !r->dma_bytes_lost)
        return;
    report(w, "oam-dma-while-rendering", r->dma, 0,
           "%" PRIu32 " of the 256 bytes of this OAM DMA arrive while the PPU %s, and are lost.",
           r->dma_bytes_lost, refreshes ? "refreshes OAM, as PAL's does from line 265" : "draws");
}

void rendering_access(nes_lint *w, bus_access a) {
    if (!a.writes)
        return;
    if (a.addr == GP_OAMDMA) {
        w->rendering.dma = w->now;
        w->rendering.dma_bytes = w->rendering.dma_bytes_lost = 0;
    } else if (a.by_dma) {
        copy_sprite_byte(w);
    } else if (selects(a, GP_PPUDATA) && is_drawing(&w->nes->ppu)) {
        write_data(w, a.data);
    }
}
