/* The part of a VCD after its declarations. */
#include "wave/reader/source.h"

typedef enum { STEP_GOES_ON, STEP_ENDS, FILE_ENDS, FILE_IS_CUT, FILE_IS_BAD } outcome;

static const char LEVELS[256] = {
    ['0'] = '0', ['l'] = '0', ['L'] = '0', ['1'] = '1', ['h'] = '1',
    ['H'] = '1', ['z'] = 'z', ['Z'] = 'z', ['x'] = 'x', ['X'] = 'x',
    ['u'] = 'x', ['U'] = 'x', ['w'] = 'x', ['W'] = 'x', ['-'] = 'x',
};

static outcome reject(wave_source *source, token word, const char *complaint) {
    tokens_reject(&source->in, word, complaint);
    return FILE_IS_BAD;
}

static inline bool is_binary(token digits) {
    uint64_t others = 0;
    size_t i = 0;
    for (; i + 8 <= digits.size; i += 8)
        others |= eight_bytes(digits.text + i) ^ EACH_BYTE('0');
    uint64_t rest = (UINT64_C(1) << 8 * (digits.size - i)) - 1;
    others |= (eight_bytes(digits.text + i) ^ EACH_BYTE('0')) & rest;
    return !(others & ~EACH_BYTE(1));
}

static bool are_levels(token digits) {
    for (size_t i = 0; i < digits.size; i++)
        if (!LEVELS[(uint8_t)digits.text[i]])
            return false;
    return true;
}

static inline void list_change(wave_reader *wave, uint32_t net) {
    if (wave->source->is_listed[net])
        return;
    wave->source->is_listed[net] = true;
    wave->changed[wave->changed_count++] = net;
}

static outcome set_text(wave_reader *wave, uint32_t number, token text) {
    wave_net *net = &wave->nets[number];
    if (net->is_wanted) {
        g_free(net->value);
        net->value = g_strndup(text.text, text.size);
        list_change(wave, number);
    }
    return STEP_GOES_ON;
}

/* An event has no level, so it flips each time that it fires. Some simulators list all events at
 * the start and in a $dumpall or a $dumpon, fired or not. */
static outcome fire_event(wave_reader *wave, uint32_t number, char level) {
    const wave_source *source = wave->source;
    if (level == '1' && source->is_past_start && !source->lists_all && !source->is_listed[number]) {
        *wave->nets[number].value ^= '0' ^ '1';
        list_change(wave, number);
    } else if (!source->is_past_start) {
        list_change(wave, number);
    }
    return STEP_GOES_ON;
}

static inline outcome set_bits(wave_reader *wave, uint32_t number, token digits) {
    const wave_net *net = &wave->nets[number];
    bool is_plain = is_binary(digits);
    if (!is_plain && !are_levels(digits))
        return reject(wave->source, digits, "is not a binary value");
    if (G_UNLIKELY(digits.size - 1 >= net->bits)) {
        if (net->type == NET_BITS && net->bits == 0)
            return STEP_GOES_ON;
        if (net->type != NET_BITS && !is_plain) /* as $dumpoff leaves it */
            return set_text(wave, number, (token){"x", 1});
        return digits.size ? reject(wave->source, digits, "has more bits than its variable")
                           : reject(wave->source, (token){"b", 1}, "has no digits");
    }
    if (!net->is_wanted)
        return STEP_GOES_ON;
    char first = LEVELS[(uint8_t)digits.text[0]];
    if (G_UNLIKELY(net->is_event))
        return fire_event(wave, number, first);
    char *value = net->value;
    size_t missing = net->bits - digits.size;
    if (missing)
        memset(value, first == '1' ? '0' : first, missing);
    if (is_plain && digits.size > 1)
        memcpy(value + missing, digits.text, digits.size);
    else
        for (size_t i = 0; i < digits.size; i++)
            value[missing + i] = LEVELS[(uint8_t)digits.text[i]];
    list_change(wave, number);
    return STEP_GOES_ON;
}

