// usage: rdp DUMP OUT
// Feeds a dump's commands through DMEM, and leaves RDRAM. The memory keeps the socket's timing, so
// that the core takes as many clocks as in lockstep. A dump may upload only before it draws.
#include "bare.h"

#include <cstring>
#include <utility>

extern "C" {
#include "goldpin/rdram.h"
}

enum { UPLOAD = 1, COMMAND, SET_VI, UPLOAD_HIDDEN = 8, HEADER = 16, SYNC_FULL = 0x29 };
enum { START = 0, END = 4, CURRENT = 8, STATUS = 12, SET_XBUS = 2 };

static uint8_t rdram[8 << 20], hidden[4 << 20], dmem[0x1000];
static gp_rdram_port port;
static uint64_t cycles;

static void tick(Vcore &top) {
    gp_rdram_reply reply = gp_rdram_port_reply(&port);
    top.mem_ready = reply.ready;
    top.mem_rvalid = reply.returns;
    top.mem_rdata = reply.data;
    top.mem_rhidden = reply.hidden;
    settle(top, false);
    gp_rdram_request request = {bool(top.mem_valid), bool(top.mem_we),   bool(top.mem_last),
                                bool(top.mem_dmem),  top.mem_addr & ~7U, top.mem_wdata,
                                top.mem_whidden,     top.mem_wmask};
    gp_rdram_port_clock(&port, {rdram, sizeof rdram, hidden, dmem}, &request);
    settle(top, true);
    cycles++;
}

static void write(Vcore &top, uint32_t addr, uint32_t value) {
    top.host_addr = addr;
    top.host_wdata = value;
    top.host_we = 1;
    tick(top);
    top.host_we = 0;
}

static void run_piece(Vcore &top, uint32_t size, bool ends_in_sync) {
    write(top, START, 0);
    write(top, END, size);
    top.host_addr = CURRENT;
    do
        tick(top);
    while (ends_in_sync ? !top.irq : top.host_rdata != size);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    std::vector<uint8_t> dump = read_all(argv[1]);
    Vcore top;
    gp_rdram_port_power(&port, 0);
    reset(top);
    write(top, STATUS, SET_XBUS);
    uint32_t filled = 0, record[3];
    for (size_t at = HEADER; at + sizeof record <= dump.size();) {
        std::memcpy(record, &dump[at], sizeof record);
        auto [type, where, count] = record;
        bool has_fields = type <= SET_VI || type == UPLOAD_HIDDEN;
        uint32_t size = !has_fields || type == SET_VI ? 0 : type == COMMAND ? 4 * count : count;
        at += has_fields ? sizeof record : sizeof type;
        if (type == COMMAND && filled + size > sizeof dmem)
            run_piece(top, std::exchange(filled, 0), false);
        for (uint32_t i = 0; i < size; i++, at++) {
            (type == COMMAND  ? dmem[filled++ ^ 3]
             : type == UPLOAD ? rdram[(where + i) ^ 3]
                              : hidden[where + i]) = dump[at];
        }
        if (type == COMMAND && where == SYNC_FULL)
            run_piece(top, std::exchange(filled, 0), true);
    }
    return finish(cycles, argv[2], rdram, sizeof rdram);
}
