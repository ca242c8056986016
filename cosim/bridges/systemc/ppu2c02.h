// The PPU's model in the ppu2c02 socket, on the master clock. docs/sockets.md has the pins.
#ifndef GOLDPIN_SYSTEMC_PPU2C02_H
#define GOLDPIN_SYSTEMC_PPU2C02_H

#include "common.h"

namespace goldpin {

class ppu2c02 : public sc_core::sc_module {
  public:
    sc_core::sc_in<bool> clk{"clk"}, rst{"rst"}, ce{"ce"}, cs{"cs"}, we{"we"};
    sc_core::sc_in<uint32_t> addr{"addr"}, din{"din"}, vram_din{"vram_din"};
    optional_in<bool> soft_rst{"soft_rst"};
    optional_in<uint32_t> region{"region"}; // taken during `rst`

    sc_core::sc_out<bool> nmi{"nmi"}, vram_rd{"vram_rd"}, vram_wr{"vram_wr"};
    sc_core::sc_out<uint32_t> dout{"dout"}, vram_addr{"vram_addr"}, vram_dout{"vram_dout"},
        line{"line"}, dot{"dot"}, color{"color"};
    optional_out<uint32_t> emphasis{"emphasis"};

    SC_HAS_PROCESS(ppu2c02);

    explicit ppu2c02(const sc_core::sc_module_name &name) : sc_module(name) {
        gp_ppu_power(&chip_);
        SC_METHOD(clock);
        sensitive << clk.pos();
    }

    const gp_ppu &state() const {
        return chip_;
    }

  private:
    gp_ppu chip_{};
    uint8_t clock_of_dot_ = 0;

    // The access that `cs` showed in the clock before.
    bool selected_ = false, writes_ = false;
    gp_ppu_register reg_ = GP_PPUCTRL;
    uint8_t last_clock_ = 0;

    // An access ends before the dot that ends with it, but only the next clock shows that it has
    // ended. That dot is then done again from here.
    gp_ppu before_dot_{};
    uint8_t vram_din_ = 0;

    // It also runs once as the simulation starts, with no edge.
    void clock() {
        if (clk.posedge() && (rst.read() || soft_rst.read())) {
            reset();
        } else if (clk.posedge()) {
            bool changes = ce.read() || cs.read() || selected_;
            if (changes)
                advance();
            clock_of_dot_ = ce.read() ? 0 : clock_of_dot_ + 1;
            if (!changes)
                return;
        }
        show();
    }

    void reset() {
        selected_ = false;
        clock_of_dot_ = 0;
        if (!rst.read())
            return gp_ppu_reset(&chip_);
        gp_ppu_power(&chip_);
        if (region.read() < GP_REGIONS)
            gp_ppu_set_region(&chip_, gp_region(region.read()));
        else
            SC_REPORT_ERROR("goldpin", "`region` is 0 for NTSC, 1 for PAL or 2 for Dendy");
    }

    void advance() {
        bool begins = cs.read() && !selected_;
        if (selected_ && !cs.read())
            end_access();
        if (begins) {
            reg_ = gp_ppu_register(addr.read() % 8);
            writes_ = we.read();
        }
        selected_ = cs.read();
        last_clock_ = clock_of_dot_;
        if (begins && !writes_)
            gp_ppu_begin_read(&chip_, reg_);
        if (ce.read()) {
            if (selected_)
                before_dot_ = chip_;
            vram_din_ = uint8_t(vram_din.read());
            end_dot();
        }
        // A write that begins in a dot's last clock is too late for that dot.
        if (begins && writes_)
            gp_ppu_begin_write(&chip_, reg_, uint8_t(din.read()));
    }

    void end_dot() {
        gp_ppu_pins pins;
        gp_ppu_outputs(&chip_, &pins);
        gp_ppu_tick(&chip_, &pins, vram_din_);
    }

    void end_access() {
        bool ended_with_dot = clock_of_dot_ == 0;
        if (ended_with_dot)
            chip_ = before_dot_;
        if (writes_)
            gp_ppu_end_write(&chip_, reg_, last_clock_);
        else
            gp_ppu_end_read(&chip_, reg_, last_clock_);
        if (ended_with_dot)
            end_dot();
    }

    void show() {
        gp_ppu_pins pins;
        gp_ppu_outputs(&chip_, &pins);
        vram_rd.write(pins.vram_rd);
        vram_wr.write(pins.vram_wr);
        vram_addr.write(pins.vram_addr);
        vram_dout.write(pins.vram_dout);
        line.write(pins.line);
        dot.write(pins.dot);
        color.write(pins.pixel % (1U << GP_EMPHASIS_SHIFT));
        emphasis.write(pins.pixel % GP_PIXEL_UNSET >> GP_EMPHASIS_SHIFT);

        bool reads = selected_ && !writes_;
        nmi.write(gp_ppu_nmi(&chip_) && !(reads && reg_ == GP_PPUSTATUS));
        if (reads) {
            gp_ppu if_it_ends = chip_;
            dout.write(gp_ppu_end_read(&if_it_ends, reg_, clock_of_dot_));
        }
    }
};

} // namespace goldpin

#endif
