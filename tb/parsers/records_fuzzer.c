/* Raw bytes as a checkpoint's file, whose checksum is put right, and as a run of records. */
#include "engine/archive.h"
#include "files/checkpoint_file.h"
#include "parsers/harness.h"

enum { DIGEST_SIZE = 32 };

static void read_records(GBytes *records) {
    g_auto(archive) a = archive_for_loading(records);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) array = g_array_new(false, false, sizeof(side_progress));
    g_autofree uint8_t *memory = g_malloc0(2048);
    archive_number(&a, "number", &(uint64_t){0});
    archive_text(&a, "text", text);
    archive_array(&a, "array", progress_table(), array);
    archive_memory(&a, "memory", memory, 2048);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) raw = g_bytes_new_static(data, size);
    read_records(raw);
    g_autoptr(GByteArray) file = g_byte_array_append(g_byte_array_new(), data, (guint)size);
    if (size > DIGEST_SIZE) {
        g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
        g_checksum_update(sum, data, (gssize)size - DIGEST_SIZE);
        g_checksum_get_digest(sum, file->data + size - DIGEST_SIZE, &(gsize){DIGEST_SIZE});
    }
    GError *error = NULL;
    g_autoptr(GBytes) records =
        checkpoint_file_read(input_file("input.ckpt", file->data, file->len), &error);
    if (accepted(records, &error))
        read_records(records);
    return 0;
}
