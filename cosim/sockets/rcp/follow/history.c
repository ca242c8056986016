/* The model's stores come late, as the core retires them. So what others read from the core's
 * memories need only be something that the model's held at about that time. */
#include "sockets/rcp/follow/internal.h"

typedef struct {
    const char *reader;
    uint32_t addr, value;
    uint64_t since, time;
} reading;

void history_note(rcp_follower *f, uint32_t addr, uint32_t old) {
    sp_history *h = &f->history;
    h->journal[h->changes++ % JOURNAL_LENGTH] = (struct sp_change){f->now, addr, old};
}

void history_write(rcp_follower *f, outside_writer by, uint32_t addr, uint32_t value) {
    sp_history *h = &f->history;
    addr %= RSP_MEMORIES;
    uint32_t old = gp_rsp_read(&f->chip, addr);
    if (old != value)
        history_note(f, addr, old);
    if (by == BY_HOST && f->offered_at == f->now)
        h->before_host[addr / 4] = old;
    if (!is_drained(f))
        h->written_at[by][addr / 4] = f->now;
    h->unknown[addr / 4] = false;
    gp_rsp_write(&f->chip, addr, value);
}

bool history_is_unsettled(const rcp_follower *f, uint32_t addr, uint64_t time) {
    const sp_history *h = &f->history;
    for (outside_writer by = BY_HOST; by < WRITERS; by++) {
        uint64_t written_at = h->written_at[by][addr / 4];
        if (written_at > h->seen_until[by] && written_at + RCP_LAG >= time)
            return true;
    }
    return false;
}

static bool was_held(rcp_follower *f, const reading *r) {
    const sp_history *h = &f->history;
    if (h->unknown[r->addr / 4] || gp_rsp_read(&f->chip, r->addr) == r->value)
        return true;
    for (uint64_t i = h->changes; i > 0 && h->changes - i < JOURNAL_LENGTH; i--) {
        const struct sp_change *c = &h->journal[(i - 1) % JOURNAL_LENGTH];
        if (c->time < r->since)
            break;
        if (c->addr == r->addr && c->old == r->value)
            return true;
    }
    return false;
}

void history_expect(rcp_follower *f, const char *reader, uint32_t addr, uint32_t value,
                    uint64_t since) {
    reading r = {reader, addr % RSP_MEMORIES, value, since, f->now};
    if (!was_held(f, &r))
        g_queue_push_tail(&f->history.readings, g_memdup2(&r, sizeof r));
}

void history_check(rcp_follower *f) {
    GQueue *readings = &f->history.readings;
    while (readings->head && !is_recent(f, ((reading *)readings->head->data)->time)) {
        g_autofree reading *r = g_queue_pop_head(readings);
        if (!was_held(f, r))
            follower_differs(f, "sp-memory", r->addr & GP_RSP_IMEM ? "imem" : "dmem",
                             gp_rsp_read(&f->chip, r->addr), r->value,
                             "%s read %cMEM $%03" PRIX32 ", %" PRIu64 " cycles ago", r->reader,
                             r->addr & GP_RSP_IMEM ? 'I' : 'D', r->addr % GP_RSP_MEMORY_SIZE,
                             f->now - r->time);
    }
}

static GP_STATE_TABLE(reading_table, reading, APART(reader), UP_TO(addr, RSP_MEMORIES - 1),
                      VALUE(value), VALUE(since), VALUE(time));

void archive_readings(rcp_follower *f, archive *a) {
    archive_queue(a, "readings", reading_table(), &f->history.readings);
    uint32_t index = 0;
    for (GList *item = f->history.readings.head; item; item = item->next) {
        g_autofree char *name = g_strdup_printf("reader%" PRIu32, index++);
        archive_label(a, name, &((reading *)item->data)->reader);
        archive_require(a, name, ((reading *)item->data)->reader);
    }
}
