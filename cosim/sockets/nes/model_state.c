#include "sockets/nes/model_state.h"

#include "engine/loader.h"

/* A field of `from`, under its own name after `prefix`. */
#define GIVE(field) loader_give(c, prefix, #field, from->field)
#define GIVE_BYTES(field) loader_give_bytes(c, prefix, #field, from->field, sizeof from->field)

static void give_cpu(core *c, const char *prefix, const gp_cpu *from) {
    GIVE(bus.addr);
    GIVE(bus.sync);
    GIVE(opcode);
    GIVE(reg.pc);
    GIVE(reg.a);
    GIVE(reg.x);
    GIVE(reg.y);
    GIVE(reg.s);
    GIVE(reg.p);
    GIVE(interrupts.irq_sample);
    GIVE(interrupts.nmi_sample);
    GIVE(interrupts.nmi_edge_used);
    GIVE(interrupts.nmi_pending);
    GIVE(interrupts.taken);
}

static void give_background(core *c, const char *prefix, const gp_ppu_background *from) {
    GIVE(pattern[0]);
    GIVE(pattern[1]);
    GIVE(attribute[0]);
    GIVE(attribute[1]);
    GIVE(attribute_latch);
    GIVE(next_tile);
    GIVE(next_attribute);
    GIVE(next_pattern_low);
}

static void give_sprites(core *c, const char *prefix, const gp_ppu_sprites *from) {
    GIVE_BYTES(oam);
    GIVE_BYTES(secondary);
    GIVE_BYTES(units);
    GIVE(oam_addr);
    GIVE(secondary_addr);
    GIVE(secondary_full);
    GIVE(buffer);
    GIVE(bytes_copied);
    GIVE(search_done);
    GIVE(fetch_y);
    GIVE(fetch_tile);
    GIVE(fetch_attribute);
    GIVE(count_from);
    GIVE(sprite0_next);
    GIVE(sprite0_here);
}

static void give_ppu(core *c, const char *prefix, const gp_ppu *from) {
    GIVE(line);
    GIVE(dot);
    GIVE(odd_frame);
    GIVE(working);
    GIVE(warm);
    GIVE(ctrl);
    GIVE(mask);
    GIVE(status);
    GIVE(vblank_read);
    GIVE(v);
    GIVE(t);
    GIVE(fine_x);
    GIVE(second_write);
    GIVE(address_latch);
    GIVE(low_lines);
    GIVE(read_buffer);
    GIVE(write_data);
    GIVE(io_latch);
    GIVE_BYTES(io_age);
    GIVE_BYTES(pixel_pipe);
    GIVE_BYTES(palette);
    give_background(c, "ppu.background.", &from->background);
    give_sprites(c, "ppu.sprites.", &from->sprites);
}

static void give_pulse(core *c, const char *prefix, const gp_apu_pulse *from) {
    GIVE(period);
    GIVE(timer);
    GIVE(duty);
    GIVE(step);
    GIVE(length.count);
    GIVE(length.enabled);
    GIVE(length.halted);
    GIVE(envelope.volume);
    GIVE(envelope.divider);
    GIVE(envelope.decay);
    GIVE(envelope.constant);
    GIVE(envelope.start);
    GIVE(sweep.period);
    GIVE(sweep.divider);
    GIVE(sweep.shift);
    GIVE(sweep.enabled);
    GIVE(sweep.negate);
    GIVE(sweep.reload);
}

static void give_triangle(core *c, const char *prefix, const gp_apu_triangle *from) {
    GIVE(period);
    GIVE(timer);
    GIVE(step);
    GIVE(linear);
    GIVE(linear_period);
    GIVE(reload);
    GIVE(length.count);
    GIVE(length.enabled);
    GIVE(length.halted);
}

static void give_noise(core *c, const char *prefix, const gp_apu_noise *from) {
    GIVE(timer);
    GIVE(shifter);
    GIVE(rate);
    GIVE(short_mode);
    GIVE(length.count);
    GIVE(length.enabled);
    GIVE(length.halted);
    GIVE(envelope.volume);
    GIVE(envelope.divider);
    GIVE(envelope.decay);
    GIVE(envelope.constant);
    GIVE(envelope.start);
}

static void give_dmc(core *c, const char *prefix, const gp_apu_dmc *from) {
    GIVE(timer);
    GIVE(address);
    GIVE(remaining);
    GIVE(rate);
    GIVE(start);
    GIVE(length);
    GIVE(level);
    GIVE(shifter);
    GIVE(bit);
    GIVE(buffer);
    GIVE(loop);
    GIVE(irq_enabled);
    GIVE(irq);
    GIVE(silent);
    GIVE(buffer_full);
    GIVE(playing);
    GIVE(dma_enabled);
}

