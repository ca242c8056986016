/* What `run` and `cosim` leave at the end: --png, --wav, --dump, and the program's own verdict. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "cli/commands.h"
#include "sockets/socket.h"

/* Finds mistakes before a long run rather than after it. */
bool outputs_check(const options *o, const socket_type *socket, GError **error);
/* Starts what must be gathered from a side while it runs. */
bool outputs_start(const options *o, const socket_type *socket, side *s, GError **error);
bool outputs_write(const options *o, const socket_type *socket, const side *s, GError **error);

void report_verdict(const side *s, result *out);

#endif
