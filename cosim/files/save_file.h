/* Battery RAM as a plain image, the .sav of other emulators. */
#ifndef FILES_SAVE_FILE_H
#define FILES_SAVE_FILE_H

#include "base/error.h"

/* `size` bytes: the file's, or zeros if there is none yet. Refuses a file of another size, and one
 * that could not be replaced afterwards. */
GBytes *save_file_load(const char *path, size_t size, GError **error);

/* Replaces it in one step, or not at all. A link stays a link, and a private file private. */
bool save_file_store(const char *path, const void *bytes, size_t size, GError **error);

#endif
