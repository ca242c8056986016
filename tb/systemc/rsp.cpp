// usage: bench IMEM DMEM SEED
// The RSP's module beside a Verilated core in the rsp socket, on the same inputs. With a SEED other
// than 0, the host and an RDP meddle with them as they run.
#include "goldpin/systemc/rsp.h"
#include "Vcore.h"
#include "systemc/bench.h"

#include <random>

namespace {

using goldpin::bits128;

enum { RETIRE_LATENCY = 2, RDRAM_SIZE = 8 << 20, CLOCK_LIMIT = 200000 };
enum { STATUS = GP_RSP_REGISTER(GP_SP_STATUS) };

// Each of a mask's bits, over its part of a vector.
bits128 spread(uint32_t mask, int parts) {
    bits128 bits;
    for (int bit = 0; bit < 128; bit++)
        bits[bit] = (mask >> bit * parts / 128 & 1) != 0;
    return bits;
}

struct rsp_bench : bench {
    goldpin::rsp model{"model"};
    Vcore core{"core"};
    wire<bool> PIN(clk), PIN(rst), PIN(host_we), PIN(host_rd), PIN(xbus_rd);
    wire<uint32_t> PIN(host_addr), PIN(host_wdata), PIN(dp_rdata), PIN(xbus_addr);
    wire<uint64_t> PIN(rdram_din);
    twin<bool> PIN(host_ready), PIN(halted), PIN(irq), PIN(rdram_rd), PIN(rdram_wr), PIN(dp_rd),
        PIN(dp_we), PIN(su_valid), PIN(vu_valid);
    twin<uint32_t> PIN(host_rdata), PIN(rdram_addr), PIN(dp_reg), PIN(dp_wdata), PIN(su_pc),
        PIN(su_reg), PIN(su_value), PIN(su_mask), PIN(su_addr), PIN(vu_pc), PIN(vu_mask), PIN(vco),
        PIN(vcc), PIN(vce);
    twin<uint64_t> PIN(rdram_dout), PIN(xbus_rdata);
    twin<bits128> PIN(su_data), PIN(vu_data), PIN(acc_high), PIN(acc_mid), PIN(acc_low);

    bytes imem, dmem, rdram = bytes(RDRAM_SIZE);
    uint32_t seed = 0;
    std::mt19937 random;
    // Cycle 0 is the first in which the retire port reports anything.
    uint64_t cycle = 0, clocks = 0;
    bool host_has_read = false, xbus_has_read = false;

    using bench::bench;

    void compare_retire_port() {
        gp_rsp_op op = GP_RSP_SLL;
        bool scalar = su_valid.compare(result, cycle), vector = vu_valid.compare(result, cycle);
        if (scalar) {
            op = gp_rsp_op(model.state().imem[su_pc.compare(result, cycle) / 4].op);
            if (su_reg.compare(result, cycle))
                su_value.compare(result, cycle);
            uint32_t mask = su_mask.compare(result, cycle);
            if (mask)
                su_data.compare(result, cycle, spread(mask, 16));
            if (mask && op != GP_RSP_MTC2)
                su_addr.compare(result, cycle);
        }
        if (!vector)
            return;
        vu_pc.compare(result, cycle);
        vu_data.compare(result, cycle, spread(vu_mask.compare(result, cycle), GP_RSP_LANES));
        for (const auto *slice : {&acc_high, &acc_mid, &acc_low})
            slice->compare(result, cycle);
        for (const auto *flags : {&vco, &vcc, &vce}) {
            if (op != GP_RSP_CTC2)
                flags->compare(result, cycle);
        }
    }

