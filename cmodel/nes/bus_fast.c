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

ALWAYS_INLINE access_end end_of_access(const fast_path *fast) {
    uint32_t clock = clock_of(fast, fast->nes->cycle + 1) - 1, dot = dot_at(fast, clock);
    return (access_end){dot, (uint8_t)(clock - dot * fast->timing.clocks_per_dot)};
}

ALWAYS_INLINE bool status_is_quiet(const fast_path *fast) {
    return fast->nes->cycle < fast->status_quiet_end && !(fast->nes->ppu.status & GP_STATUS_VBLANK);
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
    if (reg == GP_PPUDATA && fast->mapped.watch != GP_WATCH_NOTHING)
        gp_fast_foresee_lines(fast);
    return value;
}

/* Whether a write changes only t, and the PPU has no use for t in the next `dots`. */
ALWAYS_INLINE bool goes_unnoticed(const gp_ppu *ppu, gp_ppu_register reg, uint8_t value,
                                  uint32_t dots) {
    bool only_t = reg == GP_PPUSCROLL ? ppu->second_write || value % 8 == ppu->fine_x
                                      : reg == GP_PPUADDR && !ppu->second_write;
    uint32_t next_reload = FIRST_SPRITE_DOT + (ppu->dot > FIRST_SPRITE_DOT ? GP_DOTS_PER_LINE : 0);
    return only_t && ppu->dot + dots <= next_reload && ppu->line != ppu->prerender_line &&
           !(ppu->due & ~(any_time(DUE_CTRL) | any_time(DUE_MASK)));
}

/* The write ends in the dot in which it begins, with its effects put off by the difference. */
void gp_fast_write_ppu(fast_path *fast, gp_ppu_register reg, uint8_t value) {
    gp_ppu *ppu = &fast->nes->ppu;
    uint32_t begin =
        dot_at(fast, clock_of(fast, fast->nes->cycle) + fast->timing.first_selected_clock + 1);
    access_end end = end_of_access(fast);
    if (!goes_unnoticed(ppu, reg, value, begin - fast->ppu_dots))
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
    if (fast->mapped.watch != GP_WATCH_NOTHING)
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
    nes->open_bus = nes->internal_bus = open_bus;
    uint8_t value = with_register(nes, addr, memory_byte(nes, fast->rom, addr)).internal;
    if (!is_pad(addr))
        return (register_read){value, READ_NOTHING};
    gp_pad_clock(nes, &nes->pads[addr - GP_PAD1]);
    return (register_read){value, READ_DISTURBED};
}

/* A register gets the value that it has. That takes effect within the opcode fetch that follows. */
ALWAYS_INLINE bool is_rewrite(const gp_ppu *ppu, gp_ppu_register reg, uint8_t value) {
    if (reg == GP_PPUCTRL)
        return value == ppu->ctrl && !ppu->due && !((ppu->t >> 10 ^ value) & GP_CTRL_NAMETABLE);
    return reg == GP_PPUMASK && value == ppu->mask && !ppu->due;
}

ALWAYS_INLINE bool write_ppu_last(fast_path *fast, gp_ppu_register reg, uint8_t value) {
    gp_ppu *ppu = &fast->nes->ppu;
    if (!is_rewrite(ppu, reg, value)) {
        gp_fast_write_ppu(fast, reg, value);
        end_ppu_access(fast);
        return true;
    }
    bool changes = ppu->io_latch != value;
    ppu->write_data = value;
    gp_ppu_end_write(ppu, reg, 0);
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
