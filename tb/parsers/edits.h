/* A state is too large for libFuzzer to mutate usefully, and most changes would only spoil a name.
 * So an input picks one of some healthy states by its first byte, and then lists changes to it. */
#ifndef TB_PARSERS_EDITS_H
#define TB_PARSERS_EDITS_H

#include <glib.h>
#include <stdint.h>

/* Each field is as likely as any other, however large. `spared` names a record to leave alone, or
 * is NULL. With SHOW_EDITS in the environment, it prints each change. */
GBytes *edit_records(GBytes *healthy, const char *spared, const uint8_t *edits, size_t size);

#endif
