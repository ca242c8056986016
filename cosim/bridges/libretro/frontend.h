/* What the core asks of the front end: its log, an option, and a screen and speakers to fit. */
#ifndef LIBRETRO_FRONTEND_H
#define LIBRETRO_FRONTEND_H

#include "goldpin/region.h"

#include <glib.h>
#include <libretro-common/libretro.h>

void frontend_connect(retro_environment_t environment);
bool frontend_ask(uint32_t command, const void *data);

/* In the log, and on the screen. */
void frontend_tell(enum retro_log_level level, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* By the one option. */
gp_region frontend_nes_region(gp_region of_rom);

/* What the front end goes by: first what a game has as it loads, and then, from within a frame, as
 * much of each change as it will take. */
const struct retro_system_av_info *frontend_av(void);
void frontend_begin_av(const struct retro_system_av_info *av);
void frontend_change_av(const struct retro_system_av_info *av);

/* Whether it has refused to change its rates or its largest picture for this game. */
bool frontend_is_fixed(void);

#endif
