/* The frame as the beam travels it, with what the CPU was doing at each dot. */
#include "lint/canvas.h"
#include "lint/nes/watch.h"
#include "sockets/nes/board.h"

#include <string.h>

enum {
    SCALE = 3,
    VBLANK_SCALE = 8, /* its lines are drawn taller, as most happens there */
    WIDTH = GP_DOTS_PER_LINE * SCALE,
    MARGIN = 12,
    ROW = 24,
    COLUMN = 200,
    COLUMNS = 5,
    LEGEND_HEIGHT = 6 * ROW + 2 * MARGIN,
    STRIP_DOT = 330, /* from here to the line's end, the CPU's activity is drawn at full strength */
    LINES_PER_TICK = 20,
};

enum { BLACK = 0x000000, PANEL = 0x14161C, BLANK = 0x20232B, GREY = 0x9AA0AC, WHITE = 0xFFFFFF };

typedef enum { DOT, DIAMOND, RING } shape;

static const struct {
    const char *name;
    uint32_t color;
    shape shape;
} marks[MARKS] = {
    [GP_PPUCTRL] = {"2000 PPUCTRL", 0xFF9F1C, DOT},
    [GP_PPUMASK] = {"2001 PPUMASK", 0xFF6EC7, DOT},
    [GP_OAMADDR] = {"2003 OAMADDR", 0xC9A27A, DOT},
    [GP_OAMDATA] = {"2004 OAMDATA", 0xA98BFF, DOT},
    [GP_PPUSCROLL] = {"2005 PPUSCROLL", 0x5BF25B, DOT},
    [GP_PPUADDR] = {"2006 PPUADDR", 0x4DE1FF, DOT},
    [GP_PPUDATA] = {"2007 PPUDATA", 0xFFF04D, DOT},
    [MARK_DMA] = {"4014 OAMDMA", WHITE, DOT},
    [MARK_IRQ] = {"IRQ", 0xFF9F1C, DIAMOND},
    [MARK_RETURN] = {"END OF NMI", 0x7FA8FF, DIAMOND},
    [MARK_NMI] = {"NMI", WHITE, DIAMOND},
    [MARK_HIT] = {"SPRITE 0 HIT", 0x5BF25B, DIAMOND},
    [MARK_FINDING] = {"FINDING", 0xFF3B30, RING},
};

static const struct {
    const char *name;
    uint32_t color;
} activities[ACTIVITIES] = {
    [CPU_WORKS] = {"CPU WORKING", 0x2E9E6B},  [CPU_WAITS] = {"CPU WAITING", BLANK},
    [CPU_IN_NMI] = {"NMI HANDLER", 0x3D6BE0}, [CPU_IN_IRQ] = {"IRQ HANDLER", 0xC8661E},
    [CPU_IN_DMA] = {"OAM DMA", 0xA040D0},
};

/* ---- Recording ---- */

void raster_mark(nes_lint *w, place at, uint32_t mark) {
    if (at.frame + 1 >= w->raster.frame)
        w->raster.dots[at.frame % 2][at.line][at.dot].marks |= (uint16_t)(1 << mark);
}

static activity activity_now(const nes_lint *w) {
    const handler *h = w->handlers.depth ? &w->handlers.open[w->handlers.depth - 1] : NULL;
    if (w->rendering.in_dma)
        return CPU_IN_DMA;
    if (h && !has_left(h))
        return h->is_nmi ? CPU_IN_NMI : CPU_IN_IRQ;
    return w->idle.waiting ? CPU_WAITS : CPU_WORKS;
}

void raster_cycle(nes_lint *w, const gp_nes_pins *pins, bus_access a) {
    raster_state *r = &w->raster;
    if (r->frame != w->now.frame) {
        r->frame = w->now.frame;
        memset(r->dots[r->frame % 2], 0, sizeof r->dots[0]);
    }
    activity doing = activity_now(w);
    for (const gp_ppu_pins *dot = pins->dots; dot < pins->dots + pins->dot_count; dot++)
        r->dots[(r->frame + (dot->line > w->now.line)) % 2][dot->line][dot->dot].activity = doing;

    bool hit = w->nes->ppu.status & GP_STATUS_SPRITE0_HIT;
    if (hit && !r->hit)
        raster_mark(w, w->now, MARK_HIT);
    r->hit = hit;
    if (a.writes && !a.by_dma && gp_nes_selects_ppu(a.addr))
        raster_mark(w, w->now, a.addr % 8);
    else if (a.writes && a.addr == GP_OAMDMA)
        raster_mark(w, w->now, MARK_DMA);
}

/* ---- Drawing ---- */

static int32_t top_of(const gp_ppu *ppu, int32_t line) {
    return line * SCALE + MAX(0, line - ppu->vblank_line) * (VBLANK_SCALE - SCALE);
}

static void draw_mark(picture *image, int32_t x, int32_t y, uint32_t mark) {
    uint32_t color = marks[mark].color;
    switch (marks[mark].shape) {
    case DOT:
        canvas_fill(image, x - 4, y - 4, 9, 9, BLACK);
        canvas_fill(image, x - 3, y - 3, 7, 7, color);
        break;
    case DIAMOND:
        canvas_diamond(image, x, y, 9, BLACK);
        canvas_diamond(image, x, y, 7, color);
        break;
    case RING: canvas_ring(image, x, y, 8, 11, color);
    }
}

