#include "base/system.h"

#include "base/child.h"
#include "base/draft.h"
#include "base/litter.h"
#include "base/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* Under a prefix both kinds of file are in one folder; a checkout has them at `in_checkout`, which
 * starts from the program's folder. */
static char *own_path(const char *in_checkout, const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *installed = g_canonicalize_filename("../share/goldpin", folder);
    g_autofree char *checkout = g_canonicalize_filename(in_checkout, folder);
    return g_canonicalize_filename(relative, g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed
                                                                                        : checkout);
}

char *bundled_path(const char *relative) {
    return own_path("..", relative);
}

char *built_path(const char *relative) {
    return own_path(".", relative);
}

GBytes *read_file(const char *path, GError **error) {
    return read_file_within(path, (size_limit){"a file that is read whole", 4096}, error);
}

bool write_file(const char *path, const void *bytes, size_t size, GError **error) {
    g_auto(draft) d = {0};
    if (!draft_open(&d, path, error))
        return false;
    if (size)
        fwrite(bytes, size, 1, d.file);
    return draft_finish(&d, error);
}

int scratch_open(GError **error) {
    g_autofree char *name = g_build_filename(g_get_tmp_dir(), "goldpin-XXXXXX", NULL);
    HOLD_LITTER;
    int scratch = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (scratch >= 0)
        g_remove(name);
    else
        set_error(error, EXIT_BAD_INPUT, "cannot write in the temporary folder %s: %s",
                  g_get_tmp_dir(), g_strerror(errno));
    return scratch;
}

bool scratch_save(int scratch, const char *path, GError **error) {
    g_auto(draft) d = {0};
    return draft_open(&d, path, error) && draft_copy(&d, scratch, error) && draft_finish(&d, error);
}

bool make_folder(const char *path, GError **error) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "cannot create %s: %s", path, g_strerror(errno));
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the folders that a tool has made */
void remove_folder(const char *path) {
    if (g_remove(path) == 0 || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inside = g_build_filename(path, name, NULL);
        remove_folder(inside);
    }
    g_rmdir(path);
}

static bool any_exists(const char *base, char **suffixes) {
    for (GStatBuf status; *suffixes; suffixes++) {
        g_autofree char *path = g_strconcat(base, *suffixes, NULL);
        if (g_lstat(path, &status) == 0)
            return true;
    }
    return false;
}

/* The claim is an empty file, which draft_finish() removes. */
char *claim_name(const char *folder, const char *stem, const char *suffixes, GError **error) {
    if (!make_folder(folder, error))
        return NULL;
    g_auto(GStrv) each = g_strsplit(suffixes, " ", -1);
    for (uint32_t n = 1;; n++) {
        g_autofree char *name = n == 1 ? g_strdup(stem) : g_strdup_printf("%s-%" PRIu32, stem, n);
        g_autofree char *base = g_build_filename(folder, name, NULL);
        g_autofree char *claim = g_strconcat(base, each[0], DRAFT_SUFFIX, NULL);
        HOLD_LITTER;
        int file = open(claim, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        if (file < 0 && errno == EEXIST)
            continue;
        if (file < 0) {
            set_error(error, EXIT_BAD_INPUT, "cannot create %s%s: %s", base, each[0],
                      g_strerror(errno));
            return NULL;
        }
        close(file);
        litter_add(claim);
        if (!any_exists(base, each))
            return g_steal_pointer(&base);
        litter_remove(claim);
    }
}

GPtrArray *command_new(const char *program) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(program));
    return command;
}

void command_add(GPtrArray *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(command, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

bool command_run(GPtrArray *command, const char *folder, char **output, exit_code code,
                 GError **error) {
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    if (!child_run(command, folder, &out, &err))
        return FAIL(error, code, "%s failed:\n%s", (char *)command->pdata[0],
                    g_strchomp(*err ? err : out));
    if (output)
        *output = g_steal_pointer(&out);
    return true;
}

/* As $'...', for a word that printable() would change or that would break its line. */
static char *escaped_word(const char *word) {
    GString *text = g_string_new("$'");
    for (const char *c = word; *c; c++) {
        if (g_ascii_isprint(*c) && !strchr("'\\", *c))
            g_string_append_c(text, *c);
        else
            g_string_append_printf(text, "\\%03o", (uint8_t)*c);
    }
    return g_string_free(g_string_append_c(text, '\''), false);
}

void append_shell_word(GString *line, const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:=,@";
    g_autofree char *shown = printable(word);
    bool is_text = g_str_equal(shown, word) && !strpbrk(word, "\n\t");
    g_autofree char *quoted = is_text ? g_shell_quote(word) : escaped_word(word);
    if (line->len)
        g_string_append_c(line, ' ');
    g_string_append(line, *word && !word[strspn(word, plain)] ? word : quoted);
}

gint compare_texts(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *printable(const char *text) {
    char *copy = g_utf8_make_valid(text, -1);
    for (char *c = copy; *c; c++) {
        if (g_ascii_iscntrl(*c) && *c != '\n' && *c != '\t')
            *c = '?';
    }
    return copy;
}
