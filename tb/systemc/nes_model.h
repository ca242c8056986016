// A console of the CPU's and the PPU's modules, on one master clock. The C model is the rest of the
// board: RAM, APU, DMA and cartridge.
#ifndef SYSTEMC_NES_MODEL_H
#define SYSTEMC_NES_MODEL_H

#include "goldpin/systemc/cpu6502.h"
#include "goldpin/systemc/ppu2c02.h"
#include "systemc/nes_sample.h"

class model_console {
  public:
    model_console(const gp_rom &rom, gp_nes_config config) : rom_(rom) {
        gp_nes_power(&board_, &rom, config);
    }

    void reset(bool is_button) {
        const gp_timing &timing = *gp_nes_timing(&board_);
        if (is_button)
            gp_nes_reset(&board_, &rom_);
        region_.write(board_.config.region);
        hold_reset(clk_, is_button ? soft_rst_ : rst_);

        // The board is already past the reset sequence, and stands still through it.
        gp_mapper mapper = board_.cart.mapper;
        for (uint32_t cycle = 0; cycle < GP_CPU_RESET_CYCLES; cycle++) {
            reach_last_edge({}, board_.config.alignment + cycle * timing.clocks_per_cycle);
            end_cycle({gp_nes_peek(&board_, &rom_, bus_.read().addr), false, false, true});
        }
        gp_mapper_leave_reset(&mapper, &rom_, uint16_t(video_.vram_addr.read()));
        board_.cart.mapper = mapper;
        follows_fetch_ = false;
    }

    const nes_sample &step() {
        gp_cpu_bus own = board_.cpu.bus = bus_.read(), bus = gp_nes_bus(&board_, own);
        uint32_t dots = reach_last_edge(bus, gp_nes_clock(&board_, board_.cycle));
        gp_cpu_inputs in =
            gp_nes_tick_without_ppu(&board_, &rom_, {uint8_t(ppu_dout_.read()), ppu_nmi_.read()});
        now_.cycle = bus_.sample(bus, in, dots);
        now_.cycle[bus.we ? DIN : DOUT] = ANY;
        if (!own.sync)
            now_.cycle[PC] = ANY;
        for (size_t probe = A; probe <= P && !follows_fetch_; probe++)
            now_.cycle[probe] = ANY;
        follows_fetch_ = own.sync && in.rdy;
        end_cycle(in);
        return now_;
    }

  private:
    const gp_rom &rom_;
    gp_nes board_{};
    nes_sample now_{};
    bool follows_fetch_ = false;

    goldpin::cpu6502 cpu_{"cpu"};
    goldpin::ppu2c02 ppu_{"ppu"};
    wire<bool> clk_{cpu_.clk, ppu_.clk}, rst_{cpu_.rst, ppu_.rst},
        soft_rst_{cpu_.soft_rst, ppu_.soft_rst}, cpu_ce_{cpu_.ce}, nmi_{cpu_.nmi}, irq_{cpu_.irq},
        rdy_{cpu_.rdy}, ppu_ce_{ppu_.ce}, cs_{ppu_.cs}, ppu_we_{ppu_.we}, ppu_nmi_{ppu_.nmi};
    wire<uint32_t> din_{cpu_.din}, region_{ppu_.region}, ppu_addr_{ppu_.addr}, ppu_din_{ppu_.din},
        ppu_dout_{ppu_.dout}, vram_din_{ppu_.vram_din};
    bus_pins bus_{cpu_};
    dot_pins video_{ppu_};

    // Returns how many dots end in the cycle.
    uint32_t reach_last_edge(gp_cpu_bus bus, uint64_t start) {
        const gp_timing &timing = *gp_nes_timing(&board_);
        uint32_t dots = 0;
        ppu_addr_.write(bus.addr % 8);
        ppu_we_.write(bus.we);
        ppu_din_.write(bus.dout);
        for (uint32_t clock = 0;; clock++) {
            bool ends_dot = (start + clock + 1) % timing.clocks_per_dot == 0;
            ppu_ce_.write(ends_dot);
            cpu_ce_.write(clock + 1 == timing.clocks_per_cycle);
            cs_.write(gp_nes_selects_ppu(bus.addr) && clock >= timing.first_selected_clock);
            if (ends_dot)
                now_.dots[dots++] = serve_dot();
            drive(clk_, false);
            if (bus_.cyc.read())
                return dots;
            drive(clk_, true);
        }
    }

    nes_sample::dot_probes serve_dot() {
        nes_sample::dot_probes dot = video_.sample();
        auto addr = uint16_t(dot[VRAM_ADDR]);
        vram_din_.write(*gp_cart_ppu_byte(&board_.cart, &rom_, addr));
        if (dot[VRAM_WR])
            gp_cart_ppu_write(&board_.cart, &rom_, addr, uint8_t(dot[VRAM_DOUT]));
        if (gp_mapper_may_notice(&board_.cart.mapper, addr))
            gp_mapper_watch(&board_.cart.mapper, &rom_, board_.cycle, addr, dot[VRAM_RD]);

        if (!dot[VRAM_WR])
            dot[VRAM_DOUT] = ANY;
        if (!dot[VRAM_WR] && !dot[VRAM_RD])
            dot[VRAM_ADDR] = ANY;
        if (dot[LINE] >= GP_SCREEN_HEIGHT || dot[DOT] - GP_FIRST_PIXEL_DOT >= GP_SCREEN_WIDTH)
            dot[COLOR] = dot[EMPHASIS] = ANY;
        return dot;
    }

    void end_cycle(gp_cpu_inputs in) {
        din_.write(in.din);
        nmi_.write(in.nmi);
        irq_.write(in.irq);
        rdy_.write(in.rdy);
        settle();
        drive(clk_, true);
    }
};

#endif
