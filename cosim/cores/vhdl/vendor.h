/* The RAM models in rtl/vendor. */
#ifndef CORES_VHDL_VENDOR_H
#define CORES_VHDL_VENDOR_H

#include "cores/manifest.h"
#include "cores/vhdl/verilog_text.h"

#define VENDOR_MODELS "altsyncram|altdpram|altshift_taps"

bool vendor_is_mentioned(const char *text);

/* Adds to `verilog`, `files` and `inputs` each model that the sources do not define. */
bool vendor_supply(verilog_text *verilog, GHashTable *entities, GPtrArray *files, GPtrArray *inputs,
                   GError **error);

/* Acts on what the models said in elaboration. It fails on an objection to a parameter, and reads
 * the init files that they ask for into `contents`, a table that owns its strings. */
bool vendor_answer(const manifest *m, const char *errors, GHashTable *contents, GPtrArray *inputs,
                   GError **error);

/* The macros through which the models get those contents. Verilator must read this file first. */
#define VENDOR_CONTENTS "contents.sv"
bool vendor_write_contents(const char *work, GHashTable *contents, GError **error);

#endif
