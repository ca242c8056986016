#include "base/error.h"

static GQuark domain(void) {
    /* GLib copies the name, as it outlives a bridge that is unloaded. */
    return g_quark_from_string("goldpin");
}

void set_error(GError **error, exit_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(domain(), (gint)code, format, arguments));
    va_end(arguments);
}

exit_code exit_code_of(const GError *error) {
    return error->domain == domain() ? (exit_code)error->code : EXIT_BAD_INPUT;
}
