/* SP DMA: one transfer runs while another waits. */
#include "internal.h"

#include <string.h>

enum { CREDIT_PER_CYCLE = 25, CREDIT_PER_BEAT = 36, CREDIT_LIMIT = 71, TAIL_CYCLES = 8 };
enum { LENGTH_MASK = 0xFF8, DRAM_MASK = 0xFFFFF8 };

static void start_next(gp_rsp_dma *dma) {
    dma->busy = dma->full;
    if (dma->full) {
        dma->running = dma->waiting;
        dma->row_length = dma->waiting.length;
    }
    dma->full = false;
    dma->credit = 0;
}

void gp_rsp_dma_request(gp_rsp_dma *dma, uint32_t value, bool to_rdram) {
    dma->waiting.length = value & LENGTH_MASK;
    dma->waiting.count = (uint8_t)(value >> 12);
    dma->waiting.skip = value >> 20 & LENGTH_MASK;
    dma->waiting.to_rdram = to_rdram;
    dma->full = true;
    if (!dma->busy)
        start_next(dma);
}

static void move(gp_rsp *rsp, gp_rdram rdram, gp_rsp_pins *pins) {
    gp_rsp_dma *dma = &rsp->dma;
    const gp_rsp_transfer *t = &dma->running;
    if (t->to_rdram) {
        dma->writing = true;
        dma->write_addr = t->dram_addr;
        dma->write_data = (uint64_t)rsp_memory_word(rsp, t->mem_addr) << 32 |
                          rsp_memory_word(rsp, t->mem_addr + 4);
        return;
    }
    static const uint8_t nothing[BEAT];
    pins->rdram.reads = true;
    pins->rdram.addr = t->dram_addr;
    const uint8_t *bytes = t->dram_addr + BEAT <= rdram.size ? rdram.bytes + t->dram_addr : nothing;
    if (t->mem_addr & GP_RSP_IMEM)
        gp_rsp_store_instructions(rsp, t->mem_addr, bytes, BEAT);
    else
        memcpy(&rsp->dmem[t->mem_addr], bytes, BEAT);
}

static void advance(gp_rsp_dma *dma) {
    gp_rsp_transfer *t = &dma->running;
    t->mem_addr = (t->mem_addr & GP_RSP_IMEM) | ((t->mem_addr + BEAT) & ADDR_MASK);
    t->dram_addr += BEAT;
    if (t->length == 0 && t->count != 0) {
        t->count--;
        t->length = dma->row_length;
        t->dram_addr += t->skip;
    } else {
        dma->tail = t->length == 0 ? TAIL_CYCLES : 0;
        t->length = (t->length - BEAT) & LENGTH_MASK;
    }
    t->dram_addr &= DRAM_MASK;
}

static void finish_write(gp_rsp_dma *dma, gp_rdram rdram, gp_rsp_pins *pins) {
    dma->writing = false;
    pins->rdram.writes = true;
    pins->rdram.addr = dma->write_addr;
    pins->rdram.data = dma->write_data;
    if (dma->write_addr + BEAT > rdram.size)
        return;
    uint8_t bytes[BEAT];
    for (uint32_t i = 0; i < BEAT; i++)
        bytes[i] = (uint8_t)(dma->write_data >> (56 - 8 * i));
    memcpy(&rdram.bytes[dma->write_addr], bytes, BEAT);
    if (rdram.hidden)
        gp_rdram_follow_hidden(rdram, dma->write_addr, BEAT);
}

void gp_rsp_dma_step(gp_rsp *rsp, gp_rdram rdram, const gp_host_access *host, gp_rsp_pins *pins) {
    gp_rsp_dma *dma = &rsp->dma;
    if (dma->writing)
        finish_write(dma, rdram, pins);
    if (dma->tail) {
        if (--dma->tail == 0)
            start_next(dma);
        return;
    }
    uint32_t credit = dma->credit + CREDIT_PER_CYCLE;
    dma->credit = (uint8_t)(credit < CREDIT_LIMIT ? credit : CREDIT_LIMIT);
    uint32_t bank = dma->running.mem_addr & GP_RSP_IMEM;
    bool bank_is_taken =
        (pins->su.accesses_dmem && bank == GP_RSP_DMEM) ||
        (host && host->addr < GP_RSP_REGISTERS && (host->addr & GP_RSP_IMEM) == bank);
    if (dma->credit < CREDIT_PER_BEAT || bank_is_taken)
        return;
    dma->credit -= CREDIT_PER_BEAT;
    move(rsp, rdram, pins);
    advance(dma);
}

/* The rest is for the fast path: many steps at once. */

/* More than this is lost to the limit in the next cycle. */
enum { USEFUL_CREDIT = CREDIT_LIMIT - CREDIT_PER_CYCLE };

static uint32_t cycles_for(uint32_t beats, uint32_t credit) {
    uint32_t cost = beats * CREDIT_PER_BEAT;
    return cost <= credit ? 1 : (cost - credit + CREDIT_PER_CYCLE - 1) / CREDIT_PER_CYCLE;
}

/* What becomes of each useful credit in a few cycles, by which of them have an access. */
enum { STRIDE = 6 };
static struct { uint8_t credit, beats; } strides[1 << STRIDE][USEFUL_CREDIT + 1];

