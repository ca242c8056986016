/* What a difference means, in any NES socket. */
#ifndef SOCKETS_NES_JUDGE_H
#define SOCKETS_NES_JUDGE_H

#include "sockets/nes/instruction.h"
#include "sockets/nes/kinds.h"

/* judge.c */
bool nes_find(lockstep *run, uint64_t cycle, uint64_t words, difference *found);
bool nes_find_at_end(lockstep *run, difference *found);

/* classify_*.c: each names the cause, and says how far it reaches. */
kind_id classify_cpu(lockstep *run, difference *found);
kind_id classify_ppu(lockstep *run, difference *found);

/* These give KIND_NONE if that is not the cause. */
kind_id classify_interrupt(lockstep *run, const instruction *in, uint64_t cycle);
kind_id classify_beam(lockstep *run, uint64_t cycle);

/* classify_apu.c. The first names a difference in the IRQ line, a level or $4015. The second takes
 * one on a console's bus that looks like the CPU's, and names the APU if it is behind it. */
kind_id classify_apu(lockstep *run, difference *found);
kind_id blame_apu(lockstep *run, difference *found, kind_id seeming);
void append_apu_note(lockstep *run, const difference *found, GString *text);

/* explain.c */
void nes_explain(lockstep *run, const difference *found, GString *text);
void nes_locate(lockstep *run, uint64_t cycle, GString *text);

const char *nes_mnemonic(uint32_t opcode);

#define NES_JUDGE                                                                                  \
    .mnemonic = nes_mnemonic, .kinds = nes_kinds, .find = nes_find,                                \
    .quiet_levels = 1 << LEVEL_BUS | 1 << LEVEL_EFFECTS, .note_word = W_NOTE,                      \
    .find_at_end = nes_find_at_end, .explain = nes_explain, .locate = nes_locate

#endif
