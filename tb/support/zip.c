#include "support/support.h"

#include <archive.h>
#include <archive_entry.h>

static void add_member(struct archive *writer, const char *name, const void *bytes, size_t size) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes, size);
    archive_entry_free(entry);
}

const char *save_zip(const char *name, const GByteArray *rom, uint32_t copies) {
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_open_filename(writer, scratch(name));
    add_member(writer, "readme.txt", "hello", 5);
    for (uint32_t i = 0; i < copies; i++)
        add_member(writer, "game", rom->data, rom->len);
    add_member(writer, "__MACOSX/._game", "\0\5\26\7", 4);
    archive_write_free(writer);
    return scratch(name);
}
