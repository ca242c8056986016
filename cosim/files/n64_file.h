/* N64 ROMs, in any of their byte orders. */
#ifndef FILES_N64_FILE_H
#define FILES_N64_FILE_H

#include "base/error.h"

/* The header and the boot code; and all that the cartridge's addresses reach. */
enum { N64_SMALLEST_ROM = 0x1000, N64_LARGEST_ROM = 252 << 20 };

/* By its start alone. A 64DD's disk counts, so that it can be refused by name. */
bool is_n64_rom(GBytes *file);

/* Big-endian, and padded to whole words. */
GBytes *n64_file_parse(GBytes *file, GError **error);

#endif
