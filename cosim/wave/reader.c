#include "wave/reader.h"

#include "wave/reader/source.h"

enum { NAMES_CHUNK = 1 << 16 };

wave_reader *wave_read(const char *path, GError **error) {
    g_autoptr(wave_reader) wave = g_new0(wave_reader, 1);
    wave_source *source = wave->source = g_new0(wave_source, 1);
    source->names = g_string_chunk_new(NAMES_CHUNK);
    wave->path = g_string_chunk_insert(source->names, path);
    codes_init(&source->codes);
    if (!tokens_open(&source->in, wave->path) || !read_declarations(wave)) {
        g_propagate_error(error, g_steal_pointer(&source->in.error));
        return NULL;
    }
    wave->changed = g_new(uint32_t, wave->net_count);
    source->is_listed = g_new0(bool, wave->net_count);
    return g_steal_pointer(&wave);
}

void wave_reader_free(wave_reader *wave) {
    if (!wave)
        return;
    wave_source *source = wave->source;
    for (uint32_t i = 0; i < wave->net_count; i++)
        if (i >= source->net_count || wave->nets[i].type != NET_BITS)
            g_free(wave->nets[i].value);
    for (uint32_t i = 0; i < wave->signal_count; i++) {
        if (i >= source->signal_count)
            g_free(wave->signals[i].name);
        g_free(wave->signals[i].parts);
    }
    tokens_close(&source->in);
    codes_clear(&source->codes);
    g_string_chunk_free(source->names);
    g_free(source->bits);
    g_free(source->is_listed);
    g_free(source);
    g_free(wave->nets);
    g_free(wave->signals);
    g_free(wave->changed);
    g_free(wave);
}
