/* The parts of a random cartridge's program. */
#ifndef RANDOM_PARTS_H
#define RANDOM_PARTS_H

#include "support/support.h"

static inline uint32_t below(GRand *random, int32_t limit) {
    return (uint32_t)g_rand_int_range(random, 0, limit);
}

/* An action that may wait can take a whole frame. */
void emit_random_apu_action(assembler *as, GRand *random, bool may_wait);
void emit_apu_acknowledge(assembler *as);

#endif
