/* An N64 ROM's two consoles. The rsp and rdp sockets have them too, around one chip. */
#ifndef SOCKETS_RCP_SIDES_H
#define SOCKETS_RCP_SIDES_H

#include "sockets/n64/machine.h"
#include "sockets/rcp/idle.h"
#include "sockets/rdp/sides.h"
#include "sockets/rsp/sides.h"

/* A sample has the rsp socket's words, then the rdp socket's outputs, then its own. */
enum {
    C_RDP = R_AT_REST,
    C_HOST_RDATA = C_RDP + D_HOST_RDATA,
    C_HOST_SERVED,
    C_HOST_ACCESS,
    C_HOST_WDATA,
    C_DP_ACCESS,
    C_DP_DATA,
    /* The model's alone */
    C_CPU_PC,
    C_COMMAND,
    C_WORDS,
};

/* Above the address in C_HOST_ACCESS, and above the register in C_DP_ACCESS. */
enum { HOST_READS = GP_RCP_ADDRESSES, HOST_WRITES = HOST_READS << 1, DP_READS = 8, DP_WRITES = 16 };

/* A sample is full, so C_COMMAND has the opcode above the command's number. */
enum { COMMAND_COUNT_BITS = 26 };

#define RETIRE_WORDS (WORD_RANGE(0, R_HALTED) | WORD_RANGE(R_SU_WORD, R_AT_REST))
#define RDP_WORDS WORD_RANGE(C_RDP, C_HOST_RDATA)
#define LINK_WORDS WORD_RANGE(C_DP_ACCESS, C_CPU_PC)

/* socket.c */
extern const probe_table rcp_probes;

void rcp_sample_command(uint64_t index, uint32_t op, sample *out);
void rcp_sample_chip_command(const gp_rdp *chip, sample *out);
void rcp_sample_host(const gp_host_access *access, sample *out);
void rcp_sample_link(bool reads, bool writes, uint32_t reg, uint32_t data, sample *out);
void rcp_sample_rdp(const rdp_wires *wires, sample *out);

/* The RDP's words, where the rdp socket has them. */
sample rcp_rdp_part(const sample *s);

/* Below level bus, a core must have retired an instruction within so many clocks of acting on it.
 */
enum { RCP_LAG = 256 };

#define RCP_LACKS_IRQ "the RSP interrupts the CPU, which needs the port irq"
#define RCP_LACKS_LINK                                                                             \
    "the microcode uses the RDP's registers, which needs the ports dp_rd, dp_we, dp_reg, "         \
    "dp_wdata and dp_rdata"

/* What the core's chips have done in the cycles compared. */
typedef struct {
    uint64_t instructions, command_words, others;
} rcp_usage;

typedef struct rcp_follower rcp_follower;

/* model_side.c */
typedef struct {
    n64_machine machine;
    side_progress progress;
    gp_n64 n64;
    rcp_follower *follower; /* which stands in for the console, below level bus */
    rcp_idle_watch idle;
    sample retiring[RETIRE_LATENCY];
    rcp_usage used;
} rcp_model;

side *rcp_model_side(const bench *b);

/* For whoever has ticked its console. */
void rcp_model_note_progress(rcp_model *m);

/* core_side.c */
typedef struct {
    uint8_t bytes[8], hidden[4];
} rcp_memory_word;

typedef struct {
    side_progress progress;
    gp_n64 n64; /* a chip that the core replaces stays at rest */
    rdp_wires wires;
    uint32_t skipped;  /* since the last clock */
    uint32_t waited;   /* by the host's access */
    bool awaits_ack;   /* which has been taken */
    uint32_t dp_rdata; /* for a lone RSP's next clock */
    struct {
        bool reads, answers, has_answered;
        uint32_t addr, read_addr, answered_addr;
        uint64_t answer;
    } xbus; /* likewise */
    /* For the follower */
    uint32_t halted_for, halting;
    bool was_drained;               /* as the latest cycle began */
    rcp_memory_word before_request; /* that the RDP's port has just taken */
} rcp_core_state;

typedef struct {
    n64_machine machine;
    rcp_chips chips;
    rcp_core_state state;
    struct rcp_dmem_copy *copy; /* for `peek` */
} rcp_core;

side *rcp_core_side(const bench *b, core *c, rcp_chips chips);

static inline rcp_chips rcp_chips_of(const lockstep *run) {
    return ((const rcp_core *)run->sides[CORE])->chips;
}

/* judge.c */
extern const judge rcp_judge;

/* explain.c */
void rcp_explain(lockstep *run, const difference *found, GString *text);
void rcp_locate(lockstep *run, uint64_t cycle, GString *text);

void rcp_explain_pixel(const gp_rdp *chip, uint32_t address, const rdp_cell cells[SIDES],
                       GString *text);

/* The model's image that holds a byte. Returns false if neither does. */
bool rcp_image_at(const gp_rdp *chip, uint32_t address, rdp_image *image);

#endif
