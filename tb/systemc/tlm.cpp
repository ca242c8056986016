// usage: bench                             the protocol's rules
//        bench RDRAM START END IMEM DMEM   a list and a program at once, against the plain C model
#include "systemc/tlm_protocol.h"

#include <memory>
#include <random>

namespace {

struct tlm_lockstep : tlm_platform {
    static constexpr uint64_t CYCLE_LIMIT = 2000000;
    static constexpr uint32_t SET_IRQ = GP_SP_CLEAR_IRQ << 1;

    gp_rcp plain{};
    bytes rdram, hidden = bytes(RDRAM_SIZE / 2), imem, dmem;
    uint32_t start = 0, end = 0;
    uint64_t plain_irqs = 0;
    std::mt19937 random;

    SC_HAS_PROCESS(tlm_lockstep);

    explicit tlm_lockstep(const sc_core::sc_module_name &name) : tlm_platform(name) {
        SC_METHOD(count_irq);
        sensitive << dp_irq.posedge_event();
        dont_initialize();
    }

    void count_irq() {
        result.counts["dp_irq"]++;
    }

    gp_rdram plain_memory() {
        return {rdram.data(), RDRAM_SIZE, hidden.data(), nullptr};
    }

    std::vector<uint32_t> plain_words() const {
        std::vector<uint32_t> all(RDRAM_SIZE / 4);
        for (size_t i = 0; i < all.size(); i++)
            all[i] = uint32_t(big_endian(rdram, 4 * i, 4));
        return all;
    }

    void tick_plain(gp_host_access *host) {
        gp_rcp_pins pins{};
        gp_rcp_tick(&plain, plain_memory(), host, &pins);
        plain_irqs += pins.rdp.irq;
    }

    // Both must give the same word, in the same cycle. Delays are in half cycles.
    uint32_t both(bool writes, uint32_t addr, uint32_t value = 0, uint32_t halves = 0) {
        sc_core::sc_time delay = period / 2 * halves, offered = sc_core::sc_time_stamp() + delay;
        while (period * double(gp_rcp_cycle(&plain)) < offered)
            tick_plain(nullptr);
        gp_host_access host{addr, value, writes, false};
        while (!host.served)
            tick_plain(&host);
        EXPECT(access(writes, addr, value, delay) == host.data);
        EXPECT(sc_core::sc_time_stamp() == period * double(gp_rcp_cycle(&plain)));
        wait(sc_core::SC_ZERO_TIME);
        EXPECT(halted.read() == bool(plain.rsp.status & GP_SP_HALT));
        EXPECT(sp_irq.read() == plain.rsp.irq);
        return host.data;
    }

    void poll_to_rest() {
        const uint32_t blocks[] = {GP_RSP_DMEM, GP_RSP_IMEM, GP_RSP_REGISTERS, GP_RCP_DPC};
        while (!gp_rcp_at_rest(&plain) && EXPECT(gp_rcp_cycle(&plain) < CYCLE_LIMIT)) {
            uint32_t block = blocks[random() % 4];
            both(false, block + random() % 8 * 4, 0, random() % 40);
        }
        both(false, dpc(GP_DPC_CLOCK), 0, 2001);
    }

    void run_list(uint32_t from, uint32_t to) {
        both(true, dpc(GP_DPC_START), from);
        both(true, dpc(GP_DPC_END), to);
        poll_to_rest();
        EXPECT(words == plain_words());
    }

    // A CPU writes two thirds of what was drawn: one third as it is, and one changed.
    void overwrite(const std::vector<uint32_t> &before) {
        for (uint32_t i = 0; i < words.size(); i++) {
            if (words[i] == before[i] || i % 3 == 0)
                continue;
            if (i % 3 == 1) {
                rcp.rdram_was_written(4 * i, 4);
            } else {
                words[i] ^= 0x02000200;
                rdram[4 * size_t(i)] ^= 2;
                rdram[4 * size_t(i) + 2] ^= 2;
            }
            gp_rdram_follow_hidden(plain_memory(), 4 * i, 4);
        }
    }

    void run() override {
        gp_rcp_power(&plain);
        gp_rdram_follow_hidden(plain_memory(), 0, RDRAM_SIZE);
        const std::vector<uint32_t> before = words = plain_words();
        for (uint32_t addr = 0; addr < GP_RSP_MEMORY_SIZE; addr += 4) {
            both(true, GP_RSP_DMEM + addr, uint32_t(big_endian(dmem, addr, 4)));
            both(true, GP_RSP_IMEM + addr, uint32_t(big_endian(imem, addr, 4)));
        }
        both(true, sp(GP_SP_STATUS), GP_SP_CLEAR_HALT);
        run_list(start, end);
        both(true, sp(GP_SP_STATUS), SET_IRQ);
        result.counts["sp_irq"] = sp_irq.read();

        overwrite(before);
        run_list(start, end);

        both(true, GP_RSP_DMEM + 8, GP_RDP_SYNC_FULL << 24);
        both(true, dpc(GP_DPC_STATUS), GP_DP_SET_XBUS);
        run_list(8, 16);
        EXPECT(result.counts["dp_irq"] == plain_irqs);
        EXPECT(!std::memcmp(rcp.state().rsp.dmem, plain.rsp.dmem, sizeof plain.rsp.dmem));
        result.counts["compared"] = gp_rcp_cycle(&plain);
    }
};

} // namespace

int sc_main(int argc, char **argv) {
    if (argc == 1)
        return std::make_unique<tlm_protocol>("bench")->simulate();
    if (argc != 6)
        return 2;
    auto top = std::make_unique<tlm_lockstep>("bench");
    top->rdram = load(argv[1]);
    top->start = uint32_t(std::stoul(argv[2]));
    top->end = uint32_t(std::stoul(argv[3]));
    top->imem = load(argv[4]);
    top->dmem = load(argv[5]);
    return top->simulate();
}