__attribute__((constructor)) static void compute_strides(void) {
    for (uint32_t accesses = 0; accesses < 1 << STRIDE; accesses++) {
        for (uint32_t first = 0; first <= USEFUL_CREDIT; first++) {
            uint32_t credit = first, beats = 0;
            for (uint32_t cycle = 0; cycle < STRIDE; cycle++) {
                credit = rsp_least(credit + CREDIT_PER_CYCLE, CREDIT_LIMIT);
                bool moves = credit >= CREDIT_PER_BEAT && !(accesses >> cycle & 1);
                credit -= moves * CREDIT_PER_BEAT;
                beats += moves;
            }
            strides[accesses][first].credit = (uint8_t)rsp_least(credit, USEFUL_CREDIT);
            strides[accesses][first].beats = (uint8_t)beats;
        }
    }
}

uint32_t gp_rsp_dma_cycles_left(const gp_rsp_dma *dma) {
    return dma->tail ? dma->tail
                     : cycles_for(rsp_dma_bytes_left(dma) / BEAT, dma->credit) + TAIL_CYCLES;
}

typedef struct {
    uint32_t cycles, beats;
    bool ends_with_a_beat;
} progress;

/* Stops at either limit. Between two accesses to the bank, the beats follow by division. */
static progress spend_credit(gp_rsp_dma *dma, uint32_t cycles, uint32_t beats, uint64_t accesses) {
    progress p = {0};
    uint32_t credit = rsp_least(dma->credit, USEFUL_CREDIT);
    /* The last cycle is left to the second loop. */
    for (; accesses && p.cycles + STRIDE < cycles; p.cycles += STRIDE, accesses >>= STRIDE) {
        uint32_t pattern = accesses % (1 << STRIDE);
        if (p.beats + strides[pattern][credit].beats >= beats)
            break;
        p.beats += strides[pattern][credit].beats;
        credit = strides[pattern][credit].credit;
    }
    while (p.cycles < cycles && p.beats < beats) {
        if (accesses & 1) {
            credit = rsp_least(credit + CREDIT_PER_CYCLE, CREDIT_LIMIT);
            p = (progress){p.cycles + 1, p.beats, false};
            accesses >>= 1;
            continue;
        }
        uint32_t run = cycles - p.cycles;
        if (accesses) {
            run = rsp_least(run, (uint32_t)__builtin_ctzll(accesses));
            accesses >>= run;
        }
        credit = rsp_least(credit, USEFUL_CREDIT);
        uint32_t moved = (credit + run * CREDIT_PER_CYCLE) / CREDIT_PER_BEAT;
        if (moved >= beats - p.beats) {
            moved = beats - p.beats;
            run = cycles_for(moved, credit);
        }
        credit += run * CREDIT_PER_CYCLE - moved * CREDIT_PER_BEAT;
        p = (progress){p.cycles + run, p.beats + moved, credit < CREDIT_PER_CYCLE || moved == run};
    }
    dma->credit = (uint8_t)credit;
    return p;
}

/* How many bytes follow one another on both sides. */
static uint32_t stretch(const gp_rsp_transfer *t, gp_rdram rdram) {
    uint32_t dram_end = rsp_least(rdram.size, GP_RDRAM_ADDRESSES);
    if ((t->mem_addr & GP_RSP_IMEM && t->to_rdram) || t->dram_addr + BEAT > dram_end)
        return BEAT;
    return rsp_least(t->length + BEAT, rsp_least(GP_RSP_MEMORY_SIZE - (t->mem_addr & ADDR_MASK),
                                                 dram_end - t->dram_addr));
}

static void copy_within_stretch(gp_rsp *rsp, gp_rdram rdram, uint32_t size) {
    gp_rsp_transfer *t = &rsp->dma.running;
    uint8_t *near = &rsp->dmem[t->mem_addr & ADDR_MASK], *far = &rdram.bytes[t->dram_addr];
    if (t->mem_addr & GP_RSP_IMEM)
        gp_rsp_store_instructions(rsp, t->mem_addr, far, size);
    else
        memcpy(t->to_rdram ? far : near, t->to_rdram ? near : far, size);
    if (t->to_rdram && rdram.hidden)
        gp_rdram_follow_hidden(rdram, t->dram_addr, size);
    t->mem_addr += size;
    t->dram_addr += size;
    t->length -= size;
}

/* Returns the cycles that it took. The last beat moves as in a step, and so ends a row. */
static uint32_t pass_stretch(gp_rsp *rsp, gp_rdram rdram, uint32_t cycles, uint64_t accesses) {
    gp_rsp_dma *dma = &rsp->dma;
    progress p = spend_credit(dma, cycles, stretch(&dma->running, rdram) / BEAT,
                              dma->running.mem_addr & GP_RSP_IMEM ? 0 : accesses);
    if (p.beats > 1)
        copy_within_stretch(rsp, rdram, (p.beats - 1) * BEAT);
    if (p.beats > 0) {
        gp_rsp_pins unseen;
        move(rsp, rdram, &unseen);
        advance(dma);
        if (dma->writing && !p.ends_with_a_beat)
            finish_write(dma, rdram, &unseen);
    }
    return p.cycles;
}

void gp_rsp_dma_pass(gp_rsp *rsp, gp_rdram rdram, uint64_t cycles, uint64_t accesses) {
    gp_rsp_dma *dma = &rsp->dma;
    while (cycles && dma->busy) {
        gp_rsp_pins unseen;
        if (dma->writing)
            finish_write(dma, rdram, &unseen);
        uint32_t passed = rsp_least(cycles, dma->tail ? dma->tail : UINT16_MAX);
        if (!dma->tail)
            passed = pass_stretch(rsp, rdram, passed, accesses);
        else if ((dma->tail -= passed) == 0)
            start_next(dma);
        cycles -= passed;
        accesses = passed < 64 ? accesses >> passed : 0;
    }
}
