/* A text file of any length, as a stream of lines. It may be UTF-16, and have any line ends. */
#ifndef FILES_LINES_H
#define FILES_LINES_H

#include "base/error.h"

typedef struct {
    const char *path;
    /* With no byte-order mark. It ends in a plain newline, unless the file ends within it. A zero
     * byte has become DEL, which no value has. */
    GString *text;
    uint64_t number; /* from 1 */

    GIOChannel *channel;
    char *block;
    const char *next, *end; /* what is left of the block */
    bool follows_return;
} line_stream;

line_stream *lines_open(const char *path, GError **error);
void lines_free(line_stream *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(line_stream, lines_free)

/* Returns false at the end, or on an error. A line that is too long is one. */
bool lines_next(line_stream *lines, GError **error);

static inline bool line_is_ended(const GString *text) {
    return text->len && text->str[text->len - 1] == '\n';
}

/* The text of a file's first lines, to tell its kind by. It is empty for a pipe, as looking into
 * one would take its start from whoever reads it. */
char *peek_at_text(const char *path);

#endif
