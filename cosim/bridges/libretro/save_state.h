/* A save state: the records of goldpin/state.h, then the core's own, and last a hash of them all.
 */
#ifndef LIBRETRO_SAVE_STATE_H
#define LIBRETRO_SAVE_STATE_H

#include "bridges/libretro/console.h"

/* It depends only on the cartridge and the release. */
size_t save_state_size(console *c);

/* Fails only for want of room. */
bool save_state_write(console *c, uint8_t *bytes, size_t size);

/* Takes any bytes. If it fails, nothing has changed. */
bool save_state_read(console *c, const uint8_t *bytes, size_t size, GError **error);

/* For a console's `rom_hash`. States hold it, so it must never change. */
uint64_t save_state_hash(const void *bytes, size_t size, uint64_t seed);

#endif
