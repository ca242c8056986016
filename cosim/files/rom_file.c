#include "files/rom_file.h"

#include <string.h>

static bool starts_with(GBytes *bytes, const char *magic) {
    return g_bytes_get_size(bytes) >= strlen(magic) &&
           memcmp(g_bytes_get_data(bytes, NULL), magic, strlen(magic)) == 0;
}

bool is_nes_rom(GBytes *bytes) {
    return starts_with(bytes, "NES\x1A") || starts_with(bytes, "UNIF");
}

static bool parse(rom_file *file, GBytes *image, GError **error) {
    file->bytes = starts_with(image, "UNIF") ? unif_to_ines(image, error) : g_bytes_ref(image);
    if (!file->bytes)
        return false;
    char reason[GP_ROM_ERROR_SIZE];
    return gp_rom_parse(&file->rom, g_bytes_get_data(file->bytes, NULL),
                        g_bytes_get_size(file->bytes), reason) ||
           FAIL(error, EXIT_BAD_INPUT, "%s", reason);
}

bool rom_file_parse(rom_file *file, const char *path, GBytes *bytes, GError **error) {
    if (parse(file, bytes, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

void rom_file_clear(rom_file *file) {
    g_clear_pointer(&file->bytes, g_bytes_unref);
}
