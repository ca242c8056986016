#include "sockets/rsp/sides.h"

#define LANES(name, word)                                                                          \
    PROBE(name "_01", word, 32), PROBE(name "_23", (word) + 1, 32),                                \
        PROBE(name "_45", (word) + 2, 32), PROBE(name "_67", (word) + 3, 32)

_Static_assert((int)R_WORDS <= (int)SAMPLE_WORDS, "a sample holds every probe");

/* clang-format off */
static const probe probes[] = {
    PROBE("su_valid", R_SU_VALID, 1), PROBE("vu_valid", R_VU_VALID, 1),
    PROBE("su_pc", R_SU_PC, 12), PROBE("vu_pc", R_VU_PC, 12),
    PROBE_SHOWN("su_word", R_SU_WORD, 32), PROBE_SHOWN("vu_word", R_VU_WORD, 32), PROBE_SHOWN("activity", R_ACTIVITY, 8),
    PROBE("su_addr", R_SU_ADDR, 12), PROBE("su_reg", R_SU_REG, 5), PROBE("su_value", R_SU_VALUE, 32),
    PROBE("su_mask", R_SU_MASK, 16), LANES("su_data", R_SU_DATA),
    PROBE("vu_mask", R_VU_MASK, 8), LANES("vu_data", R_VU_DATA),
    LANES("acc_high", R_ACC), LANES("acc_mid", R_ACC + 4), LANES("acc_low", R_ACC + 8),
    PROBE("vco", R_FLAGS + GP_VCO, 16), PROBE("vcc", R_FLAGS + GP_VCC, 16), PROBE("vce", R_FLAGS + GP_VCE, 8),
    PROBE("halted", R_HALTED, 1), PROBE("irq", R_IRQ, 1),
    PROBE("rdram_rd", R_RDRAM_RD, 1), PROBE("rdram_wr", R_RDRAM_WR, 1), PROBE("rdram_addr", R_RDRAM_ADDR, 24),
    PROBE("rdram_dout_high", R_RDRAM_DOUT, 32), PROBE("rdram_dout_low", R_RDRAM_DOUT + 1, 32),
};
/* clang-format on */

const probe_table rsp_probes = {probes, G_N_ELEMENTS(probes), 16000, 0};

void sample_put_masked(sample *s, uint32_t word, const uint32_t value[VECTOR_WORDS], uint32_t mask,
                       uint32_t mask_bits) {
    for (uint32_t i = 0; i < VECTOR_WORDS; i++) {
        uint32_t kept = 0;
        for (uint32_t byte = 4 * i; byte < 4 * i + 4; byte++)
            kept = kept << 8 | (mask >> (15 - byte) * mask_bits / 16 & 1) * 0xFF;
        sample_put(s, word + i, value[i] & kept);
    }
}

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
