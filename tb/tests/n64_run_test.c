/* `goldpin run` on N64 ROMs: their files, what they print and play, and their dumps. */
#include "files/rdp_file.h"
#include "sockets/n64/recorder.h"
#include "sockets/n64/soundtrack.h"
#include "sockets/rcp/sides.h"
#include "support/support.h"

#include <sndfile.h>

#define STILL_ROM project("build/sw/n64/samples/no-rsp.z64")

static GByteArray *in_order(const char *path, uint32_t order) {
    g_autoptr(GBytes) file = load(path);
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    GByteArray *rom = g_byte_array_set_size(g_byte_array_new(), 0x8000);
    for (guint i = 0; i < rom->len; i++)
        rom->data[i ^ order] = bytes[i];
    return rom;
}

static void check_same_picture(const char *path) {
    test_context("%s", path);
    CHECK_EQ(GOLDPIN("run", path, "--frames", "2", "--png", "got.png")->code, 0);
    CHECK(same_content(scratch("got.png"), scratch("want.png")));
}

TEST(N64Run, ContentDecidesWhatAFileIs) {
    static const char *const names[] = {"GAME.V64", "game.nes", "game.rsp", "game.rdp"};
    const outcome *o = GOLDPIN("run", STILL_ROM, "--frames", "2", "--png", "want.png", "--json");
    CHECK(json_array_size(json_at(o->json, "notes")) == 0 && json_number_at(o, "frames") == 2);
    for (uint32_t order = 0; order < G_N_ELEMENTS(names); order++) {
        g_autoptr(GByteArray) rom = in_order(STILL_ROM, order);
        check_same_picture(save_bytes(names[order], rom->data, rom->len - order));
        check_same_picture(save_zip("game.zip", rom, 1));
        rom->data[1 ^ order] = 0xFF;
        check_same_picture(save_bytes("other timing", rom->data, rom->len));
    }
}

TEST(N64Run, BadFilesGetOneLineAndExit2) {
    g_autoptr(GByteArray) rom = in_order(STILL_ROM, 0);
    check_refused(GOLDPIN("run", save_text("empty.z64", "")), "empty");
    check_refused(GOLDPIN("run", save_text("junk.N64", "<html></html>")), "not an N64 ROM");
    check_refused(GOLDPIN("run", save_bytes("cut.bin", rom->data, 100)), "truncated");
    check_refused(GOLDPIN("run", save_zip("two.zip", rom, 2)), "holds 2 N64 ROMs");
    check_refused(GOLDPIN("run", STILL_ROM, "--vi-filter"), "needs --png");
    check_refused(GOLDPIN("run", STILL_ROM, "--record", STILL_ROM), "is an input");
    check_refused(GOLDPIN("run", DEMO_ROM, "--record", "nes.rdp"), "is for the N64");
    check_refused(GOLDPIN("test", STILL_ROM), "`goldpin run`");
    check_refused(GOLDPIN("run", STILL_ROM, "--input", save_text("reset.fm2", "|1|||\n")), "reset");
    memcpy(rom->data, (const uint8_t[]){0xE8, 0x48, 0xD3, 0x16}, 4);
    check_refused(GOLDPIN("run", save_bytes("disk.bin", rom->data, rom->len)), "64DD");
}

#define PRINTS_HI                                                                                  \
    "write 0xB3FF0020, 0x48691B21\n"                                                               \
    "1: lw $t0, PI_STATUS; andi $t0, 3; bnez $t0, 1b\n"                                            \
    "write 0xB3FF0014, 4\n"

TEST(N64Run, PrintsOnceAndSaysWhyTheScreenIsBlank) {
    const char *rom = save_n64_rom("hi.z64", PRINTS_HI "b idle\n");
    const outcome *o = GOLDPIN("run", rom, "--png", "blank.png");
    CHECK(o->code == 0 && g_str_has_prefix(o->out, "Hi?!\nran 60 frames"));
    CHECK_HAS(o->out, "has not set up the VI");
    o = GOLDPIN("run", rom, "--json");
    CHECK(g_str_equal(json_text_at(o, "printed"), "Hi?!"));
    CHECK_HAS(json_text_at(o, "notes.0"), "has not set up the VI");
}

