#include "support/random_parts.h"

enum { BANK_SIZE = 0x2000, CODE = 0xE000, CODE_END = 0xF700, DATA = 0xF800, DATA_SIZE = 0x700 };
enum { KIB = 1024, MMC3_LATCH = 0xC000, MMC3_RELOAD, MMC3_DISABLE = 0xE000, MMC3_ENABLE };

/* Their number is prime, so that each meets every alignment and region as the seed grows. */
static const struct {
    uint16_t mapper, submapper, prg_kib, chr_kib, prg_ram_kib; /* no CHR is 8 KiB of RAM */
} boards[] = {
    {GP_MAPPER_NROM, 0, 16, 8, 2},
    {GP_MAPPER_MMC1, 0, 80, 128, 8},
    {GP_MAPPER_MMC3, GP_SUBMAPPER_MMC3_NEW, 512, 256, 8},
    {GP_MAPPER_MMC2, 0, 128, 128, 0},
    {GP_MAPPER_MMC1, 0, 256, 0, 8},
    {GP_MAPPER_MMC3, GP_SUBMAPPER_MMC3_OLD, 48, 0, 8},
    {GP_MAPPER_UXROM, GP_SUBMAPPER_BUS_CONFLICTS, 80, 0, 0},
    {GP_MAPPER_MMC1, 0, 512, 0, 32},
    {GP_MAPPER_CNROM, 0, 32, 256, 0},
    {GP_MAPPER_MMC3, GP_SUBMAPPER_MMC3_NEW, 128, 24, 0},
    {GP_MAPPER_AXROM, 0, 512, 0, 8},
    {GP_MAPPER_COLOR_DREAMS, GP_SUBMAPPER_BUS_CONFLICTS, 128, 128, 0},
    {GP_MAPPER_BNROM_OR_NINA, 0, 128, 64, 8},
    {GP_MAPPER_BNROM_OR_NINA, 0, 512, 0, 0},
    {GP_MAPPER_GXROM, 0, 512, 128, 0},
    {GP_MAPPER_NROM, 0, 48, 0, 0},
    {GP_MAPPER_MMC1, 0, 128, 0, 16},
    {GP_MAPPER_MMC1, GP_SUBMAPPER_MMC1_FIXED_PRG, 32, 64, 16},
    {GP_MAPPER_MMC3, GP_SUBMAPPER_MMC3_OLD, 256, 128, 8},
};

static void emit_any_instruction(assembler *as, GRand *random) {
    static const uint16_t pages[] = {0x0000, 0x0700, 0x1F00, 0x3F00, 0x5F00, 0x6000, 0x7E00, DATA};
    gp_instruction in = gp_instructions[below(random, 256)];
    uint32_t operand = pages[below(random, G_N_ELEMENTS(pages))] | below(random, 256);
    bool leaves = in.operation == GP_OP_BRK || in.operation == GP_OP_JAM ||
                  in.operation == GP_OP_JMP || in.operation == GP_OP_JSR ||
                  in.operation == GP_OP_RTI || in.operation == GP_OP_RTS;
    if (!leaves)
        emit(as, in.operation, in.mode, in.mode == GP_MODE_REL ? as->pc + 2U : operand);
}

static void emit_status_polls(assembler *as, GRand *random) {
    OP(as, LDX, IMM, below(random, 256));
    uint16_t top = as->pc;
    OP(as, EOR, ABS, PPU_REGISTER(PPUSTATUS));
    OP(as, ROL, ACC, 0);
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, top);
    OP(as, STA, ZPG, below(random, 256));
}

static void emit_vram_burst(assembler *as, GRand *random) {
    emit_ppu_address(as, below(random, 2) ? 0x3EF8 + below(random, 32) : below(random, 0x4000));
    OP(as, LDX, IMM, below(random, 64) + 1);
    uint16_t top = as->pc;
    OP(as, LDA, ABX, DATA + below(random, 0x600));
    OP(as, STA, ABS, PPU_REGISTER(PPUDATA));
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, top);
}

static void emit_mmc3_irq(assembler *as, GRand *random) {
    emit_store(as, MMC3_LATCH, below(random, 2 << below(random, 8)));
    if (below(random, 2))
        OP(as, STA, ABS, MMC3_RELOAD);
    OP(as, STA, ABS, MMC3_ENABLE);
    OP(as, CLI, IMP, 0);
}

