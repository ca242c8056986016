/* Build products, kept by what went into them and shared safely between processes. */
#ifndef CORES_CACHE_H
#define CORES_CACHE_H

#include "base/error.h"

/* Builds into `work`, an empty folder, leaving an ELF file at `product`. It adds to `inputs` every
 * file that it read. */
typedef bool cache_builder(void *context, const char *work, const char *product, GPtrArray *inputs,
                           GError **error);

/* Returns the product's path. It is built unless one is kept for the same `recipe` whose inputs
 * still have the same content. */
char *cache_get(const char *recipe, const char *suffix, cache_builder *build, void *context,
                GError **error);

/* Fails if the disk that holds a work folder is full, or nearly so. */
bool check_room(const char *work, GError **error);

/* The files that the latest build beside this product read, or NULL. */
GStrv cache_inputs(const char *product);
/* Whether they still have the content that it was built from. */
bool cache_is_current(const char *product);

#endif
