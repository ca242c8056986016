/* Each runs a copy on the fast path and one on the plain tick. With `must_agree`, it aborts if
 * they part; a state that no console can reach need only be safe. */
#ifndef TB_PARSERS_PATHS_H
#define TB_PARSERS_PATHS_H

#include "goldpin/n64.h"
#include "goldpin/nes.h"

#include <glib.h>

/* The fast path then goes on, with sound, until the frame ends. */
void run_nes_paths(const gp_nes *nes, const gp_rom *rom, uint32_t cycles, bool must_agree);

/* The media's RDRAM stays as it is. */
void run_n64_paths(const gp_n64 *n64, const gp_n64_media *media, uint32_t cycles, bool must_agree);

/* Zeros, or a copy. Each part is allocated alone, so that ASan sees its end. */
gp_rdram rdram_new(uint32_t size, const gp_rdram *like);
void rdram_clear(gp_rdram *rdram);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gp_rdram, rdram_clear)
bool rdram_equal(gp_rdram one, gp_rdram other);

#endif
