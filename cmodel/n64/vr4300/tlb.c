/* Each entry maps a pair of pages. */
#include "internal.h"

enum { GLOBAL = 1, VALID = 2, WRITABLE = 4, KEPT_OF_ENTRY_LO = 0x03FFFFFE, ASID = 0xFF };
enum { SMALLEST_PAIR = 0x2000, UPPER_MASK_BITS = 0xAAA << 13 };

#define PROBE_FAILED 0x80000000u

static const gp_vr4300_tlb_entry *find(const gp_vr4300 *cpu, uint64_t vaddr) {
    uint64_t wanted = (vaddr & ENTRY_HI_PAGE) | (cpu->cop0[ENTRY_HI] & ASID);
    for (uint32_t i = 0; i < GP_VR4300_TLB_ENTRIES; i++) {
        const gp_vr4300_tlb_entry *entry = &cpu->tlb[i];
        uint64_t ignored = entry->page_mask | (entry->entry_lo[0] & GLOBAL ? ASID : 0);
        if (!((entry->entry_hi ^ wanted) & ~ignored))
            return entry;
    }
    return 0;
}

bool gp_vr4300_tlb_translate(gp_vr4300 *cpu, uint64_t vaddr, bool stores, physical *found) {
    const gp_vr4300_tlb_entry *entry = find(cpu, vaddr);
    exception_code miss = stores ? TLB_STORE : TLB_LOAD;
    if (!entry)
        return gp_vr4300_raise_at(cpu, miss, vaddr, true);
    uint32_t offset_mask = (entry->page_mask | (SMALLEST_PAIR - 1)) >> 1;
    uint32_t entry_lo = entry->entry_lo[(vaddr & (offset_mask + 1)) != 0];
    if (!(entry_lo & VALID))
        return gp_vr4300_raise_at(cpu, miss, vaddr, false);
    if (stores && !(entry_lo & WRITABLE))
        return gp_vr4300_raise_at(cpu, TLB_MODIFIED, vaddr, false);
    found->addr = (entry_lo >> 6 << 12) + (uint32_t)(vaddr & offset_mask);
    found->cached = (entry_lo >> 3 & 7) != UNCACHED;
    return true;
}

void gp_vr4300_tlb_read(gp_vr4300 *cpu) {
    const gp_vr4300_tlb_entry *entry = &cpu->tlb[cpu->cop0[INDEX] % GP_VR4300_TLB_ENTRIES];
    cpu->cop0[ENTRY_HI] = entry->entry_hi;
    cpu->cop0[PAGE_MASK] = entry->page_mask;
    cpu->cop0[ENTRY_LO0] = entry->entry_lo[0];
    cpu->cop0[ENTRY_LO1] = entry->entry_lo[1];
}

void gp_vr4300_tlb_write(gp_vr4300 *cpu, uint64_t index) {
    gp_vr4300_tlb_entry *entry = &cpu->tlb[index % GP_VR4300_TLB_ENTRIES];
    /* Of each two bits of the mask, the upper decides both. */
    uint32_t mask = cpu->cop0[PAGE_MASK] & UPPER_MASK_BITS;
    uint32_t global = cpu->cop0[ENTRY_LO0] & cpu->cop0[ENTRY_LO1] & GLOBAL;
    entry->page_mask = mask | mask >> 1;
    entry->entry_hi = cpu->cop0[ENTRY_HI] & ~(uint64_t)entry->page_mask;
    for (uint32_t i = 0; i < 2; i++)
        entry->entry_lo[i] = (cpu->cop0[ENTRY_LO0 + i] & KEPT_OF_ENTRY_LO) | global;
}

void gp_vr4300_tlb_probe(gp_vr4300 *cpu) {
    const gp_vr4300_tlb_entry *entry = find(cpu, cpu->cop0[ENTRY_HI]);
    cpu->cop0[INDEX] = entry ? (uint64_t)(entry - cpu->tlb) : PROBE_FAILED;
}
