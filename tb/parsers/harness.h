/* What the fuzzers of the parsers share. */
#ifndef TB_PARSERS_HARNESS_H
#define TB_PARSERS_HARNESS_H

#include "base/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file called `name` that now holds the bytes, in a folder that goes at exit. */
const char *input_file(const char *name, const void *data, size_t size);

/* Aborts unless there is an error just when a call failed, and it has words and blames the input.
 * Frees it, and returns `succeeded`. */
bool accepted(bool succeeded, GError **error);

#endif
