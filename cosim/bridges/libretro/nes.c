#include "bridges/libretro/frontend.h"
#include "bridges/libretro/save_state.h"
#include "files/rom_file.h"

#include <string.h>

enum { FLAGS_OFFSET = 6, HAS_BATTERY = 2, TRAINER_OFFSET = 0x1000, TRAINER_SIZE = 512 };

typedef struct {
    console console;
    gp_rom rom;
    gp_nes nes;
    gp_video video;
    gp_sound sound;
    bool reset_wanted;
    uint32_t colors[GP_PIXEL_UNSET];
} nes_console;

/* All that lasts from one frame to the next outside gp_nes. A frame ends a few dots into the next
 * picture, and with every sample taken but those that the filter still rings in. */
typedef struct {
    uint16_t top_lines[2][GP_SCREEN_WIDTH];
    struct {
        uint32_t changes[GP_SOUND_TAPS];
        int64_t output;
        int32_t mix;
        bool started;
    } sound;
    bool reset_wanted;
} leftovers;

static bool is_within_reach(void *object, G_GNUC_UNUSED const gp_rom *rom) {
    const int64_t loudest = INT64_C(1) << 48, output = ((leftovers *)object)->sound.output;
    return output > -loudest && output < loudest;
}

static GP_STATE_SETTLED_TABLE(leftovers_table, leftovers, is_within_reach, VALUE(top_lines),
                              VALUE(sound.changes), VALUE(sound.output),
                              UP_TO(sound.mix, INT16_MAX), VALUE(sound.started),
                              VALUE(reset_wanted));

static void set_region(nes_console *c) {
    /* The dot rates at which a television's pixels would be square. */
    static const double square_ntsc = 135e6 / 22, square_pal = 7.375e6;
    gp_region region = c->nes.config.region;
    const gp_timing *timing = gp_nes_timing(&c->nes);
    double dot_rate = (double)timing->master_hz / timing->clocks_per_dot;
    /* NTSC skips a dot in every other frame. */
    double dots = GP_DOTS_PER_LINE * (timing->prerender_line + 1) - (region == GP_NTSC ? 0.5 : 0);
    double pixel = (region == GP_NTSC ? square_ntsc : square_pal) / dot_rate;
    c->console.is_pal = region != GP_NTSC;
    c->console.av = (struct retro_system_av_info){
        {GP_SCREEN_WIDTH, GP_SCREEN_HEIGHT, GP_SCREEN_WIDTH, GP_SCREEN_HEIGHT,
         (float)(pixel * GP_SCREEN_WIDTH / GP_SCREEN_HEIGHT)},
        {dot_rate / dots, GP_SOUND_RATE}};
    gp_sound_init(&c->sound, region);
}

/* After an opcode fetch, as in a movie. A CPU that has jammed makes none. */
static void press_reset(nes_console *c) {
    bool fetches;
    do {
        gp_nes_pins pins;
        gp_nes_tick(&c->nes, &c->rom, &c->video, &pins);
        gp_sound_hear(&c->sound, c->nes.cycle - 1, pins.levels);
        fetches = pins.bus.sync;
    } while (!fetches && c->nes.cpu.step != GP_STEP_JAMMED);
    gp_nes_reset(&c->nes, &c->rom);
    c->reset_wanted = false;
}

static void show(nes_console *c) {
    const gp_picture *last = gp_video_last(&c->video, c->nes.ppu.frame, c->nes.ppu.line);
    GArray *pixels = g_array_set_size(c->console.pixels, GP_SCREEN_WIDTH * GP_SCREEN_HEIGHT);
    uint32_t *next = (uint32_t *)pixels->data;
    for (uint32_t y = 0; y < GP_SCREEN_HEIGHT; y++) {
        for (uint32_t x = 0; x < GP_SCREEN_WIDTH; x++)
            *next++ = c->colors[last->pixels[y][x] % G_N_ELEMENTS(c->colors)];
    }
}

static void play(nes_console *c) {
    int16_t mono[GP_SOUND_CAPACITY];
    uint32_t count = gp_sound_take(&c->sound, c->nes.cycle, mono);
    int16_t *next = (int16_t *)g_array_set_size(c->console.samples, 2 * count)->data;
    for (uint32_t i = 0; i < 2 * count; i++)
        next[i] = mono[i / 2];
}

