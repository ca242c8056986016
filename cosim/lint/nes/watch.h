/* What the NES rules share. watch.c turns cycles into accesses and instructions, and hands them to
 * each of the other files, which keeps its own part of the state. */
#ifndef LINT_NES_WATCH_H
#define LINT_NES_WATCH_H

#include "goldpin/opcodes.h"
#include "lint/nes/lint.h"

enum {
    CYCLES_PER_LINE = 114,
    CYCLES_PER_FRAME = 29781,
    MOST_LINES = 312,
    STACK_SIZE = 256,
    FRAME_BYTES = 3, /* that an interrupt pushes */
    /* A cell is a byte of the console's RAM or of the cartridge's. */
    CELLS = GP_RAM_SIZE + GP_PRG_BANK_SIZE,
    NO_CELL = -1,
};

typedef struct {
    uint64_t cycle;
    uint32_t frame;
    uint16_t line, dot;
    uint16_t pc;
    uint32_t code; /* tells banks apart: ADDRESS_SPACE plus the offset in PRG ROM, or else `pc` */
} place;

/* One bus cycle. */
typedef struct {
    uint16_t addr;
    uint8_t data;
    uint8_t step; /* gp_cpu_step */
    bool writes;
    bool by_dma; /* the CPU is halted */
} bus_access;

/* One that has ended. An interrupt sequence is a BRK. */
typedef struct {
    place at;
    gp_operation op;
    gp_mode mode;
    gp_cpu_registers before, after;
    uint16_t addr; /* of its operand, or of the vector */
    uint8_t data;
} instruction_run;

/* ---- clobber.c ---- */

/* A value that is not the program's own, but what an NMI handler left in a register. */
typedef struct {
    place left_at;
    char name; /* of that register; 0 for a sound value */
    uint8_t was, became;
} taint;

enum { REG_A, REG_X, REG_Y, REGISTERS, FLAG_N = REGISTERS, FLAG_Z, TAINT_SLOTS };

typedef struct {
    taint slots[TAINT_SLOTS];
} cpu_taints;

typedef struct {
    cpu_taints cpu;
    struct tainted_cell {
        taint value;
        place stored_at;
        bool unclaimed; /* stored, and not loaded back as a saved register would be */
    } cells[CELLS + 1]; /* the last, never tainted, stands for all that is not RAM */
} clobber_state;

/* ---- handlers.c ---- */

/* An interrupt that has not returned. */
typedef struct {
    place entry; /* with the PC to return to */
    place start; /* its first instruction */
    gp_cpu_registers interrupted;
    cpu_taints suspended;
    place jump_out; /* into the main program, if `jumped_out` */
    uint8_t s;      /* below its frame */
    uint8_t s_before_move;
    bool is_nmi;
    bool moved;    /* by TXS, and not back */
    bool released; /* its frame has been pulled */
    bool jumped_out;
    bool same_vblank; /* as the NMI handler that it interrupted */
    bool on_trial;    /* it interrupted another NMI handler, and is yet to be judged */
} handler;

enum { MOST_HANDLERS = STACK_SIZE / FRAME_BYTES };

typedef enum {
    BYTE_FREE,
    BYTE_COMPUTED,
    BYTE_SAVED, /* a register of the interrupted code */
    BYTE_CALL_LOW,
    BYTE_CALL_HIGH,
    BYTE_FRAME_P,
    BYTE_FRAME_LOW,
    BYTE_FRAME_HIGH,
} stack_role;

typedef struct {
    handler open[MOST_HANDLERS];
    uint32_t depth;
    struct stack_byte {
        uint64_t written;
        stack_role role;
    } stack[STACK_SIZE];
    gp_operation previous_op;
    uint8_t *ran_in_main; /* by place.code */
} handler_state;

/* ---- reentry.c ---- */

typedef struct {
    struct guard_cell {
        uint64_t changed;
        uint64_t read_by, tested_by; /* a handler, by its entry's cycle */
        uint64_t first_trusted;
        uint8_t value, value_read;
    } cells[CELLS];
    int32_t recent_reads[16]; /* by instruction, round and round */
    uint32_t instructions;
    GArray *doubts;
} reentry_state;

/* ---- rendering.c, scroll.c, race.c ---- */

typedef struct {
    place burst; /* the first of a run of writes to PPUDATA */
    uint64_t burst_ends;
    place dma;
    uint32_t dma_bytes, dma_bytes_lost;
    bool in_dma;
} rendering_state;

/* The scroll with which a picture began. */
typedef struct {
    place addressed_at;
    uint16_t address, shown, wanted;
    uint8_t fine_x;
    uint32_t cycles_shown;
    bool suspect, guessed;
} scroll_picture;

typedef struct {
    scroll_picture picture;
    place addressed_at;
    uint16_t address;
    uint16_t wanted;    /* t, if PPUADDR had never been written */
    uint16_t addressed; /* the bits of t that PPUADDR wrote last */
    uint16_t stale;     /* those of them that were not meant as a scroll */
    bool guessed;       /* from the address alone */
    bool second_write;  /* the PPU's, before this cycle */
    bool high_written;  /* the latest write to either register was PPUADDR's first */
    bool set_for_frame, overran, checked, v_loaded;
    bool has_drawn, splits_by_address, was_wrong;
} scroll_state;

