/* The CPU's accesses to more than memory. Each wakes only the chip that it concerns, and only as
 * far as that chip could tell. */
#include "cpu_bus.h"
#include "fast.h"
#include "ppu_internal.h"

/* ---- The PPU ---- */

typedef struct {
    uint32_t dot;
    uint8_t clock; /* within it */
} access_end;

ALWAYS_INLINE uint32_t begin_of_write(const fast_path *fast) {
    return dot_at(fast, clock_of(fast, fast->nes->cycle) + fast->timing.first_selected_clock + 1);
}

ALWAYS_INLINE access_end end_of_access(const fast_path *fast) {
    uint32_t clock = clock_of(fast, fast->nes->cycle + 1) - 1, dot = dot_at(fast, clock);
    return (access_end){dot, (uint8_t)(clock - dot * fast->timing.clocks_per_dot)};
}

ALWAYS_INLINE bool status_is_quiet(const fast_path *fast) {
    return fast->nes->cycle < fast->status_quiet_end && !(fast->nes->ppu.status & GP_STATUS_VBLANK);
}

/* Whether an access may bring an MMC3's IRQ forward. */
ALWAYS_INLINE bool moves_a12_for_irq(const fast_path *fast, gp_ppu_register reg) {
    return fast->mapped.watch == GP_WATCH_A12_FOR_IRQ && fast->mapped.mmc3.irq_enabled &&
           fast->nes->ppu.due && reg != GP_PPUSCROLL;
}

/* Away from vblank's edges, a read can begin in the dot in which it ends. */
uint8_t gp_fast_read_ppu(fast_path *fast, gp_ppu_register reg) {
    gp_ppu *ppu = &fast->nes->ppu;
    access_end end = end_of_access(fast);
    if (reg != GP_PPUSTATUS) {
        gp_fast_run_ppu(fast, end.dot);
        gp_fast_settle_search(fast);
    } else if (!status_is_quiet(fast)) {
        gp_fast_run_ppu(fast, end.dot);
        gp_fast_foresee_status(fast);
    }
    gp_ppu_begin_read(ppu, reg);
    uint8_t value = gp_ppu_end_read(ppu, reg, end.clock);
    if (reg == GP_PPUDATA && moves_a12_for_irq(fast, reg))
        gp_fast_foresee_lines(fast);
    return value;
}

/* Whether a write that begins in this dot can be made with the PPU short of it: so it can if the
 * dots between will not use what it changes at once, or have been told the old value. */
ALWAYS_INLINE bool stays_behind(fast_path *fast, gp_ppu_register reg, uint8_t value,
                                uint32_t begin) {
    const gp_ppu *ppu = &fast->nes->ppu;
    bool moves_pixels = reg == GP_PPUSCROLL && !ppu->second_write && value % 8 != ppu->fine_x;
    bool sets_t = reg == GP_PPUCTRL || reg == GP_PPUSCROLL || reg == GP_PPUADDR;
    if (!ppu->working)
        return !ppu->due && !rendering_enabled(ppu) &&
               (reg == GP_PPUSCROLL || (reg == GP_PPUADDR && !ppu->second_write));
    if (moves_pixels || !(sets_t || reg == GP_PPUMASK) || !gp_fast_approach(fast, begin))
        return false;
    uint32_t dot = ppu->dot + begin - fast->ppu_dots;
    if (sets_t)
        return ppu->dot > FIRST_SPRITE_DOT || dot <= FIRST_SPRITE_DOT;
    if (!((value ^ ppu->mask) & ~MASK_RENDERED) || dot <= GP_FIRST_PIXEL_DOT)
        return true;
    if (fast->old_tint_count == MOST_OLD_TINTS)
        return false;
    fast->old_tints[fast->old_tint_count++] =
        (old_tint){(uint16_t)lesser(dot - GP_FIRST_PIXEL_DOT, GP_SCREEN_WIDTH), tint_of(ppu)};
    return true;
}

/* The write ends in the dot in which it begins, with its effects put off by the difference. */
void gp_fast_write_ppu(fast_path *fast, gp_ppu_register reg, uint8_t value) {
    gp_ppu *ppu = &fast->nes->ppu;
    uint32_t begin = begin_of_write(fast);
    access_end end = end_of_access(fast);
    if (!stays_behind(fast, reg, value, begin))
        gp_fast_run_ppu(fast, begin);
    if (reg == GP_OAMADDR || reg == GP_OAMDATA)
        gp_fast_settle_search(fast);
    if (reg == GP_OAMDATA || (reg == GP_PPUCTRL && (value ^ ppu->ctrl) & GP_CTRL_TALL_SPRITES))
        fast->calm_line = 0;
    if (reg <= GP_OAMDATA)
        fast->status_quiet_end = 0;
    gp_ppu_begin_write(ppu, reg, value);
    uint64_t due = ppu->due;
    ppu->due = 0;
    gp_ppu_end_write(ppu, reg, end.clock);
    ppu->due = due | ppu->due << (end.dot - begin);
    fast->due_delay = ppu->due ? begin - fast->ppu_dots : 0;
    if (moves_a12_for_irq(fast, reg))
        gp_fast_foresee_lines(fast);
}

