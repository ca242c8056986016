/* What one row of the rsp socket's pins shows, whether from a file or a running simulation. */
#ifndef CHECK_N64_RSP_ROWS_H
#define CHECK_N64_RSP_ROWS_H

#include "check/n64/pin_rows.h"
#include "check/n64/recording.h"
#include "sockets/rsp/sides.h"

enum { DRAIN_CYCLES = 16, BEAT = 8 };

#define RETIRE_PINS                                                                                \
    (PIN_BIT(P_SU_VALID) | PIN_BIT(P_SU_PC) | PIN_BIT(P_SU_REG) | PIN_BIT(P_SU_VALUE) |            \
     PIN_BIT(P_VU_VALID) | PIN_BIT(P_VU_PC))
#define HOST_PINS (PIN_BIT(P_HOST_ADDR) | PIN_BIT(P_HOST_WE) | PIN_BIT(P_HOST_WDATA))
#define DMA_PINS (PIN_BIT(P_RDRAM_ADDR) | PIN_BIT(P_RDRAM_RD) | PIN_BIT(P_RDRAM_DIN))

static inline bool rsp_row_retires(const core *c) {
    return !core_get(c, PIN_RST) && (core_get(c, P_SU_VALID) || core_get(c, P_VU_VALID));
}

/* By the host. */
static inline bool rsp_row_is_written(const core *c) {
    return core_get(c, P_HOST_WE) && host_is_ready(c) && !core_get(c, PIN_RST);
}

/* Those that the table's columns can give. */
uint64_t rsp_row_words(const pin_row *row, const cycle_table *table);

void rsp_row_ports(const pin_row *row, sample *now);

/* Adds the retire port to the core's sample, which has the other ports already, and counts the
 * cycle. Fails if it is unknown what retires. */
bool rsp_row_retired(const n64_recording *trace, const pin_row *row, bool is_timed,
                     played_cycle *out, GError **error);

/* Whether a result has X or Z bits. */
bool rsp_row_is_unsure(const pin_row *row);

void rsp_rows_account(const n64_recording *trace, uint64_t unsure, GString *notes, json_t *json);

#endif
