/* The text that the MiSTer N64 core's RSP writes in simulation: a line for each instruction, with
 * the registers that changed and the bytes stored. docs/n64-traces.md has the format. */
#ifndef FILES_RSP_LOG_H
#define FILES_RSP_LOG_H

#include "base/error.h"

/* Registers as one row: scalars, each vector's lanes, the accumulator's lanes, VCO, VCC and VCE. */
enum {
    RSP_ITEM_LANES = 32,
    RSP_ITEM_ACC = RSP_ITEM_LANES + 32 * 8,
    RSP_ITEM_FLAGS = RSP_ITEM_ACC + 8,
    RSP_ITEMS = RSP_ITEM_FLAGS + 3,
    RSP_STORE_BYTES = 16,
};

typedef enum { RSP_UNLISTED, RSP_LISTED, RSP_LISTED_AS_X } rsp_listing;

typedef struct {
    uint64_t number;
    uint32_t pc, word;
    bool follows_start; /* the RSP was halted before it */
    bool lacks_results; /* it may have been written at a halt, before they landed */
    uint8_t listed[RSP_ITEMS];
    uint64_t values[RSP_ITEMS];
    struct {
        rsp_listing listed;
        uint16_t addr;
        uint8_t value;
    } stored[RSP_STORE_BYTES]; /* by address modulo 16 */
} rsp_log_line;

typedef struct rsp_log rsp_log;

bool is_rsp_log(const char *path);
rsp_log *rsp_log_open(const char *path, GError **error);
void rsp_log_free(rsp_log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rsp_log, rsp_log_free)

/* Returns false at the end, or on an error. Junk is one, with its line number. */
bool rsp_log_next(rsp_log *log, rsp_log_line *line, GError **error);

/* Whether the file ended within a line, which has not been given. */
bool rsp_log_was_cut(const rsp_log *log);

#endif
