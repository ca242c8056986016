// The RDP's model in the rdp socket. docs/rdp-schedule.md has the pins.
#ifndef GOLDPIN_SYSTEMC_RDP_H
#define GOLDPIN_SYSTEMC_RDP_H

#include "common.h"

namespace goldpin {

class rdp : public sc_core::sc_module {
  public:
    sc_core::sc_in<bool> clk{"clk"}, rst{"rst"}, host_we{"host_we"};
    sc_core::sc_in<uint32_t> host_addr{"host_addr"}, host_wdata{"host_wdata"};
    optional_in<bool> host_rd{"host_rd"}; // unused: a read has no effect, so every clock makes one
    optional_in<uint32_t> skipped{"skipped"};
    sc_core::sc_out<uint32_t> host_rdata{"host_rdata"};
    sc_core::sc_out<bool> irq{"irq"};

    sc_core::sc_in<bool> mem_ready{"mem_ready"}, mem_rvalid{"mem_rvalid"};
    sc_core::sc_in<uint64_t> mem_rdata{"mem_rdata"};
    sc_core::sc_in<uint32_t> mem_rhidden{"mem_rhidden"};
    sc_core::sc_out<bool> mem_valid{"mem_valid"}, mem_we{"mem_we"}, mem_dmem{"mem_dmem"};
    sc_core::sc_out<uint32_t> mem_addr{"mem_addr"}, mem_whidden{"mem_whidden"},
        mem_wmask{"mem_wmask"};
    sc_core::sc_out<uint64_t> mem_wdata{"mem_wdata"};

    optional_out<bool> mem_last{"mem_last"}, cmd_valid{"cmd_valid"};
    optional_out<uint64_t> cmd_word{"cmd_word"};
    optional_out<uint32_t> status{"status"};

    SC_HAS_PROCESS(rdp);

    explicit rdp(const sc_core::sc_module_name &name) : sc_module(name) {
        gp_rdp_power(&chip_);
        SC_METHOD(clock);
        sensitive << clk.pos();
    }

    const gp_rdp &state() const {
        return chip_;
    }

  private:
    gp_rdp chip_{}, ahead_{};

    // It also runs once as the simulation starts, with no edge.
    void clock() {
        if (clk.posedge() && rst.read()) {
            gp_rdp_power(&chip_);
            host_rdata.write(0);
        } else if (clk.posedge()) {
            tick();
        }
        look_ahead();
    }

    void tick() {
        if (skipped.read())
            gp_rdp_pass_cycles(&chip_, skipped.read());
        auto which = gp_dpc_register(host_addr.read() / 4 % 8);
        host_rdata.write(gp_rdp_read(&chip_, which));
        gp_rdp_pins pins{};
        pins.reply = {mem_ready.read(), mem_rvalid.read(), uint8_t(mem_rhidden.read()),
                      mem_rdata.read()};
        gp_rdp_tick(&chip_, &pins);
        if (host_we.read())
            gp_rdp_write(&chip_, which, host_wdata.read());
    }

    // The pins show what a cycle does before the edge that does it, so the cycle is tried on a
    // copy. No input of that cycle can change them.
    void look_ahead() {
        ahead_ = chip_;
        gp_rdp_pins pins{};
        gp_rdp_tick(&ahead_, &pins);
        const gp_rdram_request &request = pins.request;
        mem_valid.write(request.valid);
        mem_we.write(request.writes);
        mem_last.write(request.last);
        mem_dmem.write(request.from_dmem);
        mem_addr.write(request.addr);
        mem_wdata.write(request.data);
        mem_whidden.write(request.hidden);
        mem_wmask.write(request.mask);
        irq.write(pins.irq);
        cmd_valid.write(pins.takes_word);
        cmd_word.write(pins.word);
        status.write(gp_rdp_read(&chip_, GP_DPC_STATUS));
    }
};

} // namespace goldpin

#endif
