#include "bridges/libretro/frontend.h"

#include <stdio.h>

enum { MESSAGE_FRAMES = 300 };

static const struct retro_variable options[] = {
    {"goldpin_nes_region", "NES region (as a game loads); auto|ntsc|pal|dendy"}, {0}};

static struct {
    retro_environment_t environment;
    struct retro_system_av_info av;
    bool is_fixed;
} frontend;

void frontend_connect(retro_environment_t environment) {
    frontend.environment = environment;
    frontend_ask(RETRO_ENVIRONMENT_SET_VARIABLES, options);
}

bool frontend_ask(uint32_t command, const void *data) {
    return frontend.environment(command, (void *)data);
}

void frontend_tell(enum retro_log_level level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    struct retro_log_callback logger = {0};
    if (frontend_ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger) && logger.log)
        logger.log(level, "goldpin: %s\n", text);
    else
        fprintf(stderr, "goldpin: %s\n", text);
    frontend_ask(RETRO_ENVIRONMENT_SET_MESSAGE, &(struct retro_message){text, MESSAGE_FRAMES});
}

gp_region frontend_nes_region(gp_region of_rom) {
    struct retro_variable asked = {options->key, NULL};
    frontend_ask(RETRO_ENVIRONMENT_GET_VARIABLE, &asked);
    for (gp_region region = GP_NTSC; region < GP_REGIONS; region++) {
        if (g_strcmp0(asked.value, gp_timings[region].name) == 0)
            return region;
    }
    return of_rom;
}

const struct retro_system_av_info *frontend_av(void) {
    return &frontend.av;
}

void frontend_begin_av(const struct retro_system_av_info *av) {
    frontend.av = *av;
    frontend.is_fixed = false;
}

/* This may restart them, so it is only for what a change of geometry cannot do. */
static bool change_drivers(const struct retro_system_av_info *av) {
    struct retro_system_av_info wanted = *av, *now = &frontend.av;
    struct retro_game_geometry *shape = &wanted.geometry;
    shape->max_width = MAX(shape->base_width, now->geometry.max_width);
    shape->max_height = MAX(shape->base_height, now->geometry.max_height);
    bool fits = shape->max_width == now->geometry.max_width &&
                shape->max_height == now->geometry.max_height &&
                av->timing.fps == now->timing.fps &&
                av->timing.sample_rate == now->timing.sample_rate;
    if (fits || frontend.is_fixed)
        return false;
    frontend.is_fixed = !frontend_ask(RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO, &wanted);
    if (!frontend.is_fixed)
        *now = wanted;
    return !frontend.is_fixed;
}

void frontend_change_av(const struct retro_system_av_info *av) {
    if (change_drivers(av))
        return;
    struct retro_game_geometry *now = &frontend.av.geometry;
    uint32_t width = MIN(av->geometry.base_width, now->max_width);
    uint32_t height = MIN(av->geometry.base_height, now->max_height);
    float aspect = av->geometry.aspect_ratio;
    if (width == now->base_width && height == now->base_height && aspect == now->aspect_ratio)
        return;
    *now = (struct retro_game_geometry){width, height, now->max_width, now->max_height, aspect};
    frontend_ask(RETRO_ENVIRONMENT_SET_GEOMETRY, now);
}

bool frontend_is_fixed(void) {
    return frontend.is_fixed;
}
