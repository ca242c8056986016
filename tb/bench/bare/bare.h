// What the bare loops share. Each runs a Verilated core with only what it needs: no model, no
// comparison, no snapshots. They print the cycles that they ran, and leave memory in a file.
#ifndef BENCH_BARE_BARE_H
#define BENCH_BARE_BARE_H

#include "Vcore.h"

#include <cstdio>
#include <fstream>
#include <vector>

enum { RESET_CLOCKS = 96 };

inline std::vector<uint8_t> read_all(const char *path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    std::vector<uint8_t> bytes(file.tellg());
    file.seekg(0).read(reinterpret_cast<char *>(bytes.data()), std::streamsize(bytes.size()));
    return bytes;
}

inline int finish(uint64_t cycles, const char *path, const uint8_t *bytes, size_t size) {
    std::printf("%" PRIu64 "\n", cycles);
    std::ofstream file(path, std::ios::binary);
    return !file.write(reinterpret_cast<const char *>(bytes), std::streamsize(size)).flush();
}

inline void settle(Vcore &top, bool level) {
    top.clk = level;
    top.eval();
}

inline void clock(Vcore &top) {
    settle(top, false);
    settle(top, true);
}

inline void reset(Vcore &top) {
    top.contextp()->commandArgs(0, static_cast<const char **>(nullptr)); // a core may ask for them
    top.rst = 1;
    for (int i = 0; i < RESET_CLOCKS; i++)
        clock(top);
    top.rst = 0;
}

#endif
