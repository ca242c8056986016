#ifndef FILES_MOVIE_H
#define FILES_MOVIE_H

#include "base/error.h"

/* Reads a text FM2 movie as an array of frame_input, and whether it was made on a PAL console. */
GArray *movie_load(const char *path, bool *is_pal, GError **error);

#endif
