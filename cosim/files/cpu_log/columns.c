/* A line's `NAME:VALUE` columns, in any order, and the PC among what is left. */
#include "files/cpu_log/parse.h"

#include <string.h>

enum { LONGEST_LINE = 512, LONGEST_NUMBER = 18 };

typedef enum { BYTE, FLAGS, WORD, DECIMAL, BEAM, CODE } notation;

typedef struct {
    const char *name;
    uint32_t column;
    notation notation;
} column_name;

/* `CYC:` is the dot where the line has `SL:`. */
enum { LOG_CYC = LOG_SCANLINE << 1 };

/* clang-format off */
static const column_name names[] = {
    {"A", LOG_A, BYTE}, {"X", LOG_X, BYTE}, {"Y", LOG_Y, BYTE}, {"P", LOG_P, FLAGS},
    {"SP", LOG_S, BYTE}, {"S", LOG_S, BYTE}, {"PC", LOG_PC, WORD},
    {"CYC", LOG_CYC, DECIMAL}, {"CYCLE", LOG_COUNT, DECIMAL}, {"CYCLES", LOG_COUNT, DECIMAL},
    {"CPUC", LOG_COUNT, DECIMAL}, {"PPU", LOG_SCANLINE | LOG_DOT, BEAM},
    {"SL", LOG_SCANLINE, DECIMAL}, {"V", LOG_SCANLINE, DECIMAL},
    {"H", LOG_DOT, DECIMAL}, {"DOT", LOG_DOT, DECIMAL},
    {"FR", 0, DECIMAL}, {"FC", 0, DECIMAL}, {"BC", 0, CODE},
};
/* clang-format on */

typedef struct {
    const char *original;
    char text[LONGEST_LINE]; /* in upper case, and blank where it has been read */
    log_line *line;
    int64_t cyc;
} scan;

static const char *past_blanks(const char *text) {
    return text + strspn(text, " \t");
}

uint32_t take_hex(const char **text, uint32_t *value) {
    const char *at = *text + (**text == '$' ? 1 : g_str_has_prefix(*text, "0X") ? 2 : 0);
    uint32_t digits = 0;
    for (*value = 0; g_ascii_isxdigit(at[digits]); digits++)
        *value = *value << 4 | (uint32_t)g_ascii_xdigit_value(at[digits]);
    if (digits)
        *text = at + digits;
    return digits;
}

static bool take_decimal(const char **text, int64_t *value) {
    const char *start = past_blanks(*text), *digits = start + (*start == '-');
    size_t length = strspn(digits, "0123456789");
    *value = g_ascii_strtoll(start, NULL, 10);
    *text = digits + length;
    return length && length <= LONGEST_NUMBER;
}

/* As in `nv--dIzc`, a capital is a flag that is set. */
static bool take_letters(const scan *s, const char **text, uint32_t *flags) {
    static const char letters[] = "NV??DIZC";
    *flags = 0;
    for (const char *letter = letters; *letter; letter++, ++*text) {
        if (!**text || (*letter != '?' && **text != *letter && !strchr("-.", **text)))
            return false;
        *flags = *flags << 1 | (g_ascii_isupper(s->original[*text - s->text]) != 0);
    }
    return true;
}

static bool take_register(scan *s, const column_name *name, const char **text) {
    gp_cpu_registers *reg = &s->line->reg;
    uint32_t value;
    *text = past_blanks(*text);
    bool is_letters = name->notation == FLAGS && **text && strchr("N-.", **text);
    uint32_t digits = is_letters ? 2 * take_letters(s, text, &value) : take_hex(text, &value);
    switch (name->column) {
    case LOG_PC: reg->pc = (uint16_t)value; return digits == 4;
    case LOG_A: reg->a = (uint8_t)value; break;
    case LOG_X: reg->x = (uint8_t)value; break;
    case LOG_Y: reg->y = (uint8_t)value; break;
    case LOG_P: reg->p = (uint8_t)((value & ~(uint32_t)GP_FLAG_B) | GP_FLAG_ONE); break;
    default: reg->s = (uint8_t)value; return digits == 2 || (digits > 2 && value >> 8 == 1);
    }
    return digits == 2;
}

