/* Vector loads, stores and moves as shuffles of 16 bytes. ../transfer.c has the plain ones. */
#ifndef RSP_TRANSFER_SIMD_H
#define RSP_TRANSFER_SIMD_H

#include "../scalar.h"
#include "vector_simd.h"

/* The number of each of the host's bytes, in memory and in a register. */
#define IN_MEMORY ((bytes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
#define IN_REGISTER (IN_MEMORY ^ 1)

/* `sources` count modulo 16. */
ALWAYS_INLINE bytes shuffled(bytes from, bytes sources) {
#ifdef __SSSE3__
    return (bytes)SSE(shuffle_epi8, from, sources & 15);
#else
    bytes to = {0};
    for (uint32_t i = 0; i < sizeof to; i++)
        to[i] = from[sources[i] & 15];
    return to;
#endif
}

ALWAYS_INLINE bytes swapped(bytes halves) {
    return (bytes)((lanes)halves << 8 | (lanes)halves >> 8);
}

ALWAYS_INLINE bytes merged(bytes chosen, bytes set, bytes clear) {
    return (bytes)pick((lanes)chosen, (lanes)set, (lanes)clear);
}

ALWAYS_INLINE bytes fetch(const uint8_t *memory, uint32_t size) {
    bytes all;
    uint64_t half = 0;
    memcpy(size == sizeof all ? (void *)&all : &half, memory, size);
    return size == sizeof all ? all : (bytes)_mm_set_epi64x(0, (int64_t)half);
}

/* `count` bytes from `first` on go to the register from `byte` on, as far as it reaches. */
ALWAYS_INLINE void load_run(gp_vector *v, bytes from, uint32_t first, uint32_t byte,
                            uint32_t count) {
    bytes position = IN_REGISTER - (uint8_t)byte;
    AT(*v) = (lanes)merged((bytes)(position < (uint8_t)count),
                           shuffled(from, position + (uint8_t)first), (bytes)AT(*v));
}

/* LBV to LRV. */
ALWAYS_INLINE void simd_load(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in, uint32_t addr) {
    gp_vector *v = &rsp->vu.v[in->t];
    if (op < GP_RSP_LQV) {
        uint32_t size = 1U << (op & 3);
        load_run(v, fetch(&rsp->dmem[addr], size), 0, in->e, size);
        return;
    }
    uint32_t offset = addr % 16;
    bytes line = fetch(&rsp->dmem[addr - offset], 16);
    if (op == GP_RSP_LRV)
        load_run(v, line, 0, in->e + 16 - offset, offset);
    else if (__builtin_expect(offset | in->e, 0))
        load_run(v, line, offset, in->e, 16 - offset);
    else
        AT(*v) = (lanes)swapped(line);
}

/* LPV to LTV. */
ALWAYS_INLINE void simd_unpack(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in, uint32_t addr) {
    gp_vector *v = rsp->vu.v;
    bytes window = fetch(&rsp->dmem[addr & ~7U], 16);
    if (op == GP_RSP_LTV) {
        lanes row = (lanes)shuffled(window, IN_REGISTER + (uint8_t)(in->e - (addr & 8)));
        for (uint32_t lane = 0; lane < GP_RSP_LANES; lane++)
            v[(in->t & 24) | ((in->e / 2 + lane) & 7)].lane[lane] = row[lane];
        return;
    }
    bytes lane = IN_MEMORY / 2;
    bytes place = lane << (op == GP_RSP_LFV ? 2 : op == GP_RSP_LHV);
    if (op == GP_RSP_LFV)
        place += 8 * (lane / 4);
    lanes values = (lanes)shuffled(window, place + (uint8_t)(addr % 8 - in->e)) << 8;
    if (op != GP_RSP_LPV)
        values >>= 1;
    AT(v[in->t]) =
        op == GP_RSP_LFV ? pick((lanes)(IN_REGISTER - in->e < 8), values, AT(v[in->t])) : values;
}

/* The register's bytes with these numbers. */
ALWAYS_INLINE bytes bytes_of(lanes v, bytes numbers) {
    return shuffled((bytes)v, numbers ^ 1);
}

