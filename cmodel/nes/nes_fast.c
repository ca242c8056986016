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
    return cpu->bus.sync && !cpu->stalled && !gp_nes_dma_asks(nes) && !interrupts->taken &&
           !interrupts->nmi_pending && interrupts->nmi_sample == nmi &&
           interrupts->nmi_edge_used == nmi && interrupts->irq_sample == irq &&
           (!irq || (cpu->reg.p & GP_FLAG_I)) && nes->pad_strobe == nes->pad_latch;
}

static void listen(const fast_path *fast) {
    if (fast->sound)
        gp_sound_hear(fast->sound, fast->nes->cycle, gp_apu_output(&fast->nes->apu));
}

/* Whole instructions, and then the APU's timers for as long as those took. */
static void run_instructions(fast_path *fast, uint64_t end_cycle) {
    gp_nes *nes = fast->nes;
    uint64_t start = nes->cycle, quiet_end = start + gp_fast_apu_quiet_cycles(&nes->apu);
    gp_fast_run_cpu(fast, quiet_end < end_cycle ? quiet_end : end_cycle);
    uint32_t cycles = (uint32_t)(nes->cycle - start);
    if (!cycles)
        return;
    nes->internal_bus = nes->open_bus;
    if (fast->sound)
        gp_fast_hear_apu(&nes->apu, fast->sound, start, cycles);
    gp_fast_run_apu(&nes->apu, cycles);
}

/* Runs everything but the PPU, until `end_cycle` or a cycle that the PPU would notice. */
static void run_ahead(fast_path *fast, uint64_t end_cycle) {
    gp_nes *nes = fast->nes;
    fast->status_quiet_end = 0;
    while (nes->cycle < end_cycle) {
        if (at_quiet_fetch(nes))
            run_instructions(fast, end_cycle);
        gp_cpu_bus bus = gp_nes_bus(nes, nes->cpu.bus);
        if (gp_nes_selects_ppu(bus.addr) || writes_mapper(fast->rom, bus))
            return;
        gp_nes_tick_without_ppu(nes, fast->rom, (gp_ppu_reply){.nmi = gp_ppu_nmi(&nes->ppu)});
        listen(fast);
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
    listen(&fast);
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
        gp_nes_tick(nes, rom, video, &pins);
        listen(&fast);
        if (writes_mapper(rom, pins.bus))
            map_pages(&fast);
        else if (nes->cart.mapper.watch == GP_WATCH_READS)
            map_vram(&fast);
    }
}
