#include "bridges/libretro/frontend.h"
#include "bridges/libretro/save_state.h"
#include "files/n64_file.h"
#include "goldpin/vi_rate.h"
#include "sockets/n64/dac.h"
#include "sockets/rdp/images.h"

#include <string.h>

enum { PAL_HEIGHT = 576, UNIT_SCALE = 1 << 10 };
enum { FASTEST_DAC = 1 << 19 };

#define SCREEN_ASPECT (4.0F / 3)

typedef struct {
    console console;
    gp_n64 n64;
    gp_n64_media media;
    n64_dac dac; /* all that lasts from one frame to the next outside gp_n64 and RDRAM */
    uint32_t lacks_told;
    bool hang_told;
    uint8_t memory[RDP_MEMORY_SIZE];
} n64_console;

/* The EEPROM and then the SRAM are one block for the front end. */
enum { SAVE_START = offsetof(gp_n64_cartridge, eeprom), SAVE_SIZE = (2 + 32) << 10 };
_Static_assert(offsetof(gp_n64_cartridge, viewer) == SAVE_START + SAVE_SIZE, "stored by users");

static bool can_play(void *object, G_GNUC_UNUSED const gp_rom *rom) {
    const n64_dac *dac = object;
    return dac->rate == n64_dac_rate_for(dac->rate) && dac->hertz >= N64_DAC_LOWEST_RATE / 2 &&
           dac->position >= 0 && dac->position < (double)(INT64_C(1) << 48);
}

static GP_STATE_SETTLED_TABLE(dac_table, n64_dac, can_play, VALUE(rate), UP_TO(hertz, FASTEST_DAC),
                              UP_TO(size, N64_DAC_LONGEST_BUFFER), VALUE(start), VALUE(position),
                              VALUE(buffer));

static void add_samples(void *samples, const int16_t *more, uint32_t count) {
    g_array_append_vals(samples, more, count);
}

static n64_speaker speaker(const n64_console *c) {
    return (n64_speaker){add_samples, c->console.samples};
}

/* The front end resamples better than the DAC, so it gets the program's own rate. A change may
 * restart its drivers, so after the first only a large rise is passed on. */
static void play(void *context, uint64_t cycle, uint32_t hertz, const uint8_t *bytes, size_t size) {
    n64_console *c = context;
    n64_dac *dac = &c->dac;
    if (!frontend_is_fixed() && (!dac->size || hertz > dac->rate + dac->rate / 8))
        dac->rate = n64_dac_rate_for(hertz);
    n64_dac_play(dac, speaker(c), cycle, hertz, bytes, size);
}

static void silence(n64_console *c) {
    uint32_t rate = (uint32_t)c->console.av.timing.sample_rate;
    c->dac = (n64_dac){.rate = rate, .hertz = rate, .start = gp_rcp_cycle(&c->n64.rcp)};
}

/* Of the part of the screen that the framebuffer would fill. */
static float framebuffer_aspect(const uint32_t *vi) {
    rdp_image image = rdp_vi_image(vi);
    uint32_t x_scale = vi[GP_VI_X_SCALE] & 0xFFF, y_scale = vi[GP_VI_Y_SCALE] & 0xFFF;
    if (!rdp_image_size(&image) || !x_scale)
        return SCREEN_ASPECT;
    double across = (double)image.width * UNIT_SCALE / x_scale / GP_VI_OUTPUT_WIDTH;
    double down = (double)image.height * UNIT_SCALE / y_scale / gp_vi_output_lines(vi);
    return (float)(SCREEN_ASPECT * across / down);
}

