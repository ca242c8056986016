/* The rdp socket's probes and its two sides. */
#ifndef SOCKETS_RDP_SIDES_H
#define SOCKETS_RDP_SIDES_H

#include "sockets/rdp/host.h"
#include "sockets/socket.h"

/* clang-format off */
enum {
    D_CMD_VALID, D_CMD_WORD,
    D_MEM_VALID = D_CMD_WORD + 2, D_MEM_WE, D_MEM_DMEM, D_MEM_ADDR, D_MEM_LAST, D_MEM_WMASK, D_MEM_WDATA,
    D_MEM_WHIDDEN = D_MEM_WDATA + 2, D_IRQ, D_STATUS, D_HOST_RDATA,
    /* Inputs */
    D_HOST_WE, D_HOST_RD, D_HOST_ADDR, D_HOST_WDATA, D_MEM_READY, D_MEM_RVALID, D_MEM_RDATA,
    D_MEM_RHIDDEN = D_MEM_RDATA + 2,
    /* The model's alone */
    D_COMMAND, D_OP,
    /* The host's, and in no wave */
    D_FRAME, D_VERDICT, D_IN_STRETCH,
    D_WORDS,
};
/* clang-format on */

enum { RDP_PEEK_DMEM = RDP_MEMORY_SIZE };

extern const probe_table rdp_probes;
extern const port_spec rdp_ports[];
extern const judge rdp_judge;

/* socket.c: what the two sides have in common. */
void rdp_side_sample(const rdp_side *self, sample *out);
uint8_t rdp_side_peek(const side *s, uint32_t addr);
picture *rdp_side_picture(const side *s);
char *rdp_side_verdict(const side *s);

static inline void sample_put_wide(sample *s, uint32_t word, uint64_t value) {
    sample_put(s, word, (uint32_t)(value >> 32));
    sample_put(s, word + 1, (uint32_t)value);
}

static inline uint64_t sample_wide(const sample *s, uint32_t word) {
    return (uint64_t)s->words[word] << 32 | s->words[word + 1];
}

/* core_side.c */
side *rdp_core_side(const bench *b, core *c);

/* model_side.c */
typedef struct rdp_pace rdp_pace;
typedef struct rdp_inquest rdp_inquest;

typedef struct {
    rdp_side base;
    gp_rdp chip;
    gp_rdp_segment segment; /* of the latest cycle */
    uint32_t next_rdata;
    bool ran_blind; /* by the fast path, whose writes no page has noted */
    bool shows_pixels;
    gp_rdp_pixel pixels[GP_RDP_SEGMENT_STEPS];
    /* In a comparison: the first below level bus, and the second once the sides have differed. */
    rdp_pace *pace;
    rdp_inquest *inquest;
} rdp_model;

side *rdp_model_side(const bench *b);

/* How many of the program's commands have begun; the host's own syncs are not among them. */
uint64_t rdp_model_commands(const rdp_model *m);

/* Appends why a model with VERDICT_HUNG has it, with the command and the modes. */
void rdp_explain_hang(const gp_rdp *chip, uint64_t command, GString *text);

#endif
