/* An NES program as a list of steps, any of which may be left out. It becomes a ROM by being run on
 * the model: each step is put wherever the CPU goes next, and data is made up as it is read. */
#ifndef VERIFY_FUZZ_NES_SCRIPT_H
#define VERIFY_FUZZ_NES_SCRIPT_H

#include "verify/fuzz/round.h"

enum { FRAME_CYCLES = 29781, STEP_PULSES = 2 };

typedef enum {
    PUT_INSTRUCTION,
    PUT_NAMES,   /* a loop that writes two nametables to $2007 */
    PUT_PALETTE, /* likewise */
    PUT_FLOOD,   /* five instructions that write a count to all of VRAM, until Y is $80 */
} step_kind;

typedef struct {
    uint8_t kind, opcode;
    uint16_t operand;
    uint32_t not_before; /* a cycle to wait for, or 0 */
    uint32_t sprites;    /* of a store to $4014: seeds the page that it copies */
    bool touches_io;
    bool sets_up;       /* what a right core may power on with otherwise */
    bool begins_access; /* to the PPU, with the steps up to the next such */
    bool begins_loop;   /* the program ends by jumping to the first such, or else to itself */
    pin_pulse pulses[STEP_PULSES]; /* counted from its opcode fetch */
    uint32_t cycle;                /* of that fetch, when it was last laid out */
} nes_step;

typedef struct {
    fuzz_round *round;
    GArray *steps;
    uint64_t seed; /* of the data */
    uint8_t alignment;
    bool draws;          /* it is for the PPU, and not the CPU */
    bool shows_flags;    /* its interrupt handler pushes them */
    bool trusts_memory;  /* to power on as the model's does */
    uint32_t loop_limit; /* in cycles */

    /* From the last layout */
    assembler as;
    gp_rom rom;
    GArray *code;     /* the address of every instruction, in the order of their first runs */
    GArray *unset;    /* of nes_step: the stores that would set the RAM that it reads too soon */
    int32_t bad_step; /* the one after which right chips may differ, or -1 */
    gp_video video;
} nes_script;

/* nes_script.c. The round's own, emptied, and with new data. */
nes_script *script_begin(fuzz_round *round, bool draws);
void script_free(void *script);

/* Returns the new step. */
nes_step *steps_add(GArray *steps, gp_operation op, gp_mode mode, uint32_t operand);
#define ADD(steps, op, mode, operand) steps_add(steps, GP_OP_##op, GP_MODE_##mode, operand)

/* LDA and STA. Returns the first. */
nes_step *steps_add_store(GArray *steps, uint32_t addr, uint32_t value);

static inline nes_step *step_at(const GArray *steps, guint index) {
    return &g_array_index(steps, nes_step, index);
}

/* nes_layout.c. Called when the steps run out, at an opcode fetch; it may add more. */
typedef void script_writer(nes_script *s, const gp_nes *nes, void *context);

typedef struct {
    bool counts; /* toward the round's tally */
    script_writer *writer;
    void *context;
} layout_terms;

/* Makes the case, and returns whether every right chip must run it as the model does. */
bool script_lay_out(nes_script *s, layout_terms terms, test_case *made);

/* nes_cpu.c. A bin is an opcode, alone or with a pin that arrives in one of its cycles. */
enum { LONGEST_INSTRUCTION = 8, BINS_PER_OPCODE = 4 * LONGEST_INSTRUCTION };
enum { CPU_BINS = OPCODE_GROUPS * BINS_PER_OPCODE };

static inline uint32_t cpu_bin(uint32_t opcode, uint32_t which, uint32_t cycle) {
    return opcode * BINS_PER_OPCODE +
           (which ? g_bit_storage(which) * LONGEST_INSTRUCTION + cycle : 0);
}

bool cpu_is_bin(const campaign *c, uint32_t bin);
void cpu_make(fuzz_round *round, test_case *made);

/* nes_ppu.c. These follow the CPU's. An access that has none gives FUZZ_BINS. */
uint32_t ppu_bin(gp_cpu_bus bus, uint8_t mask, uint32_t line, uint32_t dot);
bool ppu_is_bin(const campaign *c, uint32_t bin);
void ppu_make(fuzz_round *round, test_case *made);

/* nes_shrink.c */
void script_shrink(fuzz_round *round, test_case *failing, GPtrArray *listing);

#endif
