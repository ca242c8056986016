#include "wave/reader/tokens.h"

#include "base/system.h"

enum { BLOCK = 1 << 17, PADDING = 16, LONGEST_QUOTE = 40, MOST_ZEROS = 1 << 30 };

bool tokens_open(token_stream *in, const char *path) {
    *in = (token_stream){.capacity = BLOCK, .line = 1, .buffer = g_malloc0(BLOCK + PADDING)};
    in->next = in->limit = in->end = in->buffer;
    return wave_input_open(&in->input, path, &in->error);
}

void tokens_close(token_stream *in) {
    wave_input_close(&in->input);
    g_clear_error(&in->error);
    g_free(in->buffer);
}

bool tokens_fail(token_stream *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = printable(message);
    if (!in->error)
        set_error(&in->error, EXIT_BAD_INPUT, "%s:%" PRIu64 ": %s", in->input.path, in->line,
                  shown);
    return false;
}

bool tokens_reject(token_stream *in, token word, const char *complaint) {
    return tokens_fail(in, "`%.*s%s` %s", (int)MIN(word.size, LONGEST_QUOTE), word.text,
                       word.size > LONGEST_QUOTE ? "..." : "", complaint);
}

bool tokens_skip_command(token_stream *in) {
    for (token word; tokens_next(in, &word);)
        if (token_is(word, "$end"))
            return true;
    return false;
}

bool tokens_next_line(token_stream *in, token *word) {
    for (uint64_t line = in->line; in->line == line;)
        if (!tokens_next(in, word))
            return false;
    return true;
}

/* Moves what is still needed to the buffer's start, makes room, and returns where that is. */
static char *compact(token_stream *in) {
    size_t waiting = (size_t)(in->end - in->limit), kept = in->held.size + waiting;
    if (in->held.size)
        memmove(in->buffer, in->held.text, in->held.size);
    memmove(in->buffer + in->held.size, in->limit, waiting);
    if (kept > in->capacity / 2) {
        in->capacity *= 2;
        in->buffer = g_realloc(in->buffer, in->capacity + PADDING);
    }
    in->held.text = in->buffer;
    in->next = in->limit = in->buffer + in->held.size;
    in->end = in->buffer + kept;
    return in->buffer + kept;
}

/* A crash can leave zeros where the last blocks should be. Anywhere else they are junk. */
static bool only_zeros_follow(token_stream *in, const char *zeros, size_t size) {
    char block[1 << 16];
    for (size_t total = size; total <= MOST_ZEROS; total += size) {
        if (zeros[0] != 0 || memcmp(zeros, zeros + 1, size - 1) != 0)
            return false;
        int32_t count = wave_input_read(&in->input, block, sizeof block, &in->error);
        if (count <= 0)
            return count == 0;
        zeros = block;
        size = (size_t)count;
    }
    return false;
}

static bool read_block(token_stream *in) {
    char *room = compact(in);
    int32_t count =
        wave_input_read(&in->input, room, (uint32_t)(in->buffer + in->capacity - room), &in->error);
    if (count < 0)
        return false;
    size_t size = strnlen(room, (size_t)count);
    in->end = room + size;
    in->is_drained = count == 0 || size < (size_t)count;
    if (size < (size_t)count) {
        in->input.was_cut = true;
        if (!only_zeros_follow(in, in->end, (size_t)count - size)) {
            for (const char *at = in->next; at < in->end; at++)
                in->line += *at == '\n';
            return tokens_fail(in, "a zero byte: this is no VCD or FST, or it is damaged");
        }
    }
    memset(room + size, ' ', PADDING);
    const char *last = in->end;
    while (last > room && last[-1] == ' ')
        last--;
    if (last > room)
        in->ends_in_newline = last[-1] == '\n' || last[-1] == '\r';
    for (in->limit = in->end; in->limit > in->next && !is_white(in->limit[-1]);)
        in->limit--;
    return in->end - in->limit <= WAVE_MAX_TOKEN ||
           tokens_fail(in, "a word is longer than %d characters", WAVE_MAX_TOKEN);
}

bool tokens_refill(token_stream *in) {
    in->next = in->limit;
    if (in->error || !in->is_drained)
        return !in->error && read_block(in);
    if (in->limit == in->end)
        return false;
    in->limit = in->end;
    in->is_last_open = true;
    return true;
}
