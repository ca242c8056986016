#include "sockets/nes/pulses.h"

#include <inttypes.h>

static const char *const names[] = {[PINS_NMI] = "nmi", [PINS_IRQ] = "irq", [PINS_STALL] = "stall"};

static bool parse_one(pin_pulses *pulses, const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    guint64 first, length;
    if (g_strv_length(parts) != 3 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, UINT32_MAX, &first, NULL) ||
        !g_ascii_string_to_unsigned(parts[2], 10, 1, UINT32_MAX, &length, NULL))
        return false;
    for (uint32_t pin = PINS_NMI; pin <= PINS_STALL; pin <<= 1) {
        if (g_str_equal(parts[0], names[pin])) {
            pulses_add(pulses, (pin_pulse){(uint8_t)pin, (uint32_t)first, (uint32_t)length});
            return true;
        }
    }
    return false;
}

bool pulses_parse(pin_pulses *pulses, const char *text, GError **error) {
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    bool parsed = *items && g_strv_length(items) <= PULSE_LIMIT;
    for (char **item = items; parsed && *item; item++)
        parsed = parse_one(pulses, *item);
    return parsed || FAIL(error, EXIT_BAD_INPUT,
                          "--pins takes up to %d of PIN:FIRST:LENGTH, as in "
                          "nmi:12:16,irq:20:1,stall:14:3, not '%s'",
                          PULSE_LIMIT, text);
}

char *pulses_as_text(const pin_pulses *pulses) {
    GString *text = g_string_new(NULL);
    for (const pin_pulse *p = pulses->list; p < pulses->list + pulses->count; p++)
        g_string_append_printf(text, "%s%s:%" PRIu32 ":%" PRIu32, text->len ? "," : "",
                               names[p->pin], p->first, p->length);
    return g_string_free(text, false);
}