static void show(n64_console *c) {
    const uint32_t *vi = c->n64.board.vi.registers;
    g_autofree picture *p = rdp_vi_picture(vi, c->memory);
    struct retro_system_av_info *av = &c->console.av;
    av->geometry.base_width = p->width;
    av->geometry.base_height = p->height;
    av->geometry.aspect_ratio = framebuffer_aspect(vi);
    double rate = gp_vi_field_rate(&c->n64.board);
    av->timing.fps = rate > 0 ? rate : av->timing.fps;

    GArray *pixels = g_array_set_size(c->console.pixels, p->width * p->height);
    const uint8_t *rgb = p->rgb;
    for (uint32_t i = 0; i < pixels->len; i++, rgb += 3)
        g_array_index(pixels, uint32_t, i) = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

/* Why a game has stopped, or will not save. Many look for a device and do well without. */
static void tell_trouble(n64_console *c) {
    uint32_t news = c->n64.board.lacks & ~c->lacks_told;
    for (gp_n64_lack lack = 0; lack < GP_N64_LACKS; lack++) {
        if (news >> lack & 1 && !gp_n64_lack_is_probe(lack))
            frontend_tell(gp_n64_lack_is_fatal(lack) ? RETRO_LOG_ERROR : RETRO_LOG_WARN, "%s",
                          gp_n64_lack_text(lack));
    }
    if (c->n64.rcp.rdp.hang && !c->hang_told)
        frontend_tell(RETRO_LOG_ERROR, "the program has hung the RDP; `goldpin run` says how");
    c->lacks_told |= news;
    c->hang_told = c->n64.rcp.rdp.hang;
}

static void run(console *base, const pad pads[MOST_PADS]) {
    n64_console *c = (n64_console *)base;
    memcpy(c->n64.board.pads, pads, sizeof c->n64.board.pads);
    if (frontend_is_fixed())
        c->dac.rate = (uint32_t)frontend_av()->timing.sample_rate;
    gp_n64_run(&c->n64, &c->media, UINT64_MAX, 0);
    n64_dac_catch_up(&c->dac, speaker(c), gp_rcp_cycle(&c->n64.rcp));
    base->av.timing.sample_rate = c->dac.rate;
    show(c);
    tell_trouble(c);
}

/* The model has no reset button, so this is the power switch. */
static void reset(console *base) {
    n64_console *c = (n64_console *)base;
    g_autofree uint8_t *saved = g_memdup2(base->battery_ram.bytes, SAVE_SIZE);
    memset(c->memory, 0, sizeof c->memory);
    gp_n64_power(&c->n64, &c->media);
    memcpy(base->battery_ram.bytes, saved, SAVE_SIZE);
    silence(c);
    c->lacks_told = 0;
}

static void save(console *base, gp_state_stream *s) {
    n64_console *c = (n64_console *)base;
    gp_n64_state_save(&c->n64, &c->media, s->target, s->size);
    s->at = gp_n64_state_size(&c->media);
    gp_state_transfer(s, "libretro.dac", dac_table(), &c->dac, 1);
}

static void load(console *base, gp_state_stream *s) {
    n64_console *c = (n64_console *)base;
    g_autofree n64_dac *dac = g_new0(n64_dac, 1);
    gp_state_transfer(s, "libretro.dac", dac_table(), dac, 1);
    if (*s->error || !gp_n64_state_load(&c->n64, &c->media, s->source, s->size, s->error))
        return;
    c->dac = *dac;
    /* Only a forged state has a second of sound still to give, and it might have years. */
    if (n64_dac_played(dac, gp_rcp_cycle(&c->n64.rcp)) > dac->position + dac->hertz)
        silence(c);
}

console *n64_console_new(const char *path, GBytes *file, GError **error) {
    static const console_ops ops = {&n64_pads, run, reset, save, load};
    g_autoptr(GBytes) rom = n64_file_parse(file, error);
    if (!rom) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autofree n64_console *c = g_new0(n64_console, 1);
    c->media = (gp_n64_media){.rdram = {c->memory, GP_N64_RDRAM_SIZE, c->memory + RDP_HIDDEN_BASE},
                              .context = c,
                              .play = play};
    c->media.rom = g_bytes_get_data(rom, &c->media.rom_size);
    const char *refusal = gp_n64_power(&c->n64, &c->media);
    if (refusal) {
        set_error(error, EXIT_BAD_INPUT, "%s: %s", path, refusal);
        return NULL;
    }
    c->console = (console){
        .ops = &ops,
        .rom = g_bytes_ref(rom),
        .rom_hash = save_state_hash(c->media.rom, c->media.rom_size, 0),
        .is_pal = c->n64.board.region == GP_N64_PAL,
        .system_ram = {c->memory, GP_N64_RDRAM_SIZE},
        .battery_ram = {(uint8_t *)&c->n64.board.cartridge + SAVE_START, SAVE_SIZE},
        .av = {{RDP_BLANK_WIDTH, RDP_BLANK_HEIGHT, GP_VI_OUTPUT_WIDTH, PAL_HEIGHT, SCREEN_ASPECT},
               {gp_vi_usual_field_rate(&c->n64.board), N64_DAC_USUAL_RATE}}};
    silence(c);
    return &g_steal_pointer(&c)->console;
}
