#include "wave/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/system.h"

static bool cannot_write(const wave_sink *sink, const char *cause, GError **error) {
    return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", sink->path, cause);
}

static bool is_replaceable(const char *path) {
    GStatBuf target;
    return g_lstat(path, &target) != 0 || S_ISREG(target.st_mode);
}

static bool start_converter(wave_sink *sink, GError **error) {
    char *argv[] = {"vcd2fst", "-", sink->draft, NULL};
    gint input;
    signal(SIGPIPE, SIG_IGN); /* its death is then an error that can be told */
    if (!g_spawn_async_with_pipes(NULL, argv, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                                  NULL, NULL, &sink->converter, &input, NULL, NULL, NULL))
        return cannot_write(sink, "vcd2fst, which comes with GTKWave, cannot be started", error);
    fclose(sink->file);
    sink->file = fdopen(input, "w");
    return true;
}

static FILE *open_draft(wave_sink *sink) {
    g_autofree char *whole = g_canonicalize_filename(sink->path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_autofree char *draft = g_build_filename(folder, "goldpin-XXXXXX.part", NULL);
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0)
        return NULL;
    sink->draft = g_steal_pointer(&draft);
    return fdopen(file, "w");
}

bool sink_open(wave_sink *sink, const char *path, GError **error) {
    *sink = (wave_sink){.path = g_strdup(path)};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_fst = g_str_has_suffix(lower, ".fst");
    bool needs_draft = is_replaceable(path) || (is_fst && !g_file_test(path, G_FILE_TEST_IS_DIR));
    sink->file = needs_draft ? open_draft(sink) : fopen(path, "we");
    bool opened = sink->file ? !is_fst || start_converter(sink, error)
                             : cannot_write(sink, g_strerror(errno), error);
    if (!opened)
        sink_clear(sink);
    return opened;
}

/* vcd2fst does not notice a full disk. An FST is a chain of blocks, each a type and a length that
 * counts itself, and the last one holds the names. */
static bool is_whole_fst(const char *path) {
    enum { NAMES_GZIP = 4, NAMES_LZ4 = 6, NAMES_LZ4_TWICE = 7 };
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    uint64_t left = file ? g_mapped_file_get_length(file) : 0, length;
    char type = 0;
    for (; left > sizeof length; bytes += 1 + length, left -= 1 + length) {
        type = *bytes;
        memcpy(&length, bytes + 1, sizeof length);
        length = GUINT64_FROM_BE(length);
        if (length < sizeof length || length >= left)
            return false;
    }
    return left == 0 && (type == NAMES_GZIP || type == NAMES_LZ4 || type == NAMES_LZ4_TWICE);
}

/* Returns what went wrong, or NULL. */
static const char *stop(wave_sink *sink) {
    bool written = !ferror(sink->file);
    written &= fclose(g_steal_pointer(&sink->file)) == 0;
    if (!sink->converter)
        return written ? NULL : g_strerror(errno);
    int status = -1;
    waitpid(sink->converter, &status, 0);
    if (!written || status != 0)
        return "vcd2fst failed";
    return is_whole_fst(sink->draft) ? NULL : "vcd2fst left it unfinished; is the disk full?";
}

bool sink_finish(wave_sink *sink, GError **error) {
    const char *cause = stop(sink);
    if (cause)
        return cannot_write(sink, cause, error);
    if (!sink->draft)
        return true;
    if (!is_replaceable(sink->path)) {
        int draft = open(sink->draft, O_RDONLY | O_CLOEXEC);
        if (draft < 0)
            return cannot_write(sink, g_strerror(errno), error);
        bool saved = scratch_save(draft, sink->path, error);
        close(draft);
        return saved;
    }
    if (g_rename(sink->draft, sink->path) != 0)
        return cannot_write(sink, g_strerror(errno), error);
    g_clear_pointer(&sink->draft, g_free);
    return true;
}

void sink_clear(wave_sink *sink) {
    if (sink->file)
        stop(sink);
    if (sink->draft) {
        g_autofree char *names = g_strconcat(sink->draft, ".hier", NULL); /* a dead vcd2fst's */
        g_remove(names);
        g_remove(sink->draft);
    }
    g_free(sink->draft);
    g_free(sink->path);
    *sink = (wave_sink){0};
}
