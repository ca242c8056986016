/* RDPDUMP2 files, which parallel-rdp writes. docs/rdp.md has the format. */
#ifndef FILES_RDP_FILE_H
#define FILES_RDP_FILE_H

#include "base/error.h"
#include "sockets/rdp/program.h"

/* Of any version. */
bool is_rdp_dump(GBytes *file);

rdp_program *rdp_file_parse(const char *path, GBytes *file, GError **error);
bool rdp_file_save(const rdp_program *program, const char *path, GError **error);

/* For a dump that is too large to hold. Nothing appears under its name until it is whole. */
typedef struct rdp_writer rdp_writer;

rdp_writer *rdp_writer_new(uint32_t rdram_size, GError **error);
bool rdp_writer_add(rdp_writer *writer, const rdp_program *part, GError **error);
bool rdp_writer_save(rdp_writer *writer, const char *path, GError **error);
void rdp_writer_free(rdp_writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rdp_writer, rdp_writer_free)

#endif
