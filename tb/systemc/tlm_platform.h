// The TLM module, between a CPU and a memory.
#ifndef SYSTEMC_TLM_PLATFORM_H
#define SYSTEMC_TLM_PLATFORM_H

#include "goldpin/systemc/tlm_rcp.h"
#include "systemc/bench.h"

#include <cstring>

// A failed check is reported as a difference, with its line for a cycle.
#define EXPECT(condition) expect(condition, __LINE__, #condition)

struct tlm_platform : bench {
    static constexpr uint32_t RDRAM_SIZE = 8 << 20;
    const sc_core::sc_time period{16, sc_core::SC_NS};

    goldpin::tlm_rcp rcp{"rcp"};
    tlm_utils::simple_initiator_socket<tlm_platform> cpu{"cpu"};
    tlm_utils::simple_target_socket<tlm_platform> memory{"memory"};
    wire<bool> halted{rcp.halted}, sp_irq{rcp.sp_irq}, dp_irq{rcp.dp_irq};

    std::vector<uint32_t> words = std::vector<uint32_t>(RDRAM_SIZE / 4);
    sc_core::sc_time memory_delay;
    bool memory_refuses = false;
    sc_core::sc_event responded;

    explicit tlm_platform(const sc_core::sc_module_name &name) : bench(name) {
        cpu(rcp.host);
        rcp.rdram(memory);
        memory.register_b_transport(this, &tlm_platform::serve);
        cpu.register_nb_transport_bw(this, &tlm_platform::respond);
    }

    tlm::tlm_sync_enum respond(tlm::tlm_generic_payload & /*payload*/, tlm::tlm_phase &phase,
                               sc_core::sc_time &delay) {
        if (phase != tlm::BEGIN_RESP)
            return tlm::TLM_ACCEPTED;
        responded.notify(delay);
        return tlm::TLM_COMPLETED;
    }

    bool expect(bool holds, uint64_t line, const char *condition) {
        result.counts["checks"]++;
        if (!holds)
            result.differs(line, condition);
        return holds;
    }

    void serve(tlm::tlm_generic_payload &payload, sc_core::sc_time &delay) {
        uint32_t length = payload.get_data_length();
        const unsigned char *enables = payload.get_byte_enable_ptr();
        EXPECT(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE);
        EXPECT(payload.get_streaming_width() >= length && !payload.is_dmi_allowed());
        if (!EXPECT(payload.get_address() + length <= RDRAM_SIZE) || memory_refuses)
            return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        auto *here = reinterpret_cast<unsigned char *>(words.data()) + payload.get_address();
        unsigned char *there = payload.get_data_ptr();
        for (uint32_t i = 0; i < length; i++) {
            if (!enables || enables[i % payload.get_byte_enable_length()] == TLM_BYTE_ENABLED)
                (payload.is_write() ? here : there)[i] = (payload.is_write() ? there : here)[i];
        }
        result.counts[payload.is_read() ? "reads" : enables ? "masked_writes" : "writes"]++;
        delay += memory_delay;
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    struct request : tlm::tlm_generic_payload {
        request(tlm::tlm_command command, uint64_t addr, void *data, uint32_t length) {
            set_command(command);
            set_address(addr);
            set_data_ptr(static_cast<unsigned char *>(data));
            set_data_length(length);
            set_streaming_width(length);
        }

        request &enabled(void *enables, uint32_t length) {
            set_byte_enable_ptr(static_cast<unsigned char *>(enables));
            set_byte_enable_length(length);
            return *this;
        }
    };

    tlm::tlm_response_status send(tlm::tlm_generic_payload &payload, sc_core::sc_time delay = {}) {
        cpu->b_transport(payload, delay);
        if (delay != sc_core::SC_ZERO_TIME)
            wait(delay);
        return payload.get_response_status();
    }

    uint32_t access(bool writes, uint32_t addr, uint32_t value,
                    const sc_core::sc_time &delay = {}) {
        request word(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, addr, &value, 4);
        EXPECT(send(word, delay) == tlm::TLM_OK_RESPONSE);
        return value;
    }

    uint32_t read(uint32_t addr) {
        return access(false, addr, 0);
    }

    void write(uint32_t addr, uint32_t value) {
        access(true, addr, value);
    }

    unsigned debug(tlm::tlm_command command, uint64_t addr, void *data, uint32_t length) {
        request payload(command, addr, data, length);
        return cpu->transport_dbg(payload);
    }
};

constexpr uint32_t sp(gp_sp_register which) {
    return GP_RSP_REGISTER(which);
}

constexpr uint32_t dpc(gp_dpc_register which) {
    return GP_RCP_DPC + 4 * which;
}

#endif
