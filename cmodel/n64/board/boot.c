/* What the firmware and the ROM's boot code would leave behind. Neither is run. */
#include "internal.h"

enum { HEADER_ENTRY = 0x08, HEADER_CHECKSUM = 0x10, CLASSIC_SIZE = 1 << 20 };
enum { FLUSHES_DENORMALS = 1 << 24 };
enum { T1 = 9, T3 = 11, S4 = 20, S6 = 22, SP = 29, RA = 31 };
enum {
    LOW_TV_TYPE = 0x300,
    LOW_ROM_BASE = 0x308,
    LOW_MEMORY_SIZE = 0x318,
    LOW_MEMORY_SIZE_6105 = 0x3F0
};

/* libdragon's boot code for flat programs keeps their size where others keep a checksum. */
static uint32_t flat_size(const gp_n64_media *media, uint32_t entry) {
    uint32_t stated = get_word(media->rom + HEADER_CHECKSUM);
    bool is_size = is_in_rdram(media->rdram, entry, stated) && stated;
    if (is_size && (stated > CLASSIC_SIZE || !get_word(media->rom + HEADER_CHECKSUM + 4)))
        return stated;
    return CLASSIC_SIZE;
}

static const char *boot_flat(gp_n64_board *board, const gp_n64_media *media) {
    uint32_t entry = get_word(media->rom + HEADER_ENTRY);
    if (entry % 4 || !is_in_rdram(media->rdram, entry, 4))
        return "the entry point in its header is not a word in RDRAM";
    gp_ri_put_word(media->rdram, LOW_TV_TYPE, board->region);
    gp_ri_put_word(media->rdram, LOW_ROM_BASE, 0xB0000000);
    gp_ri_put_word(media->rdram, LOW_MEMORY_SIZE, media->rdram.size);
    gp_ri_put_word(media->rdram, LOW_MEMORY_SIZE_6105, media->rdram.size);
    uint32_t size = flat_size(media, entry);
    gp_ri_put(media->rdram, physical(entry), media->rom + BOOT_CODE_END,
              (uint32_t)earlier(size, media->rom_size - BOOT_CODE_END));
    /* The entry point is the last thing read (PeterLemon's DMAAlignment-PI-ROM-FROM). */
    board->pi.dram_addr = (physical(entry) + size + 7) & ~7U;
    board->pi.cart_addr = CART_ROM + HEADER_ENTRY + 4;

    gp_vr4300 *cpu = &board->cpu;
    cpu->pc = cpu->r[T1] = widen(entry);
    cpu->r[T3] = widen(0xA4000040);
    cpu->r[S4] = board->region;
    cpu->r[S6] = 0x3F; /* the usual CIC's seed */
    cpu->r[SP] = widen(0xA4001FF0);
    cpu->r[RA] = widen(0xA4001550);
    /* As a flash cartridge's menu leaves it. PeterLemon's JuliaInput underflows, and would trap. */
    cpu->fcsr = FLUSHES_DENORMALS;
    return NULL;
}

static const char *boot_elf(gp_n64_board *board, const gp_n64_media *media, uint32_t offset) {
    uint32_t entry = 0;
    const char *refusal = gp_boot_load_elf(board, media, offset, &entry);
    gp_board_reset(board, media);
    board->cpu.pc = widen(entry);
    board->cpu.r[SP] = widen(0x80000000 + media->rdram.size - 16);
    board->boot_flags[0] = media->rdram.size;
    board->boot_flags[1] = 0x9E3779B9; /* in place of entropy */
    board->boot_flags[2] = (uint32_t)board->region << 16;
    board->boot_flags[3] = offset << 8;
    board->boot_flags_left = 4;
    return refusal;
}

const char *gp_n64_board_power(gp_n64_board *board, const gp_n64_media *media) {
    if (media->rom_size <= BOOT_CODE_END)
        return "it ends before its program, which starts at offset 0x1000";
    gp_board_reset(board, media);
    uint32_t elf = gp_boot_find_elf(media);
    return elf ? boot_elf(board, media, elf) : boot_flat(board, media);
}