/* Writes to the mapper, and then reads what each window shows. */
static void emit_bank_switch(assembler *as, GRand *random, const gp_rom *rom) {
    enum { NINA_REGISTERS = 0x7FFD };
    uint32_t addr = GP_PRG_ROM_BASE + below(random, 0x8000);
    for (uint32_t i = 0; i < 5; i++) {
        if (rom->mapper == GP_MAPPER_MMC1)
            emit_store(as, addr, below(random, 129));
        else if (gp_rom_is_nina(rom))
            emit_store(as, NINA_REGISTERS - 1 + below(random, 5), below(random, 256));
        else
            emit_store(as, GP_PRG_ROM_BASE + below(random, 0x8000), below(random, 256));
    }
    OP(as, ROR, ABS, DATA + below(random, DATA_SIZE));
    OP(as, INC, ABS, GP_PRG_RAM_BASE + below(random, 4));
    for (uint32_t window = 0; window < 6; window++)
        OP(as, ADC, ABS, DATA - window * BANK_SIZE + below(random, DATA_SIZE));
    OP(as, STA, ZPG, below(random, 256));
    if (rom->mapper == GP_MAPPER_MMC3)
        emit_mmc3_irq(as, random);
}

static void emit_action(assembler *as, GRand *random, const gp_rom *rom, uint32_t calm) {
    static const gp_operation accesses[] = {GP_OP_LDA, GP_OP_STA, GP_OP_STA, GP_OP_INC};
    switch (below(random, 16)) {
    case 0: emit_store(as, PPU_REGISTER(PPUMASK), below(random, 256) | 0x18); break;
    case 1: emit_status_polls(as, random); break;
    case 2: emit_vram_burst(as, random); break;
    case 3: emit_store(as, GP_OAMDMA, (DATA >> 8) + below(random, DATA_SIZE >> 8)); break;
    case 4: emit_bank_switch(as, random, rom); break;
    case 5:
        OP(as, LDA, IMM, below(random, 256));
        emit(as, accesses[below(random, 4)], GP_MODE_ABS, GP_OAMDMA + below(random, 4));
        break;
    case 6:
    case 7:
    case 8:
        OP(as, LDA, IMM, below(random, 256));
        emit(as, accesses[below(random, 4)], GP_MODE_ABS, GP_PPU_BASE + below(random, 8));
        break;
    case 9:
    case 10: emit_delay(as, 2 + below(random, (int32_t)calm)); break;
    case 11:
    case 12: emit_random_apu_action(as, random, calm > 1000); break;
    default:
        for (uint32_t i = 0; i < 6; i++)
            emit_any_instruction(as, random);
    }
}

static void emit_irq_handler(assembler *as, const gp_rom *rom) {
    set_vector(as, GP_VECTOR_IRQ, as->pc);
    emit_apu_acknowledge(as);
    if (rom->mapper == GP_MAPPER_MMC3) {
        OP(as, STA, ABS, MMC3_DISABLE);
        OP(as, STA, ABS, MMC3_ENABLE);
    }
    OP(as, RTI, IMP, 0);
}

/* Every bank holds the same code, so any switch is safe, and data of its own. */
static void fill_roms(random_cart *cart, assembler *as, GRand *random, uint32_t seed) {
    enum { MMC2_FIRST_TILE = 0xFD };
    for (size_t bank = 0; bank < cart->rom.prg_size; bank += BANK_SIZE) {
        /* Narrow ranges of bytes crowd the sprites onto a few lines. */
        for (uint32_t i = 0; i < DATA_SIZE; i++) {
            as->memory[DATA + i] = (uint8_t)(seed * 37 + below(random, 256 >> (i >> 8) % 4));
            if (cart->rom.mapper == GP_MAPPER_MMC2 && below(random, 4) == 0)
                as->memory[DATA + i] = (uint8_t)(MMC2_FIRST_TILE + below(random, 2));
        }
        memcpy(cart->prg + bank, as->memory + CODE, BANK_SIZE);
    }
    for (size_t i = 0; i < cart->rom.chr_size; i++)
        cart->chr[i] = (uint8_t)g_rand_int(random);
}

random_cart *random_cart_new(uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    random_cart *cart = g_new(random_cart, 1);
    uint32_t i = seed % G_N_ELEMENTS(boards);
    cart->rom = (gp_rom){.prg = cart->prg,
                         .chr = boards[i].chr_kib ? cart->chr : NULL,
                         .prg_size = boards[i].prg_kib * KIB,
                         .chr_size = boards[i].chr_kib ? boards[i].chr_kib * KIB : CHR_SIZE,
                         .prg_ram_size = boards[i].prg_ram_kib * KIB,
                         .mapper = boards[i].mapper,
                         .submapper = (uint8_t)boards[i].submapper,
                         .mirroring = (uint8_t)below(random, 3)};

    g_autofree assembler *as = assembler_new();
    as->pc = CODE;
    set_vector(as, GP_VECTOR_RESET, CODE);
    uint32_t calm = 20U << below(random, 11);
    while (as->pc < CODE_END) {
        if (seed % 5 == 0 && below(random, 4))
            emit_random_apu_action(as, random, calm > 1000);
        else
            emit_action(as, random, &cart->rom, calm);
    }
    OP(as, JMP, ABS, CODE);
    emit_irq_handler(as, &cart->rom);
    fill_roms(cart, as, random, seed);
    return cart;
}
