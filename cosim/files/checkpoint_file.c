#include "files/checkpoint_file.h"

#include "base/system.h"
#include "goldpin/state.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* As in PNG's, the last bytes show a transfer that has changed the ends of lines. */
#define MAGIC "GOLDPIN-CKPT\r\n\x1A\n"

enum { MAGIC_SIZE = sizeof MAGIC - 1, NAME_SIZE = 12, DIGEST_SIZE = 32, BEST_ZLIB_RATIO = 1040 };
enum { MOST_UNPACKED = 1 << 30 };

/* Little-endian. */
typedef struct {
    char magic[MAGIC_SIZE];
    uint32_t version, records_size, packed_size;
} header;

static void take_digest(const uint8_t *bytes, size_t size, uint8_t digest[DIGEST_SIZE]) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, bytes, (gssize)size);
    g_checksum_get_digest(sum, digest, &(gsize){DIGEST_SIZE});
}

/* Returns what is wrong with it, or NULL. */
static const char *check_envelope(const uint8_t *bytes, size_t size, header *head) {
    if (size == 0)
        return "is empty";
    if (memcmp(bytes, MAGIC, MIN(size, NAME_SIZE)) != 0)
        return "is not a checkpoint; `goldpin cosim --save` writes one";
    if (size < sizeof *head)
        return "is cut short";
    memcpy(head, bytes, sizeof *head);
    if (memcmp(head->magic, MAGIC, MAGIC_SIZE) != 0)
        return "is damaged: it seems to have been copied as text";
    if (GUINT32_FROM_LE(head->version) > GP_STATE_VERSION)
        return "is in a newer format than this release of Goldpin reads";
    size_t covered = sizeof *head + GUINT32_FROM_LE(head->packed_size);
    if (size < covered + DIGEST_SIZE)
        return "is cut short";
    uint8_t digest[DIGEST_SIZE];
    take_digest(bytes, covered, digest);
    bool is_whole = size == covered + DIGEST_SIZE && !memcmp(digest, bytes + covered, DIGEST_SIZE);
    if (!is_whole)
        return "is damaged: its checksum does not match";
    return GUINT32_FROM_LE(head->records_size) > MOST_UNPACKED ? "unpacks to more than 1 GiB"
                                                               : NULL;
}

GBytes *checkpoint_file_read(const char *path, GError **error) {
    g_autoptr(GBytes) file = read_file(path, error);
    if (!file)
        return NULL;
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    header head;
    const char *fault = check_envelope(bytes, size, &head);
    if (fault) {
        set_error(error, EXIT_BAD_INPUT, "%s %s", path, fault);
        return NULL;
    }
    uLongf room = MIN(GUINT32_FROM_LE(head.records_size), size * BEST_ZLIB_RATIO);
    g_autofree uint8_t *records = g_malloc(room);
    if (uncompress(records, &room, bytes + sizeof head, GUINT32_FROM_LE(head.packed_size)) ==
            Z_OK &&
        room)
        return g_bytes_new_take(g_steal_pointer(&records), room);
    set_error(error, EXIT_BAD_INPUT, "%s is damaged: it does not unpack", path);
    return NULL;
}

/* So that a link stays one. */
static char *behind_links(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

static bool may_replace(const char *path) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!file)
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    char start[NAME_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return memcmp(start, MAGIC, size) == 0;
}

bool checkpoint_file_check_target(const char *path, GError **error) {
    if (!*path)
        return FAIL(error, EXIT_BAD_INPUT, "--save needs a file's name");
    if (!may_replace(path))
        return FAIL(error, EXIT_BAD_INPUT, "%s is not a checkpoint, and would be overwritten",
                    path);
    g_autofree char *target = behind_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    if (g_access(folder, W_OK) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
    return true;
}

bool checkpoint_file_write(const char *path, const GByteArray *records, GError **error) {
    if (records->len > MOST_UNPACKED)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: the run takes more than 1 GiB", path);
    uLongf packed_size = compressBound(records->len);
    g_autofree uint8_t *bytes = g_malloc(sizeof(header) + packed_size + DIGEST_SIZE);
    if (compress2(bytes + sizeof(header), &packed_size, records->data, records->len,
                  Z_BEST_SPEED) != Z_OK)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: out of memory", path);
    header head = {MAGIC, GUINT32_TO_LE(GP_STATE_VERSION), GUINT32_TO_LE(records->len),
                   GUINT32_TO_LE(packed_size)};
    memcpy(bytes, &head, sizeof head);
    size_t covered = sizeof head + packed_size;
    take_digest(bytes, covered, bytes + covered);
    return checkpoint_file_check_target(path, error) &&
           write_file(path, bytes, covered + DIGEST_SIZE, error);
}
