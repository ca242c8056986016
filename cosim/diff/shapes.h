/* Lines up the bits of two signals whose declarations may differ. */
#ifndef DIFF_SHAPES_H
#define DIFF_SHAPES_H

#include "diff/pairing.h"

/* Fills in the lane's type and signals, and appends to `note` anything that the user should know.
 * Ranges count only if `by_name`. Returns false if the two cannot be compared. */
bool line_up(lane *l, wave_reader *const waves[BOTH_SIDES],
             const wave_signal *const signals[BOTH_SIDES], bool by_name, GString *note);

/* Values are as in a wave_net. */
bool values_agree(const lane *l, const char *a, const char *b, bool ignore_x);

/* Whether there is a bit that is x on neither side. */
bool values_meet(const lane *l, const char *a, const char *b);

#endif
