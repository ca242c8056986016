// What the SystemC modules share: the types of pins, and two ways into the RSP's memories.
#ifndef GOLDPIN_SYSTEMC_COMMON_H
#define GOLDPIN_SYSTEMC_COMMON_H

#include "goldpin/nes.h"
#include "goldpin/rcp.h"

#include <systemc>

#include <cstddef>
#include <cstdint>

namespace goldpin {

// Pins have the types that `verilator --sc` gives by default: bool, uint32_t, uint64_t, and this.
using bits128 = sc_dt::sc_bv<128>;

template <class Interface>
using optional_port = sc_core::sc_port<Interface, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

// A pin that its socket calls optional may be left unbound.
template <class T> class optional_in : public optional_port<sc_core::sc_signal_in_if<T>> {
  public:
    using optional_port<sc_core::sc_signal_in_if<T>>::optional_port;

    T read(T if_unbound = T()) const {
        return this->size() ? (*this)->read() : if_unbound;
    }
};

template <class T> class optional_out : public optional_port<sc_core::sc_signal_inout_if<T>> {
  public:
    using optional_port<sc_core::sc_signal_inout_if<T>>::optional_port;

    void write(const T &value) {
        if (this->size())
            (*this)->write(value);
    }
};

// An aligned doubleword of DMEM.
inline uint64_t dmem_doubleword(const gp_rsp &chip, uint32_t addr) {
    uint64_t data = 0;
    for (uint32_t i = 0; i < 8; i++)
        data = data << 8 | chip.dmem[(addr & (GP_RSP_MEMORY_SIZE - 8)) + i];
    return data;
}

// The chips are ticked with no RDRAM, so DMA reads zeros. This puts the real word in their place.
// `mem_addr` is the running transfer's, from before the tick.
inline void land_dma_read(gp_rsp &chip, uint32_t mem_addr, uint64_t data) {
    gp_rsp_write(&chip, mem_addr, uint32_t(data >> 32));
    gp_rsp_write(&chip, mem_addr + 4, uint32_t(data));
}

} // namespace goldpin

#endif
