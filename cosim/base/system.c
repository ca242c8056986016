#include "base/system.h"

#include "base/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

char *bundled_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(program, "..", "..", relative, NULL);
    return g_canonicalize_filename(path, NULL);
}

GBytes *read_file(const char *path, GError **error) {
    return read_file_within(path, (size_limit){"a file that is read whole", 4096}, error);
}

bool write_file(const char *path, const void *bytes, size_t size, GError **error) {
    GStatBuf target;
    if (g_lstat(path, &target) != 0 || S_ISREG(target.st_mode))
        return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                        0666, error);
    /* Replacing a link or a device, /dev/stdout say, would destroy it. */
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (!file || fclose(file) != 0 || !written)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
    return true;
}

int scratch_open(GError **error) {
    g_autofree char *name = NULL;
    int scratch = g_file_open_tmp("goldpin-XXXXXX", &name, error);
    if (scratch >= 0)
        g_remove(name);
    return scratch;
}

/* In pieces, so that a long file takes no more memory than a short one. Closes `to`. */
static bool copy_to(int from, FILE *to, bool syncs) {
    char piece[1 << 16];
    ssize_t size = 0;
    for (off_t at = 0; to && (size = pread(from, piece, sizeof piece, at)) > 0; at += size) {
        if (fwrite(piece, (size_t)size, 1, to) != 1)
            break;
    }
    bool copied = to && size == 0 && fflush(to) == 0 && (!syncs || fsync(fileno(to)) == 0);
    return to && fclose(to) == 0 && copied;
}

static bool replace_with(int scratch, const char *path, bool exists) {
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    if (copy_to(scratch, fdopen(file, "wb"), exists) && g_rename(draft, path) == 0)
        return true;
    int cause = errno;
    g_remove(draft);
    errno = cause;
    return false;
}

bool scratch_save(int scratch, const char *path, GError **error) {
    GStatBuf target;
    bool exists = g_lstat(path, &target) == 0;
    bool saved = !exists || S_ISREG(target.st_mode) ? replace_with(scratch, path, exists)
                                                    : copy_to(scratch, fopen(path, "wb"), false);
    return saved || FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

bool make_folder(const char *path, GError **error) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "cannot create %s: %s", path, g_strerror(errno));
    return true;
}

void remove_folder(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_remove(file);
    }
    g_rmdir(path);
}

char *claim_name(const char *folder, const char *stem, const char *suffix, GError **error) {
    if (!make_folder(folder, error))
        return NULL;
    for (uint32_t n = 1;; n++) {
        g_autofree char *name = n == 1 ? g_strdup(stem) : g_strdup_printf("%s-%" PRIu32, stem, n);
        g_autofree char *base = g_build_filename(folder, name, NULL);
        g_autofree char *path = g_strconcat(base, suffix, NULL);
        int file = open(path, O_CREAT | O_EXCL | O_WRONLY, 0666);
        if (file >= 0) {
            close(file);
            return g_steal_pointer(&base);
        }
        if (errno != EEXIST) {
            set_error(error, EXIT_BAD_INPUT, "cannot create %s: %s", path, g_strerror(errno));
            return NULL;
        }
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
    g_autoptr(GError) failure = NULL;
    gint status;
    g_ptr_array_add(command, NULL);
    bool started = g_spawn_sync(folder, (char **)command->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL,
                                NULL, &out, &err, &status, &failure);
    g_ptr_array_set_size(command, (gint)command->len - 1);
    if (!started)
        return FAIL(error, code, "%s", failure->message);
    if (status != 0)
        return FAIL(error, code, "%s failed:\n%s", (char *)command->pdata[0],
                    g_strchomp(*err ? err : out));
    if (output)
        *output = g_steal_pointer(&out);
    return true;
}

void append_shell_word(GString *line, const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:=,@";
    g_autofree char *quoted = g_shell_quote(word);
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

void run_in_threads(uint32_t count, GThreadFunc work, void *context) {
    g_autofree GThread **threads = g_new(GThread *, count);
    for (uint32_t i = 0; i < count; i++)
        threads[i] = g_thread_new("worker", work, context);
    for (uint32_t i = 0; i < count; i++)
        g_thread_join(threads[i]);
}
