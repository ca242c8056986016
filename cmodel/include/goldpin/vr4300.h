/* The N64's CPU, an instruction at a time. It drives the RCP and is not itself a golden model, so
 * its timing is approximate. docs/n64.md has the limits.
 *
 *   gp_vr4300_power(&cpu);
 *   cpu.pc = entry;
 *   cpu.end_cycle = 1000;
 *   gp_vr4300_run(&cpu, &bus);
 */
#ifndef GOLDPIN_VR4300_H
#define GOLDPIN_VR4300_H

#include "goldpin/rdram.h"

/* Lines into Cause. */
enum { GP_VR4300_RCP_INTERRUPT = 1 << 10 };

/* No pointers: a snapshot is a copy. */
typedef struct {
    uint64_t r[32];
    uint64_t pc;               /* during an access to the bus, that instruction's */
    uint64_t cycle, end_cycle; /* at 93.75 MHz */
    uint64_t instructions;
} gp_vr4300;

/* RDRAM is reached directly, and every other physical address through these, by words. They may
 * add to the CPU's `cycle`, lower its `end_cycle` and change its interrupt lines. */
typedef struct {
    gp_rdram rdram;
    void *context;
    /* Returns false if it has no answer yet. That ends the run, and the next repeats the load. */
    bool (*load)(void *context, uint32_t addr, uint32_t size, uint32_t *word);
    /* `word` is the whole register, shifted for the address; for 8 bytes, its upper half. */
    void (*store)(void *context, uint32_t addr, uint32_t size, uint32_t word);
} gp_vr4300_bus;

/* As the boot firmware leaves COP0 and COP1. */
void gp_vr4300_power(gp_vr4300 *cpu);

void gp_vr4300_set_interrupt(gp_vr4300 *cpu, uint32_t line, bool level);

/* Whole instructions, until `cycle` has reached `end_cycle`. */
void gp_vr4300_run(gp_vr4300 *cpu, const gp_vr4300_bus *bus);

#endif
