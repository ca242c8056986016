/* Each register of the N64's RTL is either set by its loader, or known not to need that. */
#include "files/text.h"
#include "support/support.h"

#define LIST "tb/tests/n64_registers.txt"

static GStrv words_of(const char *text) {
    return g_regex_split_simple("\\s+", text, 0, 0);
}

static char *without(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, " ", 0, NULL);
}

/* Adds "MODULE NAME" for each target of a non-blocking assignment. */
static void add_registers(GHashTable *found, const char *path) {
    g_autofree char *source = read_text(path, NULL);
    g_autofree char *module = g_path_get_basename(path);
    *strchr(module, '.') = '\0';
    /* Comments, loops' conditions, indexes and fields */
    g_autofree char *code =
        without("//.*|\\bfor \\(.*?;.*?;|(\\[(?:[^][]|(?1))*\\])|\\.\\w+", source);
    g_autoptr(GRegex) assignment = g_regex_new(
        "(?:[;):]|\\b(?:begin|end|else|endcase))\\s*(?|(\\w+)|\\{([^}]*)\\})\\s*<=", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(assignment, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *targets = g_match_info_fetch(match, 1);
        g_auto(GStrv) names = words_of(g_strstrip(g_strdelimit(targets, ",", ' ')));
        for (char **name = names; *name; name++)
            g_hash_table_add(found, g_strconcat(module, " ", *name, NULL));
    }
}

static GHashTable *registers_in_rtl(void) {
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const outcome *o = RUN("find", project("rtl/n64"), "-name", "*.sv");
    g_auto(GStrv) paths = g_strsplit(o->out, "\n", -1);
    for (char **path = paths; *path && **path; path++)
        add_registers(found, *path);
    return found;
}

static void check_row(GHashTable *unlisted, const char *loaders, char **row) {
    for (char **word = row + 1; *word; word++) {
        bool is_loaded = **word == '+';
        g_autofree char *key = g_strconcat(row[0], " ", *word + is_loaded, NULL);
        test_context("%s, in " LIST, key);
        bool is_a_register = g_hash_table_remove(unlisted, key);
        CHECK(is_a_register);
        g_autofree char *target = g_strdup_printf("\\.%s\\b[^;=]*=", *word + is_loaded);
        CHECK(!is_loaded || g_regex_match_simple(target, loaders, 0, 0));
    }
}

TEST(N64Loader, KnowsOfEveryRegister) {
    g_autoptr(GHashTable) unlisted = registers_in_rtl();
    g_autofree char *loaders = g_strdup(
        RUN("cat", project("rtl/cores/load/load_rsp.sv"), project("rtl/cores/load/load_rdp.sv"))
            ->out);
    g_autofree char *list = read_text(project(LIST), NULL);
    g_auto(GStrv) lines = g_strsplit(list, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = words_of(*line);
        if (g_ascii_isalpha(**line))
            check_row(unlisted, loaders, row);
    }
    g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(unlisted, NULL);
    g_autofree char *forgotten = g_strjoinv(", ", keys);
    test_context("load each that outlasts a quiet point in rtl/cores/load, and name all in " LIST);
    test_check(!*keys, __FILE__, __LINE__, forgotten);
}
