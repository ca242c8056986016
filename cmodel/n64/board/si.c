/* The serial interface and the PIF's RAM. A transfer moves its data as it starts. */
#include "internal.h"

enum { SI_DRAM_ADDR, SI_READ_PIF, SI_WRITE_PIF = 4, SI_STATUS = 6, ADDRESSES = 8 };
enum { DMA_BUSY = 1, IO_BUSY = 2, INTERRUPT = 1 << 12 };
enum { PIF_RAM = 0x7C0, PIF_SIZE = 0x800, PIF_RAM_SIZE = PIF_SIZE - PIF_RAM };

/* The last byte of PIF RAM. */
enum { CONTROL = PIF_RAM_SIZE - 1, TAKES_COMMANDS = 1, CHALLENGES = 2, ENDS_BOOT = 8 };

/* In RCP cycles, roughly. */
enum { WORD_COST = 2000, WRITE_COST = 4000, READ_COST = 14000, COMMAND_COST = 20000 };

static void start_transfer(gp_n64_board *board, uint32_t busy, uint32_t cycles) {
    board->si.busy = busy;
    schedule(board, GP_N64_SI_ENDS, board_now(board) + cycles);
}

void gp_si_end_transfer(gp_n64_board *board) {
    board->si.busy = 0;
    gp_mi_set_line(board, MI_SI, true);
}

static void obey_control(gp_n64_board *board) {
    uint8_t *control = &board->si.pif_ram[CONTROL];
    if (*control & TAKES_COMMANDS)
        board->si.has_commands = true;
    if (*control & CHALLENGES) {
        board->si.has_commands = false;
        gp_board_lack(board, GP_N64_LACKS_CIC_CHALLENGE, PIF_ROM + PIF_RAM + CONTROL);
    }
    *control &= (uint8_t) ~(TAKES_COMMANDS | CHALLENGES | ENDS_BOOT);
}

uint32_t gp_si_read(const gp_n64_board *board, uint32_t addr) {
    uint32_t which = addr / 4 % ADDRESSES;
    if (which == SI_STATUS)
        return board->si.busy | (board->mi.lines & MI_SI ? INTERRUPT : 0);
    return which == SI_DRAM_ADDR ? board->si.dram_addr : 0;
}

void gp_si_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word) {
    gp_n64_si *si = &board->si;
    uint32_t which = addr / 4 % ADDRESSES;
    if (which == SI_DRAM_ADDR) {
        si->dram_addr = word & 0xFFFFF8;
    } else if (which == SI_READ_PIF) {
        /* Commands are sent anew for each read, however long ago they were written. */
        uint32_t commands = si->has_commands ? gp_joybus_run(board) : 0;
        gp_ri_put(media->rdram, si->dram_addr, si->pif_ram, PIF_RAM_SIZE);
        start_transfer(board, DMA_BUSY, READ_COST + commands * COMMAND_COST);
    } else if (which == SI_WRITE_PIF) {
        gp_ri_fetch(media->rdram, si->dram_addr, si->pif_ram, PIF_RAM_SIZE);
        obey_control(board);
        start_transfer(board, DMA_BUSY, WRITE_COST);
    } else if (which == SI_STATUS) {
        gp_mi_set_line(board, MI_SI, false);
    }
}

uint32_t gp_si_load(gp_n64_board *board, uint32_t addr) {
    uint32_t offset = addr & (PIF_SIZE - 4);
    if (board->si.busy & IO_BUSY)
        stall_until(board, board->due[GP_N64_SI_ENDS]);
    stall_until(board, board_now(board) + WORD_COST);
    if (offset >= PIF_RAM)
        return get_word(board->si.pif_ram + (offset - PIF_RAM));
    gp_board_lack(board, GP_N64_LACKS_BOOT_ROM, addr);
    return 0;
}

void gp_si_store(gp_n64_board *board, uint32_t addr, uint32_t word) {
    uint32_t offset = addr & (PIF_SIZE - 4);
    if (offset >= PIF_RAM) {
        put_word(board->si.pif_ram + (offset - PIF_RAM), word);
        obey_control(board);
    }
    if (!board->si.busy)
        start_transfer(board, DMA_BUSY | IO_BUSY, WORD_COST);
}
