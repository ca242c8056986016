/* The console's tick, and how a CPU cycle lies over its dots. */
#include "apu_channels.h"
#include "cpu_bus.h"

#include <string.h>

uint8_t gp_nes_peek(const gp_nes *nes, const gp_rom *rom, uint16_t addr) {
    if (gp_nes_selects_ppu(addr))
        return gp_ppu_peek(&nes->ppu, ppu_register(addr));
    return with_register(nes, selected_register(addr, addr), memory_byte(nes, rom, addr)).internal;
}

void gp_nes_poke(gp_nes *nes, const gp_rom *rom, uint16_t addr, uint8_t value) {
    if (addr < GP_PPU_BASE)
        nes->ram[addr % GP_RAM_SIZE] = value;
    else
        gp_cart_cpu_write(&nes->cart, rom, nes->cycle, addr, value);
}

/* What the PPU is wired to for one CPU cycle. */
typedef struct ppu_wiring {
    void (*tick)(struct ppu_wiring *wiring, gp_ppu *ppu);
    const gp_nes *nes;
    const gp_rom *rom;
    gp_mapper *mapper;
    gp_cart *cart;
    gp_video *video;
    gp_ppu_pins *next_dot;
} ppu_wiring;

static void show_mapper(ppu_wiring *wiring, const gp_ppu_pins *pins) {
    if (wiring->mapper->watch != GP_WATCH_NOTHING)
        gp_mapper_watch(wiring->mapper, wiring->rom, wiring->nes->cycle, pins->vram_addr,
                        pins->vram_rd);
}

static void tick_for_real(ppu_wiring *wiring, gp_ppu *ppu) {
    tick_dot(ppu, wiring->cart, wiring->rom, wiring->video, wiring->next_dot);
    show_mapper(wiring, wiring->next_dot++);
}

static void tick_without_effect(ppu_wiring *wiring, gp_ppu *ppu) {
    gp_ppu_pins pins;
    gp_ppu_outputs(ppu, &pins);
    gp_ppu_tick(
        ppu, &pins,
        *gp_mapped_ppu_byte(&wiring->nes->cart, wiring->mapper, wiring->rom, pins.vram_addr));
    show_mapper(wiring, &pins);
}

static void tick_dots(gp_ppu *ppu, ppu_wiring *wiring, uint32_t *done, uint32_t until) {
    for (; *done < until; ++*done)
        wiring->tick(wiring, ppu);
}

/* /CS is low from part of the way through the cycle to its end. A write that begins in a dot's last
 * clock is too late for that dot. */
ALWAYS_INLINE gp_ppu_reply clock_ppu(gp_ppu *ppu, ppu_wiring *wiring, gp_cpu_bus bus,
                                     uint32_t clocks_per_dot) {
    const gp_timing *timing = gp_nes_timing(wiring->nes);
    uint32_t start = (uint32_t)(gp_nes_clock(wiring->nes, wiring->nes->cycle) % clocks_per_dot);
    uint32_t selected = start + timing->first_selected_clock;
    uint32_t last = start + timing->clocks_per_cycle - 1, done = 0;
    bool reads = gp_nes_selects_ppu(bus.addr) && !bus.we;
    bool writes = gp_nes_selects_ppu(bus.addr) && bus.we;
    gp_ppu_register reg = ppu_register(bus.addr);

    if (reads) {
        tick_dots(ppu, wiring, &done, selected / clocks_per_dot);
        gp_ppu_begin_read(ppu, reg);
    } else if (writes) {
        tick_dots(ppu, wiring, &done, (selected + 1) / clocks_per_dot);
        gp_ppu_begin_write(ppu, reg, bus.dout);
    }
    tick_dots(ppu, wiring, &done, last / clocks_per_dot);
    gp_ppu_reply reply = {.nmi = gp_ppu_nmi(ppu) && !(reads && reg == GP_PPUSTATUS)};
    if (reads)
        reply.dout = gp_ppu_end_read(ppu, reg, (uint8_t)(last % clocks_per_dot));
    if (writes)
        gp_ppu_end_write(ppu, reg, (uint8_t)(last % clocks_per_dot));
    tick_dots(ppu, wiring, &done, (last + 1) / clocks_per_dot);
    return reply;
}

/* With a constant divisor, the divisions cost nothing. */
ALWAYS_INLINE gp_ppu_reply ppu_cycle(gp_ppu *ppu, ppu_wiring *wiring, gp_cpu_bus bus) {
    return ppu->region == GP_NTSC ? clock_ppu(ppu, wiring, bus, GP_CLOCKS_PER_DOT)
                                  : clock_ppu(ppu, wiring, bus, gp_timings[GP_PAL].clocks_per_dot);
}

gp_ppu_reply gp_board_tick_ppu(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_nes_pins *pins) {
    ppu_wiring wiring = {tick_for_real, nes, rom, &nes->cart.mapper, &nes->cart, video, pins->dots};
    gp_ppu_reply reply = ppu_cycle(&nes->ppu, &wiring, pins->bus);
    pins->dot_count = (uint8_t)(wiring.next_dot - pins->dots);
    return reply;
}

