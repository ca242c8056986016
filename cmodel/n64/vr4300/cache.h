/* Both caches are direct-mapped, indexed by the virtual address and tagged with the physical. */
#ifndef VR4300_CACHE_H
#define VR4300_CACHE_H

#include "internal.h"

enum { PAGE_OFFSET = 0xFFF, LINE_VALID = 1, LINE_DIRTY = 2, ICACHE_LINE = 32, DCACHE_LINE = 16 };
enum { ICACHE_SIZE = ICACHE_LINE * GP_VR4300_ICACHE_LINES };

ALWAYS_INLINE uint32_t valid_tag(uint32_t addr) {
    return (addr & ~PAGE_OFFSET) | LINE_VALID;
}

ALWAYS_INLINE bool tag_hits(uint32_t tag, uint32_t addr) {
    return (tag & ~LINE_DIRTY) == valid_tag(addr);
}

ALWAYS_INLINE uint32_t *icache_tag(gp_vr4300 *cpu, uint64_t vaddr) {
    return &cpu->icache.tags[vaddr / ICACHE_LINE % GP_VR4300_ICACHE_LINES];
}

ALWAYS_INLINE gp_vr4300_instruction *icache_entry(gp_vr4300 *cpu, uint64_t vaddr) {
    return &cpu->icache.instructions[vaddr % ICACHE_SIZE / 4];
}

ALWAYS_INLINE gp_vr4300_instruction decode(uint32_t word) {
    return (gp_vr4300_instruction){word, (uint8_t)opcode_of(word), (uint8_t)rs_of(word),
                                   (uint8_t)rt_of(word), (uint8_t)rd_of(word)};
}

ALWAYS_INLINE uint32_t *dcache_tag(gp_vr4300 *cpu, uint64_t vaddr) {
    return &cpu->dcache.tags[vaddr / DCACHE_LINE % GP_VR4300_DCACHE_LINES];
}

ALWAYS_INLINE uint64_t *dcache_doubleword(gp_vr4300 *cpu, uint64_t vaddr) {
    return &cpu->dcache.doublewords[vaddr % sizeof cpu->dcache.doublewords / 8];
}

ALWAYS_INLINE uint64_t low_bytes(uint32_t size) {
    return UINT64_MAX >> (64 - 8 * size);
}

/* How far up its doubleword a span lies. */
ALWAYS_INLINE uint32_t span_shift(uint32_t addr, uint32_t size) {
    return 8 * (8 - size - addr % 8);
}

ALWAYS_INLINE uint64_t extract_span(uint64_t doubleword, uint32_t addr, uint32_t size) {
    return doubleword >> span_shift(addr, size) & low_bytes(size);
}

/* The line must be there. */
ALWAYS_INLINE void dcache_store(gp_vr4300 *cpu, uint64_t vaddr, uint32_t addr, uint32_t size,
                                uint64_t value) {
    uint64_t *doubleword = dcache_doubleword(cpu, vaddr);
    uint32_t shift = span_shift(addr, size);
    *doubleword = (*doubleword & ~(low_bytes(size) << shift)) | (value & low_bytes(size)) << shift;
    *dcache_tag(cpu, vaddr) |= LINE_DIRTY;
}

/* A line may be tagged with any address, so past RDRAM's end these read 0 and write nothing. */
ALWAYS_INLINE uint64_t rdram_load(gp_rdram memory, uint32_t addr, uint32_t size) {
    uint64_t value = 0;
    for (uint32_t i = 0; addr < memory.size && i < size; i++)
        value = value << 8 | memory.bytes[addr + i];
    return value;
}

ALWAYS_INLINE void rdram_store(gp_rdram memory, uint32_t addr, uint32_t size, uint64_t value) {
    if (addr >= memory.size)
        return;
    for (uint32_t i = 0; i < size; i++)
        memory.bytes[addr + i] = (uint8_t)(value >> 8 * (size - 1 - i));
    gp_rdram_follow_hidden(memory, addr, size);
}

void gp_vr4300_fill_icache(gp_vr4300 *cpu, gp_rdram memory, uint64_t vaddr, uint32_t addr);
void gp_vr4300_fill_dcache(gp_vr4300 *cpu, gp_rdram memory, uint64_t vaddr, uint32_t addr);

#endif