/* SBV to SUV. */
ALWAYS_INLINE void simd_store(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in, uint32_t addr) {
    lanes v = AT(rsp->vu.v[in->t]);
    bytes numbers = IN_MEMORY + in->e, stored;
    uint8_t offset = addr % 16;
    if (op < GP_RSP_SQV) {
        stored = bytes_of(v, numbers);
        memcpy(&rsp->dmem[addr], &stored, 1U << (op & 3));
    } else if (op >= GP_RSP_SPV) {
        bytes is_signed = (bytes)((numbers & 8) == (uint8_t)(op == GP_RSP_SPV ? 0 : 8));
        stored =
            merged(is_signed, bytes_of(v, numbers + numbers), bytes_of(v << 1, numbers + numbers));
        memcpy(&rsp->dmem[addr], &stored, GP_RSP_LANES);
    } else if (op == GP_RSP_SQV && __builtin_expect(!(offset | in->e), true)) {
        stored = swapped((bytes)v);
        memcpy(&rsp->dmem[addr], &stored, sizeof stored);
    } else {
        uint8_t *line = &rsp->dmem[addr - offset];
        bytes chosen = (bytes)(op == GP_RSP_SQV ? IN_MEMORY >= offset : IN_MEMORY < offset);
        stored = merged(chosen, bytes_of(v, numbers - offset), fetch(line, 16));
        memcpy(line, &stored, sizeof stored);
    }
}

/* SHV to STV. */
ALWAYS_INLINE void simd_pack(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in, uint32_t addr) {
    gp_vector *v = rsp->vu.v;
    uint8_t *window = &rsp->dmem[addr & ~7U];
    if (op == GP_RSP_SFV) {
        for (uint32_t i = 0; i < 4; i++)
            window[(addr % 8 + 4 * i) % 16] = (uint8_t)rsp_fourth(&v[in->t], in->e, i);
        return;
    }
    bytes position = IN_MEMORY - (uint8_t)(addr % 8);
    lanes row = AT(v[in->t]);
    for (uint32_t lane = 0; op == GP_RSP_STV && lane < GP_RSP_LANES; lane++)
        row[lane] = v[(in->t & 24) | ((in->e / 2 + lane) & 7)].lane[lane];
    bytes stored = bytes_of(row, position + (uint8_t)(op == GP_RSP_STV ? 0 : in->e));
    if (op == GP_RSP_SHV)
        stored =
            merged((bytes)((position & 1) == 0),
                   (stored + stored) | bytes_of(row, position + in->e + 1) >> 7, fetch(window, 16));
    memcpy(window, &stored, sizeof stored);
}

/* Returns false for an access that would wrap at the end of DMEM, which it leaves undone. */
ALWAYS_INLINE bool transfer_simd(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in,
                                 uint32_t addr) {
    gp_rsp_op like = GP_RSP_LWC2 + (op & 15);
    if (like < GP_RSP_LQV ? wraps(addr, 1U << (op & 3))
                          : like > GP_RSP_LRV && wraps(addr & ~7U, 16))
        return false;
    if (op <= GP_RSP_LRV)
        simd_load(rsp, op, in, addr);
    else if (op <= GP_RSP_LTV)
        simd_unpack(rsp, op, in, addr);
    else if (op <= GP_RSP_SUV)
        simd_store(rsp, op, in, addr);
    else
        simd_pack(rsp, op, in, addr);
    return true;
}

ALWAYS_INLINE lanes flag_of(uint32_t bits) {
    lanes weights = {1, 2, 4, 8, 16, 32, 64, 128};
    return same(weights & (uint16_t)bits, weights);
}

/* MTC2, CFC2 and CTC2. */
ALWAYS_INLINE void move_simd(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in) {
    gp_rsp_vu *vu = &rsp->vu;
    uint32_t which = in->d & 3, *value = &rsp->r[in->t];
    gp_vector *low = which == GP_VCO ? &vu->carry : which == GP_VCC ? &vu->compare : &vu->extension;
    gp_vector *high = which == GP_VCO ? &vu->not_equal : &vu->clip;
    if (op == GP_RSP_MTC2) {
        load_run(&vu->v[in->d], (bytes)_mm_cvtsi32_si128(__builtin_bswap16((uint16_t)*value)), 0,
                 in->e, 2);
    } else if (op == GP_RSP_CFC2) {
        lanes both = SSE(packs_epi16, AT(*low), which < GP_VCE ? AT(*high) : ZERO);
        *value = (uint32_t)(int16_t)_mm_movemask_epi8((__m128i)both);
    } else {
        AT(*low) = flag_of(*value);
        if (which < GP_VCE)
            AT(*high) = flag_of(*value >> 8);
    }
}

#endif
