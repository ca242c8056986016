#include "fast.h"

static void map_pages(fast_path *fast) {
    gp_nes *nes = fast->nes;
    for (uint32_t page = 0; page < PAGE_COUNT; page++) {
        uint16_t addr = (uint16_t)(page * PAGE_SIZE);
        const uint8_t *bytes = gp_cart_cpu_byte(&nes->cart, fast->rom, addr);
        uint8_t *ram = addr < GP_PPU_BASE ? nes->ram : NULL;
        if (bytes && addr < GP_PRG_ROM_BASE) {
            bool fills_page = fast->rom->prg_ram_size >= PAGE_SIZE;
            bytes = ram = fills_page ? &nes->cart.prg_ram[bytes - nes->cart.prg_ram] : NULL;
        }
        fast->writable[page] = ram;
        fast->readable[page] = ram ? ram : bytes;
    }
    for (uint32_t bank = 0; bank < 16; bank++)
        fast->vram[bank] =
            gp_cart_ppu_byte(&nes->cart, fast->rom, (uint16_t)(bank * GP_CHR_BANK_SIZE));
}

static void catch_up_ppu(fast_path *fast) {
    uint64_t behind = gp_nes_dots_before(fast->nes, fast->nes->cycle) -
                      gp_nes_dots_before(fast->nes, fast->ppu_cycle);
    if (behind)
        gp_fast_run_ppu(fast, (uint32_t)behind);
    fast->ppu_cycle = fast->nes->cycle;
}

static bool writes_mapper(gp_cpu_bus bus) {
    return bus.we && bus.addr >= GP_PRG_ROM_BASE;
}

static bool at_quiet_fetch(const gp_nes *nes) {
    const gp_cpu *cpu = &nes->cpu;
    const gp_cpu_interrupts *interrupts = &cpu->interrupts;
    bool nmi = gp_ppu_nmi(&nes->ppu);
    return cpu->bus.sync && !cpu->stalled && !nes->dma.active && !interrupts->taken &&
           !interrupts->nmi_pending && !interrupts->irq_sample && interrupts->nmi_sample == nmi &&
           interrupts->nmi_edge_used == nmi;
}

/* Runs everything but the PPU, until `end_cycle` or a cycle that the PPU would notice. */
static void run_ahead(fast_path *fast, uint64_t end_cycle) {
    gp_nes *nes = fast->nes;
    fast->status_quiet_end = 0;
    while (nes->cycle < end_cycle) {
        if (at_quiet_fetch(nes))
            gp_fast_run_cpu(fast, end_cycle);
        gp_cpu_bus bus = gp_nes_bus(nes, nes->cpu.bus);
        if (gp_nes_selects_ppu(bus.addr) || writes_mapper(bus))
            return;
        gp_nes_tick_without_ppu(nes, fast->rom, (gp_ppu_reply){.nmi = gp_ppu_nmi(&nes->ppu)});
    }
}

void gp_nes_run(gp_nes *nes, const gp_rom *rom, gp_video *video, uint64_t end_cycle) {
    fast_path fast = {.nes = nes, .rom = rom, .video = video};
    uint32_t frame = nes->ppu.frame;
    map_pages(&fast);
    while (nes->cycle < end_cycle && nes->ppu.frame == frame) {
        uint64_t quiet_end =
            nes->cycle + gp_nes_cycles_within(nes, gp_fast_dots_before_event(&nes->ppu));
        fast.ppu_cycle = nes->cycle;
        run_ahead(&fast, quiet_end < end_cycle ? quiet_end : end_cycle);
        catch_up_ppu(&fast);
        if (nes->cycle == end_cycle)
            break;
        gp_nes_pins pins;
        gp_nes_tick(nes, rom, video, &pins);
        if (writes_mapper(pins.bus))
            map_pages(&fast);
    }
}
