/* The N64's signal processor, one clock per tick. docs/rsp.md gives the schedule.
 *
 *                +-------+
 *   gp_rsp_read  |       | <-> RDRAM, by DMA
 *   gp_rsp_write |  rsp  | --> irq
 *                |       | --> what retired, and why nothing did
 *                +-------+
 *
 *   static gp_rsp rsp;
 *   gp_rsp_power(&rsp);
 *   gp_rsp_load(&rsp, GP_RSP_IMEM, code, code_size);
 *   gp_rsp_write(&rsp, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
 *   gp_rsp_run(&rsp, rdram, UINT64_MAX);               to BREAK, by the fast path
 */
#ifndef GOLDPIN_RSP_H
#define GOLDPIN_RSP_H

#include "goldpin/rdram.h"
#include "goldpin/rsp_cache.h"
#include "goldpin/rsp_isa.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GP_RSP_LANES = 8, GP_RSP_MEMORY_SIZE = 0x1000, GP_RSP_WORDS = GP_RSP_MEMORY_SIZE / 4 };

/* Addresses as the CPU sees them, from $04000000. */
enum {
    GP_RSP_DMEM = 0x00000,
    GP_RSP_IMEM = 0x01000,
    GP_RSP_REGISTERS = 0x40000,
    GP_RSP_PC = 0x80000
};
#define GP_RSP_REGISTER(name) (GP_RSP_REGISTERS + 4 * (name))

typedef enum {
    GP_SP_MEM_ADDR,
    GP_SP_DRAM_ADDR,
    GP_SP_READ_LENGTH,
    GP_SP_WRITE_LENGTH,
    GP_SP_STATUS,
    GP_SP_DMA_FULL,
    GP_SP_DMA_BUSY,
    GP_SP_SEMAPHORE,
} gp_sp_register;

/* SP_STATUS as it is read, and then as it is written. */
enum {
    GP_SP_HALT = 1 << 0,
    GP_SP_BROKE = 1 << 1,
    GP_SP_BUSY = 1 << 2,
    GP_SP_FULL = 1 << 3,
    GP_SP_SSTEP = 1 << 5,
    GP_SP_BREAK_IRQ = 1 << 6,
    GP_SP_SIGNAL_0 = 1 << 7,

    GP_SP_CLEAR_HALT = 1 << 0,
    GP_SP_SET_HALT = 1 << 1,
    GP_SP_CLEAR_BROKE = 1 << 2,
    GP_SP_CLEAR_IRQ = 1 << 3,
    GP_SP_CLEAR_SSTEP = 1 << 5, /* from here up, each flag has a bit to clear and one to set */
};

typedef struct {
    alignas(16) uint16_t lane[GP_RSP_LANES];
} gp_vector;

enum { GP_ACC_HIGH, GP_ACC_MID, GP_ACC_LOW, GP_ACC_SLICES };
enum { GP_VCO, GP_VCC, GP_VCE };

typedef struct {
    gp_vector v[32];
    gp_vector acc[GP_ACC_SLICES];
    /* Each flag is a lane of all ones or all zeros. */
    gp_vector carry, not_equal; /* VCO */
    gp_vector compare, clip;    /* VCC */
    gp_vector extension;        /* VCE */
    uint16_t divide_in, divide_out;
    bool divide_in_loaded;
} gp_rsp_vu;

typedef struct {
    uint32_t mem_addr, dram_addr;
    uint16_t length, skip;
    uint8_t count;
    bool to_rdram;
} gp_rsp_transfer;

typedef struct {
    gp_rsp_transfer running, waiting;
    uint64_t write_data; /* on its way to RDRAM */
    uint32_t write_addr;
    uint16_t row_length;
    uint8_t credit, tail;
    bool busy, full, writing;
} gp_rsp_dma;

/* Sets of registers: the scalar ones in the low half and the vector ones in the high. Register 0
 * cannot stall, so its bit stands for a store among the reads, and for a load among the writes. */
typedef uint64_t gp_rsp_set;

/* An instruction word taken apart. Derived from IMEM, and kept up to date with it. */
typedef struct {
    gp_rsp_set reads, writes;           /* those that can stall */
    gp_rsp_set pair_reads, pair_writes; /* with the next instruction's, if the two pair */
    uint32_t word;
    int32_t immediate;
    uint8_t op; /* gp_rsp_op */
    uint8_t s, t, d, e;
    bool pairs;
    bool needs_tick; /* its group may touch COP0 or halt, which others can see */
    uint8_t zero;    /* in place of padding, so that states can be compared as bytes */
} gp_rsp_decoded;

