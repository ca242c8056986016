#ifndef ENGINE_ARCHIVE_RUN_H
#define ENGINE_ARCHIVE_RUN_H

#include "engine/archive.h"
#include "engine/survey.h"

/* A paused run with its two sides, and the differences counted so far. To load one, start it first.
 * It can then be rewound only as far as this moment. */
void archive_run(archive *a, lockstep *run, survey *s);

#endif
