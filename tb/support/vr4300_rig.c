#include "vr4300_rig.h"

static bool load(void *context, uint32_t addr, uint32_t size G_GNUC_UNUSED, uint32_t *word) {
    vr4300_rig *rig = context;
    rig->has_refused = rig->hesitates && !rig->has_refused;
    if (rig->has_refused)
        return false;
    *word = rig->bus_words[addr / 4 % RIG_BUS_WORDS];
    rig->answers++;
    return true;
}

static void store(void *context, uint32_t addr, uint32_t size, uint32_t word) {
    vr4300_rig *rig = context;
    rig->stored.addr = addr;
    rig->stored.size = size;
    rig->stored.word = word;
}

vr4300_rig *cpu_rig_new(void) {
    vr4300_rig *rig = g_new0(vr4300_rig, 1);
    gp_vr4300_power(&rig->cpu);
    rig->cpu.pc = KSEG0 + RIG_CODE;
    return rig;
}

void rig_put(vr4300_rig *rig, uint32_t addr, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++)
        rig->bytes[addr + i] = (uint8_t)(words[i / 4] >> (24 - 8 * (i % 4)));
}

void rig_run_to(vr4300_rig *rig, uint64_t cycle) {
    gp_vr4300_bus bus = {
        .rdram = {.bytes = rig->bytes, .size = RIG_RDRAM_SIZE, .hidden = rig->hidden},
        .context = rig,
        .load = load,
        .store = store};
    rig->cpu.end_cycle = cycle;
    gp_vr4300_run(&rig->cpu, &bus);
}

void rig_step(vr4300_rig *rig, uint32_t instructions) {
    for (uint32_t i = 0; i < instructions; i++)
        rig_run_to(rig, rig->cpu.cycle + 1);
}

int32_t cpu_rig_try(vr4300_rig *rig, uint32_t word) {
    gp_vr4300 *cpu = &rig->cpu;
    rig_put(rig, RIG_CODE, &word, 1);
    cpu->pc = KSEG1 + RIG_CODE;
    cpu->cop0[STATUS] &= ~(uint64_t)STATUS_EXL;
    rig_step(rig, 1);
    return cpu->cop0[STATUS] & STATUS_EXL ? (int32_t)(cpu->cop0[CAUSE] >> 2 & 31) : -1;
}
