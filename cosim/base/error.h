/* Every failure is a GError of one line, whose code is the program's exit code. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <glib.h>
#include <inttypes.h>
#include <stdbool.h>

typedef enum {
    EXIT_AGREED = 0,
    EXIT_DIFFERED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_NOT_BUILT = 3,
    EXIT_HUNG = 4,
    EXIT_SIGNALLED = 128, /* plus the signal, of which main() then dies */
} exit_code;

void set_error(GError **error, exit_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* For `return FAIL(...)`. */
#define FAIL(...) (set_error(__VA_ARGS__), false)

/* An error from a library is about a file or a program that the user named. */
exit_code exit_code_of(const GError *error);

#endif
