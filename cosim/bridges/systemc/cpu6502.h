// The CPU's model in the cpu6502 socket. docs/sockets.md has the pins.
#ifndef GOLDPIN_SYSTEMC_CPU6502_H
#define GOLDPIN_SYSTEMC_CPU6502_H

#include "common.h"

namespace goldpin {

class cpu6502 : public sc_core::sc_module {
  public:
    sc_core::sc_in<bool> clk{"clk"}, rst{"rst"}, nmi{"nmi"}, irq{"irq"}, rdy{"rdy"};
    sc_core::sc_in<uint32_t> din{"din"};
    optional_in<bool> soft_rst{"soft_rst"};
    // No pin of the socket: high in the last clock of each CPU cycle. Unbound, every clock is one.
    optional_in<bool> ce{"ce"};

    sc_core::sc_out<bool> cyc{"cyc"}, we{"we"};
    sc_core::sc_out<uint32_t> addr{"addr"}, dout{"dout"};
    optional_out<bool> sync{"sync"};
    optional_out<uint32_t> pc{"pc"}, a{"a"}, x{"x"}, y{"y"}, s{"s"}, p{"p"};

    SC_HAS_PROCESS(cpu6502);

    // `has_decimal` makes it a stock 6502, in place of the 2A03's.
    explicit cpu6502(const sc_core::sc_module_name &name, bool has_decimal = false)
        : sc_module(name), has_decimal_(has_decimal) {
        power();
        SC_METHOD(clock);
        sensitive << clk.pos();
        SC_METHOD(follow_enable);
        sensitive << ce;
    }

    const gp_cpu &state() const {
        return chip_;
    }

  private:
    gp_cpu chip_{};
    const bool has_decimal_;

    void power() {
        gp_cpu_power(&chip_);
        chip_.reg.has_decimal = has_decimal_;
    }

    void follow_enable() {
        cyc.write(ce.read(true));
    }

    // It also runs once as the simulation starts, with no edge.
    void clock() {
        if (clk.posedge()) {
            if (rst.read())
                power();
            else if (soft_rst.read())
                gp_cpu_reset(&chip_);
            else if (ce.read(true))
                gp_cpu_tick(&chip_, {uint8_t(din.read()), nmi.read(), irq.read(), rdy.read()});
            else
                return;
        }
        show();
    }

    void show() {
        addr.write(chip_.bus.addr);
        dout.write(chip_.bus.dout);
        we.write(chip_.bus.we);
        sync.write(chip_.bus.sync);
        pc.write(chip_.reg.pc);
        a.write(chip_.reg.a);
        x.write(chip_.reg.x);
        y.write(chip_.reg.y);
        s.write(chip_.reg.s);
        p.write(chip_.reg.p);
    }
};

} // namespace goldpin

#endif
