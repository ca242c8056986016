/* Waivers, and differences counted by cause. */
#ifndef ENGINE_SURVEY_H
#define ENGINE_SURVEY_H

#include "engine/lockstep.h"

enum { OPCODES = 256 };

/* Passes one kind of difference, or else any that falls within a user's ranges. */
typedef struct {
    const char *name;
    const kind *kind;
    const bool *opcodes; /* NULL for any */
    uint32_t first_cycle, last_cycle;
    uint32_t first_address, last_address;
} waiver;

const kind *kind_find(const judge *j, const char *name, GError **error);

typedef struct {
    const char *name; /* of its waiver if it has one, or else of its kind */
    bool waived;
    uint64_t count;
    difference first;
    bool touches_io;
    bool opcodes[OPCODES];
} cause;

typedef struct {
    const GArray *waivers; /* of waiver */
    GArray *causes;        /* of cause, in the order found */
    const kind *doubt; /* if set, the first difference not passed is of this kind, and the last */
    bool lost;         /* the sides could not be brought back into step */
} survey;

survey survey_new(const GArray *waivers);
void survey_clear(survey *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(survey, survey_clear)

/* lockstep_next(), counting each difference and passing those that are waived. */
run_outcome survey_next(survey *s, lockstep *run, const run_limit *limit, difference *found);

const waiver *survey_waiver_for(const survey *s, const difference *d);

cause *cause_find(GArray *causes, const char *name, bool waived);

#endif