/* No pointers: a snapshot is a copy. */
typedef struct {
    gp_rsp_vu vu;
    uint32_t r[32];
    uint64_t cycle, instructions;
    gp_rsp_set written[3]; /* 1, 2 and 3 cycles ago */
    uint16_t pc, target;
    uint16_t status;
    bool in_delay_slot, jumps; /* to `target`, after the instruction at `pc` */
    bool in_bubble, odd_target;
    uint8_t filling; /* cycles until a group, after the host has started it */
    bool semaphore, irq;
    uint32_t dp_registers[8]; /* for MFC0 in the next tick; whoever joins an RDP fills them */
    gp_rsp_dma dma;
    uint8_t dmem[GP_RSP_MEMORY_SIZE];
    gp_rsp_decoded imem[GP_RSP_WORDS];
    gp_rsp_cache cache; /* no part of the state: leave it out of comparisons and files */
} gp_rsp;

typedef enum {
    GP_RSP_EXECUTED,
    GP_RSP_HALTED,
    GP_RSP_BUBBLE,
    GP_RSP_STALL_VECTOR,
    GP_RSP_STALL_SCALAR,
    GP_RSP_STALL_STORE,
} gp_rsp_activity;

/* What one cycle did, in the terms of the socket's retire port. */
typedef struct {
    gp_rsp_activity activity;
    uint8_t awaited; /* the register, in a stall for one */
    bool vector_first;
    struct {
        bool valid, accesses_dmem;
        uint16_t pc, addr, mask;
        uint32_t word, value;
        uint8_t reg;
        uint8_t data[16];
    } su;
    struct {
        bool valid;
        uint16_t pc;
        uint32_t word;
        uint8_t mask;
        gp_vector data;
    } vu;
    struct {
        bool reads, writes;
        uint32_t addr;
        uint64_t data;
    } rdram;
    struct {
        bool reads, writes;
        uint8_t reg;
        uint32_t data;
    } dp; /* COP0 registers 8 to 15 */
} gp_rsp_pins;

/* Leaves it halted, with everything 0. */
void gp_rsp_power(gp_rsp *rsp);

/* The CPU's accesses, of whole words. Reading the semaphore takes it. */
uint32_t gp_rsp_read(gp_rsp *rsp, uint32_t addr);
void gp_rsp_write(gp_rsp *rsp, uint32_t addr, uint32_t value);
void gp_rsp_load(gp_rsp *rsp, uint32_t addr, const uint8_t *bytes, size_t size);

/* A tick in which the host offers an access, or NULL. docs/rcp.md says when it is served. */
void gp_rsp_tick_with(gp_rsp *rsp, gp_rdram rdram, gp_host_access *host, gp_rsp_pins *pins);

static inline void gp_rsp_tick(gp_rsp *rsp, gp_rdram rdram, gp_rsp_pins *pins) {
    gp_rsp_tick_with(rsp, rdram, NULL, pins);
}

/* The same as ticking until rsp->cycle is `end_cycle` or it is at rest, only faster. */
void gp_rsp_run(gp_rsp *rsp, gp_rdram rdram, uint64_t end_cycle);

/* As much of that as touches nothing outside the RSP, which may be nothing. It stops short of
 * `end_cycle`, so a tick may follow. */
void gp_rsp_run_alone(gp_rsp *rsp, uint64_t end_cycle);

/* The same, but through DMA and its own COP0 registers: up to a use of the RDP's, or a halt. */
void gp_rsp_run_without_rdp(gp_rsp *rsp, gp_rdram rdram, uint64_t end_cycle);

/* The next instruction alone, with no stall. A DMA that it requests does not move. */
void gp_rsp_step_alone(gp_rsp *rsp, gp_rsp_pins *pins);

/* The same, with any DMA done at once. */
void gp_rsp_step_untimed(gp_rsp *rsp, gp_rdram rdram, gp_rsp_pins *pins);

static inline bool gp_rsp_at_rest(const gp_rsp *rsp) {
    return (rsp->status & GP_SP_HALT) && !rsp->dma.busy;
}

/* GP_VCO, GP_VCC or GP_VCE, as CFC2 reads it. */
uint16_t gp_rsp_flags(const gp_rsp_vu *vu, uint32_t which);
void gp_rsp_set_flags(gp_rsp_vu *vu, uint32_t which, uint32_t value);

#ifdef __cplusplus
}
#endif

#endif
