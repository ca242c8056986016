#include "campaign/records.h"

#include "base/system.h"

#include <string.h>
#include <zlib.h>

#define FORMAT_NAME "goldpin campaign, format "
#define FIRST_LINE FORMAT_NAME "1\n"
#define CRC_FORMAT "%08" PRIx32 " "

enum { CRC_WIDTH = 9 };

GString *records_start(uint32_t *crc) {
    *crc = 0;
    return g_string_new(FIRST_LINE);
}

void records_append(GString *text, uint32_t *crc, const json_t *record) {
    g_autofree char *line = json_dumps(record, JSON_COMPACT);
    *crc = (uint32_t)crc32_z(*crc, (const Bytef *)line, strlen(line));
    g_string_append_printf(text, CRC_FORMAT "%s\n", *crc, line);
}

static json_t *parse_line(const char *line, const char *end, uint32_t *crc) {
    if (!end || end - line < CRC_WIDTH)
        return NULL;
    size_t size = (size_t)(end - line) - CRC_WIDTH;
    *crc = (uint32_t)crc32_z(*crc, (const Bytef *)line + CRC_WIDTH, size);
    g_autofree char *expected = g_strdup_printf(CRC_FORMAT, *crc);
    return g_str_has_prefix(line, expected) ? json_loadb(line + CRC_WIDTH, size, 0, NULL) : NULL;
}

json_t *records_read(const char *path, size_t *bad_line, GError **error) {
    g_autoptr(GBytes) file = read_file(path, error);
    if (!file)
        return NULL;
    gsize size;
    const char *text = g_bytes_get_data(file, &size);
    bool is_ours = g_str_has_prefix(text, FIRST_LINE);
    if (!is_ours && !g_str_has_prefix(FIRST_LINE, text)) {
        set_error(error, EXIT_BAD_INPUT, "%s %s", path,
                  g_str_has_prefix(text, FORMAT_NAME)
                      ? "has a format that is for another version of goldpin"
                      : "is not a shard, or is damaged at line 1");
        return NULL;
    }
    json_t *records = json_array();
    uint32_t crc = 0;
    *bad_line = !is_ours;
    for (size_t at = strlen(FIRST_LINE); at < size && !*bad_line;) {
        const char *end = memchr(text + at, '\n', size - at);
        if (json_array_append_new(records, parse_line(text + at, end, &crc)) == 0)
            at = (size_t)(end - text) + 1;
        else
            *bad_line = json_array_size(records) + 2;
    }
    return records;
}

uint64_t record_number(const json_t *record, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(record, key));
}

const char *record_text(const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

json_t *record_pack(const void *bytes, size_t size) {
    uLongf packed_size = compressBound(size);
    g_autofree Bytef *packed = g_malloc(packed_size);
    compress(packed, &packed_size, bytes, size);
    g_autofree char *text = g_base64_encode(packed, packed_size);
    return json_string(text);
}

bool record_unpack(const json_t *packed, void *bytes, size_t size) {
    gsize packed_size;
    g_autofree guchar *decoded =
        g_base64_decode(json_is_string(packed) ? json_string_value(packed) : "", &packed_size);
    uLongf unpacked_size = size;
    return uncompress(bytes, &unpacked_size, decoded, packed_size) == Z_OK && unpacked_size == size;
}
