/* The rsp socket's probes, and what its two sides have in common. */
#ifndef SOCKETS_RSP_SIDES_H
#define SOCKETS_RSP_SIDES_H

#include "engine/archive.h"
#include "sockets/rsp/host.h"
#include "sockets/socket.h"

/* A vector takes four words, with lane 0 on top of the first. */
enum { VECTOR_WORDS = 4 };

enum { RETIRE_LATENCY = 2 };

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

#define LANES(name, word)                                                                          \
    PROBE(name "_01", word, 32), PROBE(name "_23", (word) + 1, 32),                                \
        PROBE(name "_45", (word) + 2, 32), PROBE(name "_67", (word) + 3, 32)

/* clang-format off */
#define RSP_PROBES(irq) \
    PROBE("su_valid", R_SU_VALID, 1), PROBE("vu_valid", R_VU_VALID, 1), \
    PROBE("su_pc", R_SU_PC, 12), PROBE("vu_pc", R_VU_PC, 12), \
    PROBE_SHOWN("su_word", R_SU_WORD, 32), PROBE_SHOWN("vu_word", R_VU_WORD, 32), PROBE_SHOWN("activity", R_ACTIVITY, 8), \
    PROBE("su_addr", R_SU_ADDR, 12), PROBE("su_reg", R_SU_REG, 5), PROBE("su_value", R_SU_VALUE, 32), \
    PROBE("su_mask", R_SU_MASK, 16), LANES("su_data", R_SU_DATA), \
    PROBE("vu_mask", R_VU_MASK, 8), LANES("vu_data", R_VU_DATA), \
    LANES("acc_high", R_ACC), LANES("acc_mid", R_ACC + 4), LANES("acc_low", R_ACC + 8), \
    PROBE("vco", R_FLAGS + GP_VCO, 16), PROBE("vcc", R_FLAGS + GP_VCC, 16), PROBE("vce", R_FLAGS + GP_VCE, 8), \
    PROBE("halted", R_HALTED, 1), PROBE(irq, R_IRQ, 1), \
    PROBE("rdram_rd", R_RDRAM_RD, 1), PROBE("rdram_wr", R_RDRAM_WR, 1), PROBE("rdram_addr", R_RDRAM_ADDR, 24), \
    PROBE("rdram_dout_high", R_RDRAM_DOUT, 32), PROBE("rdram_dout_low", R_RDRAM_DOUT + 1, 32)

#define RSP_TEXTS {"scalar", rsp_describe_scalar}, {"vector", rsp_describe_vector}, {"stall", rsp_describe_stall}
/* clang-format on */

enum { RSP_CYCLES_IN_VIEW = 4 };

#define RSP_PORT_WORDS WORD_RANGE(R_HALTED, R_SU_WORD)

/* The bits of one of a vector's words that a mask of its 8 lanes keeps. */
static inline uint32_t kept_lanes(uint32_t mask, uint32_t word) {
    static const uint32_t kept[] = {0, 0xFFFF, 0xFFFF0000, 0xFFFFFFFF};
    return kept[mask >> (6 - 2 * word) & 3];
}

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
void rsp_outcome_archive(const side *s, archive *a);
char *rsp_verdict_text(const side *s);

extern const probe_table rsp_probes;
extern const judge rsp_judge;

side *rsp_model_side(const bench *b);
side *rsp_core_side(const bench *b, core *c);

/* The model's chip, and what its last step did. */
const gp_rsp *rsp_model_chip(const side *model);
const gp_rsp_pins *rsp_model_pins(const side *model);

/* Sampling, which the rcp socket shares. A group is what a tick retired, or why it did not. */
void rsp_put_retired(const gp_rsp *chip, const gp_rsp_pins *pins, sample *out,
                     bool flags_are_settled);
void rsp_put_group(const gp_rsp *chip, const gp_rsp_pins *pins, sample *out);
void rsp_put_dma(const gp_rsp_pins *pins, sample *out);
void rsp_sample_retire(const core *c, sample *out);
void rsp_sample_ports(const core *c, sample *now);
uint64_t rsp_core_words(const core *c);

/* judge.c: gives a difference that has its word a kind and an opcode, by the model's sample. `run`
 * may be NULL below level bus. */
void rsp_name_difference(lockstep *run, const sample *model, difference *found);

/* explain.c. The core's instructions are read from the chip's IMEM. */
void rsp_explain_samples(const gp_rsp *chip, const sample *const at[SIDES], const difference *found,
                         GString *text);
void rsp_append_group(GString *text, const gp_rsp *chip, side_index which, const sample *group);
void rsp_append_before(GString *text, lockstep *run, uint64_t cycle);
void rsp_explain(lockstep *run, const difference *found, GString *text);
void rsp_locate(lockstep *run, uint64_t cycle, GString *text);

void rsp_describe_scalar(const sample *model, char text[PROBE_TEXT_SIZE]);
void rsp_describe_vector(const sample *model, char text[PROBE_TEXT_SIZE]);
void rsp_describe_stall(const sample *model, char text[PROBE_TEXT_SIZE]);

/* Why nothing executed, or NULL. */
char *rsp_idle_reason(gp_rsp_activity activity, uint32_t awaited);

#endif
