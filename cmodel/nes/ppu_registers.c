/* The CPU's side of the PPU. */
#include "ppu_internal.h"

enum { IO_DECAY_FRAMES = 36, STATUS_BITS = 0xE0, PALETTE_BITS = 0x3F };

void gp_ppu_age_open_bus(gp_ppu *ppu) {
    for (uint32_t part = 0; part < sizeof io_parts; part++) {
        if (ppu->io_age[part] < IO_DECAY_FRAMES)
            ppu->io_age[part]++;
        else
            ppu->io_latch &= (uint8_t)~io_parts[part];
    }
}

/* Returns the bits that a read drives. */
static uint8_t read_register(const gp_ppu *ppu, gp_ppu_register reg, uint8_t *value) {
    const gp_ppu_sprites *sprites = &ppu->sprites;
    switch (reg) {
    case GP_PPUSTATUS: *value = ppu->status; return STATUS_BITS;
    case GP_OAMDATA:
        *value = is_rendering(ppu) ? sprites->buffer : sprites->oam[sprites->oam_addr];
        return 0xFF;
    case GP_PPUDATA:
        *value = v_selects_palette(ppu) ? (uint8_t)pixel_of(ppu, ppu->v) : ppu->read_buffer;
        return v_selects_palette(ppu) ? PALETTE_BITS : 0xFF;
    default: *value = 0; return 0;
    }
}

uint8_t gp_ppu_peek(const gp_ppu *ppu, gp_ppu_register reg) {
    uint8_t value;
    uint8_t driven = read_register(ppu, reg, &value);
    return (uint8_t)with_bits(ppu->io_latch, driven, value);
}

static void schedule_after_access(gp_ppu *ppu, ppu_effect effect, uint8_t last_clock) {
    schedule(ppu, effect, ticks_after_access(effect, last_clock));
}

void gp_ppu_begin_read(gp_ppu *ppu, gp_ppu_register reg) {
    if (reg == GP_PPUSTATUS) {
        ppu->vblank_read = ppu->status & GP_STATUS_VBLANK;
        ppu->second_write = false;
    }
}

uint8_t gp_ppu_end_read(gp_ppu *ppu, gp_ppu_register reg, uint8_t last_clock) {
    uint8_t value;
    uint8_t driven = read_register(ppu, reg, &value);
    if (reg == GP_PPUSTATUS) {
        value = (uint8_t)with_bits(value, GP_STATUS_VBLANK, ppu->vblank_read);
        /* The read holds the flag clear. The pulse that sets it fills the first half of dot 1,
         * so the flag survives only if that pulse outlasts the read. */
        if (ppu->line != ppu->vblank_line || ppu->dot != 1 || in_second_half(last_clock))
            ppu->status &= (uint8_t)~GP_STATUS_VBLANK;
    } else if (reg == GP_PPUDATA) {
        schedule_after_access(ppu, DUE_READ, last_clock);
        schedule_after_access(ppu, DUE_STEP_V, last_clock);
    }
    drive_open_bus(ppu, driven, value);
    return ppu->io_latch;
}

static void write_scroll(gp_ppu *ppu, uint32_t value) {
    if (ppu->second_write) {
        ppu->t = with_bits(ppu->t, V_COARSE_Y, value << 2);
        ppu->t = with_bits(ppu->t, V_FINE_Y, value << 12);
    } else {
        ppu->t = with_bits(ppu->t, V_COARSE_X, value >> 3);
        ppu->fine_x = value & 7;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_address(gp_ppu *ppu, uint32_t value) {
    if (ppu->second_write)
        ppu->t = with_bits(ppu->t, 0x00FF, value);
    else
        ppu->t = with_bits(ppu->t, 0xFF00, (value << 8) & VRAM_MASK);
    ppu->loads_v = ppu->second_write;
    ppu->second_write = !ppu->second_write;
}

/* The 2C07 and the Dendy's PPU have green in bit 5 and red in bit 6. */
static uint8_t emphasis_of(const gp_ppu *ppu, uint8_t mask) {
    uint32_t bits = mask >> 5;
    if (ppu->region != GP_NTSC)
        bits = (bits & 4) | (bits & 1) << 1 | (bits >> 1 & 1);
    return (uint8_t)bits;
}

void gp_ppu_begin_write(gp_ppu *ppu, gp_ppu_register reg, uint8_t value) {
    ppu->write_data = value;
    if (reg == GP_OAMADDR)
        set_oam_addr(&ppu->sprites, value);
    if (!ppu->warm)
        return;
    switch (reg) {
    case GP_PPUCTRL:
        ppu->ctrl = value;
        schedule(ppu, DUE_CTRL, 2);
        ppu->t = with_bits(ppu->t, V_TABLE_X | V_TABLE_Y, (uint32_t)value << 10);
        break;
    case GP_PPUMASK:
        ppu->mask = value;
        ppu->emphasis = emphasis_of(ppu, value);
        schedule(ppu, DUE_MASK, 1); /* ppu_vbl_nmi 10 pins this delay */
        break;
    case GP_PPUSCROLL: write_scroll(ppu, value); break;
    case GP_PPUADDR: write_address(ppu, value); break;
    default: break;
    }
}

void gp_ppu_end_write(gp_ppu *ppu, gp_ppu_register reg, uint8_t last_clock) {
    drive_open_bus(ppu, 0xFF, ppu->write_data);
    switch (reg) {
    case GP_OAMDATA: schedule_after_access(ppu, DUE_OAM_WRITE, last_clock); break;
    case GP_PPUADDR:
        if (ppu->loads_v)
            schedule(ppu, DUE_LOAD_V, 1);
        break;
    case GP_PPUDATA:
        schedule_after_access(ppu, DUE_WRITE, last_clock);
        schedule_after_access(ppu, DUE_STEP_V, last_clock);
        break;
    default: break;
    }
}
