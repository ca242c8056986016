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

#ifdef __cplusplus
extern "C" {
#endif

/* Lines into Cause. */
enum { GP_VR4300_RCP_INTERRUPT = 1 << 10 };

enum { GP_VR4300_TLB_ENTRIES = 32, GP_VR4300_ICACHE_LINES = 512, GP_VR4300_DCACHE_LINES = 512 };

typedef struct {
    uint64_t entry_hi;
    uint32_t page_mask, entry_lo[2];
} gp_vr4300_tlb_entry;

/* A word in the instruction cache, with its commonest fields taken apart. */
typedef struct {
    uint32_t word;
    uint8_t opcode, rs, rt, rd;
} gp_vr4300_instruction;

/* No pointers: a snapshot is a copy. */
typedef struct {
    uint64_t r[32];
    uint64_t pc;               /* during an access to the bus, that instruction's */
    uint64_t cycle, end_cycle; /* at 93.75 MHz */
    uint64_t instructions;
    bool diverts_store; /* set by the bus, to be given uncached stores to RDRAM */

    uint64_t hi, lo;
    uint64_t branch_target; /* what follows the delay slot, taken or not */
    bool in_delay_slot, linked;
    bool waits;      /* for the bus to answer a load */
    bool holds_word; /* and it is the instruction's own load, so it is not fetched again */
    uint32_t held_word;
    uint64_t writes_end; /* the cycle in which the write buffer will be empty */

    uint64_t cop0[32]; /* Count holds its lead over half of `cycle` */
    uint64_t cop0_latch, cop2_latch;
    uint64_t timer_cycle;  /* when Count next reaches Compare */
    uint64_t random_start; /* `instructions` when Random was last 31 */
    gp_vr4300_tlb_entry tlb[GP_VR4300_TLB_ENTRIES];

    uint64_t f[32];
    uint32_t fcsr;

    /* The last translation of a cached fetch. */
    struct {
        uint64_t page;
        uint32_t tag;
    } code;
    /* A tag is the physical page, with the line's state in its low bits. */
    struct {
        uint32_t tags[GP_VR4300_ICACHE_LINES];
        gp_vr4300_instruction instructions[GP_VR4300_ICACHE_LINES * 8];
    } icache;
    struct {
        uint32_t tags[GP_VR4300_DCACHE_LINES];
        uint64_t doublewords[GP_VR4300_DCACHE_LINES * 2];
    } dcache;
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
    /* Less than 8 bytes come as that `word`, twice. */
    void (*diverted_store)(void *context, uint32_t addr, uint64_t doubleword);
} gp_vr4300_bus;

/* As the boot firmware leaves COP0 and COP1. */
void gp_vr4300_power(gp_vr4300 *cpu);

void gp_vr4300_set_interrupt(gp_vr4300 *cpu, uint32_t line, bool level);

/* Whole instructions, until `cycle` has reached `end_cycle`. */
void gp_vr4300_run(gp_vr4300 *cpu, const gp_vr4300_bus *bus);

#ifdef __cplusplus
}
#endif

#endif
