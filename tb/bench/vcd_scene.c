/* usage: vcd_scene MEGABYTES same|once|always
 * Prints a VCD such as a simulator writes: a clock, and 2,000 signals of mixed widths in 40 scopes,
 * some busy and most quiet. `once` flips a bit near the end, and `always` one in every change. */
#include <glib.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

enum { SIGNALS = 2000, PER_SCOPE = 50, CHANGES_PER_CYCLE = 100, HALF_CYCLE = 5000, CODES = 94 };

static uint32_t width_of(uint32_t signal) {
    static const uint32_t widths[] = {1, 1, 8, 1, 16, 1, 4, 32, 1, 8, 1, 64, 2};
    return widths[signal % G_N_ELEMENTS(widths)];
}

static void append_code(GString *text, uint32_t signal) {
    do {
        g_string_append_c(text, (char)('!' + signal % CODES));
        signal /= CODES;
    } while (signal);
}

static void append_header(GString *text) {
    g_string_append(text, "$timescale 1ps $end\n$scope module tb $end\n$var wire 1 ! clk $end\n");
    for (uint32_t s = 1; s <= SIGNALS; s++) {
        if (s % PER_SCOPE == 1)
            g_string_append_printf(text, "$scope module unit%" PRIu32 " $end\n", s / PER_SCOPE);
        g_string_append_printf(text, "$var wire %" PRIu32 " ", width_of(s));
        append_code(text, s);
        g_string_append_printf(text, " s%" PRIu32 " $end\n%s", s % PER_SCOPE,
                               s % PER_SCOPE ? "" : "$upscope $end\n");
    }
    g_string_append(text, "$upscope $end\n$enddefinitions $end\n");
}

static void append_change(GString *text, uint32_t signal, uint64_t value) {
    uint32_t bits = width_of(signal);
    if (bits > 1)
        g_string_append_c(text, 'b');
    for (uint32_t bit = bits; bit--;)
        g_string_append_c(text, (char)('0' + (value >> bit & 1)));
    if (bits > 1)
        g_string_append_c(text, ' ');
    append_code(text, signal);
    g_string_append_c(text, '\n');
}

int main(int argc, char **argv) {
    guint64 megabytes;
    if (argc != 3 || !g_ascii_string_to_unsigned(argv[1], 10, 1, UINT32_MAX, &megabytes, NULL)) {
        fputs("usage: vcd_scene MEGABYTES same|once|always\n", stderr);
        return 2;
    }
    static uint64_t values[SIGNALS + 1], changed_at[SIGNALS + 1];
    bool flips_once = g_str_equal(argv[2], "once"), flips_always = g_str_equal(argv[2], "always");
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    append_header(text);
    for (uint64_t cycle = 1, size = 0; size < megabytes * 1000000; cycle++) {
        g_string_append_printf(text, "#%" PRIu64 "\n0!\n#%" PRIu64 "\n1!\n",
                               (2 * cycle - 2) * HALF_CYCLE, (2 * cycle - 1) * HALF_CYCLE);
        for (uint32_t i = 0; i < CHANGES_PER_CYCLE; i++) {
            double rank = g_rand_double(dice);
            uint32_t s = 1 + (uint32_t)(rank * rank * SIGNALS);
            if (changed_at[s] == cycle)
                continue;
            bool flips_now = flips_once && size > megabytes * 990000;
            flips_once &= !flips_now;
            changed_at[s] = cycle;
            values[s] += g_rand_int(dice) | 1;
            append_change(text, s, values[s] ^ (flips_now || flips_always));
        }
        size += fwrite(text->str, 1, text->len, stdout);
        if (ferror(stdout))
            return 1;
        g_string_truncate(text, 0);
    }
    return fflush(stdout) != 0;
}
