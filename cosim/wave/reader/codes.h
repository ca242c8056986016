/* Finds the net that an identifier code stands for. */
#ifndef WAVE_READER_CODES_H
#define WAVE_READER_CODES_H

#include "wave/reader/tokens.h"

#define NO_NET UINT32_MAX
enum { DIRECT_CODES = 1 << 22, CODE_RADIX = '~' - '!' + 1, LONGEST_DIRECT_CODE = 4 };

/* Both tables hold a net's number plus one. */
typedef struct {
    GArray *direct; /* of uint32_t, by code_number() */
    GHashTable *others;
    GString *all; /* each after a space */
    GString *key;
} code_table;

void codes_init(code_table *codes);
void codes_clear(code_table *codes);
void codes_add(code_table *codes, token code, uint32_t net);
uint32_t codes_find_other(code_table *codes, token code);
bool codes_have_longer(const code_table *codes, token start);

/* Simulators count their codes up from `!`, the low digit first, so that as numbers they lie close
 * together. A code that is no such number gives DIRECT_CODES or more. */
static inline uint32_t code_number(token code) {
    if (code.size > LONGEST_DIRECT_CODE)
        return DIRECT_CODES;
    uint32_t number = 0;
    for (size_t i = code.size; i-- > 0;) {
        uint32_t digit = (uint8_t)code.text[i] - (uint32_t)'!';
        if (digit >= CODE_RADIX)
            return DIRECT_CODES;
        number = number * CODE_RADIX + digit + 1;
    }
    return number;
}

static inline uint32_t codes_find(code_table *codes, token code) {
    uint32_t number = code_number(code);
    return number < codes->direct->len ? g_array_index(codes->direct, uint32_t, number) - 1
                                       : codes_find_other(codes, code);
}

#endif
