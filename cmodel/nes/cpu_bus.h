/* One cycle of the CPU's bus: who drives it, what answers, and what is left on it. Shared by the
 * plain tick and the fast path. */
#ifndef CPU_BUS_H
#define CPU_BUS_H

#include "board.h"
#include "dma.h"

enum { PAD_OPEN_BITS = 0xE0 };

ALWAYS_INLINE uint8_t memory_byte(const gp_nes *nes, const gp_rom *rom, uint16_t addr) {
    if (addr < GP_PPU_BASE)
        return nes->ram[addr % GP_RAM_SIZE];
    const uint8_t *byte = gp_cart_cpu_byte(&nes->cart, rom, addr);
    return byte ? *byte : nes->open_bus;
}

/* The 2A03's register that a cycle selects, or 0. The high bits that it decodes are the CPU's own,
 * so DMA finds the registers everywhere or nowhere (AccuracyCoin's APU Register Activation). */
ALWAYS_INLINE uint16_t selected_register(uint16_t cpu_addr, uint16_t bus_addr) {
    bool active = cpu_addr >= GP_IO_BASE && cpu_addr < GP_IO_END;
    return active ? GP_IO_BASE | bus_addr % GP_APU_REGISTERS : 0;
}

ALWAYS_INLINE bool is_pad(uint16_t reg) {
    return reg == GP_PAD1 || reg == GP_PAD2;
}

typedef struct {
    uint8_t external, internal;
} bus_data;

/* $4015 is read inside the 2A03 and never reaches the board. */
ALWAYS_INLINE bus_data with_register(const gp_nes *nes, uint16_t reg, uint8_t byte) {
    if (reg == GP_APU_STATUS)
        return (bus_data){byte, gp_apu_status(&nes->apu) | (nes->internal_bus & GP_APU_UNDRIVEN)};
    if (is_pad(reg))
        byte = (byte & PAD_OPEN_BITS) | gp_pad_bit(nes, &nes->pads[reg - GP_PAD1]);
    return (bus_data){byte, byte};
}

ALWAYS_INLINE void write_bus(gp_nes *nes, const gp_rom *rom, uint16_t addr, uint8_t value) {
    if (addr == GP_OAMDMA)
        gp_dma_start(&nes->dma, value);
    else if (addr == GP_PAD1)
        nes->pad_latch = value & 1;
    else
        gp_nes_poke(nes, rom, addr, value);
}

ALWAYS_INLINE bus_data data_of(const gp_nes *nes, const gp_rom *rom, gp_cpu_bus cpu, gp_cpu_bus bus,
                               gp_ppu_reply reply) {
    if (bus.we)
        return (bus_data){bus.dout, bus.dout};
    uint8_t byte = gp_nes_selects_ppu(bus.addr) ? reply.dout : memory_byte(nes, rom, bus.addr);
    return with_register(nes, selected_register(cpu.addr, bus.addr), byte);
}

ALWAYS_INLINE gp_cpu_inputs cpu_inputs(const gp_nes *nes, gp_cpu_bus cpu, bus_data data,
                                       gp_ppu_reply reply) {
    return (gp_cpu_inputs){
        .din = data.internal, .nmi = reply.nmi, .irq = irq_line(nes), .rdy = dma_rdy(nes, cpu)};
}

/* The caller then ticks the APU and the CPU with what they have been given. */
ALWAYS_INLINE gp_cpu_inputs end_bus_cycle(gp_nes *nes, const gp_rom *rom, gp_cpu_bus cpu,
                                          gp_ppu_reply reply, gp_apu_inputs *to_apu) {
    gp_cpu_bus bus = board_bus(nes, cpu);
    bus_data data = data_of(nes, rom, cpu, bus, reply);
    gp_cpu_inputs in = cpu_inputs(nes, cpu, data, reply);
    uint16_t read = bus.we ? 0 : selected_register(cpu.addr, bus.addr);
    *to_apu = (gp_apu_inputs){.reg = bus.addr % GP_APU_REGISTERS,
                              .data = data.internal,
                              .write = bus.we && selected_register(bus.addr, bus.addr),
                              .read_status = read == GP_APU_STATUS,
                              .dmc_fetch = bus_owner(nes) == GP_OWNER_DMC_DMA};

    if (nes->dma.dmc_wait || !in.rdy)
        gp_dma_tick(nes, !in.rdy && !cpu.we, data.internal);
    if (bus.we)
        write_bus(nes, rom, bus.addr, bus.dout);
    else if (is_pad(read))
        gp_pad_clock(nes, &nes->pads[read - GP_PAD1]);
    if (nes->pad_strobe != nes->pad_latch && !gp_apu_is_put(&nes->apu))
        gp_pads_follow_latch(nes);
    nes->open_bus = data.external;
    if (!to_apu->dmc_fetch)
        nes->internal_bus = data.internal;
    nes->cycle++;
    return in;
}

#endif