static void draw_dots(picture *image, const nes_lint *w, uint32_t frame) {
    const gp_ppu *ppu = &w->nes->ppu;
    const gp_picture *screen = &board_of(w->model)->video.pictures[frame % 2];
    for (int32_t line = 0; line <= ppu->prerender_line; line++) {
        bool in_vblank = line >= ppu->vblank_line && line < ppu->prerender_line;
        for (int32_t dot = 0; dot < GP_DOTS_PER_LINE; dot++) {
            activity doing = w->raster.dots[frame % 2][line][dot].activity;
            uint32_t color = in_vblank ? BLACK : BLANK;
            if (line < GP_SCREEN_HEIGHT && dot >= 1 && dot <= GP_SCREEN_WIDTH)
                color = canvas_blend(
                    BLACK, gp_pixel_rgb(screen->pixels[line][dot - 1] % GP_PIXEL_UNSET), 55);
            else if (doing != CPU_WAITS)
                color = canvas_blend(color, activities[doing].color, dot >= STRIP_DOT ? 100 : 35);
            canvas_fill(image, dot * SCALE, top_of(ppu, line), SCALE, VBLANK_SCALE, color);
        }
    }
}

static void draw_scale(picture *image, const gp_ppu *ppu) {
    int32_t left = (GP_SCREEN_WIDTH + 1) * SCALE;
    for (int32_t line = 0; line < GP_SCREEN_HEIGHT; line += LINES_PER_TICK) {
        canvas_fill(image, left, line * SCALE, 8, 1, GREY);
        canvas_text(image, left + MARGIN, line * SCALE, GREY, "%" PRId32, line);
    }
    for (int32_t line = ppu->vblank_line; line <= ppu->prerender_line; line++) {
        bool is_edge = line == ppu->vblank_line || line == ppu->prerender_line;
        canvas_fill(image, 0, top_of(ppu, line), WIDTH, 1, is_edge ? GREY : PANEL);
    }
    canvas_text(image, left + MARGIN, top_of(ppu, ppu->prerender_line) - 18, GREY, "%d PRERENDER",
                ppu->prerender_line);
    canvas_text(image, left + MARGIN, (ppu->vblank_line - 6) * SCALE, GREY, "%d VBLANK",
                ppu->vblank_line);
}

static void draw_marks(picture *image, const nes_lint *w, uint32_t frame) {
    /* From the largest down, so that none hides another. */
    for (uint32_t mark = MARKS; mark--;) {
        for (int32_t line = 0; line < MOST_LINES && marks[mark].name; line++) {
            int32_t y = (top_of(&w->nes->ppu, line) + top_of(&w->nes->ppu, line + 1)) / 2;
            for (int32_t dot = 0; dot < GP_DOTS_PER_LINE; dot++) {
                if (w->raster.dots[frame % 2][line][dot].marks >> mark & 1)
                    draw_mark(image, dot * SCALE + 1, y, mark);
            }
        }
    }
}

static void draw_title(picture *image, const nes_lint *w, uint32_t frame, int32_t y) {
    for (guint i = w->budget.frames->len; i--;) {
        const frame_budget *b = &g_array_index(w->budget.frames, frame_budget, i);
        if (b->frame != frame)
            continue;
        canvas_text(image, MARGIN, y, budget_is_overrun(b) ? marks[MARK_FINDING].color : WHITE,
                    "FRAME %" PRIu32 ": %" PRIu32 " OF %" PRIu32 " VBLANK CYCLES USED%s%s", frame,
                    b->used, b->available, b->blanked ? ", RENDERING OFF" : "",
                    b->lag ? ", LAG" : "");
        return;
    }
}

static void draw_legend(picture *image, int32_t top) {
    int32_t slot = 0;
    for (uint32_t mark = 0; mark < MARKS; mark++) {
        if (!marks[mark].name)
            continue;
        slot = mark == MARK_IRQ ? 2 * COLUMNS : slot;
        int32_t x = MARGIN + slot % COLUMNS * COLUMN;
        int32_t y = top + slot++ / COLUMNS * ROW;
        draw_mark(image, x + 7, y + 7, mark);
        canvas_text(image, x + ROW, y, GREY, "%s", marks[mark].name);
    }
    for (int32_t i = 0; i < ACTIVITIES; i++) {
        canvas_fill(image, MARGIN + i * COLUMN, top + 3 * ROW, 15, 15, activities[i].color);
        canvas_text(image, MARGIN + i * COLUMN + ROW, top + 3 * ROW, GREY, "%s",
                    activities[i].name);
    }
}

picture *nes_lint_draw(const nes_lint *w) {
    enum { DOTS_PER_TICK = 32 };
    const gp_ppu *ppu = &w->nes->ppu;
    if (ppu->frame == 0)
        return NULL;
    uint32_t frame = ppu->frame - 1;
    int32_t bottom = top_of(ppu, ppu->prerender_line + 1);
    picture *image = canvas_new(WIDTH, bottom + LEGEND_HEIGHT, PANEL);
    draw_dots(image, w, frame);
    draw_scale(image, ppu);
    for (int32_t dot = 0; dot < GP_DOTS_PER_LINE; dot += DOTS_PER_TICK) {
        canvas_fill(image, dot * SCALE, bottom, 1, 8, GREY);
        canvas_text(image, dot * SCALE + 4, bottom + 6, GREY, dot ? "%d" : "DOT %d", dot);
    }
    draw_marks(image, w, frame);
    draw_title(image, w, frame, bottom + ROW + MARGIN);
    draw_legend(image, bottom + 2 * ROW + MARGIN + 4);
    return image;
}
