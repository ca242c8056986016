/* Entering and leaving an exception's handler. */
#include "internal.h"
#include "timing.h"

enum { REFILL_VECTOR = 0, LONG_REFILL_VECTOR = 0x80, GENERAL_VECTOR = 0x180 };

#define BOOT_VECTORS UINT64_C(0xFFFFFFFFBFC00200)
#define CAUSE_IN_DELAY_SLOT 0x80000000u

static void go_to(gp_vr4300 *cpu, uint64_t pc) {
    cpu->pc = pc;
    cpu->in_delay_slot = false;
    cpu->cycle += EXCEPTION_COST;
    forget_code_page(cpu);
}

static bool enter(gp_vr4300 *cpu, exception_code code, uint32_t coprocessor, uint32_t vector) {
    uint64_t *cop0 = cpu->cop0;
    uint64_t slot = cop0[CAUSE] & CAUSE_IN_DELAY_SLOT;
    if (cop0[STATUS] & STATUS_EXL) {
        vector = GENERAL_VECTOR;
    } else {
        cop0[EPC] = cpu->in_delay_slot ? cpu->pc - 4 : cpu->pc;
        slot = cpu->in_delay_slot ? CAUSE_IN_DELAY_SLOT : 0;
    }
    cop0[CAUSE] = slot | coprocessor << 28 | (cop0[CAUSE] & INTERRUPT_LINES) | (uint32_t)code << 2;
    cop0[STATUS] |= STATUS_EXL;
    go_to(cpu, (cop0[STATUS] & STATUS_BEV ? BOOT_VECTORS : KSEG0) + vector);
    return false;
}

bool gp_vr4300_raise_for(gp_vr4300 *cpu, exception_code code, uint32_t coprocessor) {
    return enter(cpu, code, coprocessor, GENERAL_VECTOR);
}

bool gp_vr4300_raise(gp_vr4300 *cpu, exception_code code) {
    return gp_vr4300_raise_for(cpu, code, 0);
}

bool gp_vr4300_raise_at(gp_vr4300 *cpu, exception_code code, uint64_t vaddr, bool refills) {
    uint64_t *cop0 = cpu->cop0, pair = vaddr >> 13;
    cop0[BAD_VADDR] = vaddr;
    cop0[CONTEXT] = cop0[CONTEXT] >> 23 << 23 | (pair & 0x7FFFF) << 4;
    cop0[XCONTEXT] = cop0[XCONTEXT] >> 33 << 33 | vaddr >> 62 << 31 | (pair & 0x7FFFFFF) << 4;
    cop0[ENTRY_HI] = (cop0[ENTRY_HI] & ~ENTRY_HI_PAGE) | (vaddr & ENTRY_HI_PAGE);
    uint32_t refill_vector = in_64_bit_mode(cpu) ? LONG_REFILL_VECTOR : REFILL_VECTOR;
    return enter(cpu, code, 0, refills ? refill_vector : GENERAL_VECTOR);
}

bool gp_vr4300_may_use(gp_vr4300 *cpu, uint32_t coprocessor) {
    return cpu->cop0[STATUS] & (uint64_t)STATUS_CU0 << coprocessor ||
           (coprocessor == 0 && privilege_of(cpu) == KERNEL) ||
           gp_vr4300_raise_for(cpu, COPROCESSOR_UNUSABLE, coprocessor);
}

void gp_vr4300_return_from_exception(gp_vr4300 *cpu) {
    bool from_error = cpu->cop0[STATUS] & STATUS_ERL;
    cpu->cop0[STATUS] &= ~(uint64_t)(from_error ? STATUS_ERL : STATUS_EXL);
    cpu->linked = false;
    go_to(cpu, cpu->cop0[from_error ? ERROR_EPC : EPC]);
}
