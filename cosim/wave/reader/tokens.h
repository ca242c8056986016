/* A VCD's words, read in blocks. */
#ifndef WAVE_READER_TOKENS_H
#define WAVE_READER_TOKENS_H

#include <string.h>

#include "wave/reader/input.h"

enum { WAVE_MAX_BITS = 1 << 24, WAVE_MAX_TOKEN = WAVE_MAX_BITS + 1 };

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Not terminated. Eight bytes may be read at any place in it. */
typedef struct {
    const char *text;
    size_t size;
} token;

typedef struct {
    wave_input input;
    char *buffer;
    size_t capacity;
    /* No token straddles `limit`. What lies between it and `end` waits for the next block. */
    const char *next, *limit, *end;
    token held; /* one that is to outlive the reading of the next */
    uint64_t line;
    bool is_drained;
    bool is_last_open;    /* the file ends in the token last given, which may thus be a part */
    bool ends_in_newline; /* blanks aside */
    GError *error;
} token_stream;

bool tokens_open(token_stream *in, const char *path);
void tokens_close(token_stream *in);
bool tokens_refill(token_stream *in);

/* Sets the stream's error, if it has none, with the file and the line. Returns false. */
bool tokens_fail(token_stream *in, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, as "`WORD` COMPLAINT". */
bool tokens_reject(token_stream *in, token word, const char *complaint);

/* Reads up to and including $end. Returns false if there is none. */
bool tokens_skip_command(token_stream *in);

/* Reads the first word of a later line. */
bool tokens_next_line(token_stream *in, token *word);

static inline uint64_t eight_bytes(const char *text) {
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return GUINT64_FROM_LE(bytes);
}

static inline bool is_white(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool token_is(token word, const char *text) {
    return word.size == strlen(text) && memcmp(word.text, text, word.size) == 0;
}

/* Returns false at the end, or on an error. */
static inline bool tokens_next(token_stream *in, token *word) {
    const char *at = in->next;
    for (;; at++) {
        while (G_UNLIKELY(at >= in->limit)) {
            if (!tokens_refill(in))
                return false;
            at = in->next;
        }
        if (!is_white(*at))
            break;
        in->line += *at == '\n';
    }
    word->text = at++;
    uint64_t stops; /* the top bit of the first byte that is a space or below */
    while (!(stops = (eight_bytes(at) - EACH_BYTE('!')) & ~eight_bytes(at) & EACH_BYTE(0x80)))
        at += sizeof stops;
    in->next = at + __builtin_ctzll(stops) / 8;
    word->size = (size_t)(in->next - word->text);
    return true;
}

#endif
