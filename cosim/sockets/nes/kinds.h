/* The causes that an NES socket can tell apart. Each name is also a waiver. */
#ifndef SOCKETS_NES_KINDS_H
#define SOCKETS_NES_KINDS_H

#include "engine/lockstep.h"

/* clang-format off */
/* Identifier, name, whether it is often deliberate, and what the core does. */
#define NES_KINDS(X) \
    X(BRANCH_DUMMY, "branch-dummy-addr", true, "a taken branch makes its dummy read elsewhere") \
    X(DUMMY_READ, "dummy-read-addr", true, "a dummy read goes to another address") \
    X(NO_DUMMY_WRITE, "rmw-no-dummy-write", true, "read-modify-write does not write the old value back") \
    X(DUMMY_WRITE_DATA, "rmw-dummy-data", true, "read-modify-write first writes some other value") \
    X(JSR_EARLY, "jsr-early-push", true, "JSR pushes its return address a cycle early") \
    X(PUSH_LATE, "push-late", true, "PHA or PHP writes after the next opcode fetch") \
    X(EARLY_FETCH, "early-fetch", true, "the opcode after a stack instruction is kept from its dummy read") \
    X(ACCESS_ORDER, "access-order", true, "an instruction makes the right accesses in another order") \
    X(JMP_NO_WRAP, "jmp-indirect-no-wrap", true, "JMP ($xxFF) takes its high byte from the next page") \
    X(DECIMAL, "decimal-mode", true, "ADC or SBC differs with D set; the 2A03 ignores D, a stock 6502 (--decimal) does not") \
    X(UNDOCUMENTED, "undocumented-opcode", true, "an undocumented opcode does something else") \
    X(UNSTABLE, "unstable-opcode", true, "ANE, LXA, SHA, SHX, SHY or TAS differs, as it can between chips") \
    X(JAM, "jam", true, "a JAM opcode does not halt as the chip does") \
    X(PUSHED_B, "pushed-b-flag", false, "BRK or an interrupt pushes the wrong B flag") \
    X(CYCLE_COUNT, "cycle-count", false, "an instruction takes more or fewer cycles") \
    X(WRONG_ADDRESS, "wrong-address", false, "an operand's address is wrong") \
    X(WRONG_RESULT, "wrong-result", false, "a register, flag, stored value or jump is wrong") \
    X(SYNC, "sync", true, "the sync pin is wrong on a bus that is right") \
    X(NMI_EARLY, "nmi-early", true, "NMI is taken sooner than on the chip") \
    X(NMI_LATE, "nmi-late", true, "NMI is taken later than on the chip") \
    X(NMI_LOST_IN_BRK, "nmi-lost-in-brk", false, "an NMI that comes during BRK or an IRQ's entry is lost") \
    X(NMI_LOST, "nmi-lost", false, "an NMI is lost") \
    X(NMI_EXTRA, "nmi-extra", false, "an NMI is taken that the chip never takes") \
    X(IRQ_EARLY, "irq-early", true, "IRQ is taken sooner than on the chip") \
    X(IRQ_LATE, "irq-late", true, "IRQ is not taken where the chip takes it") \
    X(IRQ_UNMASKED, "irq-unmasked", false, "IRQ is taken while I is set") \
    X(IRQ_LOST, "irq-lost", false, "an IRQ that stays asserted with I clear is not taken") \
    X(PULSE, "interrupt-pulse", true, "an NMI or IRQ one cycle long is taken where the chip misses it, or the reverse") \
    X(RDY_INTERRUPT, "rdy-interrupt", true, "an interrupt that comes while RDY is low is taken at another time") \
    X(RDY_STALLS_WRITE, "rdy-stalls-write", true, "RDY holds up a write") \
    X(RDY_ADDRESS, "rdy-stall-address", true, "a stalled read repeats at another address") \
    X(RDY, "rdy", false, "an instruction goes wrong when RDY stalls it") \
    X(DMA, "dma", false, "OAM DMA starts, transfers or ends differently") \
    X(DMC_PHASE, "dmc-phase", true, "the DMC's timer is at another point, which power-on leaves open") \
    X(DMC_TIMING, "dmc-dma-timing", false, "DMC DMA fetches its byte on another cycle") \
    X(DMC_DMA, "dmc-dma", false, "DMC DMA is missing, halts the CPU differently, or reads another address") \
    X(FRAME_PHASE, "frame-counter-phase", true, "the frame IRQ comes at another time, which is open until $4017 is written") \
    X(IRQ_LINE, "irq-line", false, "the IRQ line, from the APU or the cartridge, is wrong") \
    X(APU_STATUS, "apu-status", false, "$4015 reads differently") \
    X(LEVEL_TIMING, "level-timing", true, "a channel's level changes a few cycles off") \
    X(PULSE_LEVEL, "pulse-level", false, "a pulse channel's level is wrong") \
    X(TRIANGLE_LEVEL, "triangle-level", true, "the triangle's level is wrong, or it powered on at another step") \
    X(NOISE_LEVEL, "noise-level", true, "the noise's level is wrong, or its shift register started at another time") \
    X(DMC_LEVEL, "dmc-level", true, "the DMC's level is wrong, or its timer is at another point") \
    X(VBLANK_FLAG, "vblank-flag", false, "bit 7 of $2002 is wrong") \
    X(NMI_LINE, "nmi-line", false, "the PPU's NMI output is wrong") \
    X(SPRITE0_HIT, "sprite0-hit", false, "bit 6 of $2002 is wrong") \
    X(SPRITE_OVERFLOW, "sprite-overflow", false, "bit 5 of $2002 is wrong") \
    X(OPEN_BUS, "open-bus", true, "bits that nothing drives read differently") \
    X(READ_DATA, "read-data", false, "OAM, VRAM, a controller or memory reads differently") \
    X(FULL_FRAME, "no-short-frame", true, "an odd frame is not a dot short") \
    X(FRAME_LENGTH, "odd-frame-skip", false, "the beam gains or loses a dot, as when the skip is mistimed") \
    X(DOT_RATE, "dot-rate", false, "a CPU cycle does not have three dots") \
    X(VRAM_TIMING, "vram-access-timing", true, "a $2007 access reaches the VRAM bus a few dots off") \
    X(VRAM_ACCESS, "vram-access", false, "a $2007 access is wrong or missing on the VRAM bus") \
    X(VRAM_UNUSED, "vram-unused-fetch", true, "a fetch whose data is never drawn differs; a mapper could tell") \
    X(VRAM_FETCH, "vram-fetch", false, "a tile or sprite fetch differs") \
    X(PIXEL, "pixel", false, "a pixel has the wrong colour") \
    X(OAM_CORRUPTION, "oam-corruption", true, "sprites differ after the program has corrupted OAM, which consoles do not all do alike") \
    X(UNSET_PALETTE, "unset-palette", true, "a palette entry that was never written reads differently, as it does between consoles") \
    X(VRAM_CONFLICT, "vram-bus-conflict", true, "a fetch differs that a $2007 read ran into; on a console the result is unstable") \
    X(PPU_RESET, "ppu-reset", true, "the PPU differs in its first frame or after the reset button, as a Famicom's does") \
    X(OPEN_BUS_DECAY, "open-bus-decay", true, "the PPU's open bus fades at another time, as it does between consoles") \
    X(UNCONFIRMED, "unconfirmed", true, "the PPU differs under accesses whose effect no console confirms") \
    X(UNKNOWN_VALUE, "unknown-value", false, "a recorded trace has X or Z where a value matters") \
    X(VERDICT, "verdict", false, "the program reports another result")

typedef enum {
#define ENUMERATE(id, name, deliberate, summary) KIND_##id,
    NES_KINDS(ENUMERATE)
#undef ENUMERATE
    KIND_NONE
} kind_id;
/* clang-format on */

extern const kind nes_kinds[];

#endif
