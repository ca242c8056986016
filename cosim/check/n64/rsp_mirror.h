/* Does to the model what a user's bench did to its RSP: the resets, the host's accesses between
 * runs, and the data that RDRAM gave. They are noted as rows are read, which is ahead of the model.
 */
#ifndef CHECK_N64_RSP_MIRROR_H
#define CHECK_N64_RSP_MIRROR_H

#include "sockets/rsp/outside.h"
#include "sockets/rsp/program.h"

typedef enum { DEED_RESET, DEED_WRITE, DEED_READ, DEED_BEAT } deed_kind;

typedef struct {
    deed_kind kind;
    uint32_t addr;
    uint64_t data;
    uint64_t cycle; /* the first that may feel it */
} deed;

typedef struct rsp_mirror rsp_mirror;

struct rsp_mirror {
    rsp_outside outside;
    side *model;
    gp_rsp *chip;
    const rsp_program *program;           /* if the bench may start it without the host port */
    bool (*read_ahead)(rsp_mirror *self); /* takes one more row, if there is one */
    GQueue accesses, beats;               /* of deed; a reset is in both */
    bool is_released; /* the host has cleared HALT, and the core has yet to retire anything */
};

void rsp_mirror_attach(rsp_mirror *self, side *model);
void rsp_mirror_clear(rsp_mirror *self);

void rsp_mirror_note(rsp_mirror *self, deed done);

/* In the transfer that a value for a length register asks for. */
uint32_t beats_of_transfer(uint32_t length);

#endif
