#include "sockets/rsp/sides.h"

_Static_assert((int)R_WORDS <= (int)SAMPLE_WORDS, "a sample holds every probe");

static const probe probes[] = {RSP_PROBES("irq")};

static const text_probe texts[] = {RSP_TEXTS, {0}};

const probe_table rsp_probes = {probes, G_N_ELEMENTS(probes), 16000, 0, texts, RSP_CYCLES_IN_VIEW};

uint8_t rsp_outcome_peek(const side *s, uint32_t addr) {
    const rsp_outcome *outcome = rsp_outcome_of(s);
    return addr >= RSP_PEEK_RDRAM ? outcome->rdram.bytes[addr - RSP_PEEK_RDRAM]
                                  : outcome->memory[addr];
}

char *rsp_verdict_text(const side *s) {
    const rsp_outcome *outcome = rsp_outcome_of(s);
    return g_strdup_printf("by %s, with PC at $%03" PRIX32,
                           outcome->status & GP_SP_BROKE ? "BREAK" : "SP_STATUS", outcome->pc);
}

static const memory_space spaces[] = {
    {.name = "dmem", .base = GP_RSP_DMEM, .size = GP_RSP_MEMORY_SIZE, .inside_core = true},
    {.name = "imem", .base = GP_RSP_IMEM, .size = GP_RSP_MEMORY_SIZE, .inside_core = true},
    {.name = "rdram", .base = RSP_PEEK_RDRAM, .size = RDRAM_SIZE},
    {0}};

const chip_type rsp_chip = {.name = "RSP",
                            .level_meanings = {"every probe on every cycle", "the same as instr",
                                               "instruction order and results",
                                               "final memory and status"},
                            .spaces = spaces};

const socket_type rsp_socket = {"rsp",          rsp_ports,     &rsp_judge,
                                rsp_model_side, rsp_core_side, &rsp_chip};
