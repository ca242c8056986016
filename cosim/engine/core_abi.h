/* The C face of a simulated core, exported by its shared object as `goldpin_core`. */
#ifndef ENGINE_CORE_ABI_H
#define ENGINE_CORE_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    void *data; /* 1, 2, 4 or 8 bytes, whichever holds `bits`; or 32-bit words, lowest first */
    uint32_t bits;
    bool is_input;
} core_port;

typedef void core_sink(void *context, const void *bytes, size_t size);

typedef struct {
    void *(*create)(void);
    void (*destroy)(void *instance);
    const core_port *(*ports)(void *instance); /* ends with a NULL name */
    /* Settles the design. Returns NULL, or why the simulation has stopped. */
    const char *(*eval)(void *instance, uint64_t half_clock);
    /* NULL if the core cannot be saved. */
    void (*save)(void *instance, core_sink *sink, void *context);
    void (*restore)(void *instance, const void *bytes, size_t size);
    /* Dumps every signal to a VCD stamped in half-clocks; a NULL path ends it. */
    void (*trace)(void *instance, const char *path);
    /* In each instance created after this, what has no initial value starts as the seed decides,
     * the same every time. With a seed of 0, as at first, it starts as 0. */
    void (*random_start)(int32_t seed);
    /* Adds a "+name=value" for $value$plusargs. `initial` blocks run in the first `eval`. */
    void (*plusarg)(void *instance, const char *text);
} core_abi;

#endif
