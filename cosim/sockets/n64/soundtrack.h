/* --wav: what the AI plays, at the rate that it first played at, with silence between. */
#ifndef SOCKETS_N64_SOUNDTRACK_H
#define SOCKETS_N64_SOUNDTRACK_H

#include "base/error.h"

typedef struct n64_soundtrack n64_soundtrack;

n64_soundtrack *n64_soundtrack_new(uint64_t first_cycle);
void n64_soundtrack_free(n64_soundtrack *track);

/* Leaves out the buffers that begin before this cycle. */
void n64_soundtrack_begin_at(n64_soundtrack *track, uint64_t cycle);

/* As gp_n64_media has it. A failure is kept for n64_soundtrack_save(). */
void n64_soundtrack_play(n64_soundtrack *track, uint64_t cycle, uint32_t hertz,
                         const uint8_t *bytes, size_t size);

/* Ends the soundtrack before this cycle. */
bool n64_soundtrack_save(n64_soundtrack *track, uint64_t cycle, const char *path, GError **error);

#endif
