/* RDPDUMP2 files, which parallel-rdp writes. docs/rdp.md has the format. */
#ifndef FILES_RDP_FILE_H
#define FILES_RDP_FILE_H

#include "base/error.h"
#include "sockets/rdp/program.h"

/* Of any version. */
bool is_rdp_dump(GBytes *file);

rdp_program *rdp_file_parse(const char *path, GBytes *file, GError **error);
bool rdp_file_save(const rdp_program *program, const char *path, GError **error);

#endif
