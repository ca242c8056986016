#include "files/wav_file.h"

#include "base/system.h"

#include <glib/gstdio.h>
#include <sndfile.h>

/* The format's sizes have 32 bits. */
enum { MOST_SAMPLES = INT32_MAX - 100 };

struct wav_writer {
    int scratch;
    SNDFILE *file;
    uint64_t count;
    char *failure;
};

wav_writer *wav_open(uint32_t rate, uint32_t channels, GError **error) {
    int scratch = scratch_open(error);
    if (scratch < 0)
        return NULL;
    SF_INFO format = {.samplerate = (int)rate,
                      .channels = (int)channels,
                      .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    wav_writer *wav = g_new0(wav_writer, 1);
    wav->scratch = scratch;
    wav->file = sf_open_fd(scratch, SFM_WRITE, &format, false);
    if (!wav->file)
        wav->failure = g_strdup(sf_strerror(NULL));
    return wav;
}

void wav_add(wav_writer *wav, const int16_t *samples, uint32_t count) {
    if (wav->failure)
        return;
    wav->count += count;
    if (wav->count > MOST_SAMPLES)
        wav->failure = g_strdup("a WAV file holds at most 4 GiB");
    else if (sf_write_short(wav->file, samples, count) != count)
        wav->failure = g_strdup_printf("in %s: %s", g_get_tmp_dir(), sf_strerror(wav->file));
}

bool wav_save(wav_writer *wav, const char *path, GError **error) {
    if (wav->failure)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, wav->failure);
    int status = sf_close(g_steal_pointer(&wav->file));
    if (status != SF_ERR_NO_ERROR)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, sf_error_number(status));
    return scratch_save(wav->scratch, path, error);
}

void wav_free(wav_writer *wav) {
    if (wav->file)
        sf_close(wav->file);
    g_close(wav->scratch, NULL);
    g_free(wav->failure);
    g_free(wav);
}
