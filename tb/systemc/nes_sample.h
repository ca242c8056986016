// One CPU cycle of either console.
#ifndef SYSTEMC_NES_SAMPLE_H
#define SYSTEMC_NES_SAMPLE_H

#include "goldpin/systemc/common.h"
#include "systemc/bench.h"

#include <array>

enum { ADDR, WE, DOUT, SYNC, DIN, NMI, IRQ, PC, A, X, Y, S, P, DOTS, CYCLE_PROBES };
enum { LINE, DOT, VRAM_RD, VRAM_WR, VRAM_ADDR, VRAM_DOUT, COLOR, EMPHASIS, DOT_PROBES };

// In the model's sample, a probe that means nothing in this cycle.
constexpr uint32_t ANY = UINT32_MAX;

struct nes_sample {
    using dot_probes = std::array<uint32_t, DOT_PROBES>;

    std::array<uint32_t, CYCLE_PROBES> cycle;
    std::array<dot_probes, GP_MOST_DOTS_PER_CYCLE> dots;

    // Returns the first probe in which a core's sample differs, or null.
    const char *difference(const nes_sample &core) const {
        static const char *const names[] = {"addr", "we", "dout", "sync", "din", "nmi", "irq",
                                            "pc",   "a",  "x",    "y",    "s",   "p",   "dots"};
        static const char *const dot_names[] = {"line",      "dot",       "vram_rd", "vram_wr",
                                                "vram_addr", "vram_dout", "color",   "emphasis"};
        for (size_t i = 0; i < CYCLE_PROBES; i++) {
            if (cycle[i] != ANY && cycle[i] != core.cycle[i])
                return names[i];
        }
        for (size_t slot = 0; slot < cycle[DOTS]; slot++) {
            for (size_t i = 0; i < DOT_PROBES; i++) {
                if (dots[slot][i] != ANY && dots[slot][i] != core.dots[slot][i])
                    return dot_names[i];
            }
        }
        return nullptr;
    }
};

// The pins that the model's chips and a whole console's taps have in common.
struct register_pins {
    wire<uint32_t> pc, a, x, y, s, p;

    template <class Chip>
    explicit register_pins(Chip &c) : pc(c.pc), a(c.a), x(c.x), y(c.y), s(c.s), p(c.p) {}
};

struct bus_pins {
    wire<uint32_t> addr, dout;
    wire<bool> cyc, we, sync;
    register_pins reg;

    template <class Chip>
    explicit bus_pins(Chip &c)
        : addr(c.addr), dout(c.dout), cyc(c.cyc), we(c.we), sync(c.sync), reg(c) {}

    gp_cpu_bus read() const {
        return {uint16_t(addr.read()), uint8_t(dout.read()), we.read(), sync.read()};
    }

    std::array<uint32_t, CYCLE_PROBES> sample(gp_cpu_bus bus, gp_cpu_inputs in,
                                              uint32_t dots) const {
        return {bus.addr,
                bus.we,
                bus.dout,
                bus.sync,
                in.din,
                in.nmi,
                in.irq,
                reg.pc.read(),
                reg.a.read(),
                reg.x.read(),
                reg.y.read(),
                reg.s.read(),
                reg.p.read() | GP_FLAG_B | GP_FLAG_ONE,
                dots};
    }
};

struct dot_pins {
    wire<uint32_t> line, dot, vram_addr, vram_dout, color, emphasis;
    wire<bool> vram_rd, vram_wr;

    template <class Chip>
    explicit dot_pins(Chip &c)
        : line(c.line), dot(c.dot), vram_addr(c.vram_addr), vram_dout(c.vram_dout), color(c.color),
          emphasis(c.emphasis), vram_rd(c.vram_rd), vram_wr(c.vram_wr) {}

    nes_sample::dot_probes sample() const {
        return {line.read(),      dot.read(),       vram_rd.read(), vram_wr.read(),
                vram_addr.read(), vram_dout.read(), color.read(),   emphasis.read()};
    }
};

#endif
