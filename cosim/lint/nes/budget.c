/* How much of each vblank a program spends on the PPU, and whether it was ready for it. */
#include "lint/nes/watch.h"

enum { LONGEST_PAUSE = 2 * CYCLES_PER_LINE /* between the writes of one upload */ };

static frame_budget *latest(const nes_lint *w) {
    GArray *frames = w->budget.frames;
    return frames->len ? &g_array_index(frames, frame_budget, frames->len - 1) : NULL;
}

void budget_vblank_begins(nes_lint *w) {
    const gp_ppu *ppu = &w->nes->ppu;
    uint32_t dots = (uint32_t)(ppu->prerender_line - ppu->vblank_line) * GP_DOTS_PER_LINE;
    bool is_due = (ppu->ctrl & GP_CTRL_NMI) || running_nmi(w, w->handlers.depth);
    frame_budget b = {.frame = ppu->frame,
                      .available = gp_nes_cycles_within(w->nes, dots),
                      .lag = is_due && rendering_is_on(ppu) && !w->idle.waiting};
    g_array_append_val(w->budget.frames, b);
    w->budget.start = w->now.cycle;
    w->budget.last_data = 0;
}

void budget_vblank_ends(nes_lint *w) {
    latest(w)->blanked = !rendering_is_on(&w->nes->ppu);
}

/* It comes late if PPUCTRL turns it on during vblank. */
void budget_nmi(nes_lint *w) {
    frame_budget *b = latest(w);
    uint32_t delay = (uint32_t)(w->now.cycle - w->budget.start);
    b->nmi = true;
    b->used = 0;
    if (delay > 1) /* the CPU may see a punctual one in the next cycle */
        b->available -= MIN(b->available, delay);
    w->budget.start = w->now.cycle;
}

/* After vblank, a write counts if it is the rest of the update and not a raster effect. */
void budget_write(nes_lint *w, bus_access a) {
    const gp_ppu *ppu = &w->nes->ppu;
    frame_budget *b = latest(w);
    bool is_data = selects(a, GP_PPUDATA) || selects(a, GP_OAMDATA) || a.addr == GP_OAMDMA;
    bool counts = w->in_vblank || ppu->line == ppu->prerender_line ||
                  w->now.cycle - w->budget.last_data <= LONGEST_PAUSE ||
                  (is_data && is_drawing(ppu) && running_nmi(w, w->handlers.depth));
    if (!b || !counts)
        return;
    b->used = (uint32_t)(w->now.cycle - w->budget.start);
    if (is_data)
        w->budget.last_data = w->now.cycle;
}

bool budget_is_overrun(const frame_budget *b) {
    return b->used > b->available && !b->blanked;
}

typedef struct {
    uint32_t count;
    GString *first_few;
} frame_list;

static void note_frame(frame_list *list, uint32_t frame) {
    enum { SHOWN = 6 };
    if (list->count < SHOWN)
        g_string_append_printf(list->first_few, "%s%" PRIu32, list->count ? ", " : " (", frame);
    else if (list->count == SHOWN)
        g_string_append(list->first_few, ", ...");
    list->count++;
}

static void append_frames(GString *text, const char *title, frame_list *list) {
    g_string_append_printf(text, "%s: %" PRIu32 "%s%s\n", title, list->count, list->first_few->str,
                           list->count ? ")" : "");
    g_string_free(list->first_few, true);
}

static json_t *frame_json(const frame_budget *b) {
    return json_pack("{sI sb sI sI sb sb}", "frame", (json_int_t)b->frame, "nmi", b->nmi, "used",
                     (json_int_t)b->used, "available", (json_int_t)b->available, "blanked",
                     b->blanked, "lag", b->lag);
}

void nes_lint_report_budget(const nes_lint *w, GString *text, json_t *json) {
    json_t *frames = json_array();
    frame_list overruns = {0, g_string_new(NULL)};
    frame_list lags = {0, g_string_new(NULL)};
    const frame_budget *peak = NULL;
    uint64_t total = 0;
    uint32_t shown = 0;
    for (guint i = 0; i < w->budget.frames->len; i++) {
        const frame_budget *b = &g_array_index(w->budget.frames, frame_budget, i);
        json_array_append_new(frames, frame_json(b));
        if (b->lag)
            note_frame(&lags, b->frame);
        if (budget_is_overrun(b))
            note_frame(&overruns, b->frame);
        if (b->blanked)
            continue;
        shown++;
        total += b->used;
        peak = peak && peak->used >= b->used ? peak : b;
    }
    json_object_set_new(json, "budget",
                        json_pack("{so? sI sI so}", "peak", peak ? frame_json(peak) : NULL,
                                  "overrun_frames", (json_int_t)overruns.count, "lag_frames",
                                  (json_int_t)lags.count, "frames", frames));
    if (peak)
        g_string_append_printf(text,
                               "vblank: at most %" PRIu32 " of %" PRIu32 " cycles (frame %" PRIu32
                               "), %" PRIu64 " on average\n",
                               peak->used, peak->available, peak->frame, total / shown);
    else
        g_string_append(text, "vblank: rendering was never on as it ended\n");
    append_frames(text, "frames that overran it", &overruns);
    append_frames(text, "lag frames", &lags);
}