typedef struct {
    place read, close_read;
    uint64_t period; /* since the same instruction last read; 0 if another did */
    bool waits_for_vblank, reported;
} race_state;

/* ---- idle.c, budget.c, raster.c ---- */

typedef struct {
    struct loop {
        uint64_t closed;
        uint32_t signature, last_signature;
        uint16_t end;
    } loops[STACK_SIZE]; /* by S */
    uint32_t cause;      /* of the flags */
    uint16_t first, last;
    uint8_t s;
    bool waiting;
} idle_state;

typedef struct {
    uint32_t frame, used, available;
    bool nmi, lag;
    bool blanked; /* rendering was off as vblank ended */
} frame_budget;

typedef struct {
    GArray *frames;
    uint64_t start, last_data;
} budget_state;

typedef enum { CPU_WORKS, CPU_WAITS, CPU_IN_NMI, CPU_IN_IRQ, CPU_IN_DMA, ACTIVITIES } activity;

/* The first eight are writes to the PPU's registers. */
enum { MARK_DMA = 8, MARK_IRQ, MARK_RETURN, MARK_NMI, MARK_HIT, MARK_FINDING, MARKS };

typedef struct {
    struct raster_dot {
        uint16_t marks;
        uint8_t activity;
    } dots[2][MOST_LINES][GP_DOTS_PER_LINE]; /* frame n is in n % 2 */
    uint32_t frame;
    bool hit;
} raster_state;

struct nes_lint {
    side *model;
    const gp_nes *nes;
    const gp_rom *rom;
    const debug_info *labels;
    findings *found;

    place now; /* the end of this cycle, with the PC of its instruction */
    instruction_run running;
    uint64_t crashed; /* the cycle of a return to the wrong place, or 0 */
    bool in_vblank;
    bool nmi_seen; /* since vblank began */

    handler_state handlers;
    clobber_state clobber;
    reentry_state reentry;
    rendering_state rendering;
    scroll_state scroll;
    race_state race;
    idle_state idle;
    budget_state budget;
    raster_state raster;
};

static inline int32_t cell_of(uint16_t addr) {
    if (addr < GP_PPU_BASE)
        return addr % GP_RAM_SIZE;
    bool in_cart_ram = addr >= GP_PRG_RAM_BASE && addr < GP_PRG_ROM_BASE;
    return in_cart_ram ? GP_RAM_SIZE + addr - GP_PRG_RAM_BASE : NO_CELL;
}

static inline bool selects(bus_access a, gp_ppu_register reg) {
    return gp_nes_selects_ppu(a.addr) && a.addr % 8 == reg;
}

static inline bool rendering_is_on(const gp_ppu *ppu) {
    return ppu->mask & (GP_MASK_BACKGROUND | GP_MASK_SPRITES);
}

static inline bool is_drawing(const gp_ppu *ppu) {
    return rendering_is_on(ppu) &&
           (ppu->line < GP_SCREEN_HEIGHT || ppu->line == ppu->prerender_line);
}

static inline bool has_left(const handler *h) {
    return h->moved || h->released;
}

static inline uint8_t code_byte(const nes_lint *w, uint32_t addr) {
    return gp_nes_peek(w->nes, w->rom, (uint16_t)addr);
}

static inline gp_instruction instruction_at(const nes_lint *w, uint32_t addr) {
    return gp_instructions[code_byte(w, addr)];
}

/* report.c. Findings fold if they have the same rule, instruction and variant (below 4). */
place place_now(const nes_lint *w, uint16_t pc);
char *describe_code(const nes_lint *w, place at);
void report(nes_lint *w, const char *rule, place at, uint32_t variant, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

void handlers_instruction(nes_lint *w, const instruction_run *run);
/* The innermost NMI handler among the first `depth`, unless it has given up its frame. */
const handler *running_nmi(const nes_lint *w, uint32_t depth);

void clobber_access(nes_lint *w, bus_access a);
void clobber_instruction(nes_lint *w, const instruction_run *run);
void clobber_return(nes_lint *w, const handler *h, const instruction_run *run);
void clobber_finish(nes_lint *w);

/* Each is about the innermost handler. */
void reentry_begin(nes_lint *w);
void reentry_judge(nes_lint *w);
void reentry_access(nes_lint *w, bus_access a);
void reentry_instruction(nes_lint *w, const instruction_run *run);
void reentry_finish(nes_lint *w);

void rendering_access(nes_lint *w, bus_access a);
void scroll_cycle(nes_lint *w, bus_access a);
void scroll_vblank(nes_lint *w);
void race_cycle(nes_lint *w, bus_access a);
void race_vblank(nes_lint *w);

void idle_instruction(idle_state *idle, const instruction_run *run);

void budget_vblank_begins(nes_lint *w);
void budget_vblank_ends(nes_lint *w);
void budget_nmi(nes_lint *w);
void budget_write(nes_lint *w, bus_access a);
bool budget_is_overrun(const frame_budget *b);

void raster_cycle(nes_lint *w, const gp_nes_pins *pins, bus_access a);
void raster_mark(nes_lint *w, place at, uint32_t mark);

#endif
