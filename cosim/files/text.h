#ifndef FILES_TEXT_H
#define FILES_TEXT_H

#include "base/whole_file.h"

#define TEXT_LIMIT ((size_limit){"a text file that is read whole", 256})

/* A text file as UTF-8 with plain newlines and no byte-order mark. */
char *text_from_bytes(GBytes *bytes);
char *read_text(const char *path, GError **error);
char *read_text_within(const char *path, size_limit limit, GError **error);

/* A spreadsheet's "Unicode text" is UTF-16, with a byte-order mark. */
bool has_wide_mark(const char *data, size_t size);

#endif
