// The RSP's model in the rsp socket. docs/rsp.md has the pins, and docs/rcp.md those for a console.
#ifndef GOLDPIN_SYSTEMC_RSP_H
#define GOLDPIN_SYSTEMC_RSP_H

#include "common.h"

#include <cstring>
#include <memory>

namespace goldpin {

class rsp : public sc_core::sc_module {
  public:
    sc_core::sc_in<bool> clk{"clk"}, rst{"rst"}, host_we{"host_we"}, host_rd{"host_rd"};
    sc_core::sc_in<uint32_t> host_addr{"host_addr"}, host_wdata{"host_wdata"};
    sc_core::sc_out<uint32_t> host_rdata{"host_rdata"};
    sc_core::sc_out<bool> halted{"halted"};
    optional_out<bool> host_ready{"host_ready"}, irq{"irq"};

    sc_core::sc_in<uint64_t> rdram_din{"rdram_din"};
    sc_core::sc_out<bool> rdram_rd{"rdram_rd"}, rdram_wr{"rdram_wr"};
    sc_core::sc_out<uint32_t> rdram_addr{"rdram_addr"};
    sc_core::sc_out<uint64_t> rdram_dout{"rdram_dout"};

    optional_out<bool> dp_rd{"dp_rd"}, dp_we{"dp_we"};
    optional_out<uint32_t> dp_reg{"dp_reg"}, dp_wdata{"dp_wdata"};
    optional_in<uint32_t> dp_rdata{"dp_rdata"}, xbus_addr{"xbus_addr"};
    optional_in<bool> xbus_rd{"xbus_rd"};
    optional_out<uint64_t> xbus_rdata{"xbus_rdata"};

    optional_out<bool> su_valid{"su_valid"}, vu_valid{"vu_valid"};
    optional_out<uint32_t> su_pc{"su_pc"}, su_reg{"su_reg"}, su_value{"su_value"},
        su_mask{"su_mask"}, su_addr{"su_addr"}, vu_pc{"vu_pc"}, vu_mask{"vu_mask"}, vco{"vco"},
        vcc{"vcc"}, vce{"vce"};
    optional_out<bits128> su_data{"su_data"}, vu_data{"vu_data"}, acc_high{"acc_high"},
        acc_mid{"acc_mid"}, acc_low{"acc_low"};

    SC_HAS_PROCESS(rsp);

    explicit rsp(const sc_core::sc_module_name &name) : sc_module(name) {
        gp_rsp_power(chip_.get());
        gp_rsp_power(ahead_.get());
        SC_METHOD(clock);
        sensitive << clk.pos();
        dont_initialize();
        SC_METHOD(look_ahead);
        sensitive << ticked_ << host_we << host_rd << host_addr;
    }

    const gp_rsp &state() const {
        return *chip_;
    }

  private:
    // On the heap, as modules often live on sc_main's stack.
    std::unique_ptr<gp_rsp> chip_{new gp_rsp}, ahead_{new gp_rsp};
    gp_rsp_pins last_{}; // the cycle before, on its way to the retire port
    sc_core::sc_event ticked_;

    gp_host_access offered() const {
        return {host_addr.read() % GP_RCP_DPC & ~3U, host_wdata.read(), host_we.read(), false};
    }

    void clock() {
        if (rst.read()) {
            if (chip_->cycle)
                gp_rsp_power(chip_.get());
            last_ = {};
        }
        retire();
        if (!rst.read())
            tick();
        ticked_.notify();
    }

    void tick() {
        if (xbus_rd.read())
            xbus_rdata.write(dmem_doubleword(*chip_, xbus_addr.read()));
        gp_host_access host = offered();
        uint32_t mem_addr = chip_->dma.running.mem_addr;
        gp_rsp_tick_with(chip_.get(), {}, host_we.read() || host_rd.read() ? &host : nullptr,
                         &last_);
        if (last_.rdram.reads)
            land_dma_read(*chip_, mem_addr, rdram_din.read());
        if (host.served && !host.writes)
            host_rdata.write(host.data);
    }

    // Some pins show what a cycle does before the edge that does it, so the cycle is tried on a
    // copy. No memory can show on them but the group's two instructions.
    void look_ahead() {
        std::memcpy(ahead_.get(), chip_.get(), offsetof(gp_rsp, dmem));
        for (uint32_t word : {chip_->pc / 4U, (chip_->pc / 4U + 1) % GP_RSP_WORDS})
            ahead_->imem[word] = chip_->imem[word];
        // With no access, a read of PC tells whether one would be served, and holds up nothing.
        gp_host_access host{GP_RSP_PC, 0, false, false};
        if (host_we.read() || host_rd.read())
            host.addr = offered().addr;
        gp_rsp_pins pins;
        gp_rsp_tick_with(ahead_.get(), {}, &host, &pins);

        host_ready.write(host.served);
        halted.write(chip_->status & GP_SP_HALT);
        irq.write(chip_->irq);
        rdram_rd.write(pins.rdram.reads);
        rdram_wr.write(pins.rdram.writes);
        rdram_addr.write(pins.rdram.addr);
        rdram_dout.write(pins.rdram.data);
        dp_rd.write(pins.dp.reads);
        dp_we.write(pins.dp.writes);
        dp_reg.write(pins.dp.reg);
        dp_wdata.write(pins.dp.data);
    }

    // Part 0 goes to the top bits.
    template <class Part, size_t count> static bits128 packed(const Part (&parts)[count]) {
        bits128 bits;
        for (size_t word = 0; word < 4; word++) {
            uint32_t value = 0;
            for (size_t i = 0; i < count / 4; i++)
                value = value << 8 * sizeof(Part) | parts[word * count / 4 + i];
            bits.set_word(int(3 - word), value);
        }
        return bits;
    }

    // Before this cycle's tick, so the chip is still as the last group left it.
    void retire() {
        // The RDP answers an MFC0 a clock late, which is before any instruction can use it.
        if (last_.dp.reads && last_.su.reg)
            chip_->r[last_.su.reg] = last_.su.value = dp_rdata.read();
        su_valid.write(last_.su.valid);
        vu_valid.write(last_.vu.valid);
        if (last_.su.valid) {
            su_pc.write(last_.su.pc);
            su_reg.write(last_.su.reg);
            su_value.write(last_.su.value);
            su_addr.write(last_.su.addr);
            su_mask.write(last_.su.mask);
            su_data.write(packed(last_.su.data));
        }
        if (last_.vu.valid) {
            const gp_rsp_vu &vu = chip_->vu;
            vu_pc.write(last_.vu.pc);
            vu_mask.write(last_.vu.mask);
            vu_data.write(packed(last_.vu.data.lane));
            acc_high.write(packed(vu.acc[GP_ACC_HIGH].lane));
            acc_mid.write(packed(vu.acc[GP_ACC_MID].lane));
            acc_low.write(packed(vu.acc[GP_ACC_LOW].lane));
            vco.write(gp_rsp_flags(&vu, GP_VCO));
            vcc.write(gp_rsp_flags(&vu, GP_VCC));
            vce.write(gp_rsp_flags(&vu, GP_VCE));
        }
    }
};

} // namespace goldpin

#endif
