/* The functions that goldpin_checker.svh imports. A checker is `goldpin check` on a feed of pins.
 */
#ifndef BRIDGES_DPI_CHECKER_H
#define BRIDGES_DPI_CHECKER_H

#include <svdpi.h>

enum { PIN_BITS = 1024, PIN_WORDS = PIN_BITS / 32 };

/* Each int is 0, or the exit code of a failure that has just been told. */
void *goldpin_open(const char *name, const char *socket, const char *option_text, const char *pins,
                   const char *open);
int goldpin_clock(void *handle, const svLogicVecVal *pins);
int goldpin_close(void *handle);

#endif
