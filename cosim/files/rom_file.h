/* NES ROMs as people have them: iNES, NES 2.0 or UNIF. */
#ifndef FILES_ROM_FILE_H
#define FILES_ROM_FILE_H

#include "base/error.h"
#include "goldpin/cart.h"

typedef struct {
    GBytes *bytes;
    gp_rom rom;
} rom_file;

bool is_nes_rom(GBytes *bytes);

/* `bytes` is what the file at `path` holds. */
bool rom_file_parse(rom_file *file, const char *path, GBytes *bytes, GError **error);
void rom_file_clear(rom_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rom_file, rom_file_clear)

/* unif.c: the same cartridge as a NES 2.0 image. */
GBytes *unif_to_ines(GBytes *unif, GError **error);

#endif