static void run(console *base, const pad pads[MOST_PADS]) {
    nes_console *c = (nes_console *)base;
    /* The front end fills battery RAM after power-on, and a trainer belongs on top of that. */
    if (c->nes.cycle == 0 && c->rom.trainer)
        memcpy(c->nes.cart.prg_ram + TRAINER_OFFSET, c->rom.trainer, TRAINER_SIZE);
    for (size_t i = 0; i < G_N_ELEMENTS(c->nes.pads); i++)
        c->nes.pads[i].buttons = (uint8_t)pads[i].buttons;
    if (c->reset_wanted)
        press_reset(c);
    gp_nes_run_with_sound(&c->nes, &c->rom, &c->video, &c->sound, UINT64_MAX);
    show(c);
    play(c);
}

static void reset(console *base) {
    ((nes_console *)base)->reset_wanted = true;
}

static void save(console *base, gp_state_stream *s) {
    const nes_console *c = (nes_console *)base;
    gp_nes_state_save(&c->nes, &c->rom, s->target, s->size);
    s->at = gp_nes_state_size(&c->rom);
    leftovers left = {
        .sound = {.output = c->sound.output, .mix = c->sound.mix, .started = c->sound.started},
        .reset_wanted = c->reset_wanted};
    memcpy(left.sound.changes, c->sound.changes, sizeof left.sound.changes);
    for (size_t i = 0; i < G_N_ELEMENTS(left.top_lines); i++)
        memcpy(left.top_lines[i], c->video.pictures[i].pixels[0], sizeof left.top_lines[i]);
    gp_state_transfer(s, "libretro", leftovers_table(), &left, 1);
}

static void load(console *base, gp_state_stream *s) {
    nes_console *c = (nes_console *)base;
    gp_region region = c->nes.config.region;
    leftovers left;
    gp_state_transfer(s, "libretro", leftovers_table(), &left, 1);
    if (*s->error || !gp_nes_state_load(&c->nes, &c->rom, s->source, s->size, s->error))
        return;
    if (c->nes.config.region != region)
        set_region(c);
    for (size_t i = 0; i < G_N_ELEMENTS(left.top_lines); i++)
        memcpy(c->video.pictures[i].pixels[0], left.top_lines[i], sizeof left.top_lines[i]);
    memcpy(c->sound.changes, left.sound.changes, sizeof left.sound.changes);
    c->sound.first_time = c->nes.cycle * c->sound.cycle_time >> 32 << 32;
    c->sound.output = left.sound.output;
    c->sound.mix = left.sound.mix;
    c->sound.started = left.sound.started;
    c->reset_wanted = left.reset_wanted;
}

console *nes_console_new(const char *path, GBytes *file, GError **error) {
    static const console_ops ops = {&nes_pads, run, reset, save, load};
    g_auto(rom_file) parsed = {0};
    if (!rom_file_parse(&parsed, path, file, error))
        return NULL;
    nes_console *c = g_new0(nes_console, 1);
    c->rom = parsed.rom;
    const gp_rom *rom = &c->rom;
    uint64_t prg_hash = save_state_hash(rom->prg, rom->prg_size, rom->mapper);
    c->console = (console){.ops = &ops,
                           .rom = g_bytes_ref(parsed.bytes),
                           .rom_hash = rom->chr ? save_state_hash(rom->chr, rom->chr_size, prg_hash)
                                                : prg_hash,
                           .system_ram = {c->nes.ram, sizeof c->nes.ram}};
    const uint8_t *header = g_bytes_get_data(parsed.bytes, NULL);
    if (header[FLAGS_OFFSET] & HAS_BATTERY && rom->save_size)
        c->console.battery_ram =
            (console_memory){c->nes.cart.prg_ram + rom->save_offset, rom->save_size};
    for (uint32_t pixel = 0; pixel < G_N_ELEMENTS(c->colors); pixel++)
        c->colors[pixel] = gp_pixel_rgb((uint16_t)pixel);
    gp_nes_config config = GP_NES_DEFAULT_CONFIG;
    config.region = (uint8_t)frontend_nes_region(rom->region);
    gp_nes_power(&c->nes, rom, config);
    set_region(c);
    return &c->console;
}