static bool take_value(scan *s, const column_name *name, const char **text) {
    log_line *line = s->line;
    int64_t unused;
    switch (name->notation) {
    case CODE:
        parse_log_code(*text, line);
        *text += strspn(*text, "0123456789ABCDEF$ ");
        *text -= (*text)[-1] == ' ';
        return true;
    case BEAM:
        if (!take_decimal(text, &line->scanline) || *past_blanks(*text) != ',')
            return false;
        *text = past_blanks(*text) + 1;
        return take_decimal(text, &line->dot);
    case DECIMAL:
        return take_decimal(text, name->column == LOG_CYC        ? &s->cyc
                                  : name->column == LOG_COUNT    ? &line->count
                                  : name->column == LOG_DOT      ? &line->dot
                                  : name->column == LOG_SCANLINE ? &line->scanline
                                                                 : &unused);
    default: return take_register(s, name, text);
    }
}

static const column_name *name_before(const scan *s, const char *colon) {
    const char *start = colon;
    while (start > s->text && g_ascii_isalnum(start[-1]))
        start--;
    size_t length = (size_t)(colon - start);
    for (const column_name *name = names; name < names + G_N_ELEMENTS(names); name++) {
        if (name->name[0] == *start && strlen(name->name) == length &&
            memcmp(name->name, start, length) == 0)
            return name;
    }
    /* FCEUX may leave no space between the assembly and `A:`. */
    bool is_a = length && colon[-1] == 'A' && strlen(colon) > 3 && !strncmp(colon + 3, " X:", 3);
    return is_a ? names : NULL;
}

static bool take_columns(scan *s) {
    bool all_read = true;
    for (char *colon = s->text; (colon = strpbrk(colon, ":=")); colon++) {
        const column_name *name = name_before(s, colon);
        if (!name || (name->column == 0 && colon > s->text + 2 && colon[-3] == '$'))
            continue;
        const char *end = colon + 1;
        if (!take_value(s, name, &end) || !strchr(" \t,;|", *end)) {
            all_read = false;
            continue;
        }
        s->line->columns |= name->column;
        char *start = colon - strlen(name->name);
        memset(start, ' ', (size_t)(end - start));
    }
    return all_read;
}

/* FCEUX may put its frame, cycle and instruction counts first, as `f1 c7 i0`, and a bank. */
static const char *take_pc(scan *s) {
    const char *at = past_blanks(s->text), *dollar = strchr(at, '$');
    bool has_counts = dollar && dollar[1 + strspn(dollar + 1, "0123456789ABCDEF")] == ':';
    while (has_counts && at < dollar && strchr("FCI", *at) && g_ascii_isdigit(at[1])) {
        bool is_cycle = *at++ == 'C';
        int64_t count;
        if (take_decimal(&at, &count) && is_cycle) {
            s->line->count = count;
            s->line->columns |= LOG_COUNT;
        }
        at = past_blanks(at);
    }
    uint32_t pc, digits = take_hex(&at, &pc);
    if (digits == 2 && *at == ':') {
        at++;
        digits = take_hex(&at, &pc);
    }
    s->line->reg.pc = (uint16_t)pc;
    s->line->columns |= digits == 4 && strchr(" \t:,", *at) ? LOG_PC : 0;
    return at + (*at == ':');
}

const char *parse_log_line(const char *text, log_line *line) {
    scan s = {.original = text, .line = line};
    *line = (log_line){.address = LOG_ABSENT, .value = LOG_ABSENT};
    for (size_t i = 0; text[i] && i < LONGEST_LINE - 1; i++)
        s.text[i] = g_ascii_toupper(text[i]);
    /* Mesen may add an event to a line, as in ` - [NMI - Cycle: 206085]`. */
    char *event = strstr(s.text, " - [");
    if (event)
        *event = '\0';
    bool all_read = take_columns(&s);
    if ((line->columns & (LOG_CYC | LOG_SCANLINE | LOG_DOT)) == (LOG_CYC | LOG_SCANLINE)) {
        line->dot = s.cyc;
        line->columns |= LOG_DOT;
    } else if ((line->columns & (LOG_CYC | LOG_COUNT)) == LOG_CYC) {
        line->count = s.cyc;
        line->columns |= LOG_COUNT;
    }
    line->columns &= ~(uint32_t)LOG_CYC;
    parse_log_code(line->columns & LOG_PC ? s.text : take_pc(&s), line);
    if (!all_read)
        return "a register or a count is not a number of the right form";
    if ((line->columns & LOG_REGISTERS) != LOG_REGISTERS)
        return "an instruction's line needs its address, A:, X:, Y:, P: and SP: or S:";
    return NULL;
}
