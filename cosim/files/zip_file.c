#include "files/zip_file.h"

#include "base/system.h"
#include "files/n64_file.h"
#include "files/rom_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 16, MOST_MEMBERS = 10000, MOST_UNPACKED = 1 << 30 };

/* A NES ROM comes first, since an emulator for the N64 may be packed beside it. */
typedef enum { NES_ROM, N64_ROM, OTHER_FILE } member_kind;

typedef struct archive archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(archive, archive_read_free)

static bool is_zip(GBytes *file) {
    const void *magic = g_bytes_get_region(file, 4, 0, 1);
    return magic && (memcmp(magic, "PK\3\4", 4) == 0 || memcmp(magic, "PK\5\6", 4) == 0 ||
                     memcmp(magic, "PK\7\10", 4) == 0 || memcmp(magic, "PK00", 4) == 0);
}

/* It stops at the member's end, or once it has more than `limit` bytes. */
static bool read_more(archive *reader, GByteArray *member, size_t limit) {
    la_ssize_t size = 1;
    while (size > 0 && member->len <= limit) {
        guint start = member->len;
        g_byte_array_set_size(member, start + CHUNK_SIZE);
        size = archive_read_data(reader, member->data + start, CHUNK_SIZE);
        g_byte_array_set_size(member, start + (guint)MAX(size, 0));
    }
    return size >= 0;
}

static member_kind kind_of(const GByteArray *member) {
    g_autoptr(GBytes) start = g_bytes_new_static(member->data, member->len);
    return is_nes_rom(start) ? NES_ROM : is_n64_rom(start) ? N64_ROM : OTHER_FILE;
}

typedef struct {
    member_kind kind; /* the first of those that it holds */
    uint32_t count;
    GByteArray *rom;
    uint64_t members, unpacked;
} contents;

/* libarchive may have to unpack a member to skip it, and would not stop at a limit. */
static bool pass_rest(archive *reader, contents *found) {
    uint8_t chunk[CHUNK_SIZE];
    la_ssize_t size = 0;
    while (found->unpacked <= MOST_UNPACKED &&
           (size = archive_read_data(reader, chunk, sizeof chunk)) > 0)
        found->unpacked += (uint64_t)size;
    return size == 0 && found->unpacked <= MOST_UNPACKED;
}

static bool read_member(archive *reader, contents *found) {
    g_autoptr(GByteArray) member = g_byte_array_new();
    if (++found->members > MOST_MEMBERS || !read_more(reader, member, N64_SMALLEST_ROM))
        return false;
    member_kind kind = kind_of(member);
    found->count += kind == found->kind && kind != OTHER_FILE;
    if (kind < found->kind) {
        g_byte_array_unref(found->rom);
        found->kind = kind;
        found->count = 1;
        found->rom = g_byte_array_ref(member);
        if (!read_more(reader, member, N64_LARGEST_ROM))
            return false;
    }
    found->unpacked += member->len;
    return pass_rest(reader, found);
}

static bool unzip(GBytes *zip, contents *found, GError **error) {
    g_autoptr(archive) reader = archive_read_new();
    archive_read_support_format_zip(reader);
    int status =
        archive_read_open_memory(reader, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip));
    struct archive_entry *entry;
    while (status >= ARCHIVE_WARN &&
           (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF) {
        if (!read_member(reader, found))
            break;
    }
    const char *damage = archive_error_string(reader);
    g_autofree char *reason = g_strchomp(g_strdup(damage ? damage : "it is cut short"));
    if (found->members > MOST_MEMBERS)
        return FAIL(error, EXIT_BAD_INPUT, "the zip holds more than %d files", MOST_MEMBERS);
    if (found->rom->len > N64_LARGEST_ROM)
        return FAIL(error, EXIT_BAD_INPUT, "the ROM in the zip is larger than %d MiB",
                    N64_LARGEST_ROM >> 20);
    if (found->unpacked > MOST_UNPACKED)
        return FAIL(error, EXIT_BAD_INPUT, "the zip unpacks to more than %d MiB",
                    MOST_UNPACKED >> 20);
    if (status != ARCHIVE_EOF)
        return FAIL(error, EXIT_BAD_INPUT, "truncated or damaged zip: %s", reason);
    static const char *const names[] = {"NES", "N64", "NES or N64"};
    return found->count == 1 ||
           FAIL(error, EXIT_BAD_INPUT, "the zip holds %" PRIu32 " %s ROMs, and must hold one",
                found->count, names[found->kind]);
}

GBytes *unzipped(const char *path, GBytes *file, GError **error) {
    if (!is_zip(file))
        return g_bytes_ref(file);
    contents found = {.kind = OTHER_FILE, .rom = g_byte_array_new()};
    if (unzip(file, &found, error))
        return g_byte_array_free_to_bytes(found.rom);
    g_byte_array_unref(found.rom);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

GBytes *read_unzipped(const char *path, GError **error) {
    g_autoptr(GBytes) file = read_file(path, error);
    return file ? unzipped(path, file, error) : NULL;
}
