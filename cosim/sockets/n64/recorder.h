/* A ROM's RDP work as a dump. Each of these runs the ROM on a model of its own. */
#ifndef SOCKETS_N64_RECORDER_H
#define SOCKETS_N64_RECORDER_H

#include "sockets/socket.h"

/* It is handed the records in order, a part at a time. */
typedef bool n64_record_sink(void *context, const rdp_program *part, GError **error);

bool n64_record_to(const bench *b, const run_limit *limit, n64_record_sink *sink, void *context,
                   GError **error);

/* All of them, in memory. */
rdp_program *n64_record(const bench *b, const run_limit *limit, GError **error);

#endif
