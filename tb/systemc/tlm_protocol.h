// The base protocol's rules, and those of docs/systemc.md.
#ifndef SYSTEMC_TLM_PROTOCOL_H
#define SYSTEMC_TLM_PROTOCOL_H

#include "systemc/tlm_platform.h"

struct tlm_protocol : tlm_platform {
    static constexpr auto READ = tlm::TLM_READ_COMMAND, WRITE = tlm::TLM_WRITE_COMMAND;
    static constexpr auto OK = tlm::TLM_OK_RESPONSE;

    using tlm_platform::tlm_platform;

    // A copy: SystemC's own is a reference to the running time.
    static sc_core::sc_time now() {
        return sc_core::sc_time_stamp();
    }

    tlm::tlm_response_status status(tlm::tlm_command command, uint64_t addr, void *data,
                                    uint32_t length) {
        request payload(command, addr, data, length);
        return send(payload);
    }

    void refusals() {
        uint32_t data[2] = {~0U, ~0U}, enables[2] = {~0U, 0xFFFF};
        EXPECT(status(READ, GP_RCP_ADDRESSES, data, 4) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT(status(READ, GP_RCP_ADDRESSES - 4, data, 8) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT(status(WRITE, 1ULL << 32, data, 4) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT(status(WRITE, ~0ULL - 3, data, 8) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT(status(WRITE, GP_RSP_PC + 2, data, 4) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT(status(WRITE, GP_RSP_PC, data, 2) == tlm::TLM_BURST_ERROR_RESPONSE);
        EXPECT(status(WRITE, 0, data, 0) == tlm::TLM_BURST_ERROR_RESPONSE);
        EXPECT(status(WRITE, 0, nullptr, 4) == tlm::TLM_GENERIC_ERROR_RESPONSE);
        EXPECT(status(tlm::TLM_IGNORE_COMMAND, 0, data, 4) == OK);
        request stream(WRITE, 0, data, 8), part(WRITE, GP_RSP_PC, data, 8), none(WRITE, 0, data, 4);
        stream.set_streaming_width(4);
        EXPECT(send(stream) == tlm::TLM_BURST_ERROR_RESPONSE);
        EXPECT(send(part.enabled(enables, 8)) == tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        EXPECT(send(none.enabled(enables, 0)) == tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        EXPECT(now() == sc_core::SC_ZERO_TIME && data[0] == ~0U);
        EXPECT(read(0) == 0 && read(GP_RSP_PC) == 0);

        request dmi_query(READ, 0, data, 4);
        tlm::tlm_dmi dmi;
        EXPECT(!cpu->get_direct_mem_ptr(dmi_query, dmi));
    }

    void lanes() {
        uint32_t data[] = {0x11223344, 0x55667788, 0x99AABBCC}, ones[] = {~0U, ~0U, ~0U};
        EXPECT(status(WRITE, GP_RSP_IMEM - 8, data, 12) == OK);
        EXPECT(rcp.state().rsp.dmem[0xFF8] == 0x11 && rcp.state().rsp.imem[0].word == data[2]);

        uint32_t top_byte = 0xFF000000;
        request masked(WRITE, GP_RSP_IMEM - 8, ones, 12);
        EXPECT(send(masked.enabled(&top_byte, 4)) == OK);
        EXPECT(read(GP_RSP_IMEM - 4) == 0xFF667788 && read(GP_RSP_IMEM) == 0xFFAABBCC);

        // To its initiator, a memory is an array of words.
        std::memcpy(reinterpret_cast<char *>(ones) + 3, "abcdef", 6);
        status(WRITE, 0, data, 12);
        std::memcpy(reinterpret_cast<char *>(data) + 3, "abcdef", 6);
        EXPECT(status(WRITE, 3, reinterpret_cast<char *>(ones) + 3, 6) == OK);
        EXPECT(read(0) == data[0] && read(4) == data[1] && read(8) == data[2]);
        char text[] = "........";
        unsigned char every_other[] = {TLM_BYTE_ENABLED, TLM_BYTE_DISABLED};
        request some(READ, 3, text + 1, 6);
        EXPECT(send(some.enabled(every_other, 2)) == OK && !std::strcmp(text, ".a.c.e.."));

        uint32_t nothing = 0;
        request skipped(READ, sp(GP_SP_SEMAPHORE), data, 4);
        EXPECT(send(skipped.enabled(&nothing, 4)) == OK && !rcp.state().rsp.semaphore);
    }

    void debugging() {
        sc_core::sc_time before = now();
        uint32_t data[] = {1, 2, 3}, word = ~0U;
        EXPECT(debug(WRITE, GP_RSP_IMEM + 16, data, 12) == 12);
        EXPECT(debug(READ, GP_RSP_IMEM + 20, &word, 4) == 4 && word == 2);
        EXPECT(debug(READ, sp(GP_SP_SEMAPHORE), &word, 4) == 4 && word == 0);
        EXPECT(debug(WRITE, sp(GP_SP_STATUS), data, 4) == 0);
        EXPECT(debug(WRITE, GP_RSP_REGISTERS - 4, data, 12) == 4);
        EXPECT(debug(READ, GP_RCP_ADDRESSES - 4, data, 12) == 4);
        EXPECT(debug(READ, 1ULL << 32, data, 4) == 0);
        EXPECT(debug(tlm::TLM_IGNORE_COMMAND, 0, data, 4) == 0);
        EXPECT(now() == before);
        EXPECT(read(sp(GP_SP_SEMAPHORE)) == 0 && read(sp(GP_SP_SEMAPHORE)) == 1);

        wait(1000.5 * period);
        EXPECT(!sc_core::sc_pending_activity_at_future_time());
        debug(READ, dpc(GP_DPC_CLOCK), &word, 4);
        EXPECT(word == now().value() / period.value());
        EXPECT(read(dpc(GP_DPC_CLOCK)) == word + 1);
    }

    // By the non-blocking interface, and from two threads at once.
    void other_callers() {
        uint32_t data[2] = {};
        request first(READ, GP_RSP_IMEM + 16, &data[0], 4),
            second(READ, GP_RSP_IMEM + 20, &data[1], 4);
        sc_core::sc_time before = now();
        for (request *payload : {&first, &second}) {
            tlm::tlm_phase phase = tlm::BEGIN_REQ;
            sc_core::sc_time delay;
            cpu->nb_transport_fw(*payload, phase, delay);
            wait(responded);
        }
        EXPECT(first.is_response_ok() && second.is_response_ok() && data[0] == 1 && data[1] == 2);

        sc_core::sc_spawn([&] { data[0] = read(GP_RSP_IMEM + 24); });
        data[1] = read(GP_RSP_IMEM + 16);
        wait(period + period / 2);
        EXPECT(data[0] == 3 && data[1] == 1 && now() < before + 6 * period);
    }

    // From the write that starts it to the read that finds it done.
    sc_core::sc_time time_of_dma(uint32_t dram_addr) {
        write(sp(GP_SP_MEM_ADDR), 0);
        write(sp(GP_SP_DRAM_ADDR), dram_addr);
        sc_core::sc_time before = now();
        write(sp(GP_SP_READ_LENGTH), 32 - 1);
        while (read(sp(GP_SP_DMA_BUSY)))
            continue;
        return now() - before;
    }

    void initiator() {
        words[2] = 0x01020304;
        sc_core::sc_time quick = time_of_dma(8);
        EXPECT(read(0) == 0x01020304 && rcp.state().rsp.dmem[0] == 1);
        memory_delay = sc_core::sc_time(5, sc_core::SC_NS);
        EXPECT(time_of_dma(8) == quick + 4 * memory_delay);
        EXPECT(time_of_dma(RDRAM_SIZE) == quick && read(0) == 0);

        sc_core::sc_report_handler::set_actions("goldpin", sc_core::SC_ERROR,
                                                sc_core::SC_DO_NOTHING);
        memory_refuses = true;
        time_of_dma(8);
        EXPECT(sc_core::sc_report_handler::get_count("goldpin") == 4);
    }

    void run() override {
        refusals();
        lanes();
        debugging();
        other_callers();
        initiator();
    }
};

#endif
