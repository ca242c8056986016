/* The builds of the game in sw/nes. */
#include "support/playback.h"

enum { PULSE1_CONTROL = 0x4000, PULSE1_LOW = 0x4002, PULSE1_HIGH = 0x4003, PULSE2_HIGH = 0x4007 };
enum { TRIANGLE_HIGH = 0x400B, NTSC_CPU_HERTZ = 1789773 };
enum { FIRST_TICK = 2, FIRST_PICTURE = 3, SPLIT_LINE = 45, VBLANK_LINE = 241 };
enum { LABEL_Y = 16, VALUE_Y = 24, GOLD_X = 24, RANGE_X = 192, LAKE_Y = 216 };

/* The MMC3 build reads the pad in the vblank before a frame, and the others during it. */
#define OVERLOAD "....BBBBBBBBBBBBBBBBBB....."
#define OVERLOAD_MMC3 "...BBBBBBBBBBBBBBBBBB......"
enum { FIRST_LAG = 4, LAG_FRAMES = 18 };

/* A character for each frame from `first`, so that a failure shows the rhythm. */
typedef char frame_mark(const playback *p, uint32_t frame);

static void check_rhythm(const playback *p, frame_mark *mark, uint32_t first, const char *want) {
    g_autoptr(GString) got = g_string_new(NULL);
    for (uint32_t frame = first; frame < p->frame_count; frame++)
        g_string_append_c(got, mark(p, frame));
    CHECK_EQ(got->len, strlen(want));
    CHECK_HAS(got->str, want);
}

/* 'N' for a new note, '-' for a step of its envelope, ' ' for nothing. */
static char music(const playback *p, uint32_t frame) {
    if (count_writes(p, frame, PULSE1_HIGH))
        return 'N';
    return count_writes(p, frame, PULSE1_CONTROL) == 1 ? '-' : ' ';
}

/* The lake has no sprites over it, so it tells the field's scroll. */
static int32_t scroll_on_screen(const playback *p, uint32_t frame) {
    char row[33] = "";
    const gp_rom *rom = &p->program.file.rom;
    memcpy(row,
           rom->prg + (label_address(&p->program, "scenery") + LAKE_Y / 8 * 32) % rom->prg_size,
           32);
    for (int32_t scroll = 0; scroll < GP_SCREEN_WIDTH; scroll++) {
        if (shows_text(p, frame, GP_SCREEN_WIDTH - scroll, LAKE_Y, row))
            return scroll;
    }
    return -1;
}

/* '=' for a status bar in its place, '<' for one that has scrolled with the field. */
static char status_bar(const playback *p, uint32_t frame) {
    static const char labels[] = "GOLD    LIVES        RANGE";
    if (shows_text(p, frame, GOLD_X, LABEL_Y, labels))
        return '=';
    uint32_t scrolled = GOLD_X + GP_SCREEN_WIDTH - scroll_on_screen(p, frame);
    return shows_text(p, frame, scrolled, LABEL_Y, labels) ? '<' : '?';
}

/* '>' for a field that has moved on by a pixel, ' ' for a picture of it that is the same. */
static char field(const playback *p, uint32_t frame) {
    if (scroll_on_screen(p, frame) == scroll_on_screen(p, frame - 1) + 1)
        return '>';
    size_t size = (GP_SCREEN_HEIGHT - SPLIT_LINE) * sizeof *p->frames->picture.pixels;
    bool same = memcmp(p->frames[frame].picture.pixels[SPLIT_LINE],
                       p->frames[frame - 1].picture.pixels[SPLIT_LINE], size) == 0;
    return same ? ' ' : '?';
}

static char nmis(const playback *p, uint32_t frame) {
    return (char)('0' + p->frames[frame].nmis);
}

/* Every build's game runs at half speed while B is held. */
static playback *overload(platform on, const char *name, const char *script) {
    playback *p = play(on, name, script);
    check_rhythm(p, field, FIRST_PICTURE + 1, "> > > > > > > > > >>>>>");
    return p;
}

static void check_music_slows_and_bar_flickers(const playback *p) {
    check_rhythm(p, music, FIRST_TICK, "N- - - - - - - N - ------");
    check_rhythm(p, status_bar, FIRST_PICTURE, "==<=<=<=<=<=<=<=<=<=====");
}

