#include "support/libretro_rig.h"

#include <dlfcn.h>
#include <zlib.h>

/* Fewer than a frame has, as a front end is free to take. */
enum { MOST_FRAMES_TAKEN = 500 };

static front_end *current;

static void add_to_log(G_GNUC_UNUSED enum retro_log_level weight, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(current->log, format, arguments);
    va_end(arguments);
}

static bool answer_option(struct retro_variable *asked) {
    asked->value = g_str_equal(asked->key, "goldpin_nes_region") ? current->nes_region : NULL;
    return asked->value;
}

static bool environment(unsigned command, void *data) {
    struct retro_game_geometry *shape = &current->av.geometry, was = *shape;
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return *(enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = add_to_log;
        return true;
    case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS: current->controls = data; return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return answer_option(data);
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
        *shape = *(struct retro_game_geometry *)data;
        shape->max_width = was.max_width;
        shape->max_height = was.max_height;
        return CHECK(current->in_frame);
    case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
        current->restarts++;
        if (!current->refuses_restarts)
            current->av = *(struct retro_system_av_info *)data;
        return CHECK(current->in_frame) && !current->refuses_restarts;
    default: return false;
    }
}

static void show(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    const struct retro_game_geometry *shape = &current->av.geometry;
    CHECK(width == shape->base_width && height == shape->base_height);
    CHECK(width <= shape->max_width && height <= shape->max_height);
    uint8_t *rgb = g_byte_array_set_size(current->rgb, 3 * width * height)->data;
    for (size_t y = 0; y < height; y++) {
        const uint32_t *row = (const uint32_t *)((const uint8_t *)pixels + y * pitch);
        for (size_t i = 0; i < (size_t)3 * width; i++)
            *rgb++ = (uint8_t)(row[i / 3] >> (16 - i % 3 * 8));
    }
}

static size_t play(const int16_t *samples, size_t frames) {
    frames = MIN(frames, MOST_FRAMES_TAKEN);
    g_byte_array_append(current->samples, (const uint8_t *)samples,
                        (guint)(frames * 2 * sizeof *samples));
    return frames;
}

static void poll_input(void) {}

static int16_t input(unsigned port, unsigned device, unsigned index, unsigned id) {
    return (int16_t)(device == RETRO_DEVICE_ANALOG ? current->axes[port][index][id]
                                                   : current->buttons[port] >> id & 1);
}

void *front_end_symbol(const char *name) {
    void *symbol = dlsym(current->library, name);
    g_assert_nonnull(symbol);
    return symbol;
}

front_end *front_end_open(void) {
    current = g_new0(front_end, 1);
    current->log = g_string_new(NULL);
    current->rgb = g_byte_array_new();
    current->samples = g_byte_array_new();
    CHECK(!dlopen(LIBRETRO_CORE, RTLD_NOW | RTLD_NOLOAD));
    current->library = dlopen(LIBRETRO_CORE, RTLD_NOW);
    g_assert_nonnull(current->library);
    CHECK_EQ(RETRO(api_version)(), RETRO_API_VERSION);
    RETRO(set_environment)(environment);
    RETRO(init)();
    RETRO(set_video_refresh)(show);
    RETRO(set_audio_sample_batch)(play);
    RETRO(set_input_poll)(poll_input);
    RETRO(set_input_state)(input);
    return current;
}

void front_end_close(front_end *f) {
    RETRO(unload_game)();
    RETRO(deinit)();
    dlclose(f->library);
    g_string_free(f->log, true);
    g_byte_array_unref(f->rgb);
    g_byte_array_unref(f->samples);
    g_clear_pointer(&current, g_free);
}

bool front_end_load(front_end *f, const char *path) {
    size_t size;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(load(path), &size);
    RETRO(unload_game)();
    g_string_truncate(f->log, 0);
    g_byte_array_set_size(f->samples, 0);
    f->restarts = 0;
    bool loaded = RETRO(load_game)(&(struct retro_game_info){path, bytes, size, NULL});
    if (size)
        explicit_bzero(bytes, size);
    if (loaded)
        RETRO(get_system_av_info)(&f->av);
    return loaded;
}

void front_end_run(front_end *f, uint32_t frames) {
    f->in_frame = true;
    for (uint32_t frame = 0; frame < frames; frame++)
        RETRO(run)();
    f->in_frame = false;
}

GBytes *front_end_save_state(void) {
    size_t size = RETRO(serialize_size)();
    uint8_t *bytes = g_malloc(size);
    CHECK(RETRO(serialize)(bytes, size));
    return g_bytes_new_take(bytes, size);
}

bool front_end_load_state(GBytes *state) {
    return RETRO(unserialize)(g_bytes_get_data(state, NULL), g_bytes_get_size(state));
}

uint32_t front_end_digest(front_end *f, uint32_t frames) {
    uLong sum = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        guint heard = f->samples->len;
        front_end_run(f, 1);
        sum = crc32(sum, f->rgb->data, f->rgb->len);
        sum = crc32(sum, f->samples->data + heard, f->samples->len - heard);
    }
    return (uint32_t)sum;
}
