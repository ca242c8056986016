#include "cpu_bus.h"
#include "fast.h"

static void map_pages(fast_path *fast) {
    gp_nes *nes = fast->nes;
    const gp_rom *rom = fast->rom;
    for (uint32_t page = 0; page < PAGE_COUNT; page++) {
        uint16_t addr = (uint16_t)(page * PAGE_SIZE);
        bool is_memory = addr >= nes->cart.mapper.prg_rom_base || rom->prg_ram_size >= PAGE_SIZE;
        bool has_register = gp_mapper_has_register(rom, addr + PAGE_SIZE - 1);
        fast->readable[page] = is_memory ? gp_cart_cpu_byte(&nes->cart, rom, addr) : NULL;
        fast->writable[page] =
            is_memory && !has_register ? gp_cart_writable_byte(&nes->cart, rom, addr) : NULL;
        if (addr < GP_PPU_BASE)
            fast->readable[page] = fast->writable[page] = nes->ram;
    }
    map_vram(fast);
}

static void catch_up_ppu(fast_path *fast) {
    uint64_t behind = gp_nes_dots_before(fast->nes, fast->nes->cycle) -
                      gp_nes_dots_before(fast->nes, fast->ppu_cycle);
    if (behind)
        gp_fast_run_ppu(fast, (uint32_t)behind);
    fast->ppu_cycle = fast->nes->cycle;
}

static bool writes_mapper(const gp_rom *rom, gp_cpu_bus bus) {
    return bus.we && gp_mapper_has_register(rom, bus.addr);
}

static bool at_quiet_fetch(const gp_nes *nes) {
    const gp_cpu *cpu = &nes->cpu;
    const gp_cpu_interrupts *interrupts = &cpu->interrupts;
    bool nmi = gp_ppu_nmi(&nes->ppu);
    bool irq = irq_line(nes);
    return cpu->bus.sync && !cpu->stalled && !dma_asks(nes) && !interrupts->taken &&
           !interrupts->nmi_pending && interrupts->nmi_sample == nmi &&
           interrupts->nmi_edge_used == nmi && interrupts->irq_sample == irq &&
           (!irq || (cpu->reg.p & GP_FLAG_I)) && nes->pad_strobe == nes->pad_latch;
}

/* The APU's timers are left behind, but not `count`, which tells gets from puts. */
static void catch_up_apu(fast_path *fast, uint64_t cycle) {
    gp_apu *apu = &fast->nes->apu;
    uint32_t behind = (uint32_t)(cycle - fast->apu_cycle);
    if (!behind)
        return;
    apu->frame.count -= (uint16_t)behind;
    if (fast->sound)
        gp_fast_hear_apu(apu, fast->sound, fast->apu_cycle, behind);
    gp_fast_run_apu(apu, behind);
}

static void leave_apu(fast_path *fast) {
    const gp_nes *nes = fast->nes;
    fast->apu_cycle = nes->cycle;
    fast->apu_quiet_end = nes->cycle + gp_fast_apu_quiet_cycles(&nes->apu);
    if (fast->sound)
        gp_sound_hear(fast->sound, nes->cycle, gp_apu_audible(&nes->apu));
}

/* gp_nes_tick_without_ppu(), waking the APU only if it is spoken to or has something to do. */
static void tick_without_ppu(fast_path *fast, gp_ppu_reply reply) {
    gp_nes *nes = fast->nes;
    gp_apu_inputs to_apu;
    gp_cpu_tick(&nes->cpu, end_bus_cycle(nes, fast->rom, nes->cpu.bus, reply, &to_apu));
    if (nes->cycle <= fast->apu_quiet_end && !to_apu.write && !to_apu.read_status &&
        !to_apu.dmc_fetch) {
        nes->apu.frame.count++;
        return;
    }
    catch_up_apu(fast, nes->cycle - 1);
    gp_apu_tick(&nes->apu, &to_apu);
    leave_apu(fast);
}

static void run_instructions(fast_path *fast, uint64_t end_cycle) {
    gp_nes *nes = fast->nes;
    uint64_t start = nes->cycle;
    gp_fast_run_cpu(fast, fast->apu_quiet_end < end_cycle ? fast->apu_quiet_end : end_cycle);
    nes->apu.frame.count += (uint16_t)(nes->cycle - start);
    if (nes->cycle != start)
        nes->internal_bus = nes->open_bus;
}

/* Runs everything but the PPU, until `end_cycle` or a cycle that the PPU would notice. */
static void run_ahead(fast_path *fast, uint64_t end_cycle) {
    gp_nes *nes = fast->nes;
    fast->status_quiet_end = 0;
    while (nes->cycle < end_cycle) {
        if (at_quiet_fetch(nes))
            run_instructions(fast, end_cycle);
        gp_cpu_bus bus = board_bus(nes, nes->cpu.bus);
        if (gp_nes_selects_ppu(bus.addr) || writes_mapper(fast->rom, bus))
            return;
        tick_without_ppu(fast, (gp_ppu_reply){.nmi = gp_ppu_nmi(&nes->ppu)});
    }
}

void gp_nes_run(gp_nes *nes, const gp_rom *rom, gp_video *video, uint64_t end_cycle) {
    gp_nes_run_with_sound(nes, rom, video, NULL, end_cycle);
}

void gp_nes_run_with_sound(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_sound *sound,
                           uint64_t end_cycle) {
    fast_path fast = {.nes = nes, .rom = rom, .video = video, .sound = sound};
    uint32_t frame = nes->ppu.frame;
    map_pages(&fast);
    leave_apu(&fast);
    while (nes->cycle < end_cycle && nes->ppu.frame == frame) {
        uint32_t quiet_dots =
            lesser(gp_fast_dots_before_event(&nes->ppu), gp_fast_dots_before_cart_event(nes));
        uint64_t quiet_end = nes->cycle + gp_nes_cycles_within(nes, quiet_dots);
        fast.ppu_cycle = nes->cycle;
        run_ahead(&fast, quiet_end < end_cycle ? quiet_end : end_cycle);
        catch_up_ppu(&fast);
        if (nes->cycle == end_cycle)
            break;
        gp_nes_pins pins;
        pins.bus = board_bus(nes, nes->cpu.bus);
        tick_without_ppu(&fast, gp_board_tick_ppu(nes, rom, video, &pins));
        if (writes_mapper(rom, pins.bus))
            map_pages(&fast);
        else if (nes->cart.mapper.watch == GP_WATCH_READS)
            map_vram(&fast);
    }
    catch_up_apu(&fast, nes->cycle);
}
