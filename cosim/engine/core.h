/* One running instance of a core: its pins and its clock. */
#ifndef ENGINE_CORE_H
#define ENGINE_CORE_H

#include "base/error.h"
#include "engine/core_abi.h"

/* The watchdog: a core that takes more clocks than this over one cycle has stalled. */
enum { CORE_CLOCKS_PER_CYCLE_LIMIT = 10000 };

typedef struct {
    const char *name;
    uint8_t bits;
    bool is_input;
    bool optional;
} port_spec;

#define PORT_INPUT(name, bits)                                                                     \
    { name, bits, true, false }
#define PORT_OUTPUT(name, bits)                                                                    \
    { name, bits, false, false }
#define PORT_OPTIONAL_INPUT(name, bits)                                                            \
    { name, bits, true, true }
#define PORT_OPTIONAL(name, bits)                                                                  \
    { name, bits, false, true }

/* An absent optional port reads as 0 and ignores writes. */
typedef struct {
    void *data;    /* for an absent port, one of the core's own two cells */
    uint8_t bytes; /* 0 for an absent port */
    bool inverted; /* to try out the other polarity */
} pin;

enum { CORE_PIN_LIMIT = 64, PIN_CLK = 0, PIN_RST = 1 };

typedef struct {
    const core_abi *abi;
    void *instance;
    const port_spec *specs; /* starts with clk and rst, and ends with a NULL name */
    pin pins[CORE_PIN_LIMIT];
    uint64_t zeros[2], ignored;
    uint64_t half_clock;
    const char *stopped; /* why, once the simulation has */
} core;

/* Fails, naming the ports, if the core does not fit `specs`. */
core *core_new(const core_abi *abi, const port_spec *specs, GError **error);
void core_free(core *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(core, core_free)

/* Starts afresh, so that nothing survives which the core's reset would not clear. */
void core_power_cycle(core *c);

/* NULL for a core that cannot be saved. */
GByteArray *core_save(const core *c);
void core_restore(core *c, const GByteArray *saved, uint64_t half_clock);

/* The pin of a socket's port that the core has, or -1. */
int32_t core_find_pin(const core *c, const char *name);

static inline bool core_has(const core *c, uint32_t index) {
    return c->pins[index].bytes != 0;
}

static inline uint32_t core_get(const core *c, uint32_t index) {
    pin p = c->pins[index];
    if (p.bytes == 1)
        return *(uint8_t *)p.data ^ p.inverted;
    return p.bytes == 2 ? *(uint16_t *)p.data : p.bytes == 4 ? *(uint32_t *)p.data : 0;
}

/* For each clock's work: a port whose size the caller knows, with no branch. What is read must be
 * an output, or there. */
static inline uint8_t core_get8(const core *c, uint32_t index) {
    return *(uint8_t *)c->pins[index].data ^ c->pins[index].inverted;
}

static inline uint16_t core_get16(const core *c, uint32_t index) {
    return *(uint16_t *)c->pins[index].data;
}

static inline uint32_t core_get32(const core *c, uint32_t index) {
    return *(uint32_t *)c->pins[index].data;
}

static inline uint64_t core_get_wide(const core *c, uint32_t index) {
    return *(uint64_t *)c->pins[index].data;
}

static inline void core_set8(core *c, uint32_t index, uint8_t value) {
    *(uint8_t *)c->pins[index].data = value ^ c->pins[index].inverted;
}

static inline void core_set32(core *c, uint32_t index, uint32_t value) {
    *(uint32_t *)c->pins[index].data = value;
}

static inline void core_set_wide(core *c, uint32_t index, uint64_t value) {
    *(uint64_t *)c->pins[index].data = value;
}

static inline void core_set(core *c, uint32_t index, uint64_t value) {
    pin p = c->pins[index];
    if (p.bytes == 1)
        *(uint8_t *)p.data = (uint8_t)value ^ p.inverted;
    else if (p.bytes == 2)
        *(uint16_t *)p.data = (uint16_t)value;
    else if (p.bytes == 4)
        *(uint32_t *)p.data = (uint32_t)value;
    else if (p.bytes == 8)
        *(uint64_t *)p.data = value;
}

/* Sets the clock and settles the design; call it again at the same level after changing inputs. */
static inline void core_clock(core *c, bool level) {
    uint8_t *clk = c->pins[PIN_CLK].data;
    c->half_clock += *clk != level;
    *clk = level;
    if (!c->stopped)
        c->stopped = c->abi->eval(c->instance, c->half_clock);
}

#endif
