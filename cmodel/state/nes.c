/* The NES's fields, and the range of each that the model relies on. */
#include "goldpin/state_table.h"

static GP_STATE_TABLE(bus_table, gp_cpu_bus, VALUE(addr), VALUE(dout), VALUE(we), VALUE(sync));

static GP_STATE_TABLE(registers_table, gp_cpu_registers, VALUE(pc), VALUE(a), VALUE(x), VALUE(y),
                      VALUE(s), VALUE(p), VALUE(has_decimal));

static GP_STATE_TABLE(interrupts_table, gp_cpu_interrupts, VALUE(nmi_sample), VALUE(irq_sample),
                      VALUE(nmi_edge_used), VALUE(nmi_pending), VALUE(taken), VALUE(resetting));

GP_STATE_TABLE(gp_cpu_table, gp_cpu, PART(bus, bus_table), PART(reg, registers_table),
               PART(interrupts, interrupts_table), VALUE(address), UP_TO(step, GP_STEP_COUNT - 1),
               VALUE(opcode), VALUE(data), VALUE(stalled));

static GP_STATE_TABLE(background_table, gp_ppu_background, VALUE(pattern), VALUE(attribute),
                      MASKED(attribute_latch, 3), VALUE(next_tile), VALUE(next_attribute),
                      VALUE(next_pattern_low));

static GP_STATE_TABLE(unit_table, gp_ppu_sprite_unit, VALUE(x), VALUE(attribute), VALUE(pattern));

static GP_STATE_TABLE(sprites_table, gp_ppu_sprites, VALUE(spoiled_rows), VALUE(oam),
                      VALUE(secondary), PART(units, unit_table), VALUE(oam_addr),
                      MASKED(secondary_addr, 0x1F), VALUE(buffer), VALUE(bytes_copied),
                      VALUE(fetch_y), VALUE(fetch_tile), VALUE(fetch_attribute), VALUE(count_from),
                      VALUE(secondary_full), VALUE(search_done), VALUE(addr_drifted),
                      VALUE(sprite0_next), VALUE(sprite0_here));

static bool settle_ppu(void *object, const gp_rom *rom) {
    (void)rom;
    gp_ppu *ppu = object;
    ppu->vblank_line = gp_timings[ppu->region].vblank_line;
    ppu->prerender_line = gp_timings[ppu->region].prerender_line;
    return true;
}

/* Its own table leaves the beam unchecked, as it may be following a core's 9-bit counters. */
static GP_STATE_SETTLED_TABLE(ppu_table, gp_ppu, settle_ppu, VALUE(due), VALUE(frame),
                              MASKED(line, 0x1FF), MASKED(dot, 0x1FF), DERIVED(vblank_line),
                              DERIVED(prerender_line), UP_TO(region, GP_REGIONS - 1),
                              MASKED(v, 0x7FFF), MASKED(t, 0x7FFF), MASKED(fine_x, 7), VALUE(ctrl),
                              VALUE(mask), VALUE(status), MASKED(emphasis, 7), VALUE(render_ctrl),
                              VALUE(render_mask), VALUE(address_latch), VALUE(low_lines),
                              VALUE(read_buffer), VALUE(write_data), VALUE(io_latch), VALUE(io_age),
                              VALUE(vblank_read), MASKED(pixel_pipe, 0x1F), VALUE(palette),
                              VALUE(second_write), VALUE(loads_v), VALUE(odd_frame),
                              VALUE(skipped_dot), VALUE(warm), VALUE(working),
                              PART(background, background_table), PART(sprites, sprites_table));

static GP_STATE_TABLE(length_table, gp_apu_length, VALUE(count), VALUE(enabled), VALUE(halted));

static GP_STATE_TABLE(envelope_table, gp_apu_envelope, MASKED(volume, 15), MASKED(divider, 15),
                      MASKED(decay, 15), VALUE(constant), VALUE(start));

static GP_STATE_TABLE(sweep_table, gp_apu_sweep, MASKED(period, 7), MASKED(divider, 7),
                      MASKED(shift, 7), VALUE(enabled), VALUE(negate), VALUE(reload));

static GP_STATE_TABLE(pulse_table, gp_apu_pulse, MASKED(period, 0x7FF), MASKED(timer, 0x7FF),
                      MASKED(duty, 3), MASKED(step, 7), PART(length, length_table),
                      PART(envelope, envelope_table), PART(sweep, sweep_table));

static GP_STATE_TABLE(triangle_table, gp_apu_triangle, MASKED(period, 0x7FF), MASKED(timer, 0x7FF),
                      MASKED(step, 31), VALUE(linear), VALUE(linear_period), VALUE(reload),
                      PART(length, length_table));

static GP_STATE_TABLE(noise_table, gp_apu_noise, VALUE(timer), MASKED(shifter, 0x7FFF),
                      MASKED(rate, 15), VALUE(short_mode), PART(length, length_table),
                      PART(envelope, envelope_table));

