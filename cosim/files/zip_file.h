/* ROMs of either console in a zip, among any other files. */
#ifndef FILES_ZIP_FILE_H
#define FILES_ZIP_FILE_H

#include "base/error.h"

/* As read_file(), but a zip gives the one ROM that it holds. */
GBytes *read_unzipped(const char *path, GError **error);

/* The same, when `file` is what the file at `path` holds. */
GBytes *unzipped(const char *path, GBytes *file, GError **error);

#endif
