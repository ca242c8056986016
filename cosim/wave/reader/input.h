/* The text of a VCD: from the file itself, from gzip, or from fst2vcd. */
#ifndef WAVE_READER_INPUT_H
#define WAVE_READER_INPUT_H

#include <zlib.h>

#include "base/error.h"

typedef struct {
    const char *path;
    gzFile stream;
    GPid converter;
    uint64_t promised_end; /* the last time, if the file states it beforehand */
    bool was_cut;
} wave_input;

bool wave_input_open(wave_input *input, const char *path, GError **error);
/* The number of bytes read: 0 at the end, and -1 on an error. */
int32_t wave_input_read(wave_input *input, char *bytes, uint32_t size, GError **error);
void wave_input_close(wave_input *input);

#endif
