/* A campaign's file: a line with the format's version, and then one JSON object a line. Each starts
 * with the CRC of all the objects so far, so a line that is torn, changed or lost is noticed. */
#ifndef CAMPAIGN_RECORDS_H
#define CAMPAIGN_RECORDS_H

#include "base/error.h"

#include <jansson.h>

/* Starts a file's text. `crc` carries on from line to line. */
GString *records_start(uint32_t *crc);
void records_append(GString *text, uint32_t *crc, const json_t *record);

/* An array of the records up to the first bad line, whose number goes to `bad_line`, or else 0.
 * Fails if the file cannot be read or has another format. */
json_t *records_read(const char *path, size_t *bad_line, GError **error);

/* A member of a record; 0 or "" if it has none. */
uint64_t record_number(const json_t *record, const char *key);
const char *record_text(const json_t *record, const char *key);

/* Bytes as a JSON string. Unpacking fails unless it gives exactly `size`. */
json_t *record_pack(const void *bytes, size_t size);
bool record_unpack(const json_t *packed, void *bytes, size_t size);

#endif
