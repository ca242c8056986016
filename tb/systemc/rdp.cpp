// usage: bench RDRAM START END SEED
// The RDP's module beside a Verilated core in the rdp socket, on the same inputs, through the list
// from START to END. The file RDRAM is rewritten with what was drawn. SEED stalls the memory port.
#include "goldpin/systemc/rdp.h"
#include "Vcore.h"
#include "systemc/bench.h"

#include <memory>

namespace {

enum { CLOCK_LIMIT = 200000 };

struct rdp_bench : bench {
    goldpin::rdp model{"model"};
    Vcore core{"core"};
    wire<bool> PIN(clk), PIN(rst), PIN(host_we), PIN(mem_ready), PIN(mem_rvalid);
    wire<uint32_t> PIN(host_addr), PIN(host_wdata), PIN(skipped), PIN(mem_rhidden);
    wire<uint64_t> PIN(mem_rdata);
    twin<bool> PIN(irq), PIN(mem_valid), PIN(mem_we), PIN(mem_last), PIN(mem_dmem), PIN(cmd_valid);
    twin<uint32_t> PIN(host_rdata), PIN(mem_addr), PIN(mem_whidden), PIN(mem_wmask), PIN(status);
    twin<uint64_t> PIN(mem_wdata), PIN(cmd_word);

    bytes rdram, hidden, dmem = bytes(GP_RSP_MEMORY_SIZE);
    gp_rdram_port port{};
    uint32_t start = 0, end = 0, seed = 0;
    uint64_t &cycle = result.counts["compared"];

    using bench::bench;

    gp_rdram_request compare_request() {
        gp_rdram_request request{};
        request.valid = mem_valid.compare(result, cycle);
        if (!request.valid)
            return request;
        request.writes = mem_we.compare(result, cycle);
        request.last = mem_last.compare(result, cycle);
        request.from_dmem = mem_dmem.compare(result, cycle);
        request.addr = mem_addr.compare(result, cycle);
        result.counts["dmem"] += request.from_dmem;
        if (!request.writes)
            return request;
        request.mask = uint8_t(mem_wmask.compare(result, cycle));
        request.data = mem_wdata.model.read();
        request.hidden = uint8_t(mem_whidden.model.read());
        for (uint32_t byte = 0; byte < 8; byte++)
            mem_wdata.compare(result, cycle, uint64_t(request.mask >> byte & 1) * 0xFF << 8 * byte);
        mem_whidden.compare(result, cycle, (request.mask & 0x55U) * 3);
        return request;
    }

    void clock(uint32_t which, bool writes = false, uint32_t value = 0) {
        gp_rdram_reply reply = gp_rdram_port_reply(&port);
        mem_ready.write(reply.ready);
        mem_rvalid.write(reply.returns);
        mem_rdata.write(reply.data);
        mem_rhidden.write(reply.hidden);
        host_addr.write(4 * which);
        host_we.write(writes);
        host_wdata.write(value);
        drive(clk, false);

        result.counts["irq"] += irq.compare(result, cycle);
        status.compare(result, cycle);
        host_rdata.compare(result, cycle);
        if (cmd_valid.compare(result, cycle))
            cmd_word.compare(result, cycle);
        gp_rdram_request request = compare_request();
        gp_rdram_port_clock(
            &port, {rdram.data(), uint32_t(rdram.size()), hidden.data(), dmem.data()}, &request);
        drive(clk, true);
        cycle++;
    }

    void run_list(uint32_t from, uint32_t to) {
        clock(GP_DPC_START, true, from);
        clock(GP_DPC_END, true, to);
        while (!gp_rdp_at_rest(&model.state()) && !result.differed_by(cycle) && cycle < CLOCK_LIMIT)
            clock(cycle % 8);
    }

    void run() override {
        hidden.resize(rdram.size() / 2);
        gp_rdram_port_power(&port, seed);
        hold_reset(clk, rst);
        run_list(start, end);

        skipped.write(12345);
        clock(GP_DPC_CLOCK);
        skipped.write(0);
        dmem[0] = GP_RDP_SYNC_FULL;
        clock(GP_DPC_STATUS, true, GP_DP_SET_XBUS);
        run_list(0, 8);
    }
};

} // namespace

int sc_main(int argc, char **argv) {
    if (argc != 5)
        return 2;
    auto top = std::make_unique<rdp_bench>("bench");
    top->rdram = load(argv[1]);
    top->start = uint32_t(std::stoul(argv[2]));
    top->end = uint32_t(std::stoul(argv[3]));
    top->seed = uint32_t(std::stoul(argv[4]));
    int code = top->simulate();
    std::ofstream(argv[1], std::ios::binary)
        .write(reinterpret_cast<char *>(top->rdram.data()), std::streamsize(top->rdram.size()));
    return code;
}
