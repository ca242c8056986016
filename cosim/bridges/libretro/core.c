/* The calls of libretro.h. They carry no context, so the one game is a global. */
#include "bridges/libretro/frontend.h"
#include "bridges/libretro/save_state.h"
#include "files/n64_file.h"
#include "files/rom_file.h"
#include "files/zip_file.h"
#include "goldpin/version.h"

static console *game;
static bool unplugged[MOST_PADS];
static retro_video_refresh_t show;
static retro_audio_sample_batch_t play;
static retro_input_poll_t poll_input;
static retro_input_state_t input;

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

void retro_get_system_info(struct retro_system_info *info) {
    *info = (struct retro_system_info){.library_name = "Goldpin",
                                       .library_version = GP_VERSION,
                                       .valid_extensions = "nes|unf|unif|z64|v64|n64"};
}

void retro_set_environment(retro_environment_t callback) {
    frontend_connect(callback);
}

void retro_set_video_refresh(retro_video_refresh_t callback) {
    show = callback;
}

void retro_set_audio_sample(G_GNUC_UNUSED retro_audio_sample_t callback) {}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) {
    play = callback;
}

void retro_set_input_poll(retro_input_poll_t callback) {
    poll_input = callback;
}

void retro_set_input_state(retro_input_state_t callback) {
    input = callback;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    if (port < MOST_PADS)
        unplugged[port] = device == RETRO_DEVICE_NONE;
}

void retro_init(void) {}

void retro_deinit(void) {
    retro_unload_game();
    for (uint32_t port = 0; port < MOST_PADS; port++)
        unplugged[port] = false;
}

static console *open_game(const struct retro_game_info *info, GError **error) {
    if (!info || (!info->data && !info->path)) {
        set_error(error, EXIT_BAD_INPUT, "no ROM was given");
        return NULL;
    }
    const char *path = info->path ? info->path : "the ROM";
    g_autoptr(GBytes) given = info->data ? g_bytes_new(info->data, info->size) : NULL;
    g_autoptr(GBytes) file = given ? unzipped(path, given, error) : read_unzipped(path, error);
    if (!file)
        return NULL;
    if (is_nes_rom(file))
        return nes_console_new(path, file, error);
    if (is_n64_rom(file))
        return n64_console_new(path, file, error);
    set_error(error, EXIT_BAD_INPUT, "%s: %s", path,
              g_bytes_get_size(file) ? "not a NES or N64 ROM, by its first bytes"
                                     : "the file is empty");
    return NULL;
}

bool retro_load_game(const struct retro_game_info *info) {
    retro_unload_game();
    g_autoptr(GError) error = NULL;
    if (frontend_ask(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT,
                     &(enum retro_pixel_format){RETRO_PIXEL_FORMAT_XRGB8888}))
        game = open_game(info, &error);
    else
        set_error(&error, EXIT_BAD_INPUT, "the front end does not take XRGB8888 pixels");
    if (!game) {
        frontend_tell(RETRO_LOG_ERROR, "%s", error->message);
        return false;
    }
    game->pixels = g_array_new(false, false, sizeof(uint32_t));
    game->samples = g_array_new(false, false, sizeof(int16_t));
    frontend_begin_av(&game->av);
    pads_describe(game->ops->pads);
    return true;
}

bool retro_load_game_special(G_GNUC_UNUSED unsigned type,
                             G_GNUC_UNUSED const struct retro_game_info *info,
                             G_GNUC_UNUSED size_t count) {
    return false;
}

void retro_unload_game(void) {
    if (!game)
        return;
    g_array_unref(game->pixels);
    g_array_unref(game->samples);
    g_bytes_unref(game->rom);
    g_clear_pointer(&game, g_free);
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    *info = *frontend_av();
}

unsigned retro_get_region(void) {
    return game && game->is_pal ? RETRO_REGION_PAL : RETRO_REGION_NTSC;
}

/* A front end may take fewer than it is offered. */
static void play_all(GArray *samples) {
    size_t frames = samples->len / 2;
    for (size_t done = 0, taken = 1; done < frames && taken; done += taken)
        taken = play(&g_array_index(samples, int16_t, 2 * done), frames - done);
    g_array_set_size(samples, 0);
}

void retro_run(void) {
    if (!game)
        return;
    poll_input();
    pad pads[MOST_PADS];
    for (uint32_t port = 0; port < MOST_PADS; port++)
        pads[port] = unplugged[port] ? (pad){0} : pads_read(game->ops->pads, port, input);
    game->ops->run(game, pads);
    frontend_change_av(&game->av);
    const struct retro_game_geometry *shown = &frontend_av()->geometry;
    show(game->pixels->data, shown->base_width, shown->base_height,
         game->av.geometry.base_width * sizeof(uint32_t));
    play_all(game->samples);
}

void retro_reset(void) {
    if (game)
        game->ops->reset(game);
}

size_t retro_serialize_size(void) {
    return game ? save_state_size(game) : 0;
}

bool retro_serialize(void *data, size_t size) {
    return game && save_state_write(game, data, size);
}

bool retro_unserialize(const void *data, size_t size) {
    g_autoptr(GError) error = NULL;
    if (game && !save_state_read(game, data, size, &error))
        frontend_tell(RETRO_LOG_ERROR, "%s", error->message);
    return game && !error;
}

static console_memory memory(unsigned id) {
    if (game && id == RETRO_MEMORY_SAVE_RAM)
        return game->battery_ram;
    return game && id == RETRO_MEMORY_SYSTEM_RAM ? game->system_ram : (console_memory){0};
}

void *retro_get_memory_data(unsigned id) {
    return memory(id).bytes;
}

size_t retro_get_memory_size(unsigned id) {
    return memory(id).size;
}

/* The core takes no cheat codes, as its .info says. */
void retro_cheat_reset(void) {}

void retro_cheat_set(G_GNUC_UNUSED unsigned index, G_GNUC_UNUSED bool enabled,
                     G_GNUC_UNUSED const char *code) {}
