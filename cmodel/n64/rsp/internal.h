#ifndef RSP_INTERNAL_H
#define RSP_INTERNAL_H

#include "../../inline.h"
#include "goldpin/rsp.h"

enum { SP_REGISTER_COUNT = 8 };
enum { ADDR_MASK = GP_RSP_MEMORY_SIZE - 1, PC_MASK = ADDR_MASK & ~3, LINK = 31 };

#define MEMORY_ACCESS UINT64_C(1)
#define VECTOR_REGISTERS (~UINT64_C(0) << 32)

/* What must not be read now, given what was written 1, 2 and 3 cycles ago. */
static inline gp_rsp_set rsp_blocked(gp_rsp_set one, gp_rsp_set two, gp_rsp_set three) {
    return (one & ~MEMORY_ACCESS) | two | (three & VECTOR_REGISTERS);
}

/* The lane of `vt` that an element selector gives to a lane. */
static inline uint32_t rsp_selected_lane(uint32_t e, uint32_t lane) {
    uint32_t shared = e >= 8 ? 7 : e >= 4 ? 3 : e >= 2 ? 1 : 0;
    return (lane & ~shared) | (e & shared);
}

/* decode.c */
gp_rsp_decoded rsp_decode(uint32_t word);
void rsp_store_instruction(gp_rsp *rsp, uint32_t addr, uint32_t word);

/* vector.c: returns the lanes of `vd` that it wrote, lane 0 in bit 7. */
uint8_t rsp_vector_plain(gp_rsp_vu *vu, const gp_rsp_decoded *in);

/* divide.c: the 16 bits that one of the six divide instructions writes. */
uint16_t rsp_divide(gp_rsp_vu *vu, gp_rsp_op op, uint16_t input);

/* transfer.c. Bytes on their way to a register, or to DMEM by their address modulo 16. */
typedef struct {
    uint16_t mask; /* byte 0 in bit 15 */
    uint8_t data[16];
} rsp_bytes;

static inline void rsp_put(rsp_bytes *bytes, uint32_t place, uint32_t value) {
    bytes->mask |= 0x8000U >> (place & 15);
    bytes->data[place & 15] = (uint8_t)value;
}

rsp_bytes rsp_vector_load(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr);
rsp_bytes rsp_vector_store(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr);
rsp_bytes rsp_move_to_vector(gp_vector *v, uint32_t byte, uint32_t value);
uint16_t rsp_move_from_vector(const gp_vector *v, uint32_t byte);

/* registers.c */
uint32_t rsp_read_register(gp_rsp *rsp, uint32_t number);
void rsp_write_register(gp_rsp *rsp, uint32_t number, uint32_t value);
/* The first of eight words, which repeat through their quarter of the addresses. */
static inline bool rsp_is_pc(uint32_t addr) {
    return (addr & 0xC001C) == GP_RSP_PC;
}

void rsp_halt(gp_rsp *rsp);

/* dma.c */
void rsp_dma_request(gp_rsp_dma *dma, uint32_t value, bool to_rdram);
/* `host` is the access that is being served, or NULL. */
void rsp_dma_step(gp_rsp *rsp, gp_rdram rdram, const gp_host_access *host, gp_rsp_pins *pins);

#endif
