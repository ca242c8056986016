#ifndef CORES_DIGEST_H
#define CORES_DIGEST_H

#include "cores/manifest.h"
#include "engine/core_abi.h"

/* Tells a loaded core by its content: the same on any machine, wherever its files lie. It covers
 * the sources, what they include, their data files, and how they are built. */
char *core_digest(const manifest *m, const core_abi *abi, GError **error);

/* The same in parts, and without Goldpin's own adapter: it returns a digest of how the core is
 * built, and adds "NAME DIGEST" to `files` for each file, in order. */
char *core_parts(const manifest *m, const core_abi *abi, GPtrArray *files, GError **error);

#endif
