/* N64 ROMs in any byte order, flat or with an ELF file. What boots is run. */
#include "files/n64_file.h"
#include "parsers/harness.h"
#include "parsers/paths.h"

/* So small that a program often reaches its end, and a decompressor soon runs out of time. */
enum { RDRAM = 64 << 10 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    GError *error = NULL;
    g_autoptr(GBytes) rom = n64_file_parse(file, &error);
    if (!accepted(rom, &error))
        return 0;
    g_auto(gp_rdram) rdram = rdram_new(RDRAM, NULL);
    gp_n64_media media = {.rdram = rdram};
    media.rom = g_bytes_get_data(rom, &media.rom_size);
    g_autofree gp_n64 *n64 = g_new0(gp_n64, 1);
    if (!gp_n64_power(n64, &media))
        run_n64_paths(n64, &media, 4000, true);
    return 0;
}
