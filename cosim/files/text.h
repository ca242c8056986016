#ifndef FILES_TEXT_H
#define FILES_TEXT_H

#include "base/error.h"

/* A text file as UTF-8 with plain newlines and no byte-order mark. */
char *text_from_bytes(GBytes *bytes);
char *read_text(const char *path, GError **error);

/* The same as a stream of lines, though a byte-order mark may start the first. */
GIOChannel *open_text(const char *path, GError **error);

#endif
