/* Whether the time between two lines of a log is what the model took, given the stalls that a log
 * does not show. Only differences count, as every logger has its own origin. */
#ifndef CHECK_LOG_CLOCK_H
#define CHECK_LOG_CLOCK_H

#include "files/cpu_log.h"

enum { OAM_STALL = 513 }; /* or one more, by parity */

typedef struct {
    uint64_t cycle; /* of the line in hand, from the first */
    bool has_count, has_beam, count_is_dot;
    uint32_t readings;  /* of the beam's columns that have fitted so far, as bits */
    uint32_t oam_lines; /* for how many more lines OAM DMA may come */
    bool owes_oam;
    bool dmc_may_play;
    uint64_t dmc_next;        /* the earliest cycle of its next regular fetch */
    uint64_t irregular_until; /* its fetches may be of any length and distance until this cycle */
} log_clock;

/* `region` is a gp_region, or LOG_ABSENT for any. */
log_clock log_clock_start(const log_line *first, int32_t region, bool is_power_on);

/* The first instruction's time shows what the columns mean. */
void log_clock_calibrate(log_clock *c, const log_line *first, const log_line *second,
                         uint32_t cycles);

static inline bool log_clock_is_timed(const log_clock *c) {
    return c->has_count || c->has_beam;
}

/* `value` is LOG_ABSENT if it is not known. */
void log_clock_note_write(log_clock *c, uint16_t addr, int32_t value);

/* The stall that makes `cycles` the time between the lines, or LOG_ABSENT. */
int32_t log_clock_stall(const log_clock *c, const log_line *from, const log_line *to,
                        uint32_t cycles);

/* The cycles between the lines, as the log has them. */
int64_t log_clock_elapsed(const log_clock *c, const log_line *from, const log_line *to);

/* Whether the beam moved as far as it does in `cycles`. `dots` gets how far it should, and did. */
bool log_clock_follow_beam(log_clock *c, const log_line *from, const log_line *to, uint32_t cycles,
                           int64_t dots[2]);

/* After an instruction that could have written anywhere. */
void log_clock_lose_track(log_clock *c);

/* Returns false if the last chance for an OAM DMA has passed without one. */
bool log_clock_advance(log_clock *c, uint32_t cycles, uint32_t stall);

#endif
