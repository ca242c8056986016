/* A socket is the boundary of one unit: its pins, its probes, its stimulus and its judge. */
#ifndef SOCKETS_SOCKET_H
#define SOCKETS_SOCKET_H

#include "engine/lockstep.h"
#include "sockets/bench.h"

/* What --dump can name, as a range of a side's `peek`. */
typedef struct {
    const char *name;
    uint32_t base, size;
    bool inside_core; /* and so out of reach until that has halted */
    uint8_t shift;    /* it has one byte for each 1 << shift addresses */
} memory_space;

/* What the sockets that run the same programs have in common. */
typedef struct {
    const char *name;
    const char *level_meanings[LEVELS];
    const memory_space *spaces; /* ends with a NULL name */
    level usual_level;
} chip_type;

typedef struct {
    const char *name;
    const port_spec *ports;
    const judge *judge;
    /* The bench must outlive both. The core's side takes over the core. */
    side *(*model_side)(const bench *b);
    side *(*core_side)(const bench *b, core *c);
    const chip_type *chip;
} socket_type;

extern const chip_type nes_chip, rsp_chip, rdp_chip, rcp_chip;

extern const socket_type cpu6502_socket, ppu2c02_socket, nes_socket, rsp_socket, rdp_socket,
    rcp_socket;

/* The rsp and rdp sockets as they run a ROM. */
extern const socket_type rsp_console_socket, rdp_console_socket;

/* The form of a socket that runs a chip's programs, or NULL. */
const socket_type *socket_for_chip(const socket_type *socket, const chip_type *chip);

const socket_type *socket_find(const char *name, GError **error);

side *socket_attach(const socket_type *socket, const bench *b, const core_abi *abi, GError **error);

/* lockstep_write_waves() around a difference. If that has an origin, they are of a second run,
 * which stops there. */
char *socket_write_waves(const socket_type *socket, const bench *b, lockstep *run,
                         const difference *found, const char *folder, const char *name,
                         GError **error);

#endif
