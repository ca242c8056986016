/* A cartridge that behaves as games and demos do: it keeps rendering on, waits in loops, and splits
 * lines with register writes at every dot. */
#include "support/random_parts.h"

enum { BANK_SIZE = 0x2000, CODE = 0xE000, CODE_END = 0xF000, DATA = 0xF800, VECTORS = 0xFFFA };
enum { MMC3_SELECT = 0x8000, MMC3_LATCH = 0xC000, MMC3_DISABLE = 0xE000, MMC3_ENABLE };
enum { FRAMES = 0x10, TURNS, SUM, POINTER = 0x20 };

static void emit_sum(assembler *as) {
    OP(as, ADC, ZPG, SUM);
    OP(as, STA, ZPG, SUM);
}

/* From few values, so that a register often gets the one that it has. */
static void emit_ctrl(assembler *as, GRand *random) {
    emit_store(as, PPU_REGISTER(PPUCTRL),
               GP_CTRL_NMI | (below(random, 2) ? GP_CTRL_SPRITE_TABLE : below(random, 64)));
}

static void emit_mask(assembler *as, GRand *random) {
    static const uint8_t varying[] = {0x00, 0xE1, 0xE1, 0xF7, 0xFF};
    uint32_t bits = varying[below(random, G_N_ELEMENTS(varying))];
    emit_store(as, PPU_REGISTER(PPUMASK), 0x1E ^ (below(random, 256) & bits));
}

static void emit_access(assembler *as, GRand *random) {
    switch (below(random, 16)) {
    case 0: emit_ctrl(as, random); break;
    case 1:
    case 2: emit_mask(as, random); break;
    case 3: OP(as, STX, ABS, PPU_REGISTER(PPUSCROLL)); break;
    case 4: emit_store(as, PPU_REGISTER(PPUSCROLL), below(random, 32) * 8); break;
    case 5: OP(as, STX, ABS, PPU_REGISTER(PPUADDR)); break;
    case 6: emit_ppu_address(as, below(random, 2) ? 0x3F00 : 0x0FF0 + below(random, 16)); break;
    case 7: OP(as, STX, ABS, PPU_REGISTER(PPUDATA)); break;
    case 8: OP(as, STX, ABS, MMC3_SELECT + below(random, 2) + 0x2000 * below(random, 4)); break;
    case 9:
        OP(as, LDY, IMM, below(random, 20));
        OP(as, LDA, IMM, below(random, 256));
        OP(as, STA, ABY, GP_IO_BASE);
        break;
    case 10: OP(as, STX, ABS, below(random, 2) ? GP_PAD1 : GP_IO_BASE + GP_APU_DMC_LEVEL); break;
    case 11:
        OP(as, LDY, IMM, below(random, 5));
        OP(as, LDA, ABY, GP_OAMDMA);
        emit_sum(as);
        break;
    case 12: OP(as, EOR, ABS, PPU_REGISTER(PPUDATA)); break;
    case 13:
        OP(as, EOR, ABS, GP_PRG_RAM_BASE);
        OP(as, STX, ABS, GP_PRG_RAM_BASE);
        emit_sum(as);
        break;
    default: OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS) + 2 * below(random, 2)); emit_sum(as);
    }
}

/* As many changes of greyscale and emphasis as can be made in a line. */
static void emit_tints(assembler *as, GRand *random) {
    OP(as, LDA, IMM, below(random, 256) | 0x1E);
    OP(as, LDY, IMM, below(random, 256) | 0x1E);
    for (uint32_t i = 0; i < 24; i++)
        emit(as, i % 2 ? GP_OP_STA : GP_OP_STY, GP_MODE_ABS, PPU_REGISTER(PPUMASK));
}

/* With rendering off, and over an edge of A12, which an MMC3 counts. */
static void emit_upload(assembler *as, GRand *random) {
    emit_store(as, PPU_REGISTER(PPUMASK), 0);
    OP(as, LDX, IMM, 1 + below(random, 40));
    uint16_t top = as->pc;
    emit_ppu_address(as, 0x1000 * (1 + below(random, 4)) - 1 - below(random, 6));
    for (uint32_t i = 0; i < 8; i++)
        OP(as, STX, ABS, PPU_REGISTER(PPUDATA));
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, top);
}

/* Two CHR banks that differ in the lines which some boards take for PRG RAM. */
static void emit_mmc1_banks(assembler *as, GRand *random) {
    const uint32_t values[] = {0x1F, below(random, 32), below(random, 32)};
    emit_store(as, GP_PRG_ROM_BASE, 0x80);
    for (uint32_t reg = 0; reg < G_N_ELEMENTS(values); reg++) {
        for (uint32_t bit = 0; bit < 5; bit++)
            emit_store(as, GP_PRG_ROM_BASE + reg * BANK_SIZE, values[reg] >> bit & 1);
    }
}

