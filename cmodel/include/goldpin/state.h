/* A console as bytes that any host, compiler and later release can read. docs/long-runs.md has the
 * format.
 *
 *   size_t size = gp_nes_state_size(&rom);
 *   gp_nes_state_save(&nes, &rom, bytes, size);
 *   char error[GP_STATE_ERROR_SIZE];
 *   if (!gp_nes_state_load(&nes, &rom, bytes, size, error))
 *       puts(error);
 *
 * A size depends only on the cartridge and the release. A state holds neither the picture nor the
 * ROM, and does not know which ROM it is of: with another it runs safely, but means nothing.
 */
#ifndef GOLDPIN_STATE_H
#define GOLDPIN_STATE_H

#include "goldpin/n64.h"
#include "goldpin/nes.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GP_STATE_VERSION = 1, GP_STATE_ERROR_SIZE = 200 };

/* Saving fails only for want of room. Loading takes any bytes, and ignores zeros after a state; if
 * it fails, `error` names the cause and nothing has changed. */
size_t gp_nes_state_size(const gp_rom *rom);
bool gp_nes_state_save(const gp_nes *nes, const gp_rom *rom, uint8_t *bytes, size_t size);
bool gp_nes_state_load(gp_nes *nes, const gp_rom *rom, const uint8_t *bytes, size_t size,
                       char error[GP_STATE_ERROR_SIZE]);

/* With the media's RDRAM. */
size_t gp_n64_state_size(const gp_n64_media *media);
bool gp_n64_state_save(const gp_n64 *n64, const gp_n64_media *media, uint8_t *bytes, size_t size);
bool gp_n64_state_load(gp_n64 *n64, const gp_n64_media *media, const uint8_t *bytes, size_t size,
                       char error[GP_STATE_ERROR_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
