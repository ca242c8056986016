#include "files/lines.h"

#include "files/text.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, LONGEST_LINE = 1 << 20, PEEKED_BYTES = 8192 };

line_stream *lines_open(const char *path, GError **error) {
    GIOChannel *channel = g_io_channel_new_file(path, "r", error);
    if (!channel) {
        g_prefix_error(error, "cannot read %s: ", path);
        return NULL;
    }
    char mark[2];
    ssize_t size = pread(g_io_channel_unix_get_fd(channel), mark, sizeof mark, 0);
    g_io_channel_set_encoding(channel, has_wide_mark(mark, (size_t)MAX(size, 0)) ? "UTF-16" : NULL,
                              NULL);
    g_io_channel_set_buffer_size(channel, BLOCK);
    line_stream *lines = g_new(line_stream, 1);
    *lines = (line_stream){path, g_string_new(NULL), .channel = channel, g_malloc(BLOCK + 1)};
    return lines;
}

void lines_free(line_stream *lines) {
    g_io_channel_unref(lines->channel);
    g_string_free(lines->text, true);
    g_free(lines->block);
    g_free(lines);
}

static GIOStatus read_block(line_stream *lines, GError **error) {
    gsize size = 0;
    char *block = lines->block;
    GIOStatus status = g_io_channel_read_chars(lines->channel, block, BLOCK, &size, error);
    if (status == G_IO_STATUS_ERROR)
        g_prefix_error(error, "cannot read %s: ", lines->path);
    for (char *zero = block; (zero = memchr(zero, 0, (size_t)(block + size - zero)));)
        *zero = '\x7F';
    block[size] = '\0';
    lines->next = block;
    lines->end = block + size;
    return status;
}

bool lines_next(line_stream *lines, GError **error) {
    GString *text = g_string_truncate(lines->text, 0);
    while (!line_is_ended(text)) {
        GIOStatus status =
            lines->next == lines->end ? read_block(lines, error) : G_IO_STATUS_NORMAL;
        if (status == G_IO_STATUS_ERROR)
            return false;
        if (status != G_IO_STATUS_NORMAL)
            break;
        lines->next += lines->follows_return && *lines->next == '\n';
        size_t length = strcspn(lines->next, "\r\n");
        if (text->len + length > LONGEST_LINE)
            return FAIL(error, EXIT_BAD_INPUT,
                        "%s:%" PRIu64 ": this line has more than %d MiB, the limit for a line",
                        lines->path, lines->number + 1, LONGEST_LINE >> 20);
        g_string_append_len(text, lines->next, (gssize)length);
        lines->next += length;
        lines->follows_return = *lines->next == '\r';
        if (*lines->next) {
            g_string_append_c(text, '\n');
            lines->next++;
        }
    }
    /* Not only on the first line: files get joined. */
    if (strncmp(text->str, "\uFEFF", strlen("\uFEFF")) == 0)
        g_string_erase(text, 0, strlen("\uFEFF"));
    lines->number += text->len != 0;
    return text->len != 0;
}

char *peek_at_text(const char *path) {
    int file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return g_strdup("");
    char bytes[PEEKED_BYTES];
    ssize_t size = read(file, bytes, sizeof bytes);
    close(file);
    g_autoptr(GBytes) start = g_bytes_new_static(bytes, (gsize)MAX(size, 0));
    return text_from_bytes(start);
}
