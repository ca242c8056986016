/* What the model knows of memory as it follows a log, bit by bit. */
#ifndef CHECK_LOG_MEMORY_H
#define CHECK_LOG_MEMORY_H

#include "sockets/bench.h"

typedef struct {
    uint8_t value, known; /* `value` is 0 in the bits that are not known */
} known_byte;

#define KNOWN(value) ((known_byte){(uint8_t)(value), UINT8_MAX})
#define UNKNOWN ((known_byte){0, 0})

typedef struct {
    const gp_rom *rom; /* or NULL */
    gp_nes nes;        /* for its cartridge */
    bool is_mirrored;  /* RAM surely repeats as on an NES; otherwise it may or may not */
    known_byte bytes[ADDRESS_SPACE];
    /* A byte of the cartridge is known only until the next write that could switch its bank. */
    uint32_t bank_switches, learned_at[ADDRESS_SPACE];
} log_memory;

void log_memory_use_rom(log_memory *m, const gp_rom *rom, gp_nes_config config);

known_byte log_memory_read(const log_memory *m, uint16_t addr);
void log_memory_learn(log_memory *m, uint16_t addr, known_byte byte);
void log_memory_write(log_memory *m, uint64_t cycle, uint16_t addr, known_byte byte);

/* After a write to who knows where. */
void log_memory_forget(log_memory *m);

/* A logger only peeks at registers and open bus, so what it shows there is not what was read. */
static inline bool is_peekable(uint16_t addr) {
    return addr < GP_PPU_BASE || addr >= GP_PRG_RAM_BASE;
}

static inline bool could_be(known_byte byte, uint32_t value) {
    return (value & byte.known) == byte.value;
}

#endif
