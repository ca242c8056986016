/* The libretro core's save states. */
#include "goldpin/state_table.h"
#include "support/libretro_rig.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static void check_state_is(GBytes *wanted) {
    g_autoptr(GBytes) state = front_end_save_state();
    CHECK(g_bytes_equal(state, wanted));
}

/* The second library knows nothing but the ROM and the state. */
static void check_resumes(const char *rom, const char *region, uint32_t frames, bool resets) {
    test_context("%s after %u frames", rom, frames);
    g_autoptr(front_end) f = front_end_open();
    f->nes_region = region;
    CHECK(front_end_load(f, rom));
    size_t size = RETRO(serialize_size)();
    f->buttons[0] = 1 << RETRO_DEVICE_ID_JOYPAD_LEFT;
    front_end_run(f, frames);
    f->buttons[0] = 0;
    if (resets)
        RETRO(reset)();
    g_autoptr(GBytes) state = front_end_save_state();
    uint32_t unbroken = front_end_digest(f, 4);
    g_autoptr(GBytes) end = front_end_save_state();
    CHECK_EQ(g_bytes_get_size(end), size);
    struct retro_system_timing timing = f->av.timing;
    CHECK(front_end_load_state(state));
    CHECK_EQ(front_end_digest(f, 4), unbroken);

    front_end_close(f);
    f = front_end_open();
    CHECK(front_end_load(f, rom));
    CHECK(front_end_load_state(state));
    CHECK_EQ(front_end_digest(f, 4), unbroken);
    CHECK(f->av.timing.fps == timing.fps && f->av.timing.sample_rate == timing.sample_rate);
    check_state_is(end);
}

TEST(LibretroState, ResumesTheNes) {
    check_resumes(NES_GAME, NULL, 0, false);
    for (uint32_t frames = 20; frames < 26; frames++)
        check_resumes(NES_GAME, frames % 2 ? "pal" : NULL, frames, false);
    check_resumes(NES_GAME, NULL, 20, true);
}

TEST(LibretroState, ResumesTheN64) {
    check_resumes(N64_SAMPLE("rotation-z"), NULL, 3, false);
    check_resumes(N64_SAMPLE("sound"), NULL, 6, false);
}

static void check_refuses(front_end *f, const void *bytes, size_t size, const char *cause) {
    g_autoptr(GBytes) before = front_end_save_state();
    g_string_truncate(f->log, 0);
    CHECK(!RETRO(unserialize)(bytes, size));
    CHECK_HAS(f->log->str, cause);
    check_state_is(before);
}

static gp_state_record record_in(const GByteArray *state, const char *name) {
    gp_state_stream s = {.source = state->data, .size = state->len};
    gp_state_record record = {0};
    while (gp_state_next_record(&s, &record) && strncmp(record.name, name, strlen(name)) != 0)
        continue;
    return record;
}

/* Sets a byte of a record, under a good seal. */
static GByteArray *forged(GBytes *original, const char *name, size_t offset, uint8_t value) {
    GByteArray *state = g_bytes_unref_to_array(g_bytes_ref(original));
    ((uint8_t *)record_in(state, name).values)[offset] = value;
    gp_state_record seal = record_in(state, "libretro.seal");
    uint64_t hash = XXH3_64bits(state->data, (size_t)(seal.name - 1 - (char *)state->data));
    memcpy((uint8_t *)seal.values, &(uint64_t){GUINT64_TO_LE(hash)}, sizeof hash);
    return state;
}

static void check_refuses_forged(front_end *f, GBytes *original, const char *name, size_t offset,
                                 const char *cause) {
    g_autoptr(GByteArray) state = forged(original, name, offset, 0x7F);
    check_refuses(f, state->data, state->len, cause);
}

