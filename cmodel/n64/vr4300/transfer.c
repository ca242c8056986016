/* Every load and store, the long way. */
#include "cache.h"

typedef enum { ABSENT, UNSIGNED, SIGNED, LEFT, RIGHT, LINKED, WITH_COP1, WITH_COP2 } transfer_kind;

typedef struct {
    transfer_kind kind;
    uint32_t size;
    bool stores;
} transfer;

static const transfer transfers[64] = {
    [LB] = {SIGNED, 1, false},      [LBU] = {UNSIGNED, 1, false},   [SB] = {UNSIGNED, 1, true},
    [LH] = {SIGNED, 2, false},      [LHU] = {UNSIGNED, 2, false},   [SH] = {UNSIGNED, 2, true},
    [LW] = {SIGNED, 4, false},      [LWU] = {UNSIGNED, 4, false},   [SW] = {UNSIGNED, 4, true},
    [LD] = {UNSIGNED, 8, false},    [SD] = {UNSIGNED, 8, true},     [LWL] = {LEFT, 4, false},
    [LDL] = {LEFT, 8, false},       [SWL] = {LEFT, 4, true},        [SDL] = {LEFT, 8, true},
    [LWR] = {RIGHT, 4, false},      [LDR] = {RIGHT, 8, false},      [SWR] = {RIGHT, 4, true},
    [SDR] = {RIGHT, 8, true},       [LL] = {LINKED, 4, false},      [LLD] = {LINKED, 8, false},
    [SC] = {LINKED, 4, true},       [SCD] = {LINKED, 8, true},      [LWC1] = {WITH_COP1, 4, false},
    [LDC1] = {WITH_COP1, 8, false}, [SWC1] = {WITH_COP1, 4, true},  [SDC1] = {WITH_COP1, 8, true},
    [LWC2] = {WITH_COP2, 4, false}, [LDC2] = {WITH_COP2, 8, false}, [SWC2] = {WITH_COP2, 4, true},
    [SDC2] = {WITH_COP2, 8, true},
};

static bool is_watched(const gp_vr4300 *cpu, uint32_t addr, bool stores) {
    uint64_t watch = cpu->cop0[WATCH_LO];
    return watch & (stores ? WATCH_STORES : WATCH_LOADS) && watch / 8 == addr / 8 &&
           !(cpu->cop0[STATUS] & STATUS_EXL);
}

static bool locate(gp_vr4300 *cpu, transfer how, uint64_t vaddr, span *bytes) {
    bool partial = how.kind == LEFT || how.kind == RIGHT;
    *bytes = (span){.vaddr = vaddr, .size = how.size};
    if (!partial && vaddr & (how.size - 1))
        return gp_vr4300_raise_at(cpu, how.stores ? ADDRESS_STORE : ADDRESS_LOAD, vaddr, false);
    if (!gp_vr4300_translate(cpu, vaddr, how.stores, &bytes->at))
        return false;
    if (is_little_endian(cpu))
        bytes->at.addr ^= partial ? 7 : 8 - how.size;

    uint32_t offset = bytes->at.addr & (how.size - 1);
    if (how.kind == LEFT)
        bytes->size -= offset;
    if (how.kind == RIGHT) {
        bytes->at.addr -= offset;
        bytes->size = offset + 1;
    }
    return !is_watched(cpu, bytes->at.addr, how.stores) || gp_vr4300_raise(cpu, WATCH);
}

static uint64_t extend(uint64_t value, uint32_t size) {
    return (uint64_t)((int64_t)(value << (64 - 8 * size)) >> (64 - 8 * size));
}

static bool load(gp_vr4300 *cpu, const gp_vr4300_bus *bus, transfer how, const span *from,
                 uint32_t rt) {
    uint64_t value;
    if (!gp_vr4300_read(cpu, bus, from, &value))
        return false;
    uint32_t kept_bits = 8 * (how.size - from->size);
    switch (how.kind) {
    case LEFT: value = value << kept_bits | (cpu->r[rt] & ~(UINT64_MAX << kept_bits)); break;
    case RIGHT:
        if (kept_bits)
            return set_register(cpu, rt, (cpu->r[rt] & ~low_bytes(from->size)) | value);
        break;
    case LINKED:
        cpu->linked = true;
        cpu->cop0[LL_ADDR] = from->at.addr >> 4;
        break;
    case WITH_COP1: return write_fpr(cpu, rt, how.size, value);
    case WITH_COP2: cpu->cop2_latch = value; return true;
    case UNSIGNED: return set_register(cpu, rt, value);
    default: break;
    }
    return set_register(cpu, rt, extend(value, how.size));
}

static bool store(gp_vr4300 *cpu, const gp_vr4300_bus *bus, transfer how, const span *to,
                  uint32_t rt) {
    uint64_t value = cpu->r[rt];
    switch (how.kind) {
    case LEFT: value = (value & low_bytes(how.size)) >> 8 * (how.size - to->size); break;
    case LINKED:
        set_register(cpu, rt, cpu->linked);
        if (!cpu->linked)
            return true;
        break;
    case WITH_COP1: value = read_fpr(cpu, rt, how.size); break;
    case WITH_COP2: value = cpu->cop2_latch; break;
    default: break;
    }
    gp_vr4300_write(cpu, bus, to, value);
    return true;
}

bool gp_vr4300_transfer(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t word) {
    transfer how = transfers[opcode_of(word)];
    span bytes;
    if (how.kind == ABSENT)
        return gp_vr4300_raise(cpu, RESERVED_INSTRUCTION);
    if (how.kind >= WITH_COP1 && !gp_vr4300_may_use(cpu, how.kind == WITH_COP1 ? 1 : 2))
        return false;
    return locate(cpu, how, address_of(cpu, word), &bytes) &&
           (how.stores ? store : load)(cpu, bus, how, &bytes, rt_of(word));
}