    // They count for the cycle in which their group retires.
    void compare_other_ports(uint64_t at) {
        halted.compare(result, at);
        irq.compare(result, at);
        result.counts["rdram_rd"] += rdram_rd.compare(result, at);
        result.counts["rdram_wr"] += rdram_wr.compare(result, at);
        if (rdram_rd.model.read() || rdram_wr.model.read())
            rdram_addr.compare(result, at);
        if (rdram_wr.model.read())
            rdram_dout.compare(result, at);
        result.counts["dp_rd"] += dp_rd.compare(result, at);
        result.counts["dp_we"] += dp_we.compare(result, at);
        if (dp_rd.model.read() || dp_we.model.read())
            dp_reg.compare(result, at);
        if (dp_we.model.read())
            dp_wdata.compare(result, at);
        if (host_we.read() || host_rd.read())
            result.counts["host_waits"] += !host_ready.compare(result, at);
        if (host_has_read)
            host_rdata.compare(result, at);
        if (xbus_has_read)
            xbus_rdata.compare(result, at);
    }

    // Returns whether the host's access was served.
    bool clock() {
        if (seed) {
            dp_rdata.write(uint32_t(random()));
            xbus_rd.write(random() % 2);
            xbus_addr.write(random() % GP_RSP_MEMORY_SIZE & ~7U);
        }
        drive(clk, false);
        uint32_t addr = rdram_addr.model.read();
        rdram_din.write(big_endian(rdram, addr, 8));
        for (uint32_t i = 0; rdram_wr.model.read() && i < 8 && addr < RDRAM_SIZE; i++)
            rdram[addr + i] = uint8_t(rdram_dout.model.read() >> (56 - 8 * i));
        settle();

        compare_retire_port();
        compare_other_ports(cycle + RETIRE_LATENCY);
        cycle += cycle || su_valid.model.read() || vu_valid.model.read();
        clocks++;
        bool served = host_ready.model.read();
        host_has_read = served && host_rd.read();
        xbus_has_read = xbus_rd.read();
        drive(clk, true);
        return served;
    }

    void access(sc_core::sc_signal<bool> &strobe, uint32_t addr, uint32_t data = 0) {
        host_addr.write(addr);
        host_wdata.write(data);
        strobe.write(true);
        while (!clock() && clocks < CLOCK_LIMIT)
            continue;
        strobe.write(false);
    }

    void meddle() {
        auto addr = uint32_t(random()) % (GP_RSP_IMEM + GP_RSP_MEMORY_SIZE) & ~3U;
        switch (random() % 8) {
        case 0: access(host_rd, addr); break;
        case 1: access(host_rd, GP_RSP_REGISTERS + addr % 32); break;
        case 2: access(host_rd, GP_RSP_PC); break;
        case 3: access(host_we, addr % GP_RSP_MEMORY_SIZE, uint32_t(random())); break;
        default: clock();
        }
    }

    void run() override {
        random.seed(seed);
        hold_reset(clk, rst);
        for (uint32_t addr = 0; addr < dmem.size(); addr += 4)
            access(host_we, GP_RSP_DMEM + addr, uint32_t(big_endian(dmem, addr, 4)));
        for (uint32_t addr = 0; addr < imem.size(); addr += 4)
            access(host_we, GP_RSP_IMEM + addr, uint32_t(big_endian(imem, addr, 4)));
        access(host_we, GP_RSP_PC, 0);
        access(host_we, STATUS, GP_SP_CLEAR_HALT);

        while (!gp_rsp_at_rest(&model.state()) && !result.differed_by(cycle) &&
               clocks < CLOCK_LIMIT)
            seed ? meddle() : void(clock());
        result.counts["halted"] = gp_rsp_at_rest(&model.state());
        result.counts["compared"] = cycle;
        for (uint32_t addr = 0; addr <= GP_RSP_MEMORY_SIZE && !result.differed_by(cycle); addr += 4)
            access(host_rd, addr);
    }
};

} // namespace

int sc_main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    rsp_bench top("bench");
    top.imem = load(argv[1]);
    top.dmem = load(argv[2]);
    top.seed = uint32_t(std::stoul(argv[3]));
    return top.simulate();
}
