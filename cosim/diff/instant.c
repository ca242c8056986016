#include "diff/instant.h"

#include <string.h>

enum { MOST_DIGITS = 20 };

static const char *const unit_names[] = {"fs", "ps", "ns", "us", "ms", "s"};

static uint64_t named_unit(const char *name) {
    uint64_t unit_fs = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(unit_names); i++, unit_fs *= 1000) {
        if (g_ascii_strcasecmp(name, unit_names[i]) == 0)
            return unit_fs;
    }
    return 0;
}

bool instant_parse(const char *text, uint64_t unit_fs, instant *time) {
    const char *c = text + (*text == '-' || *text == '+');
    instant number = 0, divisor = 1;
    uint32_t digits = 0;
    for (bool in_fraction = false; g_ascii_isdigit(*c) || (*c == '.' && !in_fraction); c++) {
        if (*c == '.') {
            in_fraction = true;
            continue;
        }
        if (++digits > MOST_DIGITS)
            return false;
        number = number * 10 + (*c - '0');
        divisor *= in_fraction ? 10 : 1;
    }
    number *= *c ? named_unit(c + strspn(c, " ")) : unit_fs;
    *time = (*text == '-' ? -number : number) / divisor;
    return digits && (!*c || named_unit(c + strspn(c, " "))) && number % divisor == 0;
}

static void append_whole(GString *text, instant number) {
    gssize start = (gssize)text->len;
    do {
        g_string_insert_c(text, start, (char)('0' + number % 10));
        number /= 10;
    } while (number);
}

void append_instant(GString *text, instant time, uint64_t unit_fs) {
    size_t name = 0;
    instant unit = 1;
    for (; unit * 1000 <= unit_fs && name + 1 < G_N_ELEMENTS(unit_names); name++)
        unit *= 1000;
    if (time < 0) {
        g_string_append_c(text, '-');
        time = -time;
    }
    append_whole(text, time / unit);
    if (time % unit)
        g_string_append_c(text, '.');
    for (instant rest = time % unit; rest; rest = rest * 10 % unit)
        append_whole(text, rest * 10 / unit);
    g_string_append_printf(text, " %s", unit_names[name]);
}

json_t *instant_json(instant time, uint64_t unit_fs) {
    instant whole = time / unit_fs;
    if (time % unit_fs == 0 && whole <= INT64_MAX && whole >= INT64_MIN)
        return json_integer((json_int_t)whole);
    return json_real((double)((long double)time / (long double)unit_fs));
}

uint64_t unit_dividing(instant time, uint64_t unit_fs) {
    while (time % unit_fs)
        unit_fs /= 10;
    return unit_fs;
}
