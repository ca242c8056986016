/* ROMs in a zip. */
#include "files/n64_file.h"
#include "files/rom_file.h"
#include "files/zip_file.h"
#include "parsers/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    GError *error = NULL;
    g_autoptr(GBytes) rom = unzipped("input", file, &error);
    if (accepted(rom, &error))
        g_assert(g_bytes_equal(rom, file) || is_nes_rom(rom) || is_n64_rom(rom));
    return 0;
}
