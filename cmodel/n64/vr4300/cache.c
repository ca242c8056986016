/* Filling and writing back lines, and the CACHE instruction. */
#include "cache.h"

#include "timing.h"

/* rt is one of these times four, plus 1 for the data cache. */
enum {
    INDEX_INVALIDATE,
    INDEX_LOAD_TAG,
    INDEX_STORE_TAG,
    CREATE_DIRTY,
    HIT_INVALIDATE,
    FILL,
    HIT_WRITE_BACK_INVALIDATE = FILL,
    HIT_WRITE_BACK,
};

enum { TAG_LO_VALID = 0x80, TAG_LO_DATA_VALID = 0xC0 };

static uint32_t line_address(uint32_t tag, uint64_t line) {
    return (tag & ~PAGE_OFFSET) | (line & PAGE_OFFSET);
}

static void write_back_if_dirty(gp_vr4300 *cpu, gp_rdram memory, uint64_t vaddr) {
    uint32_t *tag = dcache_tag(cpu, vaddr);
    if (!(*tag & LINE_VALID) || !(*tag & LINE_DIRTY))
        return;
    uint64_t line = vaddr - vaddr % DCACHE_LINE;
    for (uint32_t i = 0; i < DCACHE_LINE; i += 8)
        rdram_store(memory, line_address(*tag, line) + i, 8, *dcache_doubleword(cpu, line + i));
    *tag &= ~LINE_DIRTY;
    cpu->cycle += WRITE_BACK_COST;
}

void gp_vr4300_fill_dcache(gp_vr4300 *cpu, gp_rdram memory, uint64_t vaddr, uint32_t addr) {
    write_back_if_dirty(cpu, memory, vaddr);
    uint64_t line = vaddr - vaddr % DCACHE_LINE;
    for (uint32_t i = 0; i < DCACHE_LINE; i += 8)
        *dcache_doubleword(cpu, line + i) = rdram_load(memory, line_address(addr, line) + i, 8);
    *dcache_tag(cpu, vaddr) = valid_tag(addr);
    cpu->cycle += DCACHE_FILL_COST;
}

void gp_vr4300_fill_icache(gp_vr4300 *cpu, gp_rdram memory, uint64_t vaddr, uint32_t addr) {
    uint64_t line = vaddr - vaddr % ICACHE_LINE;
    for (uint32_t i = 0; i < ICACHE_LINE; i += 4)
        *icache_entry(cpu, line + i) =
            decode((uint32_t)rdram_load(memory, line_address(addr, line) + i, 4));
    *icache_tag(cpu, vaddr) = valid_tag(addr);
    cpu->cycle += ICACHE_FILL_COST;
}

static void write_back_code(gp_vr4300 *cpu, gp_rdram memory, uint64_t vaddr, uint32_t addr) {
    uint64_t line = vaddr - vaddr % ICACHE_LINE;
    for (uint32_t i = 0; i < ICACHE_LINE; i += 4)
        rdram_store(memory, line_address(addr, line) + i, 4, icache_entry(cpu, line + i)->word);
    cpu->cycle += WRITE_BACK_COST;
}

bool gp_vr4300_cache(gp_vr4300 *cpu, gp_rdram memory, uint32_t word) {
    uint64_t vaddr = address_of(cpu, word);
    physical at;
    if (!gp_vr4300_may_use(cpu, 0) || !gp_vr4300_translate(cpu, vaddr, false, &at))
        return false;
    if (rt_of(word) & 2) /* there is no secondary cache */
        return true;

    bool data = rt_of(word) & 1;
    uint32_t *tag = data ? dcache_tag(cpu, vaddr) : icache_tag(cpu, vaddr);
    uint32_t tag_lo = (uint32_t)cpu->cop0[TAG_LO];
    bool hits = tag_hits(*tag, at.addr);
    switch (rt_of(word) / 4) {
    case INDEX_INVALIDATE:
        if (data)
            write_back_if_dirty(cpu, memory, vaddr);
        *tag &= ~PAGE_OFFSET;
        break;
    case INDEX_LOAD_TAG:
        cpu->cop0[TAG_LO] = (*tag & ~PAGE_OFFSET) >> 4;
        if (*tag & LINE_VALID)
            cpu->cop0[TAG_LO] |= data ? TAG_LO_DATA_VALID : TAG_LO_VALID;
        break;
    case INDEX_STORE_TAG:
        *tag = (tag_lo << 4 & ~PAGE_OFFSET) | (tag_lo & TAG_LO_VALID ? LINE_VALID : 0);
        break;
    case CREATE_DIRTY:
        if (data && !hits)
            write_back_if_dirty(cpu, memory, vaddr);
        if (data)
            *tag = valid_tag(at.addr) | LINE_DIRTY;
        break;
    case HIT_INVALIDATE:
        if (hits)
            *tag &= ~PAGE_OFFSET;
        break;
    case HIT_WRITE_BACK_INVALIDATE:
        if (!data) {
            gp_vr4300_fill_icache(cpu, memory, vaddr, at.addr);
        } else if (hits) {
            write_back_if_dirty(cpu, memory, vaddr);
            *tag &= ~PAGE_OFFSET;
        }
        break;
    case HIT_WRITE_BACK:
        if (hits && data)
            write_back_if_dirty(cpu, memory, vaddr);
        else if (hits)
            write_back_code(cpu, memory, vaddr, at.addr);
        break;
    default: break;
    }
    return true;
}
