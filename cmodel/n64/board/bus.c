/* The physical memory map outside RDRAM. The RCP ignores an access's size, so a narrow store
 * writes the whole word (n64-systemtest, spmem and pifram). */
#include "internal.h"

/* In CPU cycles, for a word that does not leave the RCP. */
enum { LOAD_COST = 22, STORE_COST = 4 };

enum { INTERFACE_SIZE = 1 << 20, SP_MEMORIES_SIZE = 0x2000, REGISTER_BITS = 0x1C };

static uint32_t interface_of(uint32_t addr) {
    return addr - addr % INTERFACE_SIZE;
}

static bool is_unanswered(uint32_t addr) {
    return (addr >= SP_END && addr < DPC_REGISTERS) || (addr >= RCP_END && addr < DISK_REGISTERS) ||
           addr > INT32_MAX;
}

static bool is_in_chips(uint32_t addr) {
    return addr >= SP_MEMORIES && addr < DPS_REGISTERS;
}

static uint32_t without_mirror(uint32_t addr) {
    if (addr < SP_REGISTERS)
        return SP_MEMORIES + (addr & (SP_MEMORIES_SIZE - 4));
    uint32_t base = addr < SP_PC ? SP_REGISTERS : addr < SP_END ? SP_PC : DPC_REGISTERS;
    return base + (addr & REGISTER_BITS);
}

static void freeze(gp_n64_board *board, gp_n64_lack lack, uint32_t addr) {
    gp_board_lack(board, lack, addr);
    board->frozen = true;
    board->cpu.end_cycle = 0;
}

static uint32_t read_device(gp_n64_board *board, const gp_n64_media *media, uint32_t addr) {
    switch (interface_of(addr)) {
    case DPS_REGISTERS: gp_board_lack(board, GP_N64_LACKS_TEST_REGISTERS, addr); return 0;
    case MI_REGISTERS: return gp_mi_read(board, addr);
    case VI_REGISTERS: return gp_vi_read(board, addr);
    case AI_REGISTERS: return gp_ai_read(board, addr);
    case PI_REGISTERS: return gp_pi_read(board, addr);
    case RDRAM_REGISTERS:
    case RI_REGISTERS: return gp_ri_read(board, addr);
    case SI_REGISTERS: return gp_si_read(board, addr);
    case PIF_ROM: return gp_si_load(board, addr);
    default: return addr < RDRAM_REGISTERS ? 0 : gp_pi_load(board, media, addr);
    }
}

static void write_device(gp_n64_board *board, const gp_n64_media *media, uint32_t addr,
                         uint32_t word) {
    switch (interface_of(addr)) {
    case DPS_REGISTERS: gp_board_lack(board, GP_N64_LACKS_TEST_REGISTERS, addr); break;
    case MI_REGISTERS: gp_mi_write(board, addr, word); break;
    case VI_REGISTERS: gp_vi_write(board, addr, word); break;
    case AI_REGISTERS: gp_ai_write(board, media, addr, word); break;
    case PI_REGISTERS: gp_pi_write(board, media, addr, word); break;
    case RDRAM_REGISTERS:
    case RI_REGISTERS: gp_ri_write(board, addr, word); break;
    case SI_REGISTERS: gp_si_write(board, media, addr, word); break;
    case PIF_ROM: gp_si_store(board, addr, word); break;
    default:
        if (addr >= DISK_REGISTERS)
            gp_pi_store(board, media, addr, word);
    }
}

static bool load(void *context, uint32_t addr, uint32_t size, uint32_t *word) {
    const board_wiring *wiring = context;
    gp_n64_board *board = wiring->board;
    if (is_unanswered(addr) || (size == 8 && addr >= SP_MEMORIES)) {
        freeze(board, is_unanswered(addr) ? GP_N64_LACKS_DEVICE : GP_N64_LACKS_SECOND_WORD, addr);
        return false;
    }
    if (is_in_chips(addr)) {
        if (!gp_board_load_from_rcp(board, without_mirror(addr), word))
            return false;
    } else {
        bool shows_lines = interface_of(addr) == MI_REGISTERS && addr / 4 % 4 == MI_INTERRUPT;
        if (shows_lines && !gp_board_load_from_rcp(board, addr, word))
            return false;
        *word = read_device(board, wiring->media, addr);
        if (!shows_lines && addr >= MI_REGISTERS && addr < RCP_END)
            gp_board_note_poll(board, addr, *word);
    }
    board->cpu.cycle += LOAD_COST;
    return true;
}

static void store(void *context, uint32_t addr, uint32_t size, uint32_t word) {
    const board_wiring *wiring = context;
    gp_n64_board *board = wiring->board;
    if (wiring->media->watch)
        wiring->media->watch(wiring->media->context, addr, size, word);
    gp_board_forget_polls(board);
    board->cpu.cycle += STORE_COST;
    if (is_unanswered(addr)) {
        freeze(board, GP_N64_LACKS_DEVICE, addr);
    } else if (is_in_chips(addr)) {
        board->access = (gp_host_access){without_mirror(addr) - SP_MEMORIES, word, .writes = true};
        board->has_access = true;
        board->cpu.end_cycle = 0;
    } else {
        write_device(board, wiring->media, addr, word);
    }
}

static void repeat_store(void *context, uint32_t addr, uint64_t doubleword) {
    const board_wiring *wiring = context;
    gp_mi_repeat(wiring->board, wiring->media->rdram, addr, doubleword);
}

gp_vr4300_bus gp_board_bus(board_wiring *wiring) {
    return (gp_vr4300_bus){.rdram = wiring->media->rdram,
                           .context = wiring,
                           .load = load,
                           .store = store,
                           .diverted_store = repeat_store};
}
