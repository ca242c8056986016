/* Chooses the longest step that is exact: instructions, a run of OAM DMA, a cycle that leaves the
 * PPU behind, or a plain one. */
#include "cpu_bus.h"
#include "fast.h"
#include "ppu_internal.h"

static bool writes_mapper(const gp_rom *rom, gp_cpu_bus bus) {
    return bus.we && gp_mapper_has_register(rom, bus.addr);
}

/* gp_nes_tick_without_ppu(), waking the APU only if it is spoken to or has something to do. */
static void tick_without_ppu(fast_path *fast, gp_ppu_reply reply) {
    gp_nes *nes = fast->nes;
    gp_apu_inputs to_apu;
    gp_cpu_tick(&nes->cpu, end_bus_cycle(nes, fast->rom, nes->cpu.bus, reply, &to_apu));
    if (nes->cycle <= fast->apu_quiet_end && !to_apu.write && !to_apu.read_status &&
        !to_apu.dmc_fetch)
        nes->apu.frame.count++;
    else
        gp_fast_wake_apu(fast, &to_apu);
}

static void run_quiet_cycle(fast_path *fast) {
    gp_nes *nes = fast->nes;
    gp_cpu_bus bus = board_bus(nes, nes->cpu.bus);
    gp_ppu_reply reply = {0};
    bool to_mapper = writes_mapper(fast->rom, bus);
    if (gp_nes_selects_ppu(bus.addr) && bus.we)
        gp_fast_write_ppu(fast, ppu_register(bus.addr), bus.dout);
    else if (gp_nes_selects_ppu(bus.addr))
        reply.dout = gp_fast_read_ppu(fast, ppu_register(bus.addr));
    else if (to_mapper)
        gp_fast_prepare_mapper(fast, bus.addr);
    else
        prepare_prg_ram(fast, bus.addr);
    reply.nmi = gp_ppu_nmi(&nes->ppu);
    tick_without_ppu(fast, reply);
    if (to_mapper)
        gp_fast_follow_mapper(fast);
}

static void run_plain_cycle(fast_path *fast) {
    gp_nes *nes = fast->nes;
    gp_nes_pins pins;
    gp_fast_settle_search(fast);
    fast->status_quiet_end = fast->calm_line = 0;
    pins.bus = board_bus(nes, nes->cpu.bus);
    tick_without_ppu(fast, gp_board_tick_ppu(nes, fast->rom, fast->video, &pins));
    fast->ppu_dots += pins.dot_count;
    if (writes_mapper(fast->rom, pins.bus) || fast->mapped.watch == GP_WATCH_READS ||
        fast->mapped.watch == GP_WATCH_A12_FOR_PRG)
        gp_fast_follow_mapper(fast);
}

/* Copies from memory to an idle PPU. One more byte must follow cycle by cycle, which leaves the
 * buses and the PPU's latches as they should be. */
static void run_oam_dma(fast_path *fast) {
    gp_nes *nes = fast->nes;
    gp_ppu *ppu = &nes->ppu;
    gp_dma *dma = &nes->dma;
    uint32_t source = (uint32_t)dma->page << 8;
    const uint8_t *page = fast->readable[source / PAGE_SIZE];
    if (!page || !nes->cpu.stalled || gp_apu_is_put(&nes->apu) || dma->dmc_wait || dmc_asks(nes) ||
        selected_register(nes->cpu.bus.addr, 0) || fast->stop < nes->cycle + 4)
        return;
    catch_up_ppu(fast, nes->cycle);
    if (ppu->due || ppu->working || is_rendering(ppu))
        return;
    uint32_t pairs = (uint32_t)(fast->stop - nes->cycle) / 2;
    if (ppu->region == GP_PAL) {
        uint32_t lines = GP_PAL_REFRESH_LINE - lesser(ppu->line + 1U, GP_PAL_REFRESH_LINE);
        pairs = lesser(pairs, lines * GP_DOTS_PER_LINE / (2 * GP_MOST_DOTS_PER_CYCLE) + 1);
    }
    uint32_t bytes = lesser(pairs - 1, 0xFFU - dma->index);
    for (uint32_t i = 0; i < bytes; i++)
        gp_ppu_write_oam(ppu, page[source % PAGE_SIZE + dma->index + i]);
    dma->index += (uint8_t)bytes;
    advance_to(nes, nes->cycle + UINT64_C(2) * bytes);
}

static void run_ahead(fast_path *fast) {
    gp_nes *nes = fast->nes;
    while (nes->cycle < fast->ppu_quiet_end) {
        if (nes->cpu.bus.sync && lines_are_steady(nes)) {
            fast->stop = earlier(fast->ppu_quiet_end, fast->apu_quiet_end);
            if (nes->dma.halted)
                run_oam_dma(fast);
            else if (!nes->cpu.stalled && !dma_asks(nes))
                gp_fast_run_cpu(fast);
            if (nes->cycle >= fast->ppu_quiet_end)
                return;
        }
        run_quiet_cycle(fast);
    }
}

static uint32_t reciprocal(uint32_t divisor) {
    return UINT32_MAX / divisor + 1;
}

void gp_nes_run(gp_nes *nes, const gp_rom *rom, gp_video *video, uint64_t end_cycle) {
    gp_nes_run_with_sound(nes, rom, video, NULL, end_cycle);
}

void gp_nes_run_with_sound(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_sound *sound,
                           uint64_t end_cycle) {
    const gp_timing *timing = gp_nes_timing(nes);
    fast_path fast = {
        .nes = nes,
        .rom = rom,
        .video = video,
        .sound = sound,
        .kernels = host_kernels(),
        .first_cycle = nes->cycle,
        .end_cycle = end_cycle,
        .first_clock = (uint32_t)(gp_nes_clock(nes, nes->cycle) % timing->clocks_per_dot),
        .timing = *timing,
        .dots_per_clock = reciprocal(timing->clocks_per_dot),
        .cycles_per_clock = reciprocal(timing->clocks_per_cycle),
    };
    uint32_t frame = nes->ppu.frame;
    gp_fast_map(&fast);
    gp_fast_leave_apu(&fast);
    while (nes->cycle < end_cycle && nes->ppu.frame == frame) {
        gp_fast_foresee_lines(&fast);
        if (nes->cycle < fast.ppu_quiet_end) {
            run_ahead(&fast);
            catch_up_ppu(&fast, nes->cycle);
        } else {
            run_plain_cycle(&fast);
        }
    }
    gp_fast_settle_search(&fast);
    gp_fast_catch_up_apu(&fast);
}