/* Step 3: the queue is half filled in a lag frame, and neither it nor OAM is sent. */
static void check_flag_guards_uploads(const playback *p) {
    enum { STATUS_BYTES = 11, RANGE_ENTRY = 3 + 5 };
    for (uint32_t frame = FIRST_LAG; frame < FIRST_LAG + LAG_FRAMES; frame++) {
        bool ready = *variable(p, frame, "frame_ready");
        CHECK_EQ(ready, (frame - FIRST_LAG) % 2);
        CHECK_EQ(count_writes(p, frame, GP_OAMDMA), ready);
        CHECK_EQ(count_writes(p, frame, PPU_REGISTER(PPUDATA)), ready ? STATUS_BYTES : 0);
        if (!ready)
            CHECK_EQ(*variable(p, frame, "queue_length"), RANGE_ENTRY);
    }
}

static void check_music_and_bar_hold(const playback *p) {
    check_rhythm(p, music, FIRST_TICK, "N-------N-------N-------N");
    check_rhythm(p, status_bar, FIRST_PICTURE, "========================");
    CHECK_EQ(*variable(p, p->frame_count - 1, "nmi_count"), p->frame_count - 1 - FIRST_TICK);
    CHECK(p->returns > LAG_FRAMES);
    CHECK_EQ(p->clobbering_returns, 0);
    check_flag_guards_uploads(p);
}

TEST(Game, MainOnlySlowsItsMusicAndFlickersUnderOverload) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) p = overload(on, "game-main-only", OVERLOAD);
        check_music_slows_and_bar_flickers(p);
        check_rhythm(p, nmis, FIRST_TICK, "1111111111111111111111111");
    }
}

TEST(Game, NmiOnlyDoesTheSameAndIsNeverEnteredTwice) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) p = overload(on, "game-nmi-only", OVERLOAD);
        check_music_slows_and_bar_flickers(p);
        check_rhythm(p, nmis, FIRST_TICK, "1101010101010101010111111");
    }
}

TEST(Game, NmiAndMainHoldsMusicAndStatusBarUnderOverload) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) p = overload(on, "game-nmi-and-main", OVERLOAD);
        check_music_and_bar_hold(p);
    }
}

TEST(Game, Mmc3BuildHoldsThemTooWithoutReadingStatus) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) p = overload(on, "game-mmc3", OVERLOAD_MMC3);
        check_music_and_bar_hold(p);
        for (uint32_t frame = FIRST_PICTURE; frame < p->frame_count; frame++) {
            CHECK_EQ(p->frames[frame].irqs, 1);
            CHECK_EQ(p->frames[frame].status_reads, 0);
        }
    }
}

static char register_letter(uint16_t addr) {
    if (gp_nes_selects_ppu(addr))
        return "cm?o?svv"[addr % 8];
    if (addr == GP_OAMDMA)
        return 'o';
    return addr >= PULSE1_CONTROL && addr < GP_OAMDMA ? 'a' : '\0';
}

/* A letter for each write to a chip, without repeats; a capital if it is in vblank. */
static char *output_order(const playback *p, uint32_t frame) {
    GString *order = g_string_new(" ");
    const GArray *writes = p->frames[frame].writes;
    for (guint i = 0; i < writes->len; i++) {
        io_write w = g_array_index(writes, io_write, i);
        char letter = register_letter(w.addr);
        if (w.line >= VBLANK_LINE && w.line < GP_PRERENDER_LINE)
            letter = g_ascii_toupper(letter);
        if (letter && letter != order->str[order->len - 1])
            g_string_append_c(order, letter);
    }
    return g_string_free(g_string_append_c(order, ' '), false);
}

/* The first note is 440 Hz, and the bass 110 Hz with 15 steps up in each period. */
static void check_first_chord_sounds(const playback *p) {
    enum { PULSE1, TRIANGLE = 2, FRAMES_PER_SECOND = 60 };
    for (uint32_t frame = FIRST_PICTURE; frame < p->frame_count; frame++) {
        const uint32_t *rises = p->frames[frame].rises;
        CHECK(ABS((int32_t)rises[PULSE1] - 440 / FRAMES_PER_SECOND) <= 1);
        CHECK(ABS((int32_t)rises[TRIANGLE] - 110 * 15 / FRAMES_PER_SECOND) <= 4);
    }
}

