#include "board_rig.h"

#include "../../cmodel/n64/vr4300/isa.h"
#include "shim/test.h"

#include <string.h>

enum { T0 = 8, T1, T2, COUNT_REGISTER = 9 };

#define UNCACHED(addr) (0xA0000000U | (addr))

static void keep_text(void *context, const uint8_t *text, size_t size) {
    board_rig *rig = context;
    size_t used = strlen(rig->printed);
    memcpy(rig->printed + used, text, MIN(size, sizeof rig->printed - 1 - used));
}

static void keep_sound(void *context, uint64_t cycle, uint32_t hertz, const uint8_t *bytes,
                       size_t size) {
    board_rig *rig = context;
    uint32_t which = rig->plays++ % G_N_ELEMENTS(rig->played);
    rig->played[which].cycle = cycle;
    rig->played[which].hertz = hertz;
    rig->played[which].addr = (uint32_t)(bytes - rig->rdram);
    rig->played[which].size = (uint32_t)size;
    CHECK(rig->played[which].addr + size <= sizeof rig->rdram);
}

board_rig *board_rig_new(void) {
    board_rig *rig = g_new0(board_rig, 1);
    rig->media = (gp_n64_media){.rdram = {rig->rdram, sizeof rig->rdram, rig->hidden, NULL},
                                .rom = rig->rom,
                                .rom_size = sizeof rig->rom,
                                .context = rig,
                                .print = keep_text,
                                .play = keep_sound};
    put_word(rig->rom, 0x80371240);
    put_word(rig->rom + 8, 0x80000000 + BOARD_ENTRY);
    rig->code_end = BOOT_CODE_END;
    return rig;
}

void board_emit(board_rig *rig, uint32_t word) {
    put_word(rig->rom + rig->code_end, word);
    rig->code_end += 4;
}

static void emit_immediate(board_rig *rig, uint32_t opcode, uint32_t rt, uint32_t rs,
                           uint32_t value) {
    board_emit(rig, opcode << 26 | rs << 21 | rt << 16 | (value & 0xFFFF));
}

void board_emit_constant(board_rig *rig, uint32_t reg, uint32_t value) {
    emit_immediate(rig, LUI, reg, 0, value >> 16);
    emit_immediate(rig, ORI, reg, reg, value);
}

static void emit_access(board_rig *rig, uint32_t opcode, uint32_t addr) {
    board_emit_constant(rig, T0, UNCACHED(addr));
    emit_immediate(rig, opcode, T1, T0, 0);
}

void board_emit_store_as(board_rig *rig, uint32_t opcode, uint32_t addr, uint32_t value) {
    board_emit_constant(rig, T1, value);
    emit_access(rig, opcode, addr);
}

void board_emit_store(board_rig *rig, uint32_t addr, uint32_t value) {
    board_emit_store_as(rig, SW, addr, value);
}

void board_emit_wait(board_rig *rig, uint32_t addr, uint32_t mask, uint32_t value) {
    board_emit_constant(rig, T2, value);
    emit_access(rig, LW, addr);
    emit_immediate(rig, ANDI, T1, T1, mask);
    emit_immediate(rig, BNE, T1, T2, (uint32_t)-3);
    board_emit(rig, 0);
}

void board_emit_load_as(board_rig *rig, uint32_t opcode, uint32_t addr) {
    emit_access(rig, opcode, addr);
    emit_access(rig, SW, BOARD_RESULTS + 4 * rig->results++);
}

void board_emit_load(board_rig *rig, uint32_t addr) {
    board_emit_load_as(rig, LW, addr);
}

void board_emit_time(board_rig *rig) {
    emit_immediate(rig, COP0, T1, MFC, COUNT_REGISTER << 11);
    emit_access(rig, SW, BOARD_RESULTS + 4 * rig->results++);
}

const char *board_rig_power(board_rig *rig) {
    emit_immediate(rig, BEQ, 0, 0, (uint32_t)-1);
    board_emit(rig, 0);
    return gp_n64_power(&rig->n64, &rig->media);
}

void board_rig_run(board_rig *rig, uint32_t frames) {
    while (gp_n64_frames(&rig->n64) < frames)
        gp_n64_run(&rig->n64, &rig->media, UINT64_MAX, 0);
}

void board_rig_play(board_rig *rig, uint32_t frames) {
    if (CHECK(!board_rig_power(rig)))
        board_rig_run(rig, frames);
}

uint32_t board_result(const board_rig *rig, uint32_t which) {
    return get_word(rig->rdram + BOARD_RESULTS + 4 * (size_t)which);
}
