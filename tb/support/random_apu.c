/* The part of a random cartridge that abuses the APU and sets the two DMAs against each other. */
#include "support/random_parts.h"

enum { DMC_CONTROL = 0x4010, DMC_START = 0x4012, DMC_LENGTH = 0x4013, DMC_ENABLE = 0x10 };
enum { FASTEST_DMC_BYTE = 8 * 54, QUARTER_FRAME = 7457, FIVE_STEPS = 0x80 };

/* Small values give short periods and counts, which run out while a test lasts. */
static uint32_t any_byte(GRand *random) {
    return below(random, 256) & (below(random, 2) ? 0xFF : 0xB3);
}

static void emit_note(assembler *as, GRand *random) {
    uint32_t channel = GP_IO_BASE + 4 * below(random, 4);
    emit_store(as, GP_APU_STATUS, below(random, 32) | 0x0F);
    emit_store(as, channel, any_byte(random));
    emit_store(as, channel + 1, any_byte(random) | 1);
    emit_store(as, channel + 2, any_byte(random));
    emit_store(as, channel + 3, below(random, 256) & (below(random, 2) ? 0xFF : 0x38));
}

static void emit_sample(assembler *as, GRand *random) {
    emit_store(as, DMC_CONTROL, below(random, 256) | (below(random, 8) ? 0x0E : 0));
    emit_store(as, DMC_START, below(random, 2) ? 0xFF : below(random, 256));
    emit_store(as, DMC_LENGTH, below(random, 2) * below(random, 8));
    emit_store(as, GP_APU_STATUS, below(random, 16) | DMC_ENABLE);
}

/* One of the things that a DMC fetch can disturb, or be disturbed by. */
static void emit_dmc_victim(assembler *as, GRand *random) {
    switch (below(random, 8)) {
    case 0: OP(as, EOR, ABS, GP_APU_STATUS + below(random, 3)); break;
    case 1: OP(as, EOR, ABS, GP_IO_BASE + below(random, 64)); break;
    case 2: OP(as, EOR, ABS, GP_PPU_BASE + below(random, 8)); break;
    case 3: OP(as, SHY, ABX, 0x0500 + below(random, 256)); break;
    case 4: OP(as, INC, ABS, GP_PAD1); break;
    case 5: emit_store(as, GP_APU_STATUS, 0x0F); break;
    default: emit_store(as, GP_APU_STATUS, 0x0F | DMC_ENABLE);
    }
}

static void emit_dmc_races(assembler *as, GRand *random) {
    emit_sample(as, random);
    OP(as, LDX, IMM, below(random, 256));
    uint16_t top = as->pc;
    for (uint32_t left = 1 + below(random, 3); left > 0; left--)
        emit_dmc_victim(as, random);
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, top);
}

/* Waits for a fetch, and then stops a sample, or starts one that stops itself, near a later one. */
static void emit_dmc_abort(assembler *as, GRand *random) {
    enum { POLL_LAG = 12, SPREAD = 12 };
    bool implicit = below(random, 2);
    emit_store(as, GP_APU_STATUS, 0x0F);
    emit_store(as, DMC_CONTROL, 0x0F);
    emit_store(as, DMC_LENGTH, 0);
    for (uint32_t i = 0; i < 2; i++) {
        emit_store(as, GP_APU_STATUS, 0x0F | DMC_ENABLE);
        OP(as, LDA, IMM, DMC_ENABLE);
        uint16_t top = as->pc;
        OP(as, BIT, ABS, GP_APU_STATUS);
        OP(as, BNE, REL, top);
    }
    emit_store(as, GP_APU_STATUS, 0x0F | (implicit ? 0 : DMC_ENABLE));
    emit_delay(as,
               (1 + implicit) * FASTEST_DMC_BYTE - POLL_LAG - 2 * SPREAD + below(random, SPREAD));
    emit_store(as, GP_APU_STATUS, 0x0F | (implicit ? DMC_ENABLE : 0));
    emit_delay(as, 2 + below(random, 20));
}

/* Long enough for a sample's address to pass those of the registers that can be read. */
static void emit_register_polls(assembler *as, GRand *random) {
    emit_store(as, DMC_CONTROL, 0x0F);
    emit_store(as, DMC_LENGTH, 2);
    emit_store(as, GP_APU_STATUS, 0x0F | DMC_ENABLE);
    OP(as, LDX, IMM, 0);
    uint16_t top = as->pc;
    for (uint32_t i = 0; i < 10; i++)
        OP(as, EOR, ABS, GP_APU_STATUS + below(random, 4));
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, top);
}

static void emit_dma_collision(assembler *as, GRand *random) {
    static const uint8_t pages[] = {0x02, 0x3F, 0x40, 0x50, 0xF8};
    emit_sample(as, random);
    emit_delay(as, 2 + below(random, FASTEST_DMC_BYTE));
    emit_store(as, GP_OAMDMA, pages[below(random, G_N_ELEMENTS(pages))]);
}

/* An access within a few cycles of one of the NTSC frame counter's steps. */
static void emit_frame_race(assembler *as, GRand *random) {
    uint32_t steps = below(random, 6);
    emit_store(as, GP_APU_STATUS, 0x0F);
    emit_store(as, GP_PAD2, below(random, 4) << 6 | (steps ? 0 : FIVE_STEPS));
    if (steps)
        emit_delay(as, steps * QUARTER_FRAME - 6 + below(random, 12));
    if (below(random, 2))
        emit_store(as, GP_IO_BASE + below(random, 16), any_byte(random));
    OP(as, LDA, ABS, GP_APU_STATUS);
    OP(as, LDA, ABS, GP_APU_STATUS);
}

void emit_random_apu_action(assembler *as, GRand *random, bool may_wait) {
    switch (below(random, 20)) {
    case 0:
    case 1:
    case 2:
    case 3: emit_note(as, random); break;
    case 4:
    case 5:
    case 6: emit_dmc_races(as, random); break;
    case 7:
    case 8: emit_dma_collision(as, random); break;
    case 9: OP(as, CLI, IMP, 0); break;
    case 10:
        if (may_wait)
            emit_frame_race(as, random);
        else
            emit_store(as, GP_PAD2, FIVE_STEPS);
        break;
    case 11:
    case 12:
    case 13:
    case 14: emit_dmc_abort(as, random); break;
    case 15: emit_register_polls(as, random); break;
    default: emit_store(as, GP_IO_BASE + below(random, 20), any_byte(random));
    }
}

void emit_apu_acknowledge(assembler *as) {
    OP(as, LDA, ABS, GP_APU_STATUS);
    OP(as, STA, ABS, GP_APU_STATUS);
}
