#ifndef RSP_INTERNAL_H
#define RSP_INTERNAL_H

#include "../../inline.h"
#include "goldpin/rsp.h"

enum { SP_REGISTER_COUNT = 8, BEAT = 8 };
enum { ADDR_MASK = GP_RSP_MEMORY_SIZE - 1, PC_MASK = ADDR_MASK & ~3, LINK = 31 };

#define MEMORY_ACCESS UINT64_C(1)
#define VECTOR_REGISTERS (~UINT64_C(0) << 32)

/* What must not be read now, given what was written 1, 2 and 3 cycles ago. */
static inline gp_rsp_set rsp_blocked(gp_rsp_set one, gp_rsp_set two, gp_rsp_set three) {
    return (one & ~MEMORY_ACCESS) | two | (three & VECTOR_REGISTERS);
}

/* The lane of `vt` that an element selector gives to a lane. */
#define RSP_SHARED_BITS(e) ((e) >= 8 ? 7 : (e) >= 4 ? 3 : (e) >= 2 ? 1 : 0)
#define RSP_SELECTED_LANE(e, lane) (((lane) & ~RSP_SHARED_BITS(e)) | ((e)&RSP_SHARED_BITS(e)))

#define RSP_ACCESSES_DMEM(form)                                                                    \
    ((form) == GP_FORM_LOAD || (form) == GP_FORM_STORE || (form) == GP_FORM_VECTOR_LOAD ||         \
     (form) == GP_FORM_VECTOR_STORE)

static inline uint64_t rsp_least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint32_t rsp_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline uint32_t rsp_memory_word(const gp_rsp *rsp, uint32_t addr) {
    return addr & GP_RSP_IMEM ? rsp->imem[addr / 4 % GP_RSP_WORDS].word
                              : rsp_big_endian(&rsp->dmem[addr & PC_MASK]);
}

/* fast/blocks.c */
void gp_rsp_forget_blocks(gp_rsp_cache *cache);

/* decode.c */
gp_rsp_decoded gp_rsp_decode(uint32_t word);
void gp_rsp_store_instruction(gp_rsp *rsp, uint32_t addr, uint32_t word);
void gp_rsp_store_instructions(gp_rsp *rsp, uint32_t addr, const uint8_t *bytes, uint32_t size);

/* vector.c: returns the lanes of `vd` that it wrote, lane 0 in bit 7. */
uint8_t gp_rsp_vector_plain(gp_rsp_vu *vu, const gp_rsp_decoded *in);

/* transfer.c. Bytes on their way to a register, or to DMEM by their address modulo 16. */
typedef struct {
    uint16_t mask; /* byte 0 in bit 15 */
    uint8_t data[16];
} rsp_bytes;

static inline void rsp_put(rsp_bytes *bytes, uint32_t place, uint32_t value) {
    bytes->mask |= 0x8000U >> (place & 15);
    bytes->data[place & 15] = (uint8_t)value;
}

/* SFV stores one half of the register, rotated. Half of its selectors store zeros. */
static inline uint32_t rsp_fourth(const gp_vector *v, uint32_t e, uint32_t index) {
    static const int8_t first_lane[16] = {0, 6, -1, -1, 1, 7, -1, -1, 4, -1, -1, 3, 5, -1, -1, 0};
    uint32_t first = (uint8_t)first_lane[e];
    return first_lane[e] < 0 ? 0 : v->lane[(first & 4) | ((first + index) & 3)] >> 7;
}

static inline uint8_t rsp_byte_of(const gp_vector *v, uint32_t byte) {
    return (uint8_t)(v->lane[byte / 2 & 7] >> (byte & 1 ? 0 : 8));
}

static inline uint16_t rsp_move_from_vector(const gp_vector *v, uint32_t byte) {
    return byte & 1 ? (uint16_t)(rsp_byte_of(v, byte) << 8 | rsp_byte_of(v, byte + 1))
                    : v->lane[byte / 2 & 7];
}

rsp_bytes gp_rsp_vector_load(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr);
rsp_bytes gp_rsp_vector_store(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr);
rsp_bytes gp_rsp_move_to_vector(gp_vector *v, uint32_t byte, uint32_t value);

ALWAYS_INLINE uint32_t rsp_read_register(gp_rsp *rsp, uint32_t number) {
    const gp_rsp_dma *dma = &rsp->dma;
    switch (number) {
    case GP_SP_MEM_ADDR: return dma->running.mem_addr;
    case GP_SP_DRAM_ADDR: return dma->running.dram_addr;
    case GP_SP_READ_LENGTH:
    case GP_SP_WRITE_LENGTH:
        return (uint32_t)dma->running.skip << 20 | (uint32_t)dma->running.count << 12 |
               dma->running.length;
    case GP_SP_STATUS:
        return rsp->status | (dma->busy ? GP_SP_BUSY : 0) | (dma->full ? GP_SP_FULL : 0);
    case GP_SP_DMA_FULL: return dma->full;
    case GP_SP_DMA_BUSY: return dma->busy;
    case GP_SP_SEMAPHORE: {
        bool was_taken = rsp->semaphore;
        rsp->semaphore = true;
        return was_taken;
    }
    default: return rsp->dp_registers[number % SP_REGISTER_COUNT];
    }
}

/* registers.c */
void gp_rsp_write_register(gp_rsp *rsp, uint32_t number, uint32_t value);
/* The first of eight words, which repeat through their quarter of the addresses. */
static inline bool rsp_is_pc(uint32_t addr) {
    return (addr & 0xC001C) == GP_RSP_PC;
}

void gp_rsp_halt(gp_rsp *rsp);

static inline void rsp_dma_aim(gp_rsp_dma *dma, gp_sp_register which, uint32_t addr) {
    if (which == GP_SP_MEM_ADDR)
        dma->waiting.mem_addr = addr & 0x1FF8;
    else
        dma->waiting.dram_addr = addr & 0xFFFFF8;
}

/* dma.c */
void gp_rsp_dma_request(gp_rsp_dma *dma, uint32_t value, bool to_rdram);
/* Only while it is busy. `host` is the access that is being served, or NULL. */
void gp_rsp_dma_step(gp_rsp *rsp, gp_rdram rdram, const gp_host_access *host, gp_rsp_pins *pins);
/* As many steps with no host. `accesses` has a bit for each of the first 64 that loads or stores.
 */
void gp_rsp_dma_pass(gp_rsp *rsp, gp_rdram rdram, uint64_t cycles, uint64_t accesses);
/* The fewest cycles in which the running transfer can end. */
uint32_t gp_rsp_dma_cycles_left(const gp_rsp_dma *dma);

static inline uint32_t rsp_dma_bytes_left(const gp_rsp_dma *dma) {
    const gp_rsp_transfer *t = &dma->running;
    return dma->tail ? 0 : t->length + BEAT + t->count * (dma->row_length + BEAT);
}

#endif
