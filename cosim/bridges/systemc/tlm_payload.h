// A TLM-2.0 payload as the RCP's host port sees it: word by word.
#ifndef GOLDPIN_SYSTEMC_TLM_PAYLOAD_H
#define GOLDPIN_SYSTEMC_TLM_PAYLOAD_H

#include "common.h"

#include <tlm>

#include <cstring>

namespace goldpin {

// The part of a payload that falls in one word of the bus, which is in the host's byte order.
struct payload_word {
    unsigned char *bytes[4];
    uint32_t mask;

    payload_word(const tlm::tlm_generic_payload &payload, uint32_t addr, uint32_t length,
                 const unsigned char *enables) {
        unsigned char enabled[4];
        for (uint32_t i = 0; i < 4; i++) {
            uint64_t index = uint64_t(addr) + i - payload.get_address();
            bool is_on =
                index < length && (!enables || enables[index % payload.get_byte_enable_length()]);
            bytes[i] = is_on ? payload.get_data_ptr() + index : nullptr;
            enabled[i] = is_on ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED;
        }
        std::memcpy(&mask, enabled, sizeof mask);
    }

    uint32_t get() const {
        uint32_t value = 0;
        for (uint32_t i = 0; i < 4; i++)
            reinterpret_cast<unsigned char *>(&value)[i] = bytes[i] ? *bytes[i] : 0;
        return value;
    }

    void put(uint32_t value) const {
        for (uint32_t i = 0; i < 4; i++) {
            if (bytes[i])
                *bytes[i] = reinterpret_cast<unsigned char *>(&value)[i];
        }
    }
};

// Whether the host port can take it.
inline tlm::tlm_response_status response_to(const tlm::tlm_generic_payload &payload) {
    uint64_t start = payload.get_address(), length = payload.get_data_length();
    const unsigned char *enables = payload.get_byte_enable_ptr();
    if (start >= GP_RCP_ADDRESSES || start + length > GP_RCP_ADDRESSES)
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (payload.get_command() == tlm::TLM_IGNORE_COMMAND)
        return tlm::TLM_OK_RESPONSE;
    if (!payload.get_data_ptr())
        return tlm::TLM_GENERIC_ERROR_RESPONSE;
    if (length == 0 || payload.get_streaming_width() < length)
        return tlm::TLM_BURST_ERROR_RESPONSE;
    if (enables && payload.get_byte_enable_length() == 0)
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    if (start + length <= GP_RSP_REGISTERS)
        return tlm::TLM_OK_RESPONSE;

    // Registers are whole words.
    if (start % 4)
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (length % 4)
        return tlm::TLM_BURST_ERROR_RESPONSE;
    for (auto addr = uint32_t(start); addr < start + length; addr += 4) {
        uint32_t mask = payload_word(payload, addr, uint32_t(length), enables).mask;
        if (mask && mask != UINT32_MAX)
            return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    return tlm::TLM_OK_RESPONSE;
}

} // namespace goldpin

#endif
