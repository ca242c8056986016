/* The files that a difference leaves: the merged waveform around it, and a layout for GTKWave. */
#ifndef DIFF_EXCERPT_H
#define DIFF_EXCERPT_H

#include "diff/compare.h"

/* A unit in which every time of the comparison is whole. */
uint64_t merged_unit(const pairing *p, const diff_terms *terms);

/* Writes diff.fst and diff.gtkw, under names that are free, and returns the layout's path. */
char *write_excerpt(const trace_diff *c, const char *folder, GError **error);

#endif
