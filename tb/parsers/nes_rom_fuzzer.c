/* iNES, NES 2.0 and UNIF files, with a battery file. What loads is run. */
#include "files/rom_file.h"
#include "files/save_file.h"
#include "parsers/harness.h"
#include "parsers/paths.h"

#include <string.h>

/* An iNES file that is too short is repeated, so that a few bytes can stand for any board. */
static GBytes *filled_out(const uint8_t *data, size_t size) {
    enum { LARGEST = 4 << 20 };
    gp_rom rom;
    if (size <= GP_INES_HEADER_SIZE || size % 2 ||
        !gp_rom_parse(&rom, data, LARGEST, (char[GP_ROM_ERROR_SIZE]){0}))
        return g_bytes_new_static(data, size);
    size_t needed = (size_t)(rom.prg - data) + rom.prg_size + (rom.chr ? rom.chr_size : 0);
    uint8_t *bytes = g_malloc(MAX(needed, size));
    memcpy(bytes, data, size);
    for (size_t have = size, more; have < needed; have += more) {
        more = MIN(have - GP_INES_HEADER_SIZE, needed - have);
        memcpy(bytes + have, bytes + GP_INES_HEADER_SIZE, more);
    }
    return g_bytes_new_take(bytes, MAX(needed, size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) bytes = filled_out(data, size);
    g_auto(rom_file) file = {0};
    GError *error = NULL;
    if (!accepted(rom_file_parse(&file, "input", bytes, &error), &error))
        return 0;
    gp_rom *rom = &file.rom;
    g_assert(rom->save_offset + rom->save_size <= rom->prg_ram_size);
    g_autoptr(GBytes) save = NULL;
    if (rom->save_size && data[size - 1] % 4 == 0) {
        size_t length = MIN(g_bytes_get_size(bytes), rom->save_size + data[size - 2] % 3 - 1);
        const char *path = input_file("input.sav", g_bytes_get_data(bytes, NULL), length);
        save = save_file_load(path, rom->save_size, &error);
        g_assert(accepted(save, &error) == (length == rom->save_size));
        rom->save = save ? g_bytes_get_data(save, NULL) : NULL;
    }
    gp_nes_config config = GP_NES_DEFAULT_CONFIG;
    config.region = rom->region;
    g_autofree gp_nes *nes = g_new0(gp_nes, 1);
    gp_nes_power(nes, rom, config);
    run_nes_paths(nes, rom, 2000, true);
    return 0;
}