static void check_refuses_damage(front_end *f, GBytes *original, size_t places) {
    g_autoptr(GByteArray) state = g_bytes_unref_to_array(g_bytes_ref(original));
    for (size_t i = 0; i <= places; i++) {
        size_t at = i * (state->len - 1) / places;
        state->data[at] ^= 0x10;
        check_refuses(f, state->data, state->len, "damaged");
        state->data[at] ^= 0x10;
        check_refuses(f, state->data, at, "cut short");
    }
    check_refuses_forged(f, original, "goldpin-state", 0, "newer release");
    CHECK(!RETRO(serialize)(state->data, state->len - 1));
    g_byte_array_append(state, (uint8_t[100]){0}, 100);
    CHECK(RETRO(unserialize)(state->data, state->len));
    check_state_is(original);
}

static GBytes *state_of(front_end *f, const char *rom) {
    CHECK(front_end_load(f, rom));
    front_end_run(f, 3);
    GBytes *state = front_end_save_state();
    front_end_run(f, 2);
    return state;
}

static void check_refuses_other(front_end *f, GBytes *state) {
    check_refuses(f, g_bytes_get_data(state, NULL), g_bytes_get_size(state), "another ROM");
}

TEST(LibretroState, RefusesOtherRomsAndDamageAndChangesNothing) {
    g_autoptr(front_end) f = front_end_open();
    g_autoptr(GBytes) other_n64 = state_of(f, N64_SAMPLE("list"));
    g_autoptr(GBytes) other_nes = state_of(f, project("build/sw/nes/game-nmi-only.nes"));
    g_autoptr(GBytes) nes = state_of(f, project("build/sw/nes/game-main-only.nes"));
    check_refuses_other(f, other_nes);
    check_refuses_other(f, other_n64);
    check_refuses(f, NULL, 0, "not from this core");
    check_refuses_forged(f, nes, "libretro.sound.output", 7, "do not fit");
    check_refuses_forged(f, nes, "nes.ppu.dot", 1, "nes.ppu");
    check_refuses_damage(f, nes, 50);

    g_autoptr(GBytes) n64 = state_of(f, N64_SAMPLE("sound"));
    check_refuses_other(f, other_n64);
    check_refuses_forged(f, n64, "libretro.dac.size", 2, "out of range");
    check_refuses_forged(f, n64, "libretro.dac.position", 7, "do not fit");
    check_refuses_damage(f, n64, 2);
}

/* Users keep states, so every later release must read these. The console's own are pinned in
 * tb/state/version-1.txt. */
TEST(LibretroState, KeepsItsRecords) {
    const char *const cases[][2] = {
        {DEMO_ROM, "top_lines:512 sound.changes:32 sound.output:1 sound.mix:1 sound.started:1 "
                   "reset_wanted:1 rom:8 seal:8 "},
        {N64_SAMPLE("list"), "dac.rate:1 dac.hertz:1 dac.size:1 dac.start:1 dac.position:1 "
                             "dac.buffer:262136 rom:8 seal:8 "}};
    static const char prefix[] = "libretro.";
    g_autoptr(front_end) f = front_end_open();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) state = g_bytes_unref_to_array(state_of(f, cases[i][0]));
        g_autoptr(GString) names = g_string_new("<");
        gp_state_stream s = {.source = state->data, .size = state->len};
        for (gp_state_record r; gp_state_next_record(&s, &r);) {
            if (strncmp(r.name, prefix, strlen(prefix)) == 0)
                g_string_append_printf(names, "%.*s:%zu ", (int)(r.name_length - strlen(prefix)),
                                       r.name + strlen(prefix), r.count);
        }
        g_autofree char *wanted = g_strconcat("<", cases[i][1], NULL);
        CHECK_HAS(names->str, wanted);

        g_autoptr(GByteArray) rom = g_bytes_unref_to_array(load(cases[i][0]));
        size_t prg_size = rom->data[4] * (size_t)0x4000;
        uint64_t hash = i ? XXH3_64bits(rom->data, rom->len)
                          : XXH3_64bits_withSeed(rom->data + 16 + prg_size, 0x2000,
                                                 XXH3_64bits(rom->data + 16, prg_size));
        CHECK(memcmp(record_in(state, "libretro.rom").values, &(uint64_t){GUINT64_TO_LE(hash)},
                     sizeof hash) == 0);
    }
}
