#include "check/n64/rsp_dmem.h"

#include <string.h>

static gp_rsp_form form_of(const gp_rsp_pins *pins) {
    return gp_rsp_operations[gp_rsp_op_of(pins->su.word)].form;
}

static bool loads(const gp_rsp_pins *pins) {
    return form_of(pins) == GP_FORM_LOAD || form_of(pins) == GP_FORM_VECTOR_LOAD;
}

bool dmem_is_polled(const dmem_watch *w, const rsp_belief *b) {
    const gp_rsp_pins *pins = b->pins;
    return form_of(pins) == GP_FORM_LOAD && w->loads[pins->su.pc / 4].addr == pins->su.addr &&
           w->loads[pins->su.pc / 4].stores == w->stores;
}

uint32_t dmem_store_address(const gp_rsp_pins *pins, uint32_t place) {
    uint32_t start = pins->su.addr & (gp_rsp_op_of(pins->su.word) == GP_RSP_SRV ? ~15U : ~7U);
    return (start + (place - start) % RSP_STORE_BYTES) % GP_RSP_MEMORY_SIZE;
}

static void learn(const dmem_watch *w, rsp_belief *b, uint32_t addr, uint32_t item, uint32_t byte) {
    uint64_t unknown, value = belief_item(b, item, &unknown);
    if (!unknown && !w->wary && !w->moving[addr % GP_RSP_MEMORY_SIZE])
        belief_set_byte(b, addr, (uint8_t)(value >> 8 * byte));
}

static void learn_from_load(dmem_watch *w, rsp_belief *b) {
    const gp_rsp_pins *pins = b->pins;
    gp_rsp_op op = gp_rsp_op_of(pins->su.word);
    uint32_t size = (op & 3) + 1, addr = pins->su.addr & (op == GP_RSP_LRV ? ~15U : ~0U);
    w->loads[pins->su.pc / 4].addr = pins->su.addr;
    w->loads[pins->su.pc / 4].stores = w->stores;
    for (uint32_t i = 0; pins->su.reg && i < size; i++)
        learn(w, b, addr + i, pins->su.reg, size - 1 - i);
    uint32_t first = RSP_ITEM_LANES + GP_RSP_LANES * (pins->su.word >> 16 & 31);
    for (uint32_t byte = 0; op >= GP_RSP_LBV && op <= GP_RSP_LRV && byte < 16; byte++) {
        if (pins->su.mask << byte & 0x8000)
            learn(w, b, addr++, first + byte / 2, ~byte & 1);
    }
}

static void start_dma(dmem_watch *w, rsp_belief *b, uint32_t length, bool knows_length) {
    uint32_t size = knows_length && w->knows_dma_addr
                        ? ((length & 0xFF8) + 8) * ((length >> 12 & 0xFF) + 1)
                        : GP_RSP_MEMORY_SIZE;
    bool to_imem = w->dma_addr & GP_RSP_IMEM;
    w->dma_wrote_imem |= to_imem || !w->knows_dma_addr;
    w->dma_may_run = true;
    for (uint32_t i = 0; !(to_imem && w->knows_dma_addr) && i < MIN(size, GP_RSP_MEMORY_SIZE);
         i++) {
        w->moving[(w->dma_addr + i) % GP_RSP_MEMORY_SIZE] = true;
        belief_forget_byte(b, w->dma_addr + i);
    }
}

static void follow_cop0(dmem_watch *w, rsp_belief *b, bool writes, uint32_t word) {
    uint32_t number = word >> 11 & 15, reg = word >> 16 & 31;
    uint64_t unknown;
    uint32_t value = (uint32_t)belief_item(b, reg, &unknown);
    if (writes && number == GP_SP_READ_LENGTH)
        start_dma(w, b, value, !unknown);
    if (writes && number <= GP_SP_WRITE_LENGTH && number != GP_SP_DRAM_ADDR) {
        w->knows_dma_addr = number == GP_SP_MEM_ADDR && !unknown;
        w->dma_addr = value & ~7U;
    }
    if (writes)
        return;
    /* This is how the CPU says that it has written. */
    if (number == GP_SP_STATUS || number == GP_SP_SEMAPHORE)
        belief_forget_dmem(b);
    uint32_t busy = number == GP_SP_STATUS ? GP_SP_BUSY | GP_SP_FULL : 1;
    if ((number == GP_SP_STATUS || number == GP_SP_DMA_BUSY) && reg &&
        !((value | unknown) & busy)) {
        if (w->dma_may_run)
            memset(w->moving, 0, sizeof w->moving);
        w->dma_may_run = false;
        w->wary = 0;
    }
}

void dmem_follow(dmem_watch *w, rsp_belief *b, const rsp_log_line *line, bool knows_address) {
    const gp_rsp_pins *pins = b->pins;
    gp_rsp_op op = gp_rsp_op_of(line->word);
    bool stores = pins->su.accesses_dmem && !loads(pins);
    w->wary -= w->wary != 0;
    w->stores += stores;
    if (op == GP_RSP_MFC0 || op == GP_RSP_MTC0)
        follow_cop0(w, b, op == GP_RSP_MTC0, line->word);
    if (loads(pins) && knows_address)
        learn_from_load(w, b);
    for (uint32_t place = 0; place < RSP_STORE_BYTES; place++) {
        uint32_t addr = line->stored[place].addr;
        if (stores && pins->su.mask << place & 0x8000)
            belief_forget_byte(b, dmem_store_address(pins, place));
        if (line->stored[place].listed == RSP_LISTED && !w->moving[addr])
            belief_set_byte(b, addr, line->stored[place].value);
        else if (line->stored[place].listed)
            belief_forget_byte(b, addr);
    }
}
