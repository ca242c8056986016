/* The rdp socket's probes and its two sides. */
#ifndef SOCKETS_RDP_SIDES_H
#define SOCKETS_RDP_SIDES_H

#include "sockets/rdp/pins.h"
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

#define WIDE(sort, name, word) sort(name "_high", word, 32), sort(name "_low", (word) + 1, 32)

/* With their words counted from `at`. */
#define RDP_OUTPUT_PROBES(at, irq) \
    PROBE("cmd_valid", (at) + D_CMD_VALID, 1), WIDE(PROBE, "cmd_word", (at) + D_CMD_WORD), \
    PROBE("mem_valid", (at) + D_MEM_VALID, 1), PROBE("mem_we", (at) + D_MEM_WE, 1), PROBE("mem_dmem", (at) + D_MEM_DMEM, 1), \
    PROBE("mem_addr", (at) + D_MEM_ADDR, 24), PROBE("mem_last", (at) + D_MEM_LAST, 1), PROBE("mem_wmask", (at) + D_MEM_WMASK, 8), \
    WIDE(PROBE, "mem_wdata", (at) + D_MEM_WDATA), PROBE("mem_whidden", (at) + D_MEM_WHIDDEN, 8), \
    PROBE(irq, (at) + D_IRQ, 1), PROBE("status", (at) + D_STATUS, 11)
/* clang-format on */

enum { RDP_PEEK_DMEM = RDP_MEMORY_SIZE };

extern const probe_table rdp_probes;
extern const judge rdp_judge;

/* socket.c: what the two sides have in common. */
void rdp_sample_outputs(const rdp_wires *wires, sample *out);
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

/* judge.c: the kind of a wrong word on the bus, and of a wrong byte, in an image or NULL. */
const kind *rdp_kind_on_bus(uint32_t word);
const kind *rdp_kind_in_memory(const rdp_image *image, bool only_hidden);
/* The first byte that the two sides' writes treat differently, from 0. */
uint32_t rdp_first_wrong_byte(const sample *ours, const sample *theirs);

/* explain.c: a line for each side, which starts by ending the one before. */
void rdp_explain_sides(const sample *const at[SIDES], const difference *found, GString *text);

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
