/* The rsp socket's probes, and what its two sides have in common. */
#ifndef SOCKETS_RSP_SIDES_H
#define SOCKETS_RSP_SIDES_H

#include "sockets/rsp/host.h"
#include "sockets/socket.h"

/* A vector takes four words, with lane 0 on top of the first. */
enum { VECTOR_WORDS = 4 };

enum {
    R_SU_VALID,
    R_VU_VALID,
    R_SU_PC,
    R_VU_PC,
    R_SU_ADDR,
    R_SU_REG,
    R_SU_VALUE,
    R_SU_MASK,
    R_SU_DATA,
    R_VU_MASK = R_SU_DATA + VECTOR_WORDS,
    R_VU_DATA,
    R_ACC = R_VU_DATA + VECTOR_WORDS,
    R_FLAGS = R_ACC + GP_ACC_SLICES * VECTOR_WORDS,
    R_HALTED = R_FLAGS + 3,
    R_IRQ,
    R_RDRAM_RD,
    R_RDRAM_WR,
    R_RDRAM_ADDR,
    R_RDRAM_DOUT,
    R_SU_WORD = R_RDRAM_DOUT + 2,
    R_VU_WORD,
    R_ACTIVITY,
    R_AT_REST, /* halted, with DMA done */
    R_WORDS,
};

#define RSP_PORT_WORDS WORD_RANGE(R_HALTED, R_SU_WORD)

/* Puts four words, as 0 where `mask`, of 8 lanes or of 16 bytes, has no bit. */
void sample_put_masked(sample *s, uint32_t word, const uint32_t value[VECTOR_WORDS], uint32_t mask,
                       uint32_t mask_bits);

/* The start of both sides' state. */
typedef struct {
    side_progress progress;
    /* As the CPU would find them once the RSP is at rest. */
    uint8_t memory[RSP_MEMORIES];
    uint32_t status, pc;
    bool irq;
    rdram_content rdram;
} rsp_outcome;

static inline rsp_outcome *rsp_outcome_of(const side *s) {
    return (rsp_outcome *)s->progress;
}

uint8_t rsp_outcome_peek(const side *s, uint32_t addr);
char *rsp_verdict_text(const side *s);

extern const probe_table rsp_probes;
extern const judge rsp_judge;

side *rsp_model_side(const bench *b);
side *rsp_core_side(const bench *b, core *c);

/* The model's chip, and what its last step did. */
const gp_rsp *rsp_model_chip(const side *model);
const gp_rsp_pins *rsp_model_pins(const side *model);

/* explain.c */
void rsp_explain(lockstep *run, const difference *found, GString *text);
void rsp_locate(lockstep *run, uint64_t cycle, GString *text);

/* Why nothing executed, or NULL. */
char *rsp_idle_reason(gp_rsp_activity activity, uint32_t awaited);

#endif
