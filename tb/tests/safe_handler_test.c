/* sw/nes/safe-handler.s */
#include "support/playback.h"

enum { PALETTE_SIZE = 32, BLACK = 0x0F, VBLANK_LINE = 241 };
enum { BANNER_TOP = 12, BANNER_END = 18, BALL_TILE = 'e', BALLS = 8 };

/* The press is seen in vblank; the upload takes two frames. */
#define SCRIPT ".....A......"
enum { FIRST_PICTURE = 4, FIRST_DARK = 7, NEW_PICTURE = 9 };

static void check_writes(const playback *p, uint32_t frame) {
    const uint8_t *palette = variable(p, frame, "palette");
    g_autoptr(GString) want = g_string_new("2003=00 4014=02 2006=3F 2006=00 ");
    for (uint32_t i = 0; i < PALETTE_SIZE; i++)
        g_string_append_printf(want, "2007=%02X ", palette[i]);
    g_string_append_printf(want, "2000=80 2005=%02X 2005=00 2001=1E ",
                           *variable(p, frame, "scroll"));

    g_autoptr(GString) got = g_string_new(NULL);
    const GArray *writes = p->frames[frame].writes;
    for (guint i = 0; i < writes->len; i++) {
        io_write w = g_array_index(writes, io_write, i);
        if (w.line >= VBLANK_LINE && w.line < GP_PRERENDER_LINE && w.addr != GP_PAD1)
            g_string_append_printf(got, "%04X=%02X ", w.addr, w.value);
    }
    CHECK_HAS(got->str, want->str);
    CHECK_EQ(got->len, want->len);
}

/* The picture of a frame is what the main loop had ready in the one before. */
static void check_picture(const playback *p, uint32_t frame, bool second_pattern) {
    uint32_t left = GP_SCREEN_WIDTH - *variable(p, frame - 1, "scroll");
    uint32_t wrong_tiles = 0;
    for (uint32_t row = 0; row < 30; row++) {
        for (uint32_t column = 0; column < 32 && (row < BANNER_TOP || row >= BANNER_END);
             column++) {
            uint32_t tile = 'a' + (second_pattern ? row ^ column : row + column) / 2 % 4;
            wrong_tiles += !shows_tile(p, frame, left + 8 * column, 8 * row, tile);
        }
    }
    CHECK_EQ(wrong_tiles, 0);
    CHECK(shows_text(p, frame, left + 80, 104, "SAFE HANDLER"));

    const uint8_t *palette = variable(p, frame - 1, "palette");
    const uint8_t *sprite = variable(p, frame - 1, "oam");
    for (uint32_t ball = 0; ball < BALLS; ball++, sprite += 4) {
        uint32_t top = sprite[0] + 1U;
        CHECK(shows_tile(p, frame, sprite[3], top, BALL_TILE));
        CHECK_EQ(p->frames[frame].picture.pixels[top][sprite[3] + 3],
                 palette[16 + ball % 4 * 4 + 3]);
    }
}

static bool is_dark(const played_frame *frame) {
    for (uint32_t i = 0; i < GP_SCREEN_WIDTH * GP_SCREEN_HEIGHT; i++) {
        if (frame->picture.pixels[i / GP_SCREEN_WIDTH][i % GP_SCREEN_WIDTH] != BLACK)
            return false;
    }
    return true;
}

static void check_upload(const playback *p) {
    g_autoptr(GArray) masks = writes_to(p, FIRST_DARK - 1, PPU_REGISTER(PPUMASK));
    if (CHECK_EQ(masks->len, 1))
        CHECK_EQ(g_array_index(masks, io_write, 0).value, 0);
    CHECK_EQ(count_writes(p, FIRST_DARK - 1, GP_OAMDMA), 0);
    for (uint32_t frame = FIRST_DARK; frame < NEW_PICTURE; frame++)
        CHECK(is_dark(&p->frames[frame]));

    /* An NMI falls inside the upload, and leaves the PPU alone. */
    const played_frame *busy = &p->frames[FIRST_DARK];
    CHECK_EQ(*variable(p, FIRST_DARK, "nmi_request"), 0);
    CHECK_EQ(busy->nmis, 1);
    CHECK_EQ(busy->status_reads, 0);
    CHECK_EQ(count_writes(p, FIRST_DARK, PPU_REGISTER(PPUDATA)), busy->writes->len);
    CHECK(count_writes(p, FIRST_DARK + 1, PPU_REGISTER(PPUDATA)) > PALETTE_SIZE);
}

TEST(SafeHandler, SendsEachReadyFrameAndTurnsRenderingOffForALargeUpload) {
    for (platform on = ON_MODEL; on <= ON_RTL_CPU; on++) {
        g_autoptr(playback) p = play(on, "safe-handler", SCRIPT);
        for (uint32_t frame = FIRST_PICTURE; frame < p->frame_count; frame++) {
            test_context("frame %" PRIu32 " on %s", frame, platform_name(on));
            if (frame >= FIRST_DARK && frame < NEW_PICTURE)
                continue;
            check_writes(p, frame - 1);
            check_picture(p, frame, frame >= NEW_PICTURE);
        }
        check_upload(p);
        CHECK(p->returns >= p->frame_count - FIRST_PICTURE);
        CHECK_EQ(p->clobbering_returns, 0);
    }
}
