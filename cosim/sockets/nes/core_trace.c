#include "sockets/nes/core_trace.h"

/* The chip's first push is an entry's third cycle; the next instruction's could be its sixth. */
enum { LATEST_FIRST_PUSH = 4 };
/* The CPU's repeated reads before DMA's first cycle. */
enum { LONGEST_HALT = 3 };

bool core_reads(lockstep *run, uint64_t cycle, uint32_t addr) {
    const sample *s = core_at(run, cycle);
    return s->valid && !s->words[W_WE] && s->words[W_ADDR] == addr;
}

bool core_fetches(lockstep *run, uint64_t cycle, uint32_t addr) {
    const sample *s = core_at(run, cycle);
    return core_reads(run, cycle, addr) && (!(s->valid & WORD_BIT(W_SYNC)) || s->words[W_SYNC]);
}

static bool is_repeated(lockstep *run, uint64_t cycle) {
    const sample *s = core_at(run, cycle);
    if (!(s->valid & WORD_BIT(W_RDY)) || s->words[W_RDY])
        return false;
    const sample *next = core_at(run, cycle + 1);
    return !s->words[W_WE] || (next->words[W_WE] && next->words[W_ADDR] == s->words[W_ADDR] &&
                               next->words[W_DOUT] == s->words[W_DOUT]);
}

uint64_t core_unstalled(lockstep *run, uint64_t cycle) {
    while (is_repeated(run, cycle))
        cycle++;
    return cycle;
}

static bool writes_oam(lockstep *run, uint64_t cycle) {
    const uint32_t *w = core_at(run, cycle)->words;
    return w[W_WE] && w[W_ADDR] == (GP_PPU_BASE | GP_OAMDATA);
}

/* A program cannot write to OAM in every other cycle. */
static bool is_oam_put(lockstep *run, uint64_t cycle) {
    return writes_oam(run, cycle) && (writes_oam(run, cycle + 2) || writes_oam(run, cycle - 2) ||
                                      (writes_oam(run, cycle + 4) && writes_oam(run, cycle + 6)) ||
                                      (writes_oam(run, cycle - 4) && writes_oam(run, cycle - 6)));
}

bool core_fetches_sample(lockstep *run, uint64_t cycle) {
    const uint32_t *w = core_at(run, cycle)->words;
    const uint32_t *next = core_at(run, cycle + 1)->words;
    if (w[W_WE] || w[W_ADDR] < GP_PRG_ROM_BASE || next[W_WE] || next[W_ADDR] == w[W_ADDR])
        return false;
    if (is_oam_put(run, cycle - 1))
        return !core_fetches(run, cycle, w[W_ADDR]) ||
               (!(run->sides[CORE]->words & WORD_BIT(W_SYNC)) && next[W_ADDR] != w[W_ADDR] + 1);
    /* A halted read that was about to carry into its page repeats in the right one. */
    const uint32_t *halt = core_at(run, cycle - 2)->words;
    return core_reads(run, cycle - 1, next[W_ADDR]) && !halt[W_WE] &&
           (uint8_t)halt[W_ADDR] == (uint8_t)next[W_ADDR];
}

static bool is_dma(lockstep *run, uint64_t cycle) {
    return core_fetches_sample(run, cycle) || is_oam_put(run, cycle) || is_oam_put(run, cycle + 1);
}

/* A board's bus has no RDY, so there a halt is known by the DMA cycles that it leads to. */
static uint64_t past_halt(lockstep *run, uint64_t cycle) {
    if (run->judge->table == &cpu6502_probes)
        return core_unstalled(run, cycle);
    for (uint64_t at = cycle; at <= cycle + LONGEST_HALT; at++) {
        if (is_dma(run, at))
            cycle = at + 1;
        else if (!core_reads(run, at, core_at(run, cycle)->words[W_ADDR]))
            break;
    }
    return cycle;
}

uint16_t core_next_vector(lockstep *run, uint64_t cycle, uint32_t cycles) {
    for (; cycles > 0; cycles--) {
        cycle = past_halt(run, cycle) + 1;
        for (uint32_t vector = GP_VECTOR_NMI; vector <= GP_VECTOR_IRQ; vector += 4) {
            if (core_reads(run, cycle - 1, vector) &&
                core_reads(run, past_halt(run, cycle), vector + 1))
                return (uint16_t)vector;
        }
    }
    return 0;
}

static bool pushes(lockstep *run, uint64_t cycle, uint8_t value) {
    const uint32_t *w = core_at(run, cycle)->words;
    return w[W_WE] && w[W_ADDR] >> 8 == GP_STACK_PAGE >> 8 && w[W_DOUT] == value;
}

uint16_t core_entry_at(lockstep *run, uint64_t cycle, uint16_t pc) {
    cycle = past_halt(run, cycle);
    for (uint32_t i = 0; i < LATEST_FIRST_PUSH; i++) {
        cycle = past_halt(run, cycle + 1);
        if (!pushes(run, cycle, pc >> 8))
            continue;
        uint64_t second = past_halt(run, cycle + 1);
        if (pushes(run, second, (uint8_t)pc) && core_next_vector(run, second, 4))
            return core_next_vector(run, second, 4);
    }
    return 0;
}
