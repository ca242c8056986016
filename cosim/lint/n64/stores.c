/* dmem-subword-write and dma-misaligned: what the CPU and the RSP write to the RCP. */
#include "goldpin/rcp.h"
#include "lint/n64/rules.h"

#define SUBWORD "dmem-subword-write"
#define DMA "dma-misaligned"

enum {
    SP = 0x04000000,
    SP_REGISTERS = SP + GP_RSP_REGISTERS,
    DPC = SP + GP_RCP_DPC,
    AI = 0x04500000,
    PI = 0x04600000,
    SI = 0x04800000,
};

#define DROPS "The hardware drops its low bits"

static const struct {
    const char *name;
    uint32_t addr, alignment;
    uint32_t starters[2]; /* the registers whose write begins a transfer */
} ends[DMA_ADDRESSES] = {
    [SP_MEMORY] = {"SP_MEM_ADDR", SP_REGISTERS, 8, {SP_REGISTERS + 8, SP_REGISTERS + 12}},
    [SP_RDRAM] = {"SP_DRAM_ADDR", SP_REGISTERS + 4, 8, {SP_REGISTERS + 8, SP_REGISTERS + 12}},
    [PI_RDRAM] = {"PI_DRAM_ADDR", PI, 8, {PI + 8, PI + 12}},
    [PI_CART] = {"PI_CART_ADDR", PI + 4, 2, {PI + 8, PI + 12}},
    [AI_RDRAM] = {"AI_DRAM_ADDR", AI, 8, {AI + 4, AI + 4}},
    [SI_RDRAM] = {"SI_DRAM_ADDR", SI, 8, {SI + 4, SI + 16}},
};

/* Each interface's registers repeat through its part of the map. */
static uint32_t unmirrored(uint32_t addr) {
    enum { PART = 0xFFF00000, SP_PART = 0xFFFC0000 };
    if ((addr & PART) == SP)
        return addr & (SP_PART | 0x1C);
    return addr & (PART | ((addr & PART) == PI ? 0x3C : 0x1C));
}

static void check_address(n64_rules *r, const n64_place *at, const char *name, uint32_t value,
                          uint32_t alignment, const char *effect) {
    if (value % alignment)
        n64_report(r, DMA, at->address, at,
                   "%s is set to $%08" PRIX32 ", which is %" PRIu32 " past a multiple of %" PRIu32
                   ". %s, so the transfer is not the one asked for. Align the data to %" PRIu32
                   " bytes, or transfer from $%08" PRIX32 " and allow for the difference.",
                   name, value, value % alignment, alignment, effect, alignment,
                   value - value % alignment);
}

static void check_end(n64_rules *r, dma_end end) {
    dma_address *a = &r->addresses[end];
    bool is_pi_fault = end == PI_RDRAM && a->value % 8 > 1;
    if (!a->is_allowed_for)
        check_address(r, &a->written_by, ends[end].name, a->value, ends[end].alignment,
                      is_pi_fault ? "The PI then leaves out bytes at the end of its first block"
                      : end == SI_RDRAM ? "The SI moves whole aligned words"
                                        : DROPS);
    /* A transfer that follows on starts where this one ends. */
    a->value = 0;
}

/* A row's length is rounded up and the skip down, which may come to the pitch that was meant. */
static void check_pitch(n64_rules *r, const n64_place *at, uint32_t value) {
    uint32_t length = (value & 0xFFF) + 1, rows = (value >> 12 & 0xFF) + 1, skip = value >> 20;
    if (rows > 1 && skip % 8 && (length + skip) % 8)
        n64_report(r, DMA, at->address, at,
                   "This SP DMA skips %" PRIu32 " bytes after each row of %" PRIu32 ". " DROPS
                   ", so the rows are %" PRIu32 " bytes apart in RDRAM, not %" PRIu32
                   ". Pad the rows to a multiple of 8 bytes.",
                   skip, length, (length + 7) / 8 * 8 + skip / 8 * 8, length + skip);
}

static void check_register(n64_rules *r, const n64_place *at, uint32_t addr, uint32_t value,
                           bool is_allowed_for) {
    bool starts = addr == DPC + 4 * GP_DPC_END;
    for (dma_end end = 0; end < DMA_ADDRESSES; end++) {
        if (addr == ends[end].addr)
            r->addresses[end] = (dma_address){value, *at, is_allowed_for};
        if (addr == ends[end].starters[0] || addr == ends[end].starters[1]) {
            check_end(r, end);
            starts = true;
        }
    }
    r->checked.transfers += starts;
    if (addr == ends[SP_RDRAM].starters[0] || addr == ends[SP_RDRAM].starters[1])
        check_pitch(r, at, value);
    if (addr == DPC + 4 * GP_DPC_START || addr == DPC + 4 * GP_DPC_END)
        check_address(r, at, addr == DPC ? "DPC_START" : "DPC_END", value, 8, DROPS);
}

void n64_check_store(n64_rules *r, const n64_place *at, uint32_t addr, uint32_t size,
                     uint32_t word) {
    if (addr < SP || addr >= SP_REGISTERS) {
        check_register(r, at, unmirrored(addr), word, false);
        return;
    }
    r->checked.stores++;
    const char *memory = addr & GP_RSP_IMEM ? "IMEM" : "DMEM";
    uint32_t offset = addr % GP_RSP_MEMORY_SIZE;
    if (size < 4)
        n64_report(r, SUBWORD, at->address, at,
                   "This stores %" PRIu32 " byte%s to %s $%03" PRIX32 ", which takes only whole "
                   "words from the CPU. All of the word at $%03" PRIX32 " becomes $%08" PRIX32
                   ": the register, shifted into place, and nothing of what was there. Put the "
                   "word together in a register and store it with SW, or send the data by DMA.",
                   size, size == 1 ? "" : "s", memory, offset, offset & ~3U, word);
    else if (size > 4)
        n64_report(r, SUBWORD, at->address, at,
                   "This stores %" PRIu32 " bytes to %s $%03" PRIX32 ", which takes only one word "
                   "at a time from the CPU. The upper word, $%08" PRIX32 ", is written, and the "
                   "lower is lost. Store each with SW, or send the data by DMA.",
                   size, memory, offset, word);
}

/* libdragon's DMA routine takes any address, and works out where the data has landed. */
static bool takes_low_bits_nearby(const gp_rsp *rsp, uint32_t pc, uint32_t reg) {
    enum { REACH = 16 };
    for (uint32_t i = 0; i <= 2 * REACH; i++) {
        const gp_rsp_decoded *in = &rsp->imem[(pc / 4 + i - REACH) % GP_RSP_WORDS];
        if (in->op == GP_RSP_ANDI && in->s == reg && in->immediate == 7)
            return true;
    }
    return false;
}

void n64_check_rsp(n64_rules *r, n64_place at, const gp_rsp *rsp, const gp_rsp_pins *pins) {
    if (!pins->su.valid || gp_rsp_op_of(pins->su.word) != GP_RSP_MTC0)
        return;
    uint32_t number = pins->su.word >> 11 & 15, reg = pins->su.word >> 16 & 31;
    at.address = pins->su.pc;
    check_register(r, &at, (number < 8 ? SP_REGISTERS : DPC) + number % 8 * 4, rsp->r[reg],
                   rsp->r[reg] % 8 && takes_low_bits_nearby(rsp, at.address, reg));
}
