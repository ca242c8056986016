/* 16-bit sound, as it is made. Nothing appears under the file's name until it is whole. */
#ifndef FILES_WAV_FILE_H
#define FILES_WAV_FILE_H

#include "base/error.h"

typedef struct wav_writer wav_writer;

wav_writer *wav_open(uint32_t rate, uint32_t channels, GError **error);

/* The channels take turns. A failure is kept for wav_save(). */
void wav_add(wav_writer *wav, const int16_t *samples, uint32_t count);

/* Nothing may be added after this. */
bool wav_save(wav_writer *wav, const char *path, GError **error);
void wav_free(wav_writer *wav);

#endif
