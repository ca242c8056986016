/* What the board's parts ask of each other. Time is in RCP cycles unless a name says otherwise. */
#ifndef GOLDPIN_N64_BOARD_INTERNAL_H
#define GOLDPIN_N64_BOARD_INTERNAL_H

#include "goldpin/n64_board.h"

#define NEVER UINT64_MAX

/* The physical memory map. */
enum {
    RDRAM_REGISTERS = 0x03F00000,
    SP_MEMORIES = 0x04000000,
    SP_REGISTERS = 0x04040000,
    SP_SEMAPHORE = 0x0404001C,
    SP_PC = 0x04080000,
    SP_END = 0x040C0000,
    DPC_REGISTERS = 0x04100000,
    DPS_REGISTERS = 0x04200000,
    MI_REGISTERS = 0x04300000,
    VI_REGISTERS = 0x04400000,
    AI_REGISTERS = 0x04500000,
    PI_REGISTERS = 0x04600000,
    RI_REGISTERS = 0x04700000,
    SI_REGISTERS = 0x04800000,
    RCP_END = 0x04900000,
    DISK_REGISTERS = 0x05000000,
    DISK_ROM = 0x06000000,
    CART_SAVE = 0x08000000,
    CART_ROM = 0x10000000,
    PIF_ROM = 0x1FC00000,
    PIF_END = 0x1FD00000,
};

enum { RDRAM_ROW = 0x800 };

/* The interrupt lines into the MI. */
enum { MI_SP = 1, MI_SI = 2, MI_AI = 4, MI_VI = 8, MI_PI = 16, MI_DP = 32 };

/* The context of the CPU's bus. */
typedef struct {
    gp_n64_board *board;
    const gp_n64_media *media;
} board_wiring;

static inline uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* Both clocks count from power-on, so they cannot drift. */
static inline uint64_t board_now(const gp_n64_board *board) {
    return board->cpu.cycle * 2 / 3;
}

static inline uint64_t cpu_cycle_at(uint64_t cycle) {
    return (cycle * 3 + 1) / 2;
}

static inline void stall_until(gp_n64_board *board, uint64_t cycle) {
    board->cpu.cycle = later(board->cpu.cycle, cpu_cycle_at(cycle));
}

static inline void schedule(gp_n64_board *board, gp_n64_event event, uint64_t cycle) {
    board->due[event] = cycle;
    board->cpu.end_cycle = earlier(board->cpu.end_cycle, cpu_cycle_at(cycle));
}

static inline uint32_t get_word(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void put_word(uint8_t *bytes, uint32_t word) {
    for (uint32_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

/* board.c */
void gp_board_reset(gp_n64_board *board, const gp_n64_media *media);

/* bus.c */
gp_vr4300_bus gp_board_bus(board_wiring *wiring);

/* loads.c */
bool gp_board_load_from_rcp(gp_n64_board *board, uint32_t addr, uint32_t *word);
void gp_board_start_loads(gp_n64_board *board);
void gp_board_note_poll(gp_n64_board *board, uint32_t addr, uint32_t word);
void gp_board_forget_polls(gp_n64_board *board);

/* lacks.c */
void gp_board_lack(gp_n64_board *board, gp_n64_lack lack, uint32_t addr);
void gp_board_look_for_crash(gp_n64_board *board, gp_rdram rdram);

/* mi.c */
enum { MI_MODE, MI_VERSION, MI_INTERRUPT, MI_MASK };
void gp_mi_set_line(gp_n64_board *board, uint32_t line, bool level);
uint32_t gp_mi_read(const gp_n64_board *board, uint32_t addr);
void gp_mi_write(gp_n64_board *board, uint32_t addr, uint32_t word);
void gp_mi_repeat(gp_n64_board *board, gp_rdram rdram, uint32_t addr, uint64_t doubleword);

/* vi.c */
void gp_vi_reset(gp_n64_board *board);
uint32_t gp_vi_hertz(const gp_n64_board *board);
uint64_t gp_vi_clocks_to_cycles(const gp_n64_board *board, uint64_t clocks, uint32_t *fraction);
uint32_t gp_vi_read(const gp_n64_board *board, uint32_t addr);
void gp_vi_write(gp_n64_board *board, uint32_t addr, uint32_t word);
void gp_vi_end_line(gp_n64_board *board, uint64_t cycle);
void gp_vi_end_frame(gp_n64_board *board, uint64_t cycle);

/* ai.c */
uint32_t gp_ai_read(const gp_n64_board *board, uint32_t addr);
void gp_ai_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word);
void gp_ai_end_buffer(gp_n64_board *board, const gp_n64_media *media, uint64_t cycle);

/* pi.c */
void gp_pi_reset(gp_n64_board *board, const gp_n64_media *media);
uint32_t gp_pi_read(const gp_n64_board *board, uint32_t addr);
void gp_pi_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word);
uint32_t gp_pi_load(gp_n64_board *board, const gp_n64_media *media, uint32_t addr);
void gp_pi_store(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word);

/* cartridge.c */
void gp_cartridge_reset(gp_n64_board *board, const gp_n64_media *media);
/* Returns false if nothing drives the bus. */
bool gp_cartridge_read(gp_n64_board *board, const gp_n64_media *media, uint32_t addr,
                       uint8_t half[2]);
void gp_cartridge_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr,
                        const uint8_t half[2]);
bool gp_cartridge_is_viewer(const gp_n64_media *media, uint32_t addr);

/* ri.c */
void gp_ri_reset(gp_n64_board *board);
uint32_t gp_ri_read(const gp_n64_board *board, uint32_t addr);
void gp_ri_write(gp_n64_board *board, uint32_t addr, uint32_t word);
/* For DMA. Past the end of RDRAM, reads give 0 and writes are lost. NULL writes zeros. */
void gp_ri_fetch(gp_rdram rdram, uint32_t addr, uint8_t *bytes, uint32_t size);
void gp_ri_put(gp_rdram rdram, uint32_t addr, const uint8_t *bytes, uint32_t size);
void gp_ri_put_word(gp_rdram rdram, uint32_t addr, uint32_t word);

/* si.c */
uint32_t gp_si_read(const gp_n64_board *board, uint32_t addr);
void gp_si_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word);
uint32_t gp_si_load(gp_n64_board *board, uint32_t addr);
void gp_si_store(gp_n64_board *board, uint32_t addr, uint32_t word);
void gp_si_end_transfer(gp_n64_board *board);

/* joybus.c: runs the commands in PIF RAM, and returns how many there were. */
uint32_t gp_joybus_run(gp_n64_board *board);

/* boot_elf.c */
enum { BOOT_CODE = 0x40, BOOT_CODE_END = 0x1000 };
/* Returns the ROM offset of the ELF file that the boot code would load, or 0. */
uint32_t gp_boot_find_elf(const gp_n64_media *media);
/* Returns NULL, or why not. It leaves the board in need of a reset. */
const char *gp_boot_load_elf(gp_n64_board *board, const gp_n64_media *media, uint32_t offset,
                             uint32_t *entry);

/* Whether the CPU's unmapped segments show this range in RDRAM. */
static inline bool is_in_rdram(gp_rdram rdram, uint32_t virtual, uint32_t size) {
    return virtual >> 30 == 2 && (uint64_t)(virtual & 0x1FFFFFFF) + size <= rdram.size;
}

static inline uint32_t physical(uint32_t virtual) {
    return virtual & 0x1FFFFFFF;
}

static inline uint64_t widen(uint32_t word) {
    return (uint64_t)(int64_t)(int32_t)word;
}

#endif
