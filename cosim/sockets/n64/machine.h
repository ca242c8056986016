/* What either side of a comparison owns around an N64's board: memory, the cartridge, the pads, and
 * all that comes out. A side begins with one, and brings its own RCP.
 *
 *   n64_machine_power(machine);
 *   ... cycles of the RCP, with machine->board and machine->media ...
 *   n64_machine_reach(machine, cycle);
 */
#ifndef SOCKETS_N64_MACHINE_H
#define SOCKETS_N64_MACHINE_H

#include "goldpin/n64_board.h"
#include "sockets/rdp/memory.h"
#include "sockets/rdp/television.h"
#include "sockets/socket.h"

/* For `peek`: RDRAM, its hidden bits from RDP_HIDDEN_BASE, and then this. */
enum { N64_PEEK_DMEM = RDP_MEMORY_SIZE };

extern const memory_space n64_spaces[];

typedef struct {
    side side;
    const bench *bench;
    gp_n64_board *board; /* in the side's own state */
    const uint8_t *dmem; /* for `peek`; NULL if that is out of reach */
    GBytes *cartridge;   /* the bench's ROM at the last power-on */
    gp_n64_media media;
    television tv;
    GString *printed;
    bool echoes;                       /* to standard output */
    struct n64_soundtrack *soundtrack; /* or NULL */
    /* A side that is rewound is not heard twice. */
    struct n64_output_count {
        uint64_t text, buffers;
    } made, heard;
} n64_machine;

/* The caller sets `side`, whose `progress` the machine keeps. */
void n64_machine_init(n64_machine *m, const bench *b, gp_n64_board *board, const uint8_t *dmem);

/* Clears memory and boots the board. Returns NULL, or why not; a ROM on a bench does boot. */
const char *n64_machine_power(n64_machine *m);

/* After that: takes over another's board and memory, but not what it has printed or played. */
void n64_machine_copy(n64_machine *m, const n64_machine *from);

/* `cycle` is the next to run. Call it at least whenever a frame has ended, for the pads. */
void n64_machine_reach(n64_machine *m, uint64_t cycle);

/* These fit side_ops. */
uint8_t n64_machine_peek(const side *s, uint32_t addr);
picture *n64_machine_picture(const side *s);
GBytes *n64_machine_save(const side *s);
void n64_machine_restore(side *s, GBytes *saved);
void n64_machine_clear(side *s);

#endif
