/* The segments of the address space, and who may use each. */
#include "internal.h"

typedef enum { FORBIDDEN, MAPPED, DIRECT } route;

/* By bits 31 to 29 of a negative 32-bit address, and by the top two bits of a longer one. */
enum { KSEG0_NUMBER = 4, KSEG1_NUMBER, SSEG_NUMBER };
enum { XUSEG, XSSEG, XKPHYS, XKSEG };

#define SEGMENT_SIZE (UINT64_C(1) << 40)

static route route_short(const gp_vr4300 *cpu, uint32_t vaddr, physical *found) {
    uint32_t segment = vaddr >> 29;
    privilege mode = privilege_of(cpu);
    if (segment < KSEG0_NUMBER)
        return MAPPED;
    if (segment == SSEG_NUMBER)
        return mode == USER ? FORBIDDEN : MAPPED;
    if (mode != KERNEL)
        return FORBIDDEN;
    found->addr = vaddr & 0x1FFFFFFF;
    found->cached = segment == KSEG0_NUMBER && (cpu->cop0[CONFIG] & 7) != UNCACHED;
    return segment <= KSEG1_NUMBER ? DIRECT : MAPPED;
}

static route route_long(const gp_vr4300 *cpu, uint64_t vaddr, physical *found) {
    uint64_t offset = vaddr << 2 >> 2;
    privilege mode = privilege_of(cpu);
    if (!in_64_bit_mode(cpu))
        return FORBIDDEN;
    switch (vaddr >> 62) {
    case XUSEG: return offset < SEGMENT_SIZE ? MAPPED : FORBIDDEN;
    case XSSEG: return mode != USER && offset < SEGMENT_SIZE ? MAPPED : FORBIDDEN;
    case XKPHYS:
        *found = (physical){.addr = (uint32_t)vaddr, .cached = offset >> 59 != UNCACHED};
        return mode == KERNEL && vaddr << 5 >> 5 <= UINT32_MAX ? DIRECT : FORBIDDEN;
    default: /* ends where the 32-bit kernel segments would shadow it in the TLB */
        return mode == KERNEL && offset < SEGMENT_SIZE + KSEG0 ? MAPPED : FORBIDDEN;
    }
}

bool gp_vr4300_translate(gp_vr4300 *cpu, uint64_t vaddr, bool stores, physical *found) {
    route way = vaddr == extend_word(vaddr) ? route_short(cpu, (uint32_t)vaddr, found)
                                            : route_long(cpu, vaddr, found);
    if (way == FORBIDDEN)
        return gp_vr4300_raise_at(cpu, stores ? ADDRESS_STORE : ADDRESS_LOAD, vaddr, false);
    return way == DIRECT || gp_vr4300_tlb_translate(cpu, vaddr, stores, found);
}
