/* What a trace may call a column, when no map says. */
#ifndef FILES_TABLE_USUAL_NAMES_H
#define FILES_TABLE_USUAL_NAMES_H

#include "base/error.h"

typedef enum { NAME_UNLIKE, NAME_USUAL, NAME_EXACT } name_fit;

/* Only a 6502's pins have usual names, besides the clock. `is_inverse` is for one such as R/W. */
name_fit fit_name(const char *name, const char *column, bool is_6502, bool *is_inverse);

#endif