/* Writers spell one number in many ways. IEEE 1364 asks them for 16 digits. */
static outcome set_real(wave_reader *wave, uint32_t number, token digits) {
    g_autofree char *text = g_strndup(digits.text, digits.size);
    char *end, spelled[G_ASCII_DTOSTR_BUF_SIZE];
    double real = g_ascii_strtod(text, &end);
    if (end == text || *end)
        return reject(wave->source, digits, "is not a real number");
    g_ascii_formatd(spelled, sizeof spelled, "%.16g", real == 0 ? 0 : real);
    return set_text(wave, number,
                    strstr(spelled, "nan") ? (token){"x", 1} : (token){spelled, strlen(spelled)});
}

/* Takes what follows a backslash. */
static char read_escape(const char **at) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    const char *c = *at, *letter = strchr(letters, *c);
    bool is_hex = *c == 'x' && g_ascii_isxdigit(c[1]) && g_ascii_isxdigit(c[2]);
    bool is_octal = strspn(c, "01234567") >= 3;
    *at += is_hex || is_octal ? 3 : 1;
    if (is_hex)
        return (char)(g_ascii_xdigit_value(c[1]) << 4 | g_ascii_xdigit_value(c[2]));
    if (is_octal)
        return (char)((c[0] & 7) << 6 | (c[1] & 7) << 3 | (c[2] & 7));
    return *(letter ? meanings + (letter - letters) : c);
}

/* Writers differ in which characters they escape, and how. A zero would end the text early. */
static outcome set_escaped_text(wave_reader *wave, uint32_t number, token value) {
    if (!memchr(value.text, '\\', value.size))
        return set_text(wave, number, value);
    g_autofree char *escaped = g_strndup(value.text, value.size);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = escaped; *at;) {
        char c = *at++;
        if (c == '\\' && *at)
            c = read_escape(&at);
        g_string_append_len(text, c ? &c : "\\0", c ? 1 : 2);
    }
    return set_text(wave, number, (token){text->str, text->len});
}

static inline outcome apply(wave_reader *wave, char kind, token value, token code) {
    wave_source *source = wave->source;
    uint32_t net = codes_find(&source->codes, code);
    if (G_UNLIKELY(source->in.is_last_open) && codes_have_longer(&source->codes, code))
        return FILE_IS_CUT;
    if (net == NO_NET)
        return reject(source, code, "is not the code of any variable");
    if (kind == 'b')
        return set_bits(wave, net, value);
    if (wave->nets[net].type == NET_BITS)
        return reject(source, value, "is a real or a text, but its variable holds bits");
    return kind == 'r' ? set_real(wave, net, value) : set_escaped_text(wave, net, value);
}

/* Starts a line that sigrok-cli prints amid its VCD, such as an analog sample: `A0: 1.5 V DC`. */
static inline bool is_sigrok_aside(token word) {
    return word.text[word.size - 1] == ':' || token_is(word, "META") ||
           token_is(word, "FRAME-BEGIN") || token_is(word, "FRAME-END");
}

static outcome read_other(wave_source *source, token word) {
    token_stream *in = &source->in;
    if (source->is_sigrok && in->is_last_open)
        return FILE_IS_CUT;
    if (!source->is_sigrok || !is_sigrok_aside(word))
        return reject(source, word, "is not a time, a change or a command");
    if (tokens_next_line(in, &word))
        in->next = word.text;
    return STEP_GOES_ON;
}

static inline outcome read_change(wave_reader *wave, token word) {
    token_stream *in = &wave->source->in;
    token value = {word.text, 1}, code = {word.text + 1, word.size - 1};
    char kind = 'b';
    if (!LEVELS[(uint8_t)word.text[0]]) {
        kind = (char)(word.text[0] | ('a' - 'A'));
        if (kind != 'b' && kind != 'r' && kind != 's')
            return read_other(wave->source, word);
        value = code;
        code.size = 0;
    }
    if (!code.size) {
        in->held = value;
        if (!tokens_next(in, &code))
            return kind == 'b' && !are_levels(in->held)
                       ? reject(wave->source, in->held, "is not a binary value")
                       : FILE_IS_CUT;
        value = in->held;
        in->held.size = 0;
    }
    return apply(wave, kind, value, code);
}

