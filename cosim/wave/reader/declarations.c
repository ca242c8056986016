/* The part of a VCD before its changes. */
#include "wave/reader/source.h"

enum { MAX_VARIABLES = 1 << 24, MAX_TOTAL_BITS = 1 << 30, MAX_NAME = 1 << 16 };
enum { MAX_DEPTH = 1024, MAX_TOTAL_NAMES = 1 << 30 };
#define FS_PER_NS UINT64_C(1000000)

typedef struct {
    wave_reader *wave;
    token_stream *in;
    GArray *nets, *signals;
    GString *scope;     /* with a dot after each name */
    GArray *scope_ends; /* of gsize: its length outside each open scope */
    GString *words;
    uint64_t total_bits, total_names;
    bool is_ghdl_fst;
    bool is_integer; /* the variable in hand */
} header;

/* Gathers the words before $end. An index joins the word before it. */
static bool read_words(header *h) {
    g_string_truncate(h->words, 0);
    for (token word; tokens_next(h->in, &word);) {
        if (token_is(word, "$end"))
            return true;
        if (token_is(word, "$var") || token_is(word, "$scope") || token_is(word, "$upscope") ||
            token_is(word, "$enddefinitions"))
            return tokens_reject(h->in, word, "comes before the last command's $end");
        bool is_index =
            word.text[0] == '[' || (word.text[0] == '(' && g_ascii_isdigit(word.text[1]));
        if (h->words->len && !is_index)
            g_string_append_c(h->words, ' ');
        g_string_append_len(h->words, word.text, (gssize)word.size);
        if (h->scope->len + h->words->len > MAX_NAME)
            return tokens_fail(h->in, "a name is longer than %d characters", MAX_NAME);
    }
    return false;
}

static bool read_timescale(header *h) {
    static const char *const units[] = {"fs", "ps", "ns", "us", "ms", "s"};
    if (!read_words(h))
        return false;
    char *unit;
    double fs = g_ascii_strtod(h->words->str, &unit);
    unit += *unit == ' ';
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strcasecmp(unit, units[i]) == 0 && fs >= 1 && fs <= 1e18) {
            h->wave->unit_fs = (uint64_t)fs + (fs - (double)(uint64_t)fs > 0.5);
            h->wave->has_timescale = true;
            return true;
        }
        fs *= 1000;
    }
    return tokens_reject(h->in, (token){h->words->str, h->words->len},
                         "is not a timescale such as 1 ns");
}

static bool is_shallow(header *h, size_t depth) {
    return depth <= MAX_DEPTH ||
           tokens_fail(h->in, "scopes are nested more than %d deep", MAX_DEPTH);
}

static bool read_scope(header *h) {
    if (!read_words(h))
        return false;
    if (!is_shallow(h, h->scope_ends->len + 1))
        return false;
    g_array_append_val(h->scope_ends, h->scope->len);
    size_t kind = strcspn(h->words->str, " [");
    g_string_erase(h->words, 0, (gssize)(kind + (h->words->str[kind] == ' ')));
    normalize_name(h->words);
    if (h->words->len)
        g_string_append_c(g_string_append(h->scope, h->words->str), '.');
    return true;
}

static bool read_upscope(header *h) {
    guint depth = h->scope_ends->len;
    if (depth) {
        g_string_truncate(h->scope, g_array_index(h->scope_ends, gsize, depth - 1));
        g_array_set_size(h->scope_ends, depth - 1);
    }
    return read_words(h);
}

static bool read_type_and_width(header *h, wave_net *net) {
    token word;
    if (!tokens_next(h->in, &word))
        return false;
    bool is_real = token_is(word, "real") || token_is(word, "realtime") ||
                   token_is(word, "shortreal") || token_is(word, "real_parameter");
    net->type = is_real ? NET_REAL : token_is(word, "string") ? NET_TEXT : NET_BITS;
    net->is_event = token_is(word, "event");
    h->is_integer = token_is(word, "integer");
    if (token_is(word, "port"))
        return tokens_fail(h->in, "this is an extended VCD; dump with $dumpvars, not $dumpports");
    if (!tokens_next(h->in, &word))
        return false;
    g_autofree char *digits = g_strndup(word.text, word.size);
    guint64 bits;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, WAVE_MAX_BITS, &bits, NULL))
        return tokens_reject(h->in, word, "is not a width from 0 to 16777216");
    net->bits = net->is_event ? 1 : net->type == NET_BITS ? (uint32_t)bits : 0;
    return true;
}

/* Finds the net of the code that comes next, or makes one. */
static bool read_code(header *h, const wave_net *net, uint32_t *number) {
    token code;
    if (!tokens_next(h->in, &code))
        return false;
    *number = codes_find(&h->wave->source->codes, code);
    if (*number != NO_NET) {
        const wave_net *first = &g_array_index(h->nets, wave_net, *number);
        return (first->bits == net->bits && first->type == net->type) ||
               tokens_reject(h->in, code, "is already the code of another width or type");
    }
    *number = h->nets->len;
    codes_add(&h->wave->source->codes, code, *number);
    g_array_append_vals(h->nets, net, 1);
    return true;
}