static void emit_raster_loop(assembler *as, GRand *random) {
    OP(as, LDX, IMM, below(random, 256));
    uint16_t top = as->pc;
    for (uint32_t left = 1 + below(random, 4); left > 0; left--)
        emit_access(as, random);
    if (below(random, 2)) {
        OP(as, LDY, IMM, 1 + below(random, 24));
        OP(as, DEY, IMP, 0);
        OP(as, BNE, REL, as->pc - 1U);
    }
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, top);
}

/* For the next NMI, or a flag that comes before it. Only some of these loops are idle. */
static void emit_wait(assembler *as, GRand *random, uint16_t subroutine) {
    OP(as, LDX, ZPG, FRAMES);
    uint16_t top = as->pc;
    switch (below(random, 8)) {
    case 0: OP(as, INC, ZPG, TURNS); break;
    case 1: OP(as, INY, IMP, 0); break;
    case 2: OP(as, JSR, ABS, subroutine); break;
    case 3: emit_ctrl(as, random); break;
    case 4: emit_access(as, random); break;
    default: break;
    }
    if (below(random, 2)) {
        OP(as, LDA, ABS, below(random, 4) ? PPU_REGISTER(PPUSTATUS) : GP_APU_STATUS);
        OP(as, AND, IMM, below(random, 2) ? GP_STATUS_SPRITE0_HIT : GP_STATUS_OVERFLOW);
        OP(as, BNE, REL, as->pc + 6U);
    }
    OP(as, CPX, ZPG, FRAMES);
    OP(as, BEQ, REL, top);
    OP(as, LDA, ABS, PPU_REGISTER(OAMDATA)); /* which shows when the wait ended */
    emit_sum(as);
}

static void emit_set_up(assembler *as, GRand *random) {
    emit_store(as, GP_PAD2, below(random, 4) ? 0x40 : 0);
    emit_store(as, MMC3_LATCH, below(random, 2 << below(random, 6)));
    OP(as, STA, ABS, MMC3_ENABLE);
    emit_store(as, GP_IO_BASE + GP_APU_DMC_CONTROL, below(random, 128));
    emit_store(as, GP_APU_STATUS, below(random, 32));
    emit_store(as, PPU_REGISTER(PPUMASK), 0x1E);
    emit(as, below(random, 2) ? GP_OP_CLI : GP_OP_SEI, GP_MODE_IMP, 0);
    emit_store(as, POINTER, (as->pc + 13U) & 0xFF);
    emit_store(as, POINTER + 1, (as->pc + 8U) >> 8);
    OP(as, JMP, IND, POINTER);
}

/* Now and then an IRQ is left unacknowledged until the next NMI. */
static void emit_handlers(assembler *as, GRand *random) {
    set_vector(as, GP_VECTOR_NMI, as->pc);
    OP(as, PHA, IMP, 0);
    OP(as, INC, ZPG, FRAMES);
    OP(as, LDA, ZPG, FRAMES);
    OP(as, AND, IMM, 3);
    OP(as, ORA, IMM, DATA >> 8);
    OP(as, STA, ABS, GP_OAMDMA);
    OP(as, LDA, ABS, GP_APU_STATUS);
    OP(as, STA, ABS, MMC3_DISABLE);
    OP(as, STA, ABS, MMC3_ENABLE);
    OP(as, PLA, IMP, 0);
    OP(as, RTI, IMP, 0);
    set_vector(as, GP_VECTOR_IRQ, as->pc);
    if (below(random, 4)) {
        OP(as, BIT, ABS, GP_APU_STATUS);
        OP(as, STA, ABS, MMC3_DISABLE);
        OP(as, STA, ABS, MMC3_ENABLE);
    }
    OP(as, RTI, IMP, 0);
}

random_cart *paced_cart_new(uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    random_cart *cart = random_cart_new(seed);
    g_autofree assembler *as = assembler_new();
    as->pc = CODE;
    OP(as, RTS, IMP, 0);
    emit_handlers(as, random);
    set_vector(as, GP_VECTOR_RESET, as->pc);
    emit_delay(as, 34000); /* until any region's PPU takes writes */
    uint16_t top = as->pc;
    emit_ctrl(as, random);
    while (as->pc < CODE_END) {
        emit_upload(as, random);
        if (cart->rom.mapper == GP_MAPPER_MMC1)
            emit_mmc1_banks(as, random);
        emit_set_up(as, random);
        emit_raster_loop(as, random);
        emit_tints(as, random);
        emit_raster_loop(as, random);
        emit_wait(as, random, CODE);
    }
    OP(as, JMP, ABS, top);
    for (size_t bank = 0; bank < cart->rom.prg_size; bank += BANK_SIZE) {
        memcpy(cart->prg + bank, as->memory + CODE, DATA - CODE);
        memcpy(cart->prg + bank + (VECTORS - CODE), as->memory + VECTORS, ADDRESS_SPACE - VECTORS);
    }
    return cart;
}
