#include "files/table/usual_names.h"

#include <string.h>

/* These are fewer than `init` knows: a trace shows no directions, and nobody reviews the guess. */
#define LOW(stem) "(?:n|not|/|~)_?" stem "|" stem "_?(?:n|b|l|bar|#)"

static const struct {
    const char *column, *plain, *inverse;
} usual[] = {
    {"clk", "clk|clock|clk_?sys|sys_?clk", "phi_?[02]|m2"},
    {"phi2", "phi_?2|m2", NULL},
    {"cyc", "cyc|ce|clk_?en|enable", NULL},
    {"rst", "rst|reset", LOW("(?:rst|reset|res)")},
    {"addr", "a|ab|adr|addr|address|addr(?:ess)?_?bus", NULL},
    {"data", "d|db|data|data_?bus", NULL},
    {"din", "di|din|dbi|data_?in?|rdata", NULL},
    {"dout", "do|dout|dbo|data_?o(?:ut)?|wdata", NULL},
    {"we", "we|wr|write", "r[_/]?n?_?w(?:_?[nb])?|" LOW("(?:we|wr)")},
    {"nmi", "nmi", LOW("nmi")},
    {"irq", "irq", LOW("irq")},
    {"rdy", "rdy|ready", NULL},
    {"sync", "sync", NULL},
};

/* A waveform may have many thousands of names, so each pattern is compiled once. */
static bool matches(GRegex **regex, const char *stems, const char *name) {
    if (!stems)
        return false;
    if (g_once_init_enter(regex)) {
        g_autofree char *pattern =
            g_strconcat("^(?:[io]_)?(?:cpu[_ ]?)?(?:", stems, ")(?:_[io])?$", NULL);
        g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    }
    return g_regex_match(*regex, name, 0, NULL);
}

name_fit fit_name(const char *name, const char *column, bool is_6502, bool *is_inverse) {
    static GRegex *compiled[G_N_ELEMENTS(usual)][2];
    *is_inverse = false;
    if (g_ascii_strcasecmp(name, column) == 0)
        return NAME_EXACT;
    for (size_t i = 0; i < (is_6502 ? G_N_ELEMENTS(usual) : 1); i++) {
        if (!g_str_equal(usual[i].column, column))
            continue;
        *is_inverse = matches(&compiled[i][1], usual[i].inverse, name);
        if (*is_inverse || matches(&compiled[i][0], usual[i].plain, name))
            return NAME_USUAL;
    }
    return NAME_UNLIKE;
}
