// What the SystemC benches share. Each prints one JSON object, and exits as `goldpin cosim` does.
#ifndef SYSTEMC_BENCH_H
#define SYSTEMC_BENCH_H

#include <systemc>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using bytes = std::vector<uint8_t>;

inline bytes load(const char *path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    bytes content(file.tellg());
    file.seekg(0).read(reinterpret_cast<char *>(content.data()), std::streamsize(content.size()));
    return content;
}

inline uint64_t big_endian(const bytes &memory, size_t addr, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size && addr + size <= memory.size(); i++)
        value = value << 8 | memory[addr + i];
    return value;
}

// The earliest difference, and counts of what a run has exercised.
class verdict {
  public:
    std::map<std::string, uint64_t> counts;

    void differs(uint64_t cycle, const char *signal) {
        if (!signal_ || cycle < cycle_) {
            cycle_ = cycle;
            signal_ = signal;
        }
    }

    bool differed_by(uint64_t cycle) const {
        return signal_ && cycle_ <= cycle;
    }

    int report() const {
        std::cout << "{";
        for (const auto &[name, count] : counts)
            std::cout << '"' << name << "\": " << count << ", ";
        if (signal_)
            std::cout << R"("first": {"cycle": )" << cycle_ << R"(, "signal": ")" << signal_
                      << "\"}";
        else
            std::cout << R"("first": null)";
        std::cout << "}\n";
        return signal_ ? 1 : 0;
    }

  private:
    uint64_t cycle_ = 0;
    const char *signal_ = nullptr;
};

// A signal that binds itself to ports.
template <class T> struct wire : sc_core::sc_signal<T> {
    template <class... Ports> explicit wire(Ports &...ports) {
        (ports(*this), ...);
    }
};

// The same output of the model and of a core.
template <class T> struct twin {
    wire<T> model, core;
    const char *name;

    template <class Port>
    twin(Port &of_model, sc_core::sc_out<T> &of_core)
        : model(of_model), core(of_core), name(of_model.basename()) {}

    // Returns the model's.
    const T &compare(verdict &result, uint64_t cycle) const {
        if (model.read() != core.read())
            result.differs(cycle, name);
        return model.read();
    }

    void compare(verdict &result, uint64_t cycle, const T &mask) const {
        if (T(model.read() & mask) != T(core.read() & mask))
            result.differs(cycle, name);
    }
};

// Declares a wire or a twin on the pin of that name, in both `model` and `core`.
#define PIN(name)                                                                                  \
    name {                                                                                         \
        model.name, core.name                                                                      \
    } // NOLINT(bugprone-macro-parentheses): a declarator

// A bench is one thread, which drives the clocks itself.
struct bench : sc_core::sc_module {
    verdict result;

    SC_HAS_PROCESS(bench);

    explicit bench(const sc_core::sc_module_name &name) : sc_module(name) {
        SC_THREAD(thread);
    }

    virtual void run() = 0;

    void thread() {
        run();
        finished_ = true;
        sc_core::sc_pause();
    }

    int simulate() {
        sc_core::sc_start();
        if (!finished_)
            result.differs(0, "the bench is stuck");
        return result.report();
    }

  private:
    bool finished_ = false;
};

// Gives what has been driven the time to settle.
inline void settle() {
    static const sc_core::sc_time step(1, sc_core::SC_NS);
    sc_core::wait(step);
}

inline void drive(sc_core::sc_signal<bool> &clk, bool level) {
    clk.write(level);
    settle();
}

inline void hold_reset(sc_core::sc_signal<bool> &clk, sc_core::sc_signal<bool> &reset) {
    constexpr uint32_t clocks = 96;
    reset.write(true);
    for (uint32_t half = 0; half < 2 * clocks; half++)
        drive(clk, half % 2);
    reset.write(false);
}

#endif