TEST(N64Run, SaysWhatAProgramLacks) {
    const outcome *o = GOLDPIN("run", save_n64_rom("disk.z64", "lw $t0, 0xA5000508; b idle\n"));
    CHECK_EQ(o->code, 0);
    CHECK_HAS(o->out, "64DD");
    o = GOLDPIN("run", save_n64_rom("crash.z64", "syscall\n"), "--frames", "1000", "--json");
    check_refused(o, "no handler");
    CHECK(json_number_at(o, "frames") == 1);
    o = GOLDPIN("run",
                save_n64_rom("hang.z64", "run_list list, end\n.data\nlist:\n"
                                         "rdp_color_image FRAME_0, 0; rdp_scissor\n"
                                         "rdp_modes FILL; rdp_rectangle 0, 0, 8, 8\nend:\n"));
    CHECK_EQ(o->code, EXIT_HUNG);
    CHECK_HAS(o->out, "fill mode on a 4-bit image");
}

TEST(N64Run, AMovieWorksThePadsAndARewindIsNotHeard) {
    g_autoptr(GBytes) rom = load(save_n64_rom("hi.z64", PRINTS_HI "b idle\n"));
    static const frame_input inputs[] = {{.buttons = {0x89, 0}}, {.buttons = {0x26, 0x50}}};
    bench b = {.n64 = rom, .inputs = inputs, .input_count = G_N_ELEMENTS(inputs)};
    g_autoptr(side) model = rcp_model_side(&b);
    const n64_machine *m = (n64_machine *)model;
    const gp_n64_pad *pads = m->board->pads;
    for (uint32_t pass = 0; pass < 2; pass++) {
        model->ops->power_on(model, NULL);
        CHECK(pads[0].buttons == 0x9100 && pads[0].x == 80 && pads[0].y == 0);
        side_run(model, &(run_limit){UINT64_MAX, 1, false}, NULL, NULL, NULL);
        CHECK(pads[0].buttons == 0x6400 && pads[0].y == -80 && pads[1].buttons == 0x0A00);
        CHECK(pads[0].plugged && pads[1].plugged && !pads[2].plugged);
        side_run(model, &(run_limit){UINT64_MAX, 2, false}, NULL, NULL, NULL);
        CHECK_EQ(pads[0].buttons, 0);
    }
    CHECK(g_str_equal(m->printed->str, "Hi?!"));
}

static SF_INFO read_sound(const char *path, int16_t (*frames)[2], sf_count_t count) {
    SF_INFO format = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &format);
    CHECK(file && format.channels == 2 && sf_readf_short(file, *frames, count) == count);
    sf_close(file);
    return format;
}

TEST(N64Run, SoundKeepsOneRateAndItsGaps) {
    enum { RATE = 10000, PERIOD = GP_N64_RCP_HZ / RATE };
    static const uint8_t bytes[] = {0, 10, 0xFF, 0xF6, 0, 30, 0xFF, 0xE2};
    static const int16_t want[] = {0, 0, 10, 30, 10, 30, 0, 0, 0, 10, 20, 30, 30, 10};
    n64_soundtrack *track = n64_soundtrack_new(0);
    static const uint64_t starts[] = {2 * (uint64_t)PERIOD, 4 * PERIOD + 9, 9 * (uint64_t)PERIOD,
                                      13 * (uint64_t)PERIOD};
    for (uint32_t i = 0; i < G_N_ELEMENTS(starts); i++)
        n64_soundtrack_play(track, starts[i], i == 2 ? RATE / 2 : RATE, bytes, sizeof bytes);
    CHECK(n64_soundtrack_save(track, 14 * (uint64_t)PERIOD, scratch("gaps.wav"), NULL));
    n64_soundtrack_free(track);
    int16_t got[G_N_ELEMENTS(want)][2] = {0};
    SF_INFO format = read_sound(scratch("gaps.wav"), got, G_N_ELEMENTS(want));
    CHECK(format.samplerate == RATE && format.frames == G_N_ELEMENTS(want));
    for (uint32_t i = 0; i < G_N_ELEMENTS(want); i++)
        CHECK(got[i][0] == want[i] && got[i][1] == -want[i]);
}