static void give_apu(core *c, const char *prefix, const gp_apu *from) {
    GIVE(frame.count);
    GIVE(frame.five_step);
    GIVE(frame.inhibit);
    GIVE(frame.irq);
    GIVE(frame.irq_read);
    GIVE(frame.restart_asked);
    GIVE(frame.restart_due);
    give_pulse(c, "apu.pulses[0].", &from->pulses[0]);
    give_pulse(c, "apu.pulses[1].", &from->pulses[1]);
    give_triangle(c, "apu.triangle.", &from->triangle);
    give_noise(c, "apu.noise.", &from->noise);
    give_dmc(c, "apu.dmc.", &from->dmc);
}

static void give_discrete(core *c, const char *prefix, const gp_discrete *from) {
    GIVE(prg);
    GIVE(chr[0]);
    GIVE(chr[1]);
    GIVE(second_nametable);
}

static void give_mmc1(core *c, const char *prefix, const gp_mmc1 *from) {
    GIVE(shift);
    GIVE(shift_count);
    GIVE(control);
    GIVE(chr[0]);
    GIVE(chr[1]);
    GIVE(prg);
}

static void give_mmc2(core *c, const char *prefix, const gp_mmc2 *from) {
    GIVE(prg);
    GIVE(chr[0][0]);
    GIVE(chr[0][1]);
    GIVE(chr[1][0]);
    GIVE(chr[1][1]);
    GIVE(saw_fe[0]);
    GIVE(saw_fe[1]);
    GIVE(horizontal);
}

static void give_mmc3(core *c, const char *prefix, const gp_mmc3 *from) {
    GIVE_BYTES(banks);
    GIVE(select);
    GIVE(protect);
    GIVE(latch);
    GIVE(counter);
    GIVE(horizontal);
    GIVE(reload);
    GIVE(irq_enabled);
}

/* The mappers share their memory in the model. Those that are not on this board are given zeros. */
static void give_mappers(core *c, const gp_nes *nes, uint32_t number) {
    static const gp_mapper absent;
    const gp_mapper *own = &nes->cart.mapper;
    const gp_mapper *mmc1 = number == GP_MAPPER_MMC1 ? own : &absent;
    const gp_mapper *mmc2 = number == GP_MAPPER_MMC2 ? own : &absent;
    const gp_mapper *mmc3 = number == GP_MAPPER_MMC3 ? own : &absent;
    bool has_chip = mmc1 == own || mmc2 == own || mmc3 == own;
    give_discrete(c, "discrete.", &(has_chip ? &absent : own)->discrete);
    give_mmc1(c, "mmc1.", &mmc1->mmc1);
    give_mmc2(c, "mmc2.", &mmc2->mmc2);
    give_mmc3(c, "mmc3.", &mmc3->mmc3);
    uint64_t armed = MAX(mmc3->mmc3.armed_cycle, nes->cycle);
    loader_give(c, "mmc3.", "cycles_to_arm", (uint32_t)(armed - nes->cycle));
}

static void give_pad(core *c, const char *prefix, const gp_pad *from, uint64_t cycle) {
    GIVE(shift);
    GIVE(bit);
    loader_give(c, prefix, "held", from->held_cycle == cycle);
}

static void give_board(core *c, const char *prefix, const gp_nes *from) {
    GIVE_BYTES(ram);
    GIVE(open_bus);
    GIVE(internal_bus);
    GIVE(pad_latch);
    GIVE(pad_strobe);
    GIVE(dma.active);
    GIVE(dma.page);
    GIVE(dma.byte);
    GIVE(cart.mapper.a12);
    GIVE(cart.mapper.irq);
    give_pad(c, "pads[0].", &from->pads[0], from->cycle);
    give_pad(c, "pads[1].", &from->pads[1], from->cycle);
    uint64_t clock = gp_nes_clock(from, from->cycle);
    loader_give(c, prefix, "dot_clock", (uint32_t)(clock % gp_nes_timing(from)->clocks_per_dot));
}

void model_state_give(core *c, const gp_nes *nes, const gp_rom *rom) {
    loader_give(c, "", "goldpin_loads", true);
    give_board(c, "", nes);
    give_cpu(c, "cpu.", &nes->cpu);
    give_ppu(c, "ppu.", &nes->ppu);
    give_apu(c, "apu.", &nes->apu);
    give_mappers(c, nes, rom->mapper);
}
