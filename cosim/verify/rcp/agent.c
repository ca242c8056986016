#include "verify/rcp/agent.h"

#define UNCACHED_RCP 0xA4000000U

void agent_emit(agent *a, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low) {
    uint32_t word = gp_rsp_encode(op, rs, rt, low);
    g_array_append_val(a->code, word);
}

void agent_constant(agent *a, uint32_t number, uint32_t value) {
    bool is_wide = value > UINT16_MAX;
    if (is_wide)
        agent_emit(a, GP_RSP_LUI, 0, number, value >> 16);
    agent_emit(a, GP_RSP_ORI, is_wide ? number : 0, number, value);
}

void agent_branch(agent *a, gp_rsp_op op, uint32_t number, uint32_t target) {
    agent_emit(a, op, number, 0, (target - agent_pc(a) - 4) / 4);
    agent_emit(a, GP_RSP_SLL, 0, 0, 0);
}

static void move(agent *a, uint32_t addr, gp_rsp_op for_memory, gp_rsp_op for_cop0) {
    if (!a->is_rsp) {
        agent_emit(a, GP_RSP_LUI, 0, R_BASE, (UNCACHED_RCP + addr + 0x8000) >> 16);
        agent_emit(a, for_memory, R_BASE, R_VALUE, addr);
    } else if (addr < GP_RSP_REGISTERS) {
        agent_emit(a, for_memory, 0, R_VALUE, addr);
    } else {
        agent_emit(a, for_cop0, 0, R_VALUE, (addr / 4 % 8 + (addr >= GP_RCP_DPC ? 8 : 0)) << 11);
    }
}

void agent_load(agent *a, uint32_t addr) {
    move(a, addr, GP_RSP_LW, GP_RSP_MFC0);
}

void agent_store(agent *a, uint32_t addr) {
    move(a, addr, GP_RSP_SW, GP_RSP_MTC0);
}

void agent_put(agent *a, uint32_t addr, uint32_t value) {
    agent_constant(a, R_VALUE, value);
    agent_store(a, addr);
}

void agent_note(agent *a, uint32_t addr, uint32_t mask) {
    agent_load(a, addr);
    if (mask != UINT32_MAX) {
        agent_constant(a, R_BASE, mask);
        agent_emit(a, GP_RSP_AND, R_VALUE, R_BASE, R_VALUE << 11);
    }
    agent_emit(a, GP_RSP_ADDU, R_VALUE, R_SUM, R_VALUE << 11);
    agent_emit(a, GP_RSP_SLL, 0, R_SUM, R_SUM << 11 | 5 << 6);
    agent_emit(a, GP_RSP_ADDU, R_VALUE, R_SUM, R_SUM << 11);
}

void agent_await(agent *a, uint32_t addr, uint16_t mask, uint16_t wanted) {
    uint32_t again = agent_pc(a);
    agent_load(a, addr);
    agent_emit(a, GP_RSP_ANDI, R_VALUE, R_VALUE, mask);
    if (wanted)
        agent_emit(a, GP_RSP_XORI, R_VALUE, R_VALUE, wanted);
    agent_branch(a, GP_RSP_BNE, R_VALUE, again);
}

void agent_dawdle(agent *a, int32_t longest) {
    enum { LOOP_INSTRUCTIONS = 3 };
    uint32_t instructions = (uint32_t)below(a->dice, longest + 1);
    for (uint32_t i = 0; i < instructions % LOOP_INSTRUCTIONS; i++)
        agent_emit(a, GP_RSP_SLL, 0, 0, 0);
    if (instructions < LOOP_INSTRUCTIONS)
        return;
    agent_constant(a, R_VALUE, instructions / LOOP_INSTRUCTIONS);
    agent_emit(a, GP_RSP_ADDIU, R_VALUE, R_VALUE, UINT16_MAX);
    agent_branch(a, GP_RSP_BNE, R_VALUE, agent_pc(a) - 4);
}

void agent_dma(agent *a, uint32_t mem_addr, uint32_t dram_addr, uint32_t length, uint32_t size) {
    agent_put(a, SP(MEM_ADDR), mem_addr);
    agent_put(a, SP(DRAM_ADDR), dram_addr);
    agent_put(a, length, size - 1);
    agent_await(a, SP(DMA_BUSY), 1, 0);
}
