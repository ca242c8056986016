#include "cores/vhdl/init_file.h"

#include "files/text.h"

#include <string.h>

typedef struct {
    char *bits;
    uint32_t width, words;
} content;

/* The readers return what is wrong, or NULL. Words may be of any width. */
static const char *set_word(const content *c, uint64_t address, const char *digits,
                            uint32_t radix) {
    if (address >= c->words)
        return "it has more words than the memory";
    char *word = c->bits + address * c->width;
    memset(word, '0', c->width);
    bool negative = *digits == '-';
    for (const char *digit = digits + negative; *digit; digit++) {
        uint32_t carry = g_ascii_xdigit_value(*digit);
        if (carry >= radix)
            return "a value has a digit outside its radix";
        for (uint32_t bit = 0; bit < c->width; bit++, carry >>= 1) {
            carry += word[bit] == '1' ? radix : 0;
            word[bit] = carry & 1 ? '1' : '0';
        }
        if (carry)
            return "a value is wider than the memory";
    }
    /* Two's complement inverts everything above the lowest one. */
    char *lowest = negative ? memchr(word, '1', c->width) : NULL;
    while (lowest && ++lowest < word + c->width)
        *lowest ^= '0' ^ '1';
    return NULL;
}

static const char *mif_setting(const char *text, const char *key, const char *fallback) {
    g_autofree char *pattern = g_strdup_printf("(?i)\\b%s\\s*=\\s*(\\w+)", key);
    g_autoptr(GPtrArray) found = find_all(pattern, text);
    return found->len ? intern_lower(((char **)found->pdata[0])[1]) : fallback;
}

static uint32_t mif_radix(const char *text, const char *key) {
    const char *name = mif_setting(text, key, "hex");
    return g_str_equal(name, "hex")       ? 16
           : g_str_equal(name, "bin")     ? 2
           : g_str_equal(name, "oct")     ? 8
           : matches("^(dec|uns)$", name) ? 10
                                          : 0;
}

static const char *read_mif(const content *c, const char *file) {
    g_autofree char *text = replace_all("--.*|%[^%]*%", file, " ");
    uint32_t address_radix = mif_radix(text, "address_radix");
    uint32_t data_radix = mif_radix(text, "data_radix");
    if (!address_radix || !data_radix)
        return "its radix is unknown";
    if (g_ascii_strtoull(mif_setting(text, "width", "0"), NULL, 10) != c->width)
        return "its WIDTH is not the memory's";
    g_autoptr(GPtrArray) parts = find_all("(?i)(?:\\A[\\s\\S]*?\\bbegin\\b|\\G)\\s*(?:(end)\\b|"
                                          "(?:(\\w+)|\\[\\s*(\\w+)\\s*\\.\\.\\s*(\\w+)\\s*\\])"
                                          "\\s*:\\s*([-\\w][-\\w\\s]*);)",
                                          text);
    for (guint i = 0; i < parts->len; i++) {
        char **groups = parts->pdata[i];
        if (*groups[1])
            return NULL;
        g_autofree char *list = replace_all("\\s+", g_strchomp(groups[5]), " ");
        g_auto(GStrv) values = g_strsplit(list, " ", -1);
        guint count = g_strv_length(values);
        uint64_t first, last;
        if (!g_ascii_string_to_unsigned(groups[*groups[2] ? 2 : 3], address_radix, 0, UINT32_MAX,
                                        &first, NULL) ||
            !g_ascii_string_to_unsigned(groups[*groups[2] ? 2 : 4], address_radix, first,
                                        UINT32_MAX, &last, NULL))
            return "an address cannot be read";
        for (uint64_t at = first; at <= (*groups[2] ? first + count - 1 : last); at++) {
            const char *fault = set_word(c, at, values[(at - first) % count], data_radix);
            if (fault)
                return fault;
        }
    }
    return "its CONTENT cannot be read through to END";
}

static uint32_t hex_at(const char *record, size_t byte, size_t bytes) {
    g_autofree char *digits = g_strndup(record + 2 * byte, 2 * bytes);
    return g_ascii_strtoull(digits, NULL, 16);
}

static const char *read_hex(const content *c, const char *text) {
    enum { DATA, END, SEGMENT, LINEAR = 4, FRAME = 5 };
    g_autoptr(GPtrArray) records = find_all("\\G\\s*:((?:[[:xdigit:]]{2}){5,})", text);
    size_t size = (c->width + 7) / 8;
    uint64_t base = 0;
    for (guint i = 0; i < records->len; i++) {
        const char *record = ((char **)records->pdata[i])[1];
        size_t count = hex_at(record, 0, 1);
        uint32_t type = hex_at(record, 3, 1);
        uint8_t sum = 0;
        for (size_t byte = 0; byte < strlen(record) / 2; byte++)
            sum += hex_at(record, byte, 1);
        if (sum || strlen(record) != 2 * (count + FRAME))
            return "a record has the wrong length or checksum";
        if (type == END)
            return NULL;
        if (type == SEGMENT || type == LINEAR)
            base = (uint64_t)hex_at(record, 4, 2) << (type == SEGMENT ? 4 : 16);
        /* Such a file could be addressed in bytes or in words. */
        if (type == DATA && size > 1 && count != size)
            return "a record does not hold exactly one word";
        for (size_t word = 0; type == DATA && word < count / size; word++) {
            g_autofree char *digits = g_strndup(record + 8 + 2 * size * word, 2 * size);
            const char *fault = set_word(c, base + hex_at(record, 1, 2) + word, digits, 16);
            if (fault)
                return fault;
        }
    }
    return "it cannot be read through to an end record";
}

char *init_file_read(const char *path, uint32_t width, uint32_t words, GError **error) {
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    g_autofree char *bits = g_strnfill((size_t)width * words, '0');
    content c = {bits, width, words};
    const char *fault = matches("(?i)\\.mif$", path)   ? read_mif(&c, text)
                        : matches("(?i)\\.hex$", path) ? read_hex(&c, text)
                                                       : "it is neither a .mif nor a .hex";
    if (!fault)
        return g_steal_pointer(&bits);
    set_error(error, EXIT_NOT_BUILT,
              "cannot fill %" PRIu32 " words of %" PRIu32 " bits from %s: %s", words, width, path,
              fault);
    return NULL;
}