TEST(N64Run, WavIsAsLongAsTheRun) {
    GOLDPIN("run", project("build/sw/n64/samples/sound.z64"), "--cycles", "6250000", "--wav",
            "tune.wav");
    int16_t got[3000][2] = {0};
    SF_INFO format = read_sound(scratch("tune.wav"), got, G_N_ELEMENTS(got));
    CHECK(format.samplerate == 32006 && ABS(format.frames - 3201) <= 1);
    CHECK(got[2990][0] != got[2999][0]);
}

/* In each frame the CPU draws a pixel, and changes a texture while the list that loads it twice is
 * running. The RDP never draws over an earlier frame's work. */
static const char scribbler[] =
    "run_list first, second\n"
    "li $s0, 0x1234; li $s1, UNCACHED + FRAME_0 + 640 * 200\n"
    "1: li $a0, FRAME_0; jal show_frame\n"
    "addiu $s0, 0x0842; addiu $s1, 4; sh $s0, ($s1); sh $s0, texel\n"
    "write DP_START, second-UNCACHED; write DP_END, end-UNCACHED\n"
    "li $t1, 3000; 2: addiu $t1, -1; bnez $t1, 2b\n"
    "not $t1, $s0; sh $t1, texel; jal rdp_await; b 1b\n"
    ".data\nfirst: rdp_color_image FRAME_0; rdp_scissor; rdp_modes FILL\n"
    "rdp_fill_color 0x4080C0; rdp_rectangle 0, 100, 320, 110; rdp_sync_full\n"
    "second: rdp_modes COPY; rdp_texture_image texel-UNCACHED, 4; rdp_tile 8; rdp_load_tile 4, 1\n"
    "rdp_texture_rectangle 0, 0, 4, 1, 4096, 1024, 1\n"
    ".rept 800; rdp_sync_pipe; .endr\n"
    "rdp_load_tile 4, 1; rdp_texture_rectangle 8, 0, 12, 1, 4096, 1024, 1; rdp_sync_full\n"
    "end:\ntexel: .quad 0\n";

static void check_same_frame(const char *rom, const char *frames, const char *option) {
    test_context("frame %s %s", frames, option);
    CHECK_EQ(GOLDPIN("run", rom, "--frames", frames, "--png", "rom.png", option)->code, 0);
    CHECK_EQ(GOLDPIN("run", "work.rdp", "--frames", frames, "--png", "dump.png", option)->code, 0);
    CHECK(same_content(scratch("rom.png"), scratch("dump.png")));
}

TEST(N64Run, ARecordingReplaysToTheSameFrames) {
    const char *rom = save_n64_rom("scribbler.z64", scribbler);
    CHECK_EQ(GOLDPIN("run", rom, "--frames", "4", "--record", "work.rdp")->code, 0);
    check_same_frame(rom, "2", "--json");
    check_same_frame(rom, "4", "--json");
    check_same_frame(rom, "3", "--vi-filter");

    /* The frame's end would cover up a wrong texture, so the commands are replayed alone. */
    g_autoptr(GBytes) file = load(rom);
    g_autoptr(rdp_program) work =
        n64_record(&(bench){.n64 = file}, &(run_limit){UINT64_MAX, 4, false}, NULL);
    CHECK(rdp_file_save(work, scratch("whole.rdp"), NULL) &&
          same_content(scratch("whole.rdp"), scratch("work.rdp")));
    CHECK(work->data->len < 50000);
    while (rdp_record_at(work, work->records->len - 1)->type != RDP_COMMAND)
        work->records->len--;
    rdp_file_save(work, scratch("work.rdp"), NULL);
    GOLDPIN("run", "work.rdp", "--dump", "rdram:0x200000:18=row.bin");
    g_autoptr(GBytes) row = load(scratch("row.bin"));
    const uint8_t *pixels = g_bytes_get_data(row, NULL);
    CHECK(pixels[0] && (pixels[0] ^ pixels[16]) == 0xFF);
}
