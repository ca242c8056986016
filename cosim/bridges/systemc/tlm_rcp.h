// The RCP's model as a TLM-2.0 target and initiator. docs/systemc.md has the rules.
#ifndef GOLDPIN_SYSTEMC_TLM_RCP_H
#define GOLDPIN_SYSTEMC_TLM_RCP_H

#include "tlm_payload.h"
#include "tlm_rdram.h"

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <memory>
#include <mutex>
#include <optional>

namespace goldpin {

class tlm_rcp : public sc_core::sc_module {
  public:
    tlm_utils::simple_target_socket<tlm_rcp> host{"host"};
    tlm_utils::simple_initiator_socket<tlm_rcp> rdram{"rdram"};
    optional_out<bool> halted{"halted"}, sp_irq{"sp_irq"}, dp_irq{"dp_irq"};

    SC_HAS_PROCESS(tlm_rcp);

    explicit tlm_rcp(const sc_core::sc_module_name &name, uint32_t rdram_size = 8 << 20,
                     const sc_core::sc_time &period = {16, sc_core::SC_NS})
        : sc_module(name), period_(period), memory_(rdram, rdram_size) {
        if (period == sc_core::SC_ZERO_TIME)
            SC_REPORT_ERROR("goldpin", "the RCP's period is 0 at this time resolution");
        gp_rcp_power(chip_.get());
        host.register_b_transport(this, &tlm_rcp::b_transport);
        host.register_transport_dbg(this, &tlm_rcp::transport_dbg);
        SC_THREAD(run);
        set_stack_size(STACK_SIZE);
    }

    const gp_rcp &state() {
        catch_up();
        return *chip_;
    }

    // Tells it that another initiator has written RDRAM, which sets the hidden bits there.
    void rdram_was_written(uint32_t addr, uint32_t size) {
        memory_.forget(addr, size);
    }

  private:
    static constexpr size_t STACK_SIZE = 1 << 20; // the RDP's datapath, and then the user's target

    struct offer {
        gp_host_access access;
        uint32_t mask;
        sc_core::sc_time since;
    };

    const sc_core::sc_time period_;
    std::unique_ptr<gp_rcp> chip_{new gp_rcp};
    tlm_rdram memory_;
    sc_core::sc_time cycle_start_;
    bool asleep_ = false;

    sc_core::sc_mutex host_port_{"host_port"};
    std::optional<offer> offer_;
    uint32_t answer_ = 0;
    sc_core::sc_event offered_, served_;

    // ---- The clock ----

    // A cycle is worked out as it ends. By then, no order of processes can change what was offered
    // as it began.
    void run() {
        bool raised = false;
        for (;;) {
            halted.write(chip_->rsp.status & GP_SP_HALT);
            sp_irq.write(chip_->rsp.irq);
            dp_irq.write(raised);
            cycle_start_ = sc_core::sc_time_stamp();
            asleep_ = !offer_ && !raised && gp_rcp_at_rest(chip_.get());
            if (asleep_) {
                wait(offered_);
                catch_up();
                asleep_ = false;
            }
            wait(cycle_start_ + period_ - sc_core::sc_time_stamp());
            raised = tick();
        }
    }

    // At rest it has no events, but its counters run.
    void catch_up() {
        uint64_t cycles = (sc_core::sc_time_stamp() - cycle_start_).value() / period_.value();
        if (!asleep_ || !cycles)
            return;
        gp_rcp_run(chip_.get(), {}, gp_rcp_cycle(chip_.get()) + cycles, false);
        cycle_start_ += sc_core::sc_time::from_value(cycles * period_.value());
    }

