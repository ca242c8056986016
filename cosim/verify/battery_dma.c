#include "verify/battery_dma.h"

#include "sockets/nes/probes.h"
#include "verify/scene.h"

rom_program *program_oam_dma(gp_nes_config config) {
    timed_program *t = timed_begin(config, "OAM DMA from each parity");
    assembler *as = t->as;
    for (uint32_t i = 0; i < 256; i++)
        as->memory[OAM_DATA + i] = (uint8_t)(i * 7 + 0x1C);
    for (uint32_t i = 0; i < 4; i++) {
        emit_store(as, PPU_REGISTER(OAMADDR), i * 4);
        emit_delay(as, 2 + i % 2);
        emit_store(as, GP_OAMDMA, OAM_DATA >> 8);
        for (uint32_t addr = 0; addr < 256; addr += 85) {
            emit_store(as, PPU_REGISTER(OAMADDR), addr);
            log_read(as, PPU_REGISTER(OAMDATA), 0xFF, LOG);
        }
    }
    return timed_end(t);
}

/* What the halt falls on: reads, one to three writes in a row, and OAM DMA. */
static void emit_halted_code(assembler *as, uint32_t n) {
    switch (n) {
    case 0: OP(as, NOP, IMP, 0); break;
    case 1: OP(as, LDA, ABS, LOG); break;
    case 2: OP(as, STA, ZPG, 0); break;
    case 3: OP(as, STA, ABS, LOG); break;
    case 4: OP(as, INC, ZPG, 0); break;
    default: OP(as, STA, ABS, GP_OAMDMA); break;
    }
    OP(as, LDA, ABS, LOG);
}

/* Power-on leaves the DMC's timer in any phase. So each sample is one byte, which is fetched as it
 * starts, and has been played before the next. */
rom_program *program_dmc_dma(gp_nes_config config) {
    enum { HALTED_CODES = 6, SLOWEST_BYTE = 8 * 428 };
    timed_program *t = timed_begin_cold(config, "DMC DMA from each parity");
    assembler *as = t->as;
    emit_store(as, LOG, 0);
    emit_store(as, GP_IO_BASE + GP_APU_DMC_CONTROL, 0);
    emit_store(as, GP_IO_BASE + GP_APU_DMC_LENGTH, 0);
    for (uint32_t i = 0; i < 2 * HALTED_CODES; i++) {
        emit_store(as, GP_IO_BASE + GP_APU_DMC_START, i * 21);
        timed_catch_up(t);
        emit_delay(as, 2 + (t->nes.cycle + i) % 2);
        /* As a page for OAM DMA, this is RAM. */
        emit_store(as, GP_APU_STATUS, GP_APU_DMC_ON);
        emit_halted_code(as, i / 2);
        log_read(as, GP_APU_STATUS, GP_APU_DMC_ON, LOG);
        emit_delay(as, SLOWEST_BYTE);
    }
    t->program->ignored_words = LEVEL_WORDS;
    return timed_end(t);
}