/* ---- The last cycle of a whole instruction ---- */

ALWAYS_INLINE void move_stop(fast_path *fast) {
    const gp_nes *nes = fast->nes;
    bool quiet = lines_are_steady(nes) && !dma_asks(nes);
    fast->stop = quiet ? earlier(fast->ppu_quiet_end, fast->apu_quiet_end) : 0;
}

/* The CPU samples NMI in this cycle, but acts on it in the next instruction. */
ALWAYS_INLINE void end_ppu_access(fast_path *fast) {
    gp_cpu_interrupts *interrupts = &fast->nes->cpu.interrupts;
    interrupts->nmi_sample = gp_ppu_nmi(&fast->nes->ppu);
    bool steady = interrupts->nmi_sample == interrupts->nmi_edge_used;
    fast->stop = steady ? earlier(fast->ppu_quiet_end, fast->apu_quiet_end) : 0;
}

/* An opcode fetch always follows within the same call. It wipes out what a read of $4015 leaves on
 * the buses, and in the frame counter if its flag was clear. */
register_read gp_fast_read(fast_path *fast, uint64_t cycle, uint16_t addr, uint8_t open_bus) {
    gp_nes *nes = fast->nes;
    if (addr == GP_APU_STATUS && nes->apu.frame.irq)
        return (register_read){0, READ_REFUSED};
    advance_to(nes, cycle);
    if (gp_nes_selects_ppu(addr)) {
        bool quiet = ppu_register(addr) == GP_PPUSTATUS && status_is_quiet(fast);
        uint8_t value = gp_fast_read_ppu(fast, ppu_register(addr));
        end_ppu_access(fast);
        return (register_read){value, quiet ? READ_QUIET_STATUS : READ_DISTURBED};
    }
    prepare_prg_ram(fast, addr);
    nes->open_bus = nes->internal_bus = open_bus;
    uint8_t value = with_register(nes, addr, memory_byte(nes, fast->rom, addr)).internal;
    if (!is_pad(addr))
        return (register_read){value, addr < GP_IO_END ? READ_NOTHING : READ_DISTURBED};
    gp_pad_clock(nes, &nes->pads[addr - GP_PAD1]);
    return (register_read){value, READ_DISTURBED};
}

/* A register gets the value that it has. That takes effect within the opcode fetch that follows. */
ALWAYS_INLINE bool is_rewrite(const gp_ppu *ppu, gp_ppu_register reg, uint8_t value) {
    bool same = reg == GP_PPUCTRL
                    ? value == ppu->ctrl && !((ppu->t >> 10 ^ value) & GP_CTRL_NAMETABLE)
                    : reg == GP_PPUMASK && value == ppu->mask;
    return same && !(ppu->due & ~(any_time(DUE_CTRL) | any_time(DUE_MASK)));
}

/* The commonest write. It is over within two more cycles, in which the CPU only reads its program,
 * so the PPU can go through them first. */
ALWAYS_INLINE bool write_data_ahead(fast_path *fast, uint8_t value) {
    access_end end = end_of_access(fast);
    return fast->nes->cycle + 3 <= fast->ppu_quiet_end &&
           gp_fast_write_data(fast, value, begin_of_write(fast),
                              end.dot + ticks_after_access(DUE_WRITE, end.clock));
}

ALWAYS_INLINE bool write_ppu_last(fast_path *fast, gp_ppu_register reg, uint8_t value) {
    gp_ppu *ppu = &fast->nes->ppu;
    if (reg == GP_PPUDATA && write_data_ahead(fast, value))
        return true;
    if (!is_rewrite(ppu, reg, value)) {
        gp_fast_write_ppu(fast, reg, value);
        end_ppu_access(fast);
        return true;
    }
    bool changes = ppu->io_latch != value;
    ppu->write_data = value;
    drive_open_bus(ppu, 0xFF, value);
    return changes;
}

bool gp_fast_write(fast_path *fast, uint64_t cycle, uint16_t addr, uint8_t value) {
    gp_nes *nes = fast->nes;
    uint8_t apu_reg = addr % GP_APU_REGISTERS;
    advance_to(nes, cycle);
    if (gp_nes_selects_ppu(addr))
        return write_ppu_last(fast, ppu_register(addr), value);
    if (gp_mapper_has_register(fast->rom, addr)) {
        gp_fast_prepare_mapper(fast, addr);
        write_bus(nes, fast->rom, addr, value);
        advance_to(nes, cycle + 1);
        gp_fast_follow_mapper(fast);
    } else if (addr >= GP_IO_END || addr == GP_OAMDMA || addr == GP_PAD1) {
        prepare_prg_ram(fast, addr);
        write_bus(nes, fast->rom, addr, value);
        gp_pads_follow_latch(nes); /* in this cycle, or in the opcode fetch that follows */
    } else if (gp_fast_apu_ignores(&nes->apu, apu_reg, value)) {
        return false;
    } else {
        nes->cycle++;
        gp_fast_wake_apu(fast, &(gp_apu_inputs){.reg = apu_reg, .data = value, .write = true});
    }
    move_stop(fast);
    return true;
}
