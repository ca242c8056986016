/* How large a YAML file may be. libyaml's time grows as the square of the depth and of the anchors,
 * and aliases let a small file stand for a vast one. */
#ifndef CORES_YAML_LIMITS_H
#define CORES_YAML_LIMITS_H

#include "base/whole_file.h"

#define YAML_SIZE_LIMIT ((size_limit){"a manifest", 4})

/* It stops at bad syntax, and leaves that for the loader to report. */
bool is_yaml_within_limits(const char *path, const char *text, GError **error);

#endif
