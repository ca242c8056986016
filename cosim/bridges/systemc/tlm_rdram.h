// The RCP's way to RDRAM: a TLM-2.0 initiator, and the ninth bits, which a payload has no room for.
#ifndef GOLDPIN_SYSTEMC_TLM_RDRAM_H
#define GOLDPIN_SYSTEMC_TLM_RDRAM_H

#include "common.h"

#include <tlm>

#include <algorithm>
#include <sstream>
#include <vector>

namespace goldpin {

// Doublewords, masks and hidden bits are as on the rdp socket's memory port.
class tlm_rdram {
  public:
    tlm_rdram(tlm::tlm_initiator_socket<> &socket, uint32_t size)
        : socket_(socket), drawn_(std::min<uint32_t>(size, GP_RDRAM_ADDRESSES) / 8) {}

    uint64_t read(uint32_t addr) {
        return has(addr) ? transport(tlm::TLM_READ_COMMAND, addr, 0, ALL_BYTES) : 0;
    }

    // As SP DMA does.
    void write(uint32_t addr, uint64_t data) {
        if (has(addr))
            transport(tlm::TLM_WRITE_COMMAND, addr, data, ALL_BYTES);
        forget(addr, 8);
    }

    // As the RDP does.
    void draw(uint32_t addr, const gp_rdram_request &request) {
        if (!has(addr) || !request.mask)
            return;
        transport(tlm::TLM_WRITE_COMMAND, addr, request.data, request.mask);
        drawn_word &word = drawn_[addr / 8];
        uint64_t bytes = bits_of(request.mask);
        uint32_t halfwords = (request.mask & 0x55U) * 3;
        word.data = (word.data & ~bytes) | (request.data & bytes);
        word.hidden = uint8_t((word.hidden & ~halfwords) | (request.hidden & halfwords));
        word.mask |= request.mask;
    }

    // The hidden bits of a word that has just been read. A halfword that is not as the RDP left it
    // has had another writer, and both of its bits then follow its lowest.
    uint8_t hidden(uint32_t addr, uint64_t data) {
        if (!has(addr))
            return 0;
        drawn_word &word = drawn_[addr / 8];
        uint32_t bits = 0;
        for (uint32_t low = 0; low < 8; low += 2) {
            if ((word.data ^ data) & bits_of(word.mask & 3U << low))
                word.mask &= ~(3U << low);
            bits |=
                word.mask >> low & 1 ? word.hidden & 3U << low : (data >> 8 * low & 1) * 3 << low;
        }
        return uint8_t(bits);
    }

    // These bytes have had another writer.
    void forget(uint32_t addr, uint32_t size) {
        for (uint32_t at = addr; at - addr < size && has(at); at++)
            drawn_[at / 8].mask &= ~(0x80U >> at % 8);
    }

  private:
    static constexpr uint32_t ALL_BYTES = 0xFF;

    struct drawn_word {
        uint64_t data;
        uint8_t mask, hidden; // the bytes that the RDP was the last to write, and their ninth bits
    };

    tlm::tlm_initiator_socket<> &socket_;
    std::vector<drawn_word> drawn_;

    bool has(uint32_t addr) const {
        return addr / 8 < drawn_.size();
    }

    static uint64_t bits_of(uint32_t mask) {
        uint64_t bits = 0;
        for (uint32_t byte = 0; byte < 8; byte++)
            bits |= uint64_t(mask >> byte & 1) * 0xFF << 8 * byte;
        return bits;
    }

    uint64_t transport(tlm::tlm_command command, uint32_t addr, uint64_t data, uint32_t mask) {
        uint64_t enabled = bits_of(mask);
        uint32_t words[] = {uint32_t(data >> 32), uint32_t(data)};
        uint32_t enables[] = {uint32_t(enabled >> 32), uint32_t(enabled)};
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(addr);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(words));
        payload.set_data_length(sizeof words);
        payload.set_streaming_width(sizeof words);
        if (mask != ALL_BYTES) {
            payload.set_byte_enable_ptr(reinterpret_cast<unsigned char *>(enables));
            payload.set_byte_enable_length(sizeof enables);
        }
        sc_core::sc_time delay;
        socket_->b_transport(payload, delay);
        if (delay != sc_core::SC_ZERO_TIME)
            sc_core::wait(delay);
        if (payload.is_response_error()) {
            std::ostringstream message;
            message << socket_.name() << ": " << payload.get_response_string() << " for a "
                    << (payload.is_read() ? "read" : "write") << " at 0x" << std::hex << addr;
            SC_REPORT_ERROR("goldpin", message.str().c_str());
        }
        return uint64_t(words[0]) << 32 | words[1];
    }
};

} // namespace goldpin

#endif
