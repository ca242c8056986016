/* Opens two traces, and says which signal of one is compared with which of the other. */
#ifndef DIFF_PAIRING_H
#define DIFF_PAIRING_H

#include "diff/scopes.h"
#include "wave/signal_map.h"

typedef struct {
    const char *paths[BOTH_SIDES];
    const GArray *map; /* of signal_mapping: a signal or a scope of A, and its partner in B */
    const GPtrArray *include, *exclude;
    const char *clock; /* or NULL */
} pairing_rules;

/* The bits that are compared. Pairs whose names are aliases of the same nets share one lane. */
typedef struct {
    net_type type;
    wave_signal signals[BOTH_SIDES]; /* without names; they own their parts */
    uint32_t first_pair;
} lane;

typedef struct {
    char *names[BOTH_SIDES];
    uint32_t lane;
} signal_pair;

typedef struct {
    wave_reader *waves[BOTH_SIDES];
    GArray *pairs, *lanes;
    GPtrArray *unpaired[BOTH_SIDES]; /* names */
    GPtrArray *methods;              /* lines that say how names were paired */
    GPtrArray *notes;                /* lines about pairs of unlike shapes */
    bool has_clock;
    char clock_level; /* after the edge */
    wave_bit clocks[BOTH_SIDES];
} pairing;

/* It is an error if there is no pair. */
pairing *pairing_new(const pairing_rules *rules, GError **error);
void pairing_free(pairing *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pairing, pairing_free)

static inline const lane *lane_at(const pairing *p, uint32_t index) {
    return &g_array_index(p->lanes, lane, index);
}

static inline const signal_pair *pair_at(const pairing *p, uint32_t index) {
    return &g_array_index(p->pairs, signal_pair, index);
}

/* How many of its bits may each be of another net. */
static inline uint32_t places_of(const wave_signal *s) {
    return s->parts ? s->bits : 1;
}

#endif