static GP_STATE_TABLE(dmc_table, gp_apu_dmc, VALUE(timer), VALUE(address), VALUE(remaining),
                      MASKED(rate, 15), VALUE(start), VALUE(length), MASKED(level, 127),
                      VALUE(shifter), MASKED(bit, 7), VALUE(buffer), VALUE(loop),
                      VALUE(irq_enabled), VALUE(irq), VALUE(silent), VALUE(buffer_full),
                      VALUE(playing), VALUE(dma_enabled));

static GP_STATE_TABLE(frame_table, gp_apu_frame, VALUE(count), VALUE(five_step), VALUE(inhibit),
                      VALUE(irq), VALUE(irq_read), VALUE(restart_asked), VALUE(restart_due));

static GP_STATE_TABLE(apu_table, gp_apu, PART(frame, frame_table), PART(pulses, pulse_table),
                      PART(triangle, triangle_table), PART(noise, noise_table),
                      PART(dmc, dmc_table), VALUE(pal));

static GP_STATE_TABLE(discrete_table, gp_discrete, VALUE(prg), VALUE(chr), VALUE(second_nametable));

static GP_STATE_TABLE(mmc1_table, gp_mmc1, VALUE(ignored_cycle), VALUE(shift),
                      UP_TO(shift_count, 4), VALUE(control), VALUE(chr), VALUE(prg));

static GP_STATE_TABLE(mmc2_table, gp_mmc2, VALUE(prg), VALUE(chr), VALUE(saw_fe),
                      VALUE(horizontal));

static GP_STATE_TABLE(mmc3_table, gp_mmc3, VALUE(armed_cycle), VALUE(select), VALUE(banks),
                      VALUE(protect), VALUE(latch), VALUE(counter), VALUE(horizontal),
                      VALUE(reload), VALUE(irq_enabled));

static bool is_mmc1(const gp_rom *rom) {
    return rom->mapper == GP_MAPPER_MMC1;
}

static bool is_mmc2(const gp_rom *rom) {
    return rom->mapper == GP_MAPPER_MMC2;
}

static bool is_mmc3(const gp_rom *rom) {
    return rom->mapper == GP_MAPPER_MMC3;
}

static bool is_discrete(const gp_rom *rom) {
    return !is_mmc1(rom) && !is_mmc2(rom) && !is_mmc3(rom);
}

static bool settle_mapper(void *mapper, const gp_rom *rom) {
    gp_mapper_rebuild(mapper, rom);
    return true;
}

static GP_STATE_SETTLED_TABLE(mapper_table, gp_mapper, settle_mapper,
                              PART_IF(discrete, discrete_table, is_discrete),
                              PART_IF(mmc1, mmc1_table, is_mmc1),
                              PART_IF(mmc2, mmc2_table, is_mmc2),
                              PART_IF(mmc3, mmc3_table, is_mmc3), DERIVED(prg_bank),
                              DERIVED(chr_bank), DERIVED(nametable), DERIVED(prg_ram_bank),
                              DERIVED(prg_rom_base), DERIVED(prg_ram_enabled),
                              DERIVED(prg_ram_protected), DERIVED(watch), VALUE(a12), VALUE(irq));

GP_STATE_TABLE(gp_cart_table, gp_cart, PART(mapper, mapper_table), VALUE(prg_ram), VALUE(chr_ram),
               VALUE(nametable_ram));

static GP_STATE_TABLE(config_table, gp_nes_config, VALUE(start_dot), MASKED(alignment, 3),
                      UP_TO(region, GP_REGIONS - 1), VALUE(dma_put_first), VALUE(odd_frame_first));

static GP_STATE_TABLE(dma_table, gp_dma, VALUE(page), VALUE(index), VALUE(byte), VALUE(active),
                      VALUE(halted), VALUE(has_byte), VALUE(dmc_wait));

static GP_STATE_TABLE(pad_table, gp_pad, VALUE(held_cycle), VALUE(buttons), VALUE(shift),
                      VALUE(bit));

static bool settle_nes(void *object, const gp_rom *rom) {
    (void)rom;
    const gp_nes *nes = object;
    return nes->ppu.region == nes->config.region;
}

GP_STATE_SETTLED_TABLE(gp_nes_table, gp_nes, settle_nes, UP_TO(cycle, UINT64_C(1) << 56),
                       PART(config, config_table), VALUE(clock_origin), PART(cpu, gp_cpu_table),
                       PART(ppu, ppu_table), PART(apu, apu_table), PART(dma, dma_table),
                       PART(pads, pad_table), VALUE(pad_latch), VALUE(pad_strobe), VALUE(open_bus),
                       VALUE(internal_bus), VALUE(ram), PART(cart, gp_cart_table));
