#include "wave/sink.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio_ext.h>
#include <unistd.h>

#include "base/child.h"
#include "base/litter.h"
#include "wave/fst_check.h"

#define CONVERTED "wave.fst"

static bool cannot_convert(const wave_sink *sink, const char *cause, GError **error) {
    return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: vcd2fst%s", sink->draft.path, cause);
}

static bool start_converter(wave_sink *sink, GError **error) {
    const char *beside = sink->draft.temporary;
    g_autofree char *parent = beside ? g_path_get_dirname(beside) : g_strdup(g_get_tmp_dir());
    sink->work = litter_folder(parent, "goldpin", error);
    if (!sink->work)
        return false;
    char *argv[] = {"vcd2fst", "-", CONVERTED, NULL};
    int input;
    signal(SIGPIPE, SIG_IGN); /* its death is then an error that can be told */
    sink->converter = child_start(argv, sink->work, (int *[]){&input, NULL, NULL}, NULL);
    if (!sink->converter)
        return cannot_convert(sink, ", which comes with GTKWave, cannot be started", error);
    sink->file = fdopen(input, "w");
    return true;
}

bool sink_open(wave_sink *sink, const char *path, GError **error) {
    *sink = (wave_sink){0};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_fst = g_str_has_suffix(lower, ".fst");
    bool opened =
        draft_open(&sink->draft, path, error) && (!is_fst || start_converter(sink, error));
    if (!opened)
        sink_clear(sink);
    else if (!is_fst)
        sink->file = sink->draft.file;
    if (opened) /* only one thread writes, a few bytes at a time */
        __fsetlocking(sink->file, FSETLOCKING_BYCALLER);
    return opened;
}

static bool take_converted(wave_sink *sink, GError **error) {
    bool written = !ferror(sink->file);
    written &= fclose(sink->file) == 0;
    written &= child_wait(sink->converter) == 0;
    sink->converter = 0;
    g_autofree char *path = g_build_filename(sink->work, CONVERTED, NULL);
    if (!written || !is_whole_fst(path))
        return cannot_convert(sink, " left it unfinished; is the disk full, or /tmp?", error);
    int converted = open(path, O_RDONLY | O_CLOEXEC);
    bool copied = draft_copy(&sink->draft, converted, error);
    close(converted);
    return copied;
}

bool sink_finish(wave_sink *sink, GError **error) {
    return (!sink->converter || take_converted(sink, error)) && draft_finish(&sink->draft, error);
}

void sink_clear(wave_sink *sink) {
    if (sink->converter) {
        child_kill(sink->converter);
        fclose(sink->file);
    }
    if (sink->work)
        litter_remove(sink->work);
    g_free(sink->work);
    draft_clear(&sink->draft);
    *sink = (wave_sink){0};
}
