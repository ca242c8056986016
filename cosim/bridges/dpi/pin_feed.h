/* A checker's pins, clock by clock, as the rows of a table. */
#ifndef BRIDGES_DPI_PIN_FEED_H
#define BRIDGES_DPI_PIN_FEED_H

#include "bridges/dpi/handover.h"
#include "files/cycle_table.h"

typedef struct {
    table_feed feed;
    handover *clocks;
    /* The pins' names from the top of the vector down, an optional one with `?`; and those of them
     * that the user has left open. */
    const char *names, *open;

    const port_spec *columns;
    uint32_t lowest_bits[CORE_PIN_LIMIT];
    uint64_t optional, present, was_high; /* a bit for each column */
    int32_t cyc, soft_rst, we, din;       /* the columns, or -1 */
    const svLogicVecVal *first;           /* clock, until it has been given */
    uint64_t clock;
    uint32_t stalled_for;
    uint8_t ones_read, zeros_read; /* the bits in which a CPU has read each */
    bool was_reset, has_run;
} pin_feed;

pin_feed pin_feed_new(handover *clocks, const char *names, const char *open);

/* The optional pins that would explain a failure, or a difference in that signal, by being open:
 * they are taken as connected, and have never been other than 0. */
char *pin_feed_suspects(const pin_feed *f, const char *signal);

#endif
