/* Vector loads, stores and moves. Each sees 16 bytes of DMEM, and wraps within them. */
#include "internal.h"

static void set_byte(gp_vector *v, uint32_t byte, uint8_t value) {
    uint16_t *lane = &v->lane[byte / 2];
    *lane = (uint16_t)(byte & 1 ? (*lane & 0xFF00) | value : (*lane & 0x00FF) | value << 8);
}

rsp_bytes gp_rsp_move_to_vector(gp_vector *v, uint32_t byte, uint32_t value) {
    rsp_bytes moved = {0};
    for (uint32_t i = byte; i < byte + 2 && i < 16; i++) {
        rsp_put(&moved, i, i == byte ? value >> 8 : value);
        set_byte(v, i, moved.data[i]);
    }
    return moved;
}

/* The byte at this address modulo 16, among the 16 that start at `addr` rounded down to 8. */
static uint8_t *in_window(gp_rsp *rsp, uint32_t addr, uint32_t place) {
    uint32_t start = addr & ~7U;
    return &rsp->dmem[(start + ((place - start) & 15)) & ADDR_MASK];
}

/* LBV to LRV, and their stores: `count` bytes from `addr` on meet the register from `byte` on. */
typedef struct {
    uint32_t addr, byte, count;
} byte_run;

static byte_run run_of(const gp_rsp_decoded *in, uint32_t addr) {
    if (in->op == GP_RSP_LRV || in->op == GP_RSP_SRV)
        return (byte_run){addr & ~15U, in->e + 16 - addr % 16, addr % 16};
    uint32_t size = gp_rsp_offset_unit(in->op);
    return (byte_run){addr, in->e, size == 16 ? 16 - addr % 16 : size};
}

static uint32_t unpacked_lane(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr, uint32_t lane) {
    uint32_t place = addr - in->e;
    switch (in->op) {
    case GP_RSP_LPV: return (uint32_t)*in_window(rsp, addr, place + lane) << 8;
    case GP_RSP_LUV: place += lane; break;
    case GP_RSP_LHV: place += 2 * lane; break;
    case GP_RSP_LFV: place += 4 * lane + 8 * (lane / 4); break;
    default:
        place = in->e + 2 * lane;
        return (uint32_t)*in_window(rsp, addr, place) << 8 | *in_window(rsp, addr, place + 1);
    }
    return (uint32_t)*in_window(rsp, addr, place) << 7;
}

/* LTV and STV take each lane from another register of a bank of eight. */
static gp_vector *register_of(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t lane) {
    bool transposes = in->op == GP_RSP_LTV || in->op == GP_RSP_STV;
    return &rsp->vu.v[transposes ? (in->t & 24) | ((in->e / 2 + lane) & 7) : in->t];
}

rsp_bytes gp_rsp_vector_load(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr) {
    rsp_bytes loaded = {0};
    if (in->op <= GP_RSP_LRV) {
        byte_run run = run_of(in, addr);
        for (uint32_t i = 0; i < run.count && run.byte + i < 16; i++)
            rsp_put(&loaded, run.byte + i, rsp->dmem[(run.addr + i) & ADDR_MASK]);
    } else {
        for (uint32_t lane = 0; lane < GP_RSP_LANES; lane++) {
            uint32_t value = unpacked_lane(rsp, in, addr, lane);
            for (uint32_t byte = 2 * lane; byte < 2 * lane + 2; byte++) {
                if (in->op != GP_RSP_LFV || byte - in->e < 8)
                    rsp_put(&loaded, byte, byte & 1 ? value : value >> 8);
            }
        }
    }
    for (uint32_t byte = 0; byte < 16; byte++) {
        if (loaded.mask << byte & 0x8000)
            set_byte(register_of(rsp, in, byte / 2), byte, loaded.data[byte]);
    }
    return loaded;
}

static rsp_bytes packed(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr) {
    const gp_vector *v = &rsp->vu.v[in->t];
    rsp_bytes stored = {0};
    for (uint32_t i = 0; i < GP_RSP_LANES; i++) {
        uint32_t pair = in->op == GP_RSP_STV ? register_of(rsp, in, i)->lane[i]
                                             : rsp_move_from_vector(v, in->e + 2 * i);
        if (in->op == GP_RSP_SPV || in->op == GP_RSP_SUV) {
            /* Past the eighth lane, each stores as the other does. */
            bool is_signed = (in->op == GP_RSP_SPV) == !((in->e + i) & 8);
            rsp_put(&stored, addr + i, v->lane[(in->e + i) & 7] >> (is_signed ? 8 : 7));
        } else if (in->op == GP_RSP_SHV) {
            rsp_put(&stored, addr + 2 * i, pair >> 7);
        } else if (in->op == GP_RSP_SFV) {
            rsp_put(&stored, addr + 4 * i, rsp_fourth(v, in->e, i));
        } else {
            rsp_put(&stored, addr + 2 * i, pair >> 8);
            rsp_put(&stored, addr + 2 * i + 1, pair);
        }
    }
    return stored;
}

rsp_bytes gp_rsp_vector_store(gp_rsp *rsp, const gp_rsp_decoded *in, uint32_t addr) {
    rsp_bytes stored = {0};
    if (in->op <= GP_RSP_SRV) {
        byte_run run = run_of(in, addr);
        for (uint32_t i = 0; i < run.count; i++)
            rsp_put(&stored, run.addr + i, rsp_byte_of(&rsp->vu.v[in->t], run.byte + i));
        addr = run.addr;
    } else {
        stored = packed(rsp, in, addr);
    }
    for (uint32_t place = 0; place < 16; place++) {
        if (stored.mask << place & 0x8000)
            *in_window(rsp, addr, place) = stored.data[place];
    }
    return stored;
}
