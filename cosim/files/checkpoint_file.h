/* A checkpoint's envelope: magic, version, compression and checksum. docs/long-runs.md has the
 * format. */
#ifndef FILES_CHECKPOINT_FILE_H
#define FILES_CHECKPOINT_FILE_H

#include "base/error.h"

/* Returns the records. */
GBytes *checkpoint_file_read(const char *path, GError **error);

/* Whether it could be written, and would replace nothing but a checkpoint or an empty file. */
bool checkpoint_file_check_target(const char *path, GError **error);

/* The old file stays until all of the new one is on the disk. */
bool checkpoint_file_write(const char *path, const GByteArray *records, GError **error);

#endif
