#include "parsers/paths.h"

#include <string.h>

void run_nes_paths(const gp_nes *nes, const gp_rom *rom, uint32_t cycles, bool must_agree) {
    enum { TWO_FRAMES = 72000 };
    static gp_video video;
    static gp_sound silence, sound;
    if (!silence.cycle_time)
        gp_sound_init(&silence, GP_NTSC);
    sound = silence;
    g_autofree gp_nes *fast = g_memdup2(nes, sizeof *nes), *plain = g_memdup2(nes, sizeof *nes);
    uint64_t end = nes->cycle + cycles;
    while (fast->cycle < end)
        gp_nes_run(fast, rom, &video, end);
    while (plain->cycle < end)
        gp_nes_tick(plain, rom, &video, NULL);
    g_assert(!must_agree || memcmp((void *)fast, (void *)plain, sizeof *nes) == 0);
    gp_nes_run_with_sound(fast, rom, &video, &sound, end + TWO_FRAMES);
    g_assert(fast->ppu.frame != plain->ppu.frame);
    gp_sound_take(&sound, fast->cycle, (int16_t[GP_SOUND_CAPACITY]){0});
}

gp_rdram rdram_new(uint32_t size, const gp_rdram *like) {
    return (gp_rdram){like ? g_memdup2(like->bytes, size) : g_malloc0(size), size,
                      like ? g_memdup2(like->hidden, size / 2) : g_malloc0(size / 2), NULL};
}

void rdram_clear(gp_rdram *rdram) {
    g_free(rdram->bytes);
    g_free(rdram->hidden);
}

bool rdram_equal(gp_rdram one, gp_rdram other) {
    return !memcmp(one.bytes, other.bytes, one.size) &&
           !memcmp(one.hidden, other.hidden, one.size / 2);
}

/* These read what they are given, as a real listener would. */
static void print(G_GNUC_UNUSED void *context, const uint8_t *text, size_t size) {
    g_free(g_memdup2(text, size));
}

static void play(void *context, G_GNUC_UNUSED uint64_t cycle, uint32_t hertz, const uint8_t *bytes,
                 size_t size) {
    g_assert(hertz > 0);
    print(context, bytes, size);
}

void run_n64_paths(const gp_n64 *n64, const gp_n64_media *media, uint32_t cycles, bool must_agree) {
    g_autofree gp_n64 *fast = g_memdup2(n64, sizeof *n64), *plain = g_memdup2(n64, sizeof *n64);
    g_auto(gp_rdram) fast_ram = rdram_new(media->rdram.size, &media->rdram);
    g_auto(gp_rdram) plain_ram = rdram_new(media->rdram.size, &media->rdram);
    gp_n64_media own = {fast_ram, media->rom, media->rom_size, .print = print, .play = play};
    uint64_t end = gp_rcp_cycle(&n64->rcp) + cycles;
    while (gp_rcp_cycle(&fast->rcp) < end)
        gp_n64_run(fast, &own, end, 0);
    own.rdram = plain_ram;
    for (gp_rcp_pins pins = {0}; gp_rcp_cycle(&plain->rcp) < end;)
        gp_n64_tick(plain, &own, &pins);
    if (!must_agree)
        return;
    g_assert(rdram_equal(fast_ram, plain_ram));
    g_assert(!memcmp((void *)&fast->rcp.rsp, (void *)&plain->rcp.rsp, offsetof(gp_rsp, cache)));
    g_assert(!memcmp((void *)&fast->rcp.rdp, (void *)&plain->rcp.rdp, sizeof n64->rcp.rdp));
}