/* The split, then OAM, VRAM, control, scroll, mask and audio; a lag frame has no OAM or VRAM. */
TEST(Game, NmiThreadTakesItsStepsInOrderAndEitherSplitGivesOnePicture) {
    g_autoptr(playback) reference = play(ON_MODEL, "game-main-only", "....");
    for (uint32_t i = 0; i < 4; i++) {
        platform on = i / 2 ? ON_RTL_CONSOLE : ON_MODEL;
        g_autoptr(playback) p =
            i % 2 ? play(on, "game-mmc3", "...B..") : play(on, "game-nmi-and-main", "....B.");
        for (uint32_t frame = FIRST_PICTURE; frame < p->frame_count; frame++) {
            g_autofree char *order = output_order(p, frame);
            CHECK_HAS(order, frame == FIRST_LAG ? " sCSMA " : " sOVCSMA ");
            g_autoptr(GArray) scrolls = writes_to(p, frame, PPU_REGISTER(PPUSCROLL));
            if (CHECK_EQ(scrolls->len, 4))
                CHECK_EQ(g_array_index(scrolls, io_write, 0).line, SPLIT_LINE);
        }
        check_rhythm(p, status_bar, FIRST_PICTURE, "===");
        check_first_chord_sounds(p);
        CHECK(memcmp(&p->frames[FIRST_PICTURE].picture, &reference->frames[FIRST_PICTURE].picture,
                     sizeof(gp_picture)) == 0);
    }
}

static uint32_t pulse_hertz(const playback *p, uint32_t frame) {
    g_autoptr(GArray) low = writes_to(p, frame, PULSE1_LOW);
    g_autoptr(GArray) high = writes_to(p, frame, PULSE1_HIGH);
    if (low->len != 1 || high->len != 1)
        return 0;
    uint32_t period =
        g_array_index(low, io_write, 0).value | (g_array_index(high, io_write, 0).value & 7) << 8;
    return NTSC_CPU_HERTZ / 16 / (period + 1);
}

static void check_tune(const playback *p) {
    static const int32_t hertz[] = {440, 523, 659, 523, 587};
    for (uint32_t note = 0; note < G_N_ELEMENTS(hertz); note++) {
        uint32_t frame = FIRST_TICK + 8 * note;
        CHECK(ABS((int32_t)pulse_hertz(p, frame) - hertz[note]) <= 2);
        CHECK_EQ(count_writes(p, frame, TRIANGLE_HIGH), note % 4 == 0);
    }
}

/* The balloon meets a coin, and then flies right into a bat. 'a' is a heart. */
TEST(Game, PlaysItsTuneAndShowsCoinsAndLivesThroughTheQueue) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) p =
            play(on, "game-nmi-and-main", "..........RRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRR");
        uint32_t last = p->frame_count - 1;
        uint32_t effects = 0;
        uint32_t effect_periods = 0;
        for (uint32_t frame = FIRST_PICTURE; frame <= last; frame++) {
            g_autofree char *range = g_strdup_printf("%05" PRIu32, frame - FIRST_TICK);
            CHECK(shows_text(p, frame, RANGE_X, VALUE_Y, range));
            effects += count_writes(p, frame, PULSE2_HIGH);
            effect_periods += p->frames[frame].rises[W_PULSE2 - W_PULSE1];
        }
        CHECK(shows_text(p, FIRST_PICTURE, GOLD_X, VALUE_Y, "000     aaa"));
        CHECK(shows_text(p, last, GOLD_X, VALUE_Y, "001     aa "));
        CHECK_EQ(*variable(p, last, "lives"), 2);
        CHECK_EQ(*variable(p, last, "balloon_x"), 48 + 2 * 34);
        CHECK_EQ(effects, 2);
        CHECK(on != ON_MODEL || effect_periods > 0);
        check_tune(p);
    }
}