static bool parse_time(token word, uint64_t *time) {
    size_t i = 1;
    for (*time = 0; i < word.size && g_ascii_isdigit(word.text[i]); i++)
        if (__builtin_mul_overflow(*time, 10, time) ||
            __builtin_add_overflow(*time, word.text[i] - '0', time))
            return false;
    if (i > 1 && i < word.size && word.text[i] == '.') /* as in #10.0 */
        for (i++; i < word.size && word.text[i] == '0';)
            i++;
    return i == word.size;
}

static outcome read_time(wave_reader *wave, token word) {
    wave_source *source = wave->source;
    uint64_t time;
    if (!parse_time(word, &time) || (word.size == 1 && !source->in.is_last_open))
        return reject(source, word, "is not a time: a whole number of at most 64 bits");
    source->is_in_dump = false;
    if (source->in.is_last_open && time <= wave->time) {
        /* The start of a later time, or perhaps of this one again. */
        if (source->repeats_times || !source->has_time || wave->time == UINT64_MAX)
            return FILE_IS_CUT;
        source->in.input.was_cut = true;
        time = wave->time + 1;
    }
    if (time < wave->time) {
        tokens_fail(&source->in, "time goes back from %" PRIu64 " to %" PRIu64, wave->time, time);
        return FILE_IS_BAD;
    }
    bool is_first = !source->has_time && !wave->changed_count;
    source->repeats_times |= source->has_time && time == wave->time;
    source->has_time = true;
    source->next_time = time;
    if (time != wave->time && !is_first)
        return STEP_ENDS;
    wave->time = time;
    return STEP_GOES_ON;
}

static outcome read_command(wave_reader *wave, token word) {
    wave_source *source = wave->source;
    bool is_switch = token_is(word, "$dumpoff") || token_is(word, "$dumpon");
    if (is_switch)
        wave->is_dump_off = token_is(word, "$dumpoff");
    if (is_switch || token_is(word, "$dumpvars") || token_is(word, "$dumpall"))
        source->is_in_dump = source->lists_all = true;
    else if (token_is(word, "$end"))
        source->is_in_dump = false;
    else if (source->in.is_last_open)
        return FILE_IS_CUT;
    else if (token_is(word, "$comment") || token_is(word, "$attrbegin") ||
             token_is(word, "$attrend") || token_is(word, "$vcdclose"))
        return tokens_skip_command(&source->in) ? STEP_GOES_ON : FILE_IS_CUT;
    else
        return reject(source, word, "is not a command that may follow the declarations");
    return STEP_GOES_ON;
}

static outcome read_step(wave_reader *wave) {
    for (token word; tokens_next(&wave->source->in, &word);) {
        outcome result = word.text[0] == '#'   ? read_time(wave, word)
                         : word.text[0] == '$' ? read_command(wave, word)
                                               : read_change(wave, word);
        if (result != STEP_GOES_ON)
            return result;
    }
    return FILE_ENDS;
}

bool wave_next_time(wave_reader *wave, GError **error) {
    wave_source *source = wave->source;
    const token_stream *in = &source->in;
    for (; wave->changed_count; wave->changed_count--)
        source->is_listed[wave->changed[wave->changed_count - 1]] = false;
    if (source->has_ended)
        return false;
    wave->time = source->next_time;
    source->lists_all = false;
    outcome result = read_step(wave);
    source->is_past_start = true;
    if (result == STEP_ENDS)
        return true;
    source->has_ended = true;
    if (in->error) {
        g_propagate_error(error, g_error_copy(in->error));
        return false;
    }
    wave->end_time = wave->time;
    wave->was_cut = result == FILE_IS_CUT || source->is_in_dump || in->input.was_cut ||
                    wave->time < in->input.promised_end;
    wave->may_be_cut = !in->ends_in_newline;
    return !wave->was_cut && (source->has_time || wave->changed_count);
}
