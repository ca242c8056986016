/* An FST is a chain of blocks, each a type and a length that counts itself. */
#include "wave/fst_check.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>

enum { CHANGES = 1, SIZES = 3, CHANGES_WITH_ALIASES = 5, CHANGES_WITH_SHORT_ALIASES = 8 };
enum { NAMES_GZIP = 4, NAMES_LZ4 = 6, NAMES_LZ4_TWICE = 7 };

#define WORD sizeof(uint64_t)

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return GUINT64_FROM_BE(word);
}

/* A table is of varints, and is packed only if that makes it shorter. */
static bool table_has(const uint8_t *packed, uint64_t packed_size, uLongf size, uint64_t count) {
    bool is_packed = size != packed_size;
    g_autofree uint8_t *unpacked = is_packed ? g_try_malloc0(size) : NULL;
    if (is_packed && (!unpacked || uncompress(unpacked, &size, packed, packed_size) != Z_OK))
        return false;
    const uint8_t *table = unpacked ? unpacked : packed;
    uint64_t found = 0;
    for (uint64_t i = 0; i < size; i++)
        found += table[i] < 0x80;
    return found >= count;
}

static bool is_whole_block(uint8_t type, const uint8_t *block, uint64_t length) {
    bool has_times =
        type == CHANGES || type == CHANGES_WITH_ALIASES || type == CHANGES_WITH_SHORT_ALIASES;
    if (!has_times && type != SIZES)
        return true;
    if (length < 3 * WORD)
        return false;
    if (type == SIZES)
        return table_has(block + 3 * WORD, length - 3 * WORD, word_at(block + WORD),
                         word_at(block + 2 * WORD));
    const uint8_t *tail = block + length - 3 * WORD;
    uint64_t packed_size = word_at(tail + WORD);
    return packed_size <= length - 3 * WORD &&
           table_has(tail - packed_size, packed_size, word_at(tail), word_at(tail + 2 * WORD));
}

bool is_whole_fst(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    const uint8_t *bytes = file ? (const uint8_t *)g_mapped_file_get_contents(file) : NULL;
    uint64_t left = file ? g_mapped_file_get_length(file) : 0, length;
    uint8_t type = 0;
    for (; left > WORD; bytes += 1 + length, left -= 1 + length) {
        type = *bytes;
        length = word_at(bytes + 1);
        if (length < WORD || length >= left || !is_whole_block(type, bytes + 1, length))
            return false;
    }
    return left == 0 && (type == NAMES_GZIP || type == NAMES_LZ4 || type == NAMES_LZ4_TWICE);
}
