/* What a socket shows in one cycle. One table of probes drives comparison, reports and waves. */
#ifndef WAVE_SAMPLE_H
#define WAVE_SAMPLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { SAMPLE_WORDS = 64 };

#define WORD_BIT(word) (UINT64_C(1) << (word))
#define WORD_RANGE(first, end) ((WORD_BIT((end)-1) << 1) - WORD_BIT(first))

typedef struct {
    uint64_t valid; /* the words that mean something in this cycle */
    uint32_t words[SAMPLE_WORDS];
} sample;

/* Of a socket that has that many words. Compilers would clear them all with a string instruction,
 * which is slow to start. */
static inline void sample_clear(sample *s, uint32_t words) {
    s->valid = 0;
#pragma GCC unroll 16
    for (uint32_t word = 0; word < words; word += 4)
        memset(&s->words[word], 0, 4 * sizeof *s->words);
}

static inline void sample_put(sample *s, uint32_t word, uint32_t value) {
    s->valid |= WORD_BIT(word);
    s->words[word] = value;
}

typedef struct {
    const char *name;
    uint8_t word;
    uint8_t bits;
    uint8_t slots; /* a probe on a faster clock has this many words in a row */
    bool compared;
    bool decimal;
} probe;

#define PROBE(name, word, bits)                                                                    \
    { name, word, bits, 1, true, false }
#define PROBE_SHOWN(name, word, bits)                                                              \
    { name, word, bits, 1, false, false }

enum { PROBE_TEXT_SIZE = 64, MOST_TEXT_PROBES = 8 };

/* A row of text in waves, made from the model's sample only when a wave is written. `text` holds
 * the last cycle's, and may be left so. */
typedef struct {
    const char *name;
    void (*describe)(const sample *model, char text[PROBE_TEXT_SIZE]);
} text_probe;

typedef struct {
    const probe *probes; /* in the order in which a difference is blamed on them */
    size_t count;
    uint64_t cycle_ps;
    uint8_t slots_word;      /* if not 0, the word that says how many slots a cycle has */
    const text_probe *texts; /* up to one with no name */
    uint8_t cycles_in_view;  /* few enough that the text fits */
} probe_table;

#endif
