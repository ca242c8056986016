/* Loads an ELF file from the ROM, as libdragon's boot code does. A compressed one carries its own
 * decompressor, which the CPU runs before time starts. */
#include "internal.h"

enum { ELF_MAGIC = 0x7F454C46, ELF_ALIGNMENT = 256, ELF_HEADER_SIZE = 0x40 };
enum { ELF_CLASS = 4, ELF_BYTE_ORDER = 5, CLASS_64 = 2, BIG_ENDIAN_ORDER = 2 };
enum { LOADS = 1, HOLDS_DECOMPRESSOR = 0x64E36341, IS_COMPRESSED = 0x1000 };

/* A development build's boot code is too long for its place, and follows it. */
enum { LONG_BOOT_CODE_END = 0x4000, LONG_BOOT_ELF_END = 0x10000 };
/* At the end of RDRAM: the stack, code to return to, and the decompressor. */
enum { SCRATCH_SIZE = 32 << 10, SCRATCH_RETURN = 8 << 10, SCRATCH_CODE = SCRATCH_RETURN + 32 };
enum { V0 = 2, A0 = 4, A1, A2, SP = 29, RA = 31 };

/* Where the low 32 bits of each field are. */
typedef struct {
    uint8_t entry, table, count, segment_size, offset, vaddr, paddr, size, flags;
} elf_layout;

static const elf_layout elf32 = {0x18, 0x1C, 0x2C, 0x20, 0x04, 0x08, 0x0C, 0x10, 0x18};
static const elf_layout elf64 = {0x1C, 0x24, 0x38, 0x38, 0x0C, 0x14, 0x1C, 0x24, 0x04};

/* All of a decompressor's calls share its time, which for 8 MiB is 46 seconds of a console. */
enum { MOST_SEGMENTS = 64, CYCLES_PER_RDRAM_BYTE = 512, SLICE = 1 << 14 };

typedef struct {
    uint32_t addr, slices_left;
} decompressor;

typedef struct {
    uint32_t type, vaddr, paddr, size, flags;
    uint64_t rom_offset;
} segment;

/* Returns the offset of the first LUI of the magic number's upper half, or 0. */
static uint32_t find_search_for_elf(const gp_n64_media *media) {
    enum { LUI = 0x3C000000, TARGET_REGISTER = 0x001F0000 };
    for (uint32_t at = BOOT_CODE; at + 4 <= earlier(media->rom_size, LONG_BOOT_CODE_END); at += 4)
        if ((get_word(media->rom + at) & ~(uint32_t)TARGET_REGISTER) == (LUI | ELF_MAGIC >> 16))
            return at;
    return 0;
}

uint32_t gp_boot_find_elf(const gp_n64_media *media) {
    uint32_t search = find_search_for_elf(media);
    uint64_t end = earlier(media->rom_size, search < BOOT_CODE_END ? 64 << 20 : LONG_BOOT_ELF_END);
    for (uint32_t at = BOOT_CODE_END; search && at + ELF_HEADER_SIZE <= end; at += ELF_ALIGNMENT)
        if (get_word(media->rom + at) == ELF_MAGIC)
            return at;
    return 0;
}

static uint32_t scratch_of(gp_rdram rdram) {
    return 0x80000000 + rdram.size - SCRATCH_SIZE;
}

/* Returns false if it does not return in its time. */
static bool call(gp_n64_board *board, const gp_n64_media *media, decompressor *unpacker) {
    static const uint32_t flush_cache[] = {
        0x3C088000, /*    lui   t0, 0x8000 */
        0x35092000, /*    ori   t1, t0, 0x2000 */
        0x25080010, /* 1: addiu t0, t0, 16 */
        0x1509FFFE, /*    bne   t0, t1, 1b */
        0xBD010000, /*    cache INDEX_WRITE_BACK_INVALIDATE, 0(t0) */
        0x1000FFFF, /*    b     . */
        0x00000000,
    };
    uint32_t back = scratch_of(media->rdram) + SCRATCH_RETURN, end = back + sizeof flush_cache - 8;
    for (uint32_t at = 0; at < sizeof flush_cache; at += 4)
        gp_ri_put_word(media->rdram, physical(back) + at, flush_cache[at / 4]);
    gp_n64_media unwatched = {media->rdram, media->rom, media->rom_size, .context = NULL};
    board_wiring wiring = {board, &unwatched};
    gp_vr4300_bus bus = gp_board_bus(&wiring);
    gp_vr4300 *cpu = &board->cpu;
    cpu->pc = widen(unpacker->addr);
    cpu->r[RA] = widen(back);
    cpu->r[SP] = widen(back - 64);
    for (; (uint32_t)cpu->pc - end >= 8; unpacker->slices_left--) {
        gp_board_look_for_crash(board, media->rdram);
        if (!unpacker->slices_left || board->lacks || board->loads.asks || board->has_access)
            return false;
        cpu->end_cycle = cpu->cycle + SLICE;
        gp_vr4300_run(cpu, &bus);
    }
    return true;
}