static bool read_variable(header *h) {
    wave_net net = {.is_wanted = true};
    uint32_t number;
    if (!read_type_and_width(h, &net) || !read_code(h, &net, &number) || !read_words(h))
        return false;
    if (!h->words->len)
        return tokens_fail(h->in, "a $var needs a type, a width, a code and a name");
    h->total_bits += net.bits;
    if (h->total_bits > MAX_TOTAL_BITS || MAX(h->signals->len, h->nets->len) > MAX_VARIABLES)
        return tokens_fail(h->in, "more than %d variables, or %d bits in all", MAX_VARIABLES,
                           MAX_TOTAL_BITS);
    h->total_names += h->scope->len + h->words->len;
    if (h->total_names > MAX_TOTAL_NAMES)
        return tokens_fail(h->in, "the names have more than %d characters in all", MAX_TOTAL_NAMES);
    /* GHDL writes to an FST no value of a real, and only the lowest bit of an integer. */
    if ((net.type == NET_BITS && net.bits == 0) || (net.type == NET_REAL && h->is_ghdl_fst))
        return true;
    normalize_name(h->words);
    wave_signal signal = split_range(h->words, net.bits);
    if (h->is_ghdl_fst && h->is_integer && net.bits == 1)
        g_string_append(h->words, "[0]");
    g_string_prepend(h->words, h->scope->str);
    size_t dots = 0; /* one within a name ends a scope too, to `diff` and `check` */
    for (const char *at = h->words->str; (at = strchr(at, '.')); at++)
        dots++;
    if (!is_shallow(h, dots))
        return false;
    signal.name = g_string_chunk_insert(h->wave->source->names, h->words->str);
    signal.net = number;
    g_array_append_val(h->signals, signal);
    return true;
}

static bool read_version(header *h) {
    if (!read_words(h))
        return false;
    h->is_ghdl_fst = g_str_has_prefix(h->words->str, "GHDL FST");
    h->wave->source->is_sigrok = g_str_has_prefix(h->words->str, "libsigrok");
    return true;
}

static bool read_command(header *h, token word) {
    if (token_is(word, "$var"))
        return read_variable(h);
    if (token_is(word, "$scope"))
        return read_scope(h);
    if (token_is(word, "$upscope"))
        return read_upscope(h);
    if (token_is(word, "$timescale"))
        return read_timescale(h);
    if (token_is(word, "$version"))
        return read_version(h);
    if (token_is(word, "$end")) /* fst2vcd writes two after a scope with no name */
        return true;
    if (word.text[0] != '$')
        return tokens_reject(h->in, word, "is not a VCD's declaration");
    return tokens_skip_command(h->in);
}

/* Passes a byte-order mark, and the lines that sigrok-cli prints ahead of a VCD. */
static bool read_first_word(token_stream *in, token *word) {
    static const char mark[] = "\xEF\xBB\xBF";
    if (!tokens_next(in, word)) {
        if (!in->error)
            set_error(&in->error, EXIT_BAD_INPUT, "%s is empty", in->input.path);
        return false;
    }
    if (g_str_has_prefix(word->text, mark)) {
        in->next = word->text + strlen(mark);
        if (!tokens_next(in, word))
            return false;
    }
    while (token_is(*word, "META") || token_is(*word, "FRAME-BEGIN"))
        if (!tokens_next_line(in, word))
            return false;
    return true;
}

static bool read_commands(header *h) {
    token word;
    for (bool has_word = read_first_word(h->in, &word); has_word;) {
        if (token_is(word, "$enddefinitions"))
            return read_words(h);
        if (token_is(word, "$dumpvars")) { /* Migen leaves out $enddefinitions */
            h->in->next = word.text;
            return true;
        }
        has_word = read_command(h, word) && tokens_next(h->in, &word);
    }
    return false;
}

static void make_values(wave_reader *wave) {
    size_t size = 1;
    for (uint32_t i = 0; i < wave->net_count; i++)
        size += wave->nets[i].bits;
    char *bits = wave->source->bits = memset(g_malloc(size), 'x', size);
    for (wave_net *net = wave->nets; net != wave->nets + wave->net_count; net++) {
        net->value = net->type == NET_BITS ? bits : g_strdup("x");
        if (net->is_event)
            *net->value = '0';
        bits += net->bits;
    }
}

bool read_declarations(wave_reader *wave) {
    wave_source *source = wave->source;
    g_autoptr(GString) scope = g_string_new(NULL);
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GArray) scope_ends = g_array_new(false, false, sizeof(gsize));
    g_autoptr(GArray) nets = g_array_sized_new(false, false, sizeof(wave_net), 1);
    g_autoptr(GArray) signals = g_array_new(false, false, sizeof(wave_signal));
    header h = {wave, &source->in, nets, signals, scope, scope_ends, .words = words};
    wave->unit_fs = FS_PER_NS;
    if (!read_commands(&h))
        return tokens_fail(h.in, "the file ends before its declarations do");
    if (!join_buses(signals, source->names))
        return tokens_fail(h.in, "buses that are dumped in pieces have more than %d bits in all",
                           MAX_JOINED_BITS);
    wave->net_count = source->net_count = nets->len;
    wave->signal_count = source->signal_count = signals->len;
    wave->nets = g_array_steal(nets, NULL);
    wave->signals = g_array_steal(signals, NULL);
    make_values(wave);
    return true;
}
