#include "engine/rewind.h"

#include <string.h>

enum { MOST_SKIPS = 4096 };

/* A block may hold 8 MiB of RDRAM, of which a program uses little. */
enum { PAGE = 4096 };

static bool is_zeros(const uint8_t *bytes, size_t size) {
    static const uint8_t zeros[PAGE];
    return memcmp(bytes, zeros, size) == 0;
}

static GPtrArray *save_block(const side *s) {
    GPtrArray *pages = g_ptr_array_new_with_free_func(g_free);
    for (size_t at = 0; at < s->state_size; at += PAGE) {
        const uint8_t *page = (const uint8_t *)s->progress + at;
        size_t size = MIN(PAGE, s->state_size - at);
        g_ptr_array_add(pages, is_zeros(page, size) ? NULL : g_memdup2(page, size));
    }
    return pages;
}

static void restore_block(side *s, const GPtrArray *pages) {
    for (size_t at = 0; at < s->state_size; at += PAGE) {
        uint8_t *page = (uint8_t *)s->progress + at;
        size_t size = MIN(PAGE, s->state_size - at);
        if (pages->pdata[at / PAGE])
            memcpy(page, pages->pdata[at / PAGE], size);
        else if (!is_zeros(page, size))
            memset(page, 0, size);
    }
}

static void snapshot_clear(snapshot *shot) {
    g_clear_pointer(&shot->pages, g_ptr_array_unref);
    g_clear_pointer(&shot->core, g_byte_array_unref);
    g_clear_pointer(&shot->memory, g_bytes_unref);
}

void snapshots_take(snapshots *kept, const side *s) {
    if (!s->core || !s->core->abi->save)
        return;
    snapshot_clear(&kept->older);
    kept->older = kept->newer;
    kept->newer =
        (snapshot){s->progress->cycle, save_block(s), core_save(s->core), s->core->half_clock,
                   s->ops->save_memory ? s->ops->save_memory(s) : NULL};
}

/* Waves never reach back past a skip, so a snapshot at the end of one is all that a replay needs.
 */
void snapshots_note_skip(snapshots *kept, const side *s, skipped_span span) {
    if (kept->skips && kept->skips->len >= MOST_SKIPS && s->core->abi->save) {
        snapshots_clear(kept);
        snapshots_take(kept, s);
        return;
    }
    if (!kept->skips)
        kept->skips = g_array_new(false, false, sizeof span);
    g_array_append_val(kept->skips, span);
}

void snapshots_clear(snapshots *kept) {
    g_clear_pointer(&kept->skips, g_array_unref);
    snapshot_clear(&kept->older);
    snapshot_clear(&kept->newer);
}

static bool rewind_before(const snapshots *kept, side *s, uint64_t cycle, GError **error) {
    const snapshot *shot = &kept->newer;
    if (!shot->pages || shot->cycle > cycle)
        shot = &kept->older;
    if (!shot->pages || shot->cycle > cycle)
        return s->ops->power_on(s, error);
    core_restore(s->core, shot->core, shot->half_clock);
    restore_block(s, shot->pages);
    if (shot->memory)
        s->ops->restore_memory(s, shot->memory);
    return true;
}

static gint by_first_cycle(gconstpointer a, gconstpointer b) {
    uint64_t left = ((const skipped_span *)a)->first, right = ((const skipped_span *)b)->first;
    return (left > right) - (left < right);
}

static bool step_to(const snapshots *kept, side *s, uint64_t cycle, GError **error) {
    sample ignored;
    while (s->progress->cycle < cycle) {
        skipped_span span = {.first = s->progress->cycle};
        guint index;
        if (kept->skips && g_array_binary_search(kept->skips, &span, by_first_cycle, &index)) {
            span = g_array_index(kept->skips, skipped_span, index);
            s->ops->skip(s, span.end, span.period);
        }
        if (s->progress->cycle == span.first && !s->ops->step(s, &ignored, error))
            return false;
    }
    return true;
}

bool replay_traced(const snapshots *kept, side *s, uint64_t first, uint64_t end,
                   const char *vcd_path, uint64_t *edges, GError **error) {
    uint64_t present = s->progress->cycle;
    if (!rewind_before(kept, s, first, error) || !step_to(kept, s, first, error))
        return false;
    edges[0] = s->core->half_clock;
    s->core->abi->trace(s->core->instance, vcd_path);
    /* A core that hung does so again, and its last cycle is what the user needs to see. */
    for (uint64_t cycle = first; cycle < end; cycle++) {
        step_to(kept, s, cycle + 1, NULL);
        edges[cycle + 1 - first] = MAX(s->core->half_clock, edges[cycle - first] + 1);
    }
    s->core->abi->trace(s->core->instance, NULL);
    return step_to(kept, s, present, error);
}