void gp_nes_tick_without_cpu(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_cpu_bus cpu,
                             gp_nes_pins *pins) {
    gp_apu_inputs to_apu;
    pins->owner = (uint8_t)bus_owner(nes);
    pins->bus = pins->owner == GP_OWNER_CPU ? cpu : gp_nes_bus(nes, cpu);
    read_levels(&nes->apu, &pins->levels);
    gp_ppu_reply reply = gp_board_tick_ppu(nes, rom, video, pins);
    pins->inputs = end_bus_cycle(nes, rom, cpu, reply, &to_apu);
    gp_apu_tick(&nes->apu, &to_apu);
}

gp_cpu_inputs gp_nes_preview(const gp_nes *nes, const gp_rom *rom, gp_cpu_bus cpu) {
    gp_cpu_bus bus = board_bus(nes, cpu);
    gp_ppu_reply reply = {.nmi = gp_ppu_nmi(&nes->ppu)};
    bool crosses_dot_0 =
        nes->ppu.dot == 0 || nes->ppu.dot > GP_DOTS_PER_LINE - GP_MOST_DOTS_PER_CYCLE;
    if (!gp_nes_selects_ppu(bus.addr) && !crosses_dot_0 &&
        nes->cart.mapper.watch == GP_WATCH_NOTHING)
        return cpu_inputs(nes, cpu, data_of(nes, rom, cpu, bus, reply), reply);
    gp_ppu ppu = nes->ppu;
    gp_mapper mapper = nes->cart.mapper;
    ppu_wiring wiring = {.tick = tick_without_effect, .nes = nes, .rom = rom, .mapper = &mapper};
    reply = ppu_cycle(&ppu, &wiring, bus);
    gp_cpu_inputs in = cpu_inputs(nes, cpu, data_of(nes, rom, cpu, bus, reply), reply);
    in.irq |= mapper.irq;
    if (mapper.watch == GP_WATCH_A12_FOR_PRG && !bus.we && bus.addr >= GP_PRG_RAM_BASE) {
        const uint8_t *byte = gp_mapped_cpu_byte(&nes->cart, &mapper, rom, bus.addr);
        in.din = byte ? *byte : nes->open_bus;
    }
    return in;
}

gp_cpu_inputs gp_nes_tick_without_ppu(gp_nes *nes, const gp_rom *rom, gp_ppu_reply reply) {
    gp_apu_inputs to_apu;
    gp_cpu_inputs in = end_bus_cycle(nes, rom, nes->cpu.bus, reply, &to_apu);
    gp_apu_tick(&nes->apu, &to_apu);
    gp_cpu_tick(&nes->cpu, in);
    return in;
}

void gp_nes_tick(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_nes_pins *pins) {
    gp_nes_pins unwanted;
    if (!pins)
        pins = &unwanted;
    gp_nes_tick_without_cpu(nes, rom, video, nes->cpu.bus, pins);
    gp_cpu_tick(&nes->cpu, pins->inputs);
}

/* The alignment is that of the reset sequence's first cycle. */
static uint32_t clocks_in_reset(gp_nes_config config) {
    return config.alignment + GP_CPU_RESET_CYCLES * gp_timings[config.region].clocks_per_cycle;
}

uint32_t gp_nes_first_dot(gp_nes_config config) {
    return config.start_dot + clocks_in_reset(config) / gp_timings[config.region].clocks_per_dot -
           GP_CPU_RESET_CYCLES * GP_DOTS_PER_CYCLE;
}

static void leave_reset(gp_nes *nes, const gp_rom *rom) {
    const gp_nes_config *config = &nes->config;
    const gp_timing *timing = gp_nes_timing(nes);
    uint32_t per_dot = timing->clocks_per_dot, clocks = clocks_in_reset(*config);
    uint32_t start_dot = gp_nes_first_dot(*config);
    nes->clock_origin =
        (uint8_t)((clocks - nes->cycle * timing->clocks_per_cycle % per_dot) % per_dot);
    nes->ppu.line = start_dot / GP_DOTS_PER_LINE % (timing->prerender_line + 1U);
    nes->ppu.dot = start_dot % GP_DOTS_PER_LINE;
    nes->ppu.odd_frame = config->odd_frame_first;
    nes->dma = (gp_dma){0};
    nes->pad_latch = false;
    gp_pads_follow_latch(nes);
    gp_mapper_leave_reset(&nes->cart.mapper, rom, nes->ppu.v);
    for (uint32_t i = 0; i < GP_CPU_RESET_CYCLES; i++) {
        nes->open_bus = nes->internal_bus = gp_nes_peek(nes, rom, nes->cpu.bus.addr);
        gp_cpu_tick(&nes->cpu, (gp_cpu_inputs){.din = nes->open_bus, .rdy = true});
    }
}

void gp_nes_power(gp_nes *nes, const gp_rom *rom, gp_nes_config config) {
    memset(nes, 0, sizeof *nes);
    nes->config = config;
    gp_cpu_power(&nes->cpu);
    gp_apu_power(&nes->apu, config.region == GP_PAL, config.dma_put_first);
    gp_ppu_power(&nes->ppu);
    gp_ppu_set_region(&nes->ppu, config.region);
    gp_cart_power(&nes->cart, rom);
    leave_reset(nes, rom);
}

void gp_nes_reset(gp_nes *nes, const gp_rom *rom) {
    gp_cpu_reset(&nes->cpu);
    gp_apu_reset(&nes->apu, nes->config.dma_put_first);
    gp_ppu_reset(&nes->ppu);
    leave_reset(nes, rom);
}
