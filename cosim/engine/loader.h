/* A loader is Verilog beside a core's own, which puts state from plusargs into its registers. */
#ifndef ENGINE_LOADER_H
#define ENGINE_LOADER_H

#include "engine/core.h"

/* The loader of a chip says that it is there by `$finish` at time 0, if it is given
 * +goldpin_has_loader=CHIP. */
bool loader_exists(const core_abi *abi, const char *chip);

/* Gives +PREFIXNAME=HEX, until the core's next power cycle. */
void loader_give(core *c, const char *prefix, const char *name, uint32_t value);
void loader_give_bytes(core *c, const char *prefix, const char *name, const void *bytes,
                       size_t size);
/* An array of integers, each with its highest byte first. */
void loader_give_words(core *c, const char *prefix, const char *name, const void *words,
                       size_t size, size_t word_size);

/* For a core that has been reset and then given its state: ends a reset that no clock edge sees. */
void loader_pulse_reset(core *c);

#endif
