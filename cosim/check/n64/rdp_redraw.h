/* Draws again what a traced RDP drew between two full syncs, from the commands that it took and the
 * memory that it read, and compares the bytes written. */
#ifndef CHECK_N64_RDP_REDRAW_H
#define CHECK_N64_RDP_REDRAW_H

#include "check/n64/recording.h"

typedef struct rdp_redraw rdp_redraw;

typedef struct {
    uint64_t syncs, compared, skipped; /* the last two are bytes */
    bool has_open_work;                /* bytes written since the last sync */
} rdp_redraw_counts;

/* Says whether the trace has the hidden bits of reads, and of writes. */
rdp_redraw *rdp_redraw_new(bool reads_hidden, bool writes_hidden);
void rdp_redraw_free(rdp_redraw *r);

void rdp_redraw_add_word(rdp_redraw *r, uint64_t word);
void rdp_redraw_write(rdp_redraw *r, const gp_rdram_request *request, uint64_t place);

/* A read is asked for, and later answered, with the ticket that this gives. `reply` is NULL if the
 * trace does not show the answer. */
uint64_t rdp_redraw_ask(const rdp_redraw *r, uint32_t addr);
void rdp_redraw_answer(rdp_redraw *r, uint64_t ticket, const gp_rdram_reply *reply);

/* As `irq` rises. Fails if the list would hang a console. */
bool rdp_redraw_sync(rdp_redraw *r, const cycle_table *table, played_cycle *out, GError **error);

rdp_redraw_counts rdp_redraw_count(const rdp_redraw *r);

#endif
