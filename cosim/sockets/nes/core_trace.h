/* Finds things in a core's bus trace, which has no more structure than addresses and data. */
#ifndef SOCKETS_NES_CORE_TRACE_H
#define SOCKETS_NES_CORE_TRACE_H

#include "engine/lockstep.h"
#include "sockets/nes/probes.h"

static inline const sample *core_at(lockstep *run, uint64_t cycle) {
    return lockstep_sample(run, CORE, cycle);
}

bool core_reads(lockstep *run, uint64_t cycle, uint32_t addr);

/* A read of `addr`, with `sync` if the core has it. */
bool core_fetches(lockstep *run, uint64_t cycle, uint32_t addr);

/* The first cycle from this one on that RDY does not make the core repeat. */
uint64_t core_unstalled(lockstep *run, uint64_t cycle);

/* Whether this looks like DMC DMA's fetch: a read of the cartridge amid a halted CPU's cycles. */
bool core_fetches_sample(lockstep *run, uint64_t cycle);

/* The interrupt vector that the core reads next, within `cycles` unstalled ones, or 0. */
uint16_t core_next_vector(lockstep *run, uint64_t cycle, uint32_t cycles);

/* If the core, at the fetch of `pc` in this cycle, enters an interrupt instead: its vector. */
uint16_t core_entry_at(lockstep *run, uint64_t cycle, uint16_t pc);

#endif
