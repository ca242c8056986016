/* The text of one line of an instruction log. */
#ifndef FILES_CPU_LOG_PARSE_H
#define FILES_CPU_LOG_PARSE_H

#include "files/cpu_log.h"

/* columns.c: returns NULL, or what is wrong with the line. Either way, `columns` has those read. */
const char *parse_log_line(const char *text, log_line *line);

/* The rest take upper case. This one returns how many digits it passed, after any `$` or `0X`. */
uint32_t take_hex(const char **text, uint32_t *value);

/* code.c: bytes, if there are any, and then assembly with its annotations, if there is any. */
void parse_log_code(const char *text, log_line *line);

#endif