    // Returns whether the RDP raised its interrupt.
    bool tick() {
        gp_host_access *access =
            offer_ && offer_->since <= cycle_start_ ? &offer_->access : nullptr;
        if (access && access->writes)
            access->data = merged(access->addr, access->data, offer_->mask);
        uint32_t mem_addr = chip_->rsp.dma.running.mem_addr;
        gp_rcp_pins pins{};
        gp_rcp_tick(chip_.get(), {}, access, &pins);

        if (pins.rsp.rdram.reads)
            land_dma_read(chip_->rsp, mem_addr, memory_.read(pins.rsp.rdram.addr));
        if (pins.rsp.rdram.writes)
            memory_.write(pins.rsp.rdram.addr, pins.rsp.rdram.data);
        if (pins.rdp.request.valid && pins.rdp.reply.ready)
            serve_rdp(pins.rdp.request);
        if (access && access->served) {
            answer_ = access->data;
            offer_.reset();
            served_.notify();
        }
        return pins.rdp.irq;
    }

    // The port has timed the word with no memory behind it. A read is now on its way back.
    void serve_rdp(const gp_rdram_request &request) {
        uint32_t addr = request.addr & (GP_RDRAM_ADDRESSES - 8);
        auto &word = chip_->port.returns[chip_->port.latency - 1];
        if (request.writes) {
            memory_.draw(addr, request);
        } else if (request.from_dmem) {
            word.data = dmem_doubleword(chip_->rsp, addr);
        } else {
            word.data = memory_.read(addr);
            word.hidden = memory_.hidden(addr, word.data);
        }
    }

    // ---- The target ----

    uint32_t peek(uint32_t addr) {
        if (addr >= GP_RCP_DPC)
            return gp_rdp_read(&chip_->rdp, gp_dpc_register(addr / 4 % 8));
        bool semaphore = chip_->rsp.semaphore;
        uint32_t value = gp_rsp_read(&chip_->rsp, addr);
        chip_->rsp.semaphore = semaphore;
        return value;
    }

    uint32_t merged(uint32_t addr, uint32_t value, uint32_t mask) {
        return (peek(addr) & ~mask) | (value & mask);
    }

    void b_transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &delay) {
        tlm::tlm_response_status status = response_to(payload);
        if (status == tlm::TLM_OK_RESPONSE && payload.get_command() != tlm::TLM_IGNORE_COMMAND) {
            wait(delay);
            delay = sc_core::SC_ZERO_TIME;
            std::lock_guard<sc_core::sc_mutex> turn(host_port_);
            transfer(payload);
        }
        payload.set_response_status(status);
    }

    void transfer(const tlm::tlm_generic_payload &payload) {
        uint32_t start = uint32_t(payload.get_address()), length = payload.get_data_length();
        for (uint32_t addr = start & ~3U; addr < start + length; addr += 4) {
            payload_word part(payload, addr, length, payload.get_byte_enable_ptr());
            if (!part.mask)
                continue;
            bool writes = payload.is_write();
            offer_ = offer{{addr, writes ? part.get() : 0, writes, false},
                           part.mask,
                           sc_core::sc_time_stamp()};
            offered_.notify();
            wait(served_);
            if (!writes)
                part.put(answer_);
        }
    }

    // Writing a register would have side effects, so a write stops short of them.
    unsigned transport_dbg(tlm::tlm_generic_payload &payload) {
        uint32_t end = payload.is_write() ? uint32_t(GP_RSP_REGISTERS) : uint32_t(GP_RCP_ADDRESSES);
        if (payload.get_command() == tlm::TLM_IGNORE_COMMAND || payload.get_address() >= end ||
            !payload.get_data_ptr())
            return 0;
        catch_up();
        auto start = uint32_t(payload.get_address());
        uint32_t length = std::min<uint32_t>(payload.get_data_length(), end - start);
        for (uint32_t addr = start & ~3U; addr < start + length; addr += 4) {
            payload_word part(payload, addr, length, nullptr);
            if (payload.is_write())
                gp_rsp_write(&chip_->rsp, addr, merged(addr, part.get(), part.mask));
            else
                part.put(peek(addr));
        }
        return length;
    }
};

} // namespace goldpin

#endif
