/* Below level bus, the model runs each stretch as the core starts on it, and then waits. */
#ifndef SOCKETS_RDP_PACE_H
#define SOCKETS_RDP_PACE_H

#include "sockets/rdp/doubt.h"
#include "sockets/rdp/stretch.h"

typedef struct {
    uint64_t word;
    uint32_t command;
    uint32_t op;
} rdp_taken_word;

struct rdp_pace {
    side_progress progress; /* in the core's time */
    bool in_stretch;
    GArray *words; /* of rdp_taken_word: the stretch's */
    size_t taken;  /* by the core */
    uint64_t commands;
    uint64_t judged_until; /* a cycle comes up again after a waived difference */
    rdp_patience patience;
    rdp_doubt *doubt;
    uint64_t syncs, sure_bytes, doubted_bytes; /* compared so far; the bytes are those drawn */
};

rdp_pace *rdp_pace_new(const rdp_model *m);
void rdp_pace_free(rdp_pace *pace);

/* The sample has only the word that the core should be taking, if it takes one. */
void rdp_pace_step(rdp_model *m, sample *out);

#endif
