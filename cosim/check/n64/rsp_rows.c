#include "check/n64/rsp_rows.h"

static uint64_t words_of_pins(uint64_t pins) {
    /* clang-format off */
    static const uint8_t spans[][3] = {
        {P_SU_ADDR, R_SU_ADDR, 1}, {P_SU_VALUE, R_SU_VALUE, 1}, {P_SU_MASK, R_SU_MASK, 5}, {P_SU_DATA, R_SU_DATA, 4},
        {P_VU_MASK, R_VU_MASK, 5}, {P_VU_DATA, R_VU_DATA, 4},
        {P_ACC_HIGH, R_ACC, 4}, {P_ACC_MID, R_ACC + 4, 4}, {P_ACC_LOW, R_ACC + 8, 4},
        {P_VCO, R_FLAGS + GP_VCO, 1}, {P_VCC, R_FLAGS + GP_VCC, 1}, {P_VCE, R_FLAGS + GP_VCE, 1},
        {P_HALTED, R_HALTED, 1}, {P_IRQ, R_IRQ, 1}, {P_RDRAM_RD, R_RDRAM_RD, 1}, {P_RDRAM_WR, R_RDRAM_WR, 1},
        {P_RDRAM_ADDR, R_RDRAM_ADDR, 1}, {P_RDRAM_DOUT, R_RDRAM_DOUT, 2}};
    /* clang-format on */
    uint64_t words = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++) {
        if (pins & PIN_BIT(spans[i][0]))
            words |= WORD_RANGE(spans[i][1], spans[i][1] + spans[i][2]);
    }
    return words;
}

uint64_t rsp_row_words(const pin_row *row, const cycle_table *table) {
    return rsp_core_words(&row->pins) & ~words_of_pins(~table->present);
}

void rsp_row_ports(const pin_row *row, sample *now) {
    rsp_sample_ports(&row->pins, now);
    now->valid &= ~words_of_pins(row->unknown);
}

bool rsp_row_is_unsure(const pin_row *row) {
    const core *c = &row->pins;
    uint64_t scalar = (core_get(c, P_SU_REG) ? PIN_BIT(P_SU_VALUE) : 0) |
                      (core_get(c, P_SU_MASK) ? PIN_BIT(P_SU_DATA) : 0);
    uint64_t vector = core_get(c, P_VU_MASK) ? PIN_BIT(P_VU_DATA) : 0;
    return row->unknown & (core_get(c, P_SU_VALID) * scalar | core_get(c, P_VU_VALID) * vector);
}

bool rsp_row_retired(const n64_recording *trace, const pin_row *row, bool is_timed,
                     played_cycle *out, GError **error) {
    const core *c = &row->pins;
    sample *s = &out->samples[CORE];
    uint64_t sure = PIN_BIT(P_SU_VALID) | PIN_BIT(P_VU_VALID) |
                    core_get(c, P_SU_VALID) * (PIN_BIT(P_SU_PC) | PIN_BIT(P_SU_REG)) |
                    core_get(c, P_VU_VALID) * PIN_BIT(P_VU_PC);
    if (!pin_row_is_sure(row, trace->table, sure, error))
        return false;
    rsp_sample_retire(c, s);
    s->valid &= trace->words & ~(words_of_pins(row->unknown) & ~RSP_PORT_WORDS);
    out->place = trace->table->place;
    out->checked = is_timed ? 1 : s->words[R_SU_VALID] + s->words[R_VU_VALID];
    out->checked *= !rsp_row_is_unsure(row);
    return true;
}

void rsp_rows_account(const n64_recording *trace, uint64_t unsure, GString *notes, json_t *json) {
    json_object_set_new(json, "unchecked", json_integer((json_int_t)unsure));
    if (unsure)
        g_string_append_printf(notes, "skipped: %" PRIu64 " results that have X or Z bits\n",
                               unsure);
    if (trace->has_ended && !(rsp_model_chip(trace->model)->status & GP_SP_HALT))
        g_string_append(notes, "ended:   before the program did\n");
}
