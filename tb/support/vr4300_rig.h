/* A lone VR4300 with a little RDRAM, and a bus that repeats one page of words at every address. */
#ifndef VR4300_RIG_H
#define VR4300_RIG_H

#include "../../cmodel/n64/vr4300/internal.h"

#include <glib.h>

enum { RIG_RDRAM_SIZE = 0x10000, RIG_CODE = 0x1000, RIG_DATA = 0x2000, RIG_BUS_WORDS = 1024 };

#define KSEG1 (KSEG0 + 0x20000000)
#define GENERAL_HANDLER (KSEG0 + 0x180)

typedef struct {
    gp_vr4300 cpu;
    uint8_t bytes[RIG_RDRAM_SIZE], hidden[RIG_RDRAM_SIZE / 2];
    uint32_t bus_words[RIG_BUS_WORDS];
    bool hesitates, has_refused; /* it refuses each load once */
    uint32_t answers;
    struct {
        uint32_t addr, size, word;
    } stored;
} vr4300_rig;

static inline uint32_t with_immediate(uint32_t opcode, uint32_t rt, uint32_t rs, int32_t value) {
    return opcode << 26 | rs << 21 | rt << 16 | (uint16_t)value;
}

static inline uint32_t with_registers(uint32_t function, uint32_t rd, uint32_t rs, uint32_t rt) {
    return rs << 21 | rt << 16 | rd << 11 | function;
}

static inline uint32_t with_coprocessor(uint32_t opcode, uint32_t rs, uint32_t rt, uint32_t rd) {
    return opcode << 26 | with_registers(0, rd, rs, rt);
}

/* Powered, and about to run RIG_CODE through the cache. Free it with g_free. */
vr4300_rig *cpu_rig_new(void);

void rig_put(vr4300_rig *rig, uint32_t addr, const uint32_t *words, size_t count);

#define RIG_PROGRAM(rig, ...)                                                                      \
    rig_put(rig, RIG_CODE, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

/* One run, which a refused load ends early. */
void rig_run_to(vr4300_rig *rig, uint64_t cycle);
void rig_step(vr4300_rig *rig, uint32_t instructions);

/* Runs one word, uncached. Returns the code of its exception, or -1. */
int32_t cpu_rig_try(vr4300_rig *rig, uint32_t word);

#endif
