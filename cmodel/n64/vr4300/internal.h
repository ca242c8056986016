/* What the parts of the CPU share. A function that returns bool returns false if the instruction
 * goes no further: it has raised an exception, or it waits for the bus. */
#ifndef VR4300_INTERNAL_H
#define VR4300_INTERNAL_H

#include "goldpin/vr4300.h"
#include "isa.h"

/* clang-format off */
enum {
    INDEX, RANDOM, ENTRY_LO0, ENTRY_LO1, CONTEXT, PAGE_MASK, WIRED,
    BAD_VADDR = 8, COUNT, ENTRY_HI, COMPARE, STATUS, CAUSE, EPC, PROCESSOR_ID,
    CONFIG, LL_ADDR, WATCH_LO, WATCH_HI, XCONTEXT,
    PARITY_ERROR = 26, CACHE_ERROR, TAG_LO, TAG_HI, ERROR_EPC,
};
/* clang-format on */

enum {
    STATUS_IE = 1 << 0,
    STATUS_EXL = 1 << 1,
    STATUS_ERL = 1 << 2,
    STATUS_KX = 1 << 7,
    STATUS_BEV = 1 << 22,
    STATUS_RE = 1 << 25,
    STATUS_FR = 1 << 26,
    STATUS_CU0 = 1 << 28,
    STATUS_CU1 = 1 << 29,
    INTERRUPT_LINES = 0xFF00,
    TIMER_INTERRUPT = 1 << 15,
    WATCH_STORES = 1,
    WATCH_LOADS = 2,
    FCSR_CONDITION = 1 << 23,
    UNCACHED = 2, /* of the cache algorithms in Config, EntryLo and xkphys */
};

#define KSEG0 UINT64_C(0xFFFFFFFF80000000)
#define ENTRY_HI_PAGE UINT64_C(0xC00000FFFFFFE000)

typedef enum {
    INTERRUPT,
    TLB_MODIFIED,
    TLB_LOAD,
    TLB_STORE,
    ADDRESS_LOAD,
    ADDRESS_STORE,
    SYSTEM_CALL = 8,
    BREAKPOINT,
    RESERVED_INSTRUCTION,
    COPROCESSOR_UNUSABLE,
    INTEGER_OVERFLOW,
    TRAP,
    FLOATING_POINT = 15,
    WATCH = 23,
} exception_code;

typedef enum { KERNEL, SUPERVISOR, USER } privilege;

ALWAYS_INLINE privilege privilege_of(const gp_vr4300 *cpu) {
    uint64_t status = cpu->cop0[STATUS], ksu = status >> 3 & 3;
    return status & (STATUS_EXL | STATUS_ERL) ? KERNEL : ksu > USER ? USER : (privilege)ksu;
}

/* KX, SX and UX are neighbours. */
ALWAYS_INLINE bool in_64_bit_mode(const gp_vr4300 *cpu) {
    return cpu->cop0[STATUS] & STATUS_KX >> privilege_of(cpu);
}

ALWAYS_INLINE bool is_little_endian(const gp_vr4300 *cpu) {
    return cpu->cop0[STATUS] & STATUS_RE && privilege_of(cpu) == USER;
}

/* No address, with its offset masked off, is this page. */
ALWAYS_INLINE void forget_code_page(gp_vr4300 *cpu) {
    cpu->code.page = UINT64_MAX;
}

ALWAYS_INLINE bool set_register(gp_vr4300 *cpu, uint32_t reg, uint64_t value) {
    cpu->r[reg] = value;
    cpu->r[0] = 0;
    return true;
}

ALWAYS_INLINE uint64_t address_of(const gp_vr4300 *cpu, uint32_t word) {
    return cpu->r[rs_of(word)] + immediate_of(word);
}

/* exception.c */
bool gp_vr4300_raise(gp_vr4300 *cpu, exception_code code);
bool gp_vr4300_raise_for(gp_vr4300 *cpu, exception_code code, uint32_t coprocessor);
bool gp_vr4300_raise_at(gp_vr4300 *cpu, exception_code code, uint64_t vaddr, bool refills);
bool gp_vr4300_may_use(gp_vr4300 *cpu, uint32_t coprocessor);
void gp_vr4300_return_from_exception(gp_vr4300 *cpu);

/* translate.c and tlb.c */
typedef struct {
    uint32_t addr;
    bool cached;
} physical;

bool gp_vr4300_translate(gp_vr4300 *cpu, uint64_t vaddr, bool stores, physical *found);
bool gp_vr4300_tlb_translate(gp_vr4300 *cpu, uint64_t vaddr, bool stores, physical *found);
void gp_vr4300_tlb_read(gp_vr4300 *cpu);
void gp_vr4300_tlb_write(gp_vr4300 *cpu, uint64_t index);
void gp_vr4300_tlb_probe(gp_vr4300 *cpu);

/* memory.c. A span is 1 to 8 bytes of one doubleword, and its value is in the low bytes. */
typedef struct {
    uint64_t vaddr; /* which indexes the cache */
    physical at;
    uint32_t size;
} span;

bool gp_vr4300_fetch(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t *word);
bool gp_vr4300_read(gp_vr4300 *cpu, const gp_vr4300_bus *bus, const span *from, uint64_t *value);
void gp_vr4300_write(gp_vr4300 *cpu, const gp_vr4300_bus *bus, const span *to, uint64_t value);

/* Each executes its share of the instructions. */
bool gp_vr4300_execute(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t word);
bool gp_vr4300_transfer(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t word);
bool gp_vr4300_cache(gp_vr4300 *cpu, gp_rdram memory, uint32_t word);
bool gp_vr4300_cop0(gp_vr4300 *cpu, uint32_t word);
bool gp_vr4300_cop1(gp_vr4300 *cpu, uint32_t word);
void gp_vr4300_multiply_or_divide(gp_vr4300 *cpu, uint32_t word);

void gp_vr4300_schedule_timer(gp_vr4300 *cpu);

/* With FR clear, a move to or from an odd register reaches its even neighbour. */
ALWAYS_INLINE uint32_t fpr_index(const gp_vr4300 *cpu, uint32_t reg) {
    return cpu->cop0[STATUS] & STATUS_FR ? reg : reg & ~1u;
}

ALWAYS_INLINE uint64_t read_fpr(const gp_vr4300 *cpu, uint32_t reg, uint32_t size) {
    uint32_t index = fpr_index(cpu, reg);
    return size == 8 ? cpu->f[index] : (uint32_t)(cpu->f[index] >> 32 * (reg - index));
}

ALWAYS_INLINE bool write_fpr(gp_vr4300 *cpu, uint32_t reg, uint32_t size, uint64_t value) {
    uint32_t index = fpr_index(cpu, reg), shift = size == 8 ? 0 : 32 * (reg - index);
    uint64_t mask = UINT64_MAX >> (64 - 8 * size) << shift;
    cpu->f[index] = (cpu->f[index] & ~mask) | (value << shift & mask);
    return true;
}

#endif
