/* Finds by how much one trace is later than the other, from the first changes of each. */
#ifndef DIFF_OFFSET_H
#define DIFF_OFFSET_H

#include "diff/instant.h"
#include "diff/pairing.h"

typedef struct {
    instant offset;   /* as in diff_terms */
    uint32_t percent; /* of the changes that it lines up, as a mean over the signals */
} found_offset;

/* Reads the files on its own. It is an error if no offset fits, or if two do. */
bool find_offset(const pairing_rules *rules, found_offset *found, GError **error);

void append_offset(GString *text, const pairing *p, instant offset);

#endif