static const char *decompress(gp_n64_board *board, const gp_n64_media *media, const segment *packed,
                              decompressor *unpacker) {
    if (!unpacker->addr)
        return "its ELF file is compressed, and has no decompressor";
    gp_board_reset(board, media);
    /* It races the DMA that would be bringing its input, by watching this. */
    board->pi.dram_addr = (physical(packed->vaddr) + packed->size + 7) & ~7U;
    board->cpu.r[A0] = widen(packed->vaddr);
    board->cpu.r[A1] = packed->size;
    board->cpu.r[A2] = widen(packed->paddr);
    if (!call(board, media, unpacker) ||
        !is_in_rdram(media->rdram, packed->paddr, (uint32_t)board->cpu.r[V0]))
        return "the decompressor in its ELF file fails";

    uint32_t in = physical(packed->vaddr), in_end = in + packed->size;
    uint32_t out = physical(packed->paddr), out_end = out + (uint32_t)board->cpu.r[V0];
    if (in < out)
        gp_ri_put(media->rdram, in, NULL, (uint32_t)earlier(in_end, out) - in);
    uint32_t rest = (uint32_t)later(in, out_end);
    if (rest < in_end)
        gp_ri_put(media->rdram, rest, NULL, in_end - rest);
    return NULL;
}

static const char *load_segment(gp_n64_board *board, const gp_n64_media *media, segment *part,
                                decompressor *unpacker) {
    if (part->type == HOLDS_DECOMPRESSOR) {
        if (!part->vaddr)
            part->vaddr = scratch_of(media->rdram) + SCRATCH_CODE;
        unpacker->addr = part->vaddr;
    } else if (part->type != LOADS || !part->size) {
        return NULL;
    }
    if (part->rom_offset + part->size > media->rom_size)
        return "it ends in the middle of its ELF file";
    /* The PI takes any address, so a program to be mapped by the TLB loads by its low bits. */
    uint32_t addr = part->vaddr % GP_RDRAM_ADDRESSES;
    if ((uint64_t)addr + part->size > media->rdram.size)
        return "a segment of its ELF file lies outside RDRAM";
    gp_ri_put(media->rdram, addr, media->rom + part->rom_offset, part->size);
    return part->flags & IS_COMPRESSED ? decompress(board, media, part, unpacker) : NULL;
}

const char *gp_boot_load_elf(gp_n64_board *board, const gp_n64_media *media, uint32_t offset,
                             uint32_t *entry) {
    const uint8_t *elf = media->rom + offset;
    const elf_layout *layout = elf[ELF_CLASS] == CLASS_64 ? &elf64 : &elf32;
    if (elf[ELF_BYTE_ORDER] != BIG_ENDIAN_ORDER)
        return "its ELF file is not big-endian";
    uint64_t table = get_word(elf + layout->table), count = get_word(elf + layout->count) >> 16;
    if (offset + table + count * layout->segment_size > media->rom_size)
        return "it ends in the middle of its ELF file";
    *entry = get_word(elf + layout->entry);
    if (count > MOST_SEGMENTS)
        return "its ELF file has more than 64 segments";
    decompressor unpacker = {.slices_left = media->rdram.size / (SLICE / CYCLES_PER_RDRAM_BYTE)};
    for (uint64_t i = 0; i < count; i++) {
        const uint8_t *fields = elf + table + i * layout->segment_size;
        segment part = {.type = get_word(fields),
                        .vaddr = get_word(fields + layout->vaddr),
                        .paddr = get_word(fields + layout->paddr),
                        .size = get_word(fields + layout->size),
                        .flags = get_word(fields + layout->flags),
                        .rom_offset = (uint64_t)offset + get_word(fields + layout->offset)};
        const char *refusal = load_segment(board, media, &part, &unpacker);
        if (refusal)
            return refusal;
    }
    if (unpacker.addr)
        gp_ri_put(media->rdram, physical(scratch_of(media->rdram)), NULL, SCRATCH_SIZE);
    return NULL;
}
