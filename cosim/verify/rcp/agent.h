/* Writes code for the CPU or for the RSP. The two share their scalar instructions, and here also
 * the CPU's addresses, from $04000000, for DMEM and the sixteen registers. */
#ifndef VERIFY_RCP_AGENT_H
#define VERIFY_RCP_AGENT_H

#include "goldpin/rcp.h"
#include "verify/rdp/dice.h"

#define SP(name) GP_RSP_REGISTER(GP_SP_##name)
#define DPC(name) (GP_RCP_DPC + 4 * GP_DPC_##name)

/* Writes to SP_STATUS that the model has no names for. */
enum {
    SP_SET_IRQ = GP_SP_CLEAR_IRQ << 1,
    SP_SET_SSTEP = GP_SP_CLEAR_SSTEP << 1,
    SP_CLEAR_BREAK_IRQ = GP_SP_CLEAR_SSTEP << 2,
    SP_SET_BREAK_IRQ = GP_SP_CLEAR_SSTEP << 3,
    SP_CLEAR_SIGNAL_0 = GP_SP_CLEAR_SSTEP << 4,
    SP_SET_SIGNAL_0 = GP_SP_CLEAR_SSTEP << 5,
    SP_SIGNALS = 8,
};

/* Only the CPU has these. */
enum { MI_MODE = 0x300000, MI_INTERRUPT = 0x300008 };
enum { MI_SP = 1 << 0, MI_DP = 1 << 5, MI_CLEAR_DP = 1 << 11 };

/* Scalar registers. Those from R_FREE up are a scene's own. */
enum { R_BASE = 1, R_VALUE, R_SUM, R_FREE };

typedef struct {
    GArray *code; /* of uint32_t */
    GRand *dice;
    bool is_rsp;
} agent;

static inline uint32_t agent_pc(const agent *a) {
    return 4 * a->code->len;
}

void agent_emit(agent *a, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low);
void agent_constant(agent *a, uint32_t number, uint32_t value);

/* BEQ or BNE against 0, with its delay slot. */
void agent_branch(agent *a, gp_rsp_op op, uint32_t number, uint32_t target);

/* These two move R_VALUE. */
void agent_load(agent *a, uint32_t addr);
void agent_store(agent *a, uint32_t addr);

void agent_put(agent *a, uint32_t addr, uint32_t value);

/* Reads, and adds the bits under the mask to R_SUM. */
void agent_note(agent *a, uint32_t addr, uint32_t mask);

/* Reads until the bits under the mask are as wanted. */
void agent_await(agent *a, uint32_t addr, uint16_t mask, uint16_t wanted);

/* Does nothing, for up to about that many instructions. */
void agent_dawdle(agent *a, int32_t longest);

/* An SP DMA, to its end. `length` is SP(READ_LENGTH) or SP(WRITE_LENGTH). */
void agent_dma(agent *a, uint32_t mem_addr, uint32_t dram_addr, uint32_t length, uint32_t size);

#endif
