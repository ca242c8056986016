/* SP DMA: one transfer runs while another waits. */
#include "internal.h"

enum { BEAT = 8, CREDIT_PER_CYCLE = 25, CREDIT_PER_BEAT = 36, CREDIT_LIMIT = 71, TAIL_CYCLES = 8 };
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

void rsp_dma_request(gp_rsp_dma *dma, uint32_t value, bool to_rdram) {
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
        dma->write_data =
            (uint64_t)gp_rsp_read(rsp, t->mem_addr) << 32 | gp_rsp_read(rsp, t->mem_addr + 4);
        return;
    }
    static const uint8_t nothing[BEAT];
    pins->rdram.reads = true;
    pins->rdram.addr = t->dram_addr;
    gp_rsp_load(rsp, t->mem_addr,
                t->dram_addr + BEAT <= rdram.size ? rdram.bytes + t->dram_addr : nothing, BEAT);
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
    for (uint32_t i = 0; i < BEAT; i++)
        rdram.bytes[dma->write_addr + i] = (uint8_t)(dma->write_data >> (56 - 8 * i));
    if (rdram.hidden)
        gp_rdram_follow_hidden(rdram, dma->write_addr, BEAT);
}

void rsp_dma_step(gp_rsp *rsp, gp_rdram rdram, const gp_host_access *host, gp_rsp_pins *pins) {
    gp_rsp_dma *dma = &rsp->dma;
    if (dma->writing)
        finish_write(dma, rdram, pins);
    if (!dma->busy)
        return;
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
