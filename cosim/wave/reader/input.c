#include "wave/reader/input.h"

#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "wave/reader.h"

/* An FST is a row of blocks: a type, a length that counts itself, and the content. */
enum {
    FST_HEADER = 0,
    FST_GEOMETRY = 3,
    FST_NAMES_GZIP = 4,
    FST_NAMES_LZ4 = 6,
    FST_NAMES_LZ4_TWICE = 7,
    FST_WRAPPER = 254, /* all the other blocks, in gzip */
    FST_UNFINISHED = 255,
};
enum { BLOCK_HEAD = 9, HEADER_LENGTH = 329, WRAPPER_HEAD = 17, END_TIME_AT = 17 };

static uint64_t big_endian(const uint8_t *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return GUINT64_FROM_BE(value);
}

/* Where its header starts, or -1 if it is no FST. */
static off_t fst_start(int file) {
    uint8_t head[BLOCK_HEAD];
    if (pread(file, head, sizeof head, 0) != sizeof head)
        return -1;
    if (head[0] == FST_WRAPPER && head[1] == 0)
        return WRAPPER_HEAD;
    return head[0] == FST_HEADER && big_endian(head + 1) == HEADER_LENGTH ? 0 : -1;
}

/* fst2vcd stops at a broken block without a word, so the blocks are counted here. */
static bool fst_is_whole(gzFile fst, uint64_t *end_time) {
    uint8_t head[END_TIME_AT + sizeof *end_time];
    if (gzread(fst, head, sizeof head) != sizeof head || gzrewind(fst) != 0)
        return false;
    *end_time = big_endian(head + END_TIME_AT);
    bool has_geometry = false, has_names = false;
    int size;
    while ((size = gzread(fst, head, BLOCK_HEAD)) == BLOCK_HEAD) {
        uint64_t length = big_endian(head + 1);
        if (head[0] == FST_UNFINISHED || length < BLOCK_HEAD || length > INT64_MAX / 2 ||
            gzseek(fst, (off_t)length - BLOCK_HEAD, SEEK_CUR) < 0 || gzgetc(fst) < 0)
            return false;
        has_geometry |= head[0] == FST_GEOMETRY;
        has_names |=
            head[0] == FST_NAMES_GZIP || head[0] == FST_NAMES_LZ4 || head[0] == FST_NAMES_LZ4_TWICE;
    }
    int code;
    gzerror(fst, &code);
    return size == 0 && code == Z_OK && has_geometry && has_names;
}

static bool convert(wave_input *input, GError **error) {
    if (!fst_is_whole(input->stream, &input->promised_end))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s: this FST is cut off, or its simulator never closed it", input->path);
    g_autofree char *path = g_canonicalize_filename(input->path, NULL);
    char *argv[] = {"fst2vcd", "-f", path, NULL};
    g_autoptr(GError) cause = NULL;
    gint output;
    input->converter = child_start(argv, NULL, (int *[]){NULL, &output, NULL}, &cause);
    if (!input->converter)
        return FAIL(error, EXIT_BAD_INPUT, "%s: reading an FST needs GTKWave's fst2vcd: %s",
                    input->path, cause->message);
    gzclose(input->stream);
    input->stream = gzdopen(output, "r");
    return true;
}

bool wave_input_open(wave_input *input, const char *path, GError **error) {
    *input = (wave_input){.path = path};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL(error, EXIT_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    off_t start = fst_start(file);
    if (start > 0)
        lseek(file, start, SEEK_SET);
    input->stream = gzdopen(file, "r");
    return start < 0 || convert(input, error);
}

static bool reap_converter(wave_input *input) {
    int status = input->converter ? child_wait(input->converter) : 0;
    input->converter = 0;
    return status == 0;
}

int32_t wave_input_read(wave_input *input, char *bytes, uint32_t size, GError **error) {
    int32_t count = gzread(input->stream, bytes, size);
    if (count > 0)
        return count;
    int code;
    gzerror(input->stream, &code);
    input->was_cut |= code == Z_BUF_ERROR;
    if (count == 0 && reap_converter(input))
        return 0;
    set_error(error, EXIT_BAD_INPUT, "cannot read %s: %s", input->path,
              count == 0        ? "fst2vcd failed on it, so it is damaged"
              : code == Z_ERRNO ? g_strerror(errno)
                                : "its gzip data is damaged");
    return -1;
}

void wave_input_close(wave_input *input) {
    if (input->converter)
        child_kill(input->converter);
    if (input->stream)
        gzclose(input->stream);
}

bool is_wave_file(const char *path) {
    /* To look into a pipe would use it up. */
    int file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool is_fst = fst_start(file) >= 0;
    gzFile stream = gzdopen(file, "r");
    char start[4096] = {0};
    gzread(stream, start, sizeof start - 1);
    gzclose(stream);
    return is_fst ||
           g_regex_match_simple("^(\xEF\xBB\xBF)?(META .*\n)*\\s*"
                                "\\$(date|version|timescale|comment|scope|var|attrbegin)\\s",
                                start, G_REGEX_RAW, 0);
}
