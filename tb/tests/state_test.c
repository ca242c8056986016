/* The library's save states: nothing is lost, and no bytes can crash a console. */
#include "goldpin/state_table.h"
#include "sockets/rcp/sides.h"
#include "support/rdp_machine.h"
#include "support/support.h"
#include "verify/rdp_programs.h"

#define N64_SAMPLE project("build/sw/n64/samples/rotation-z.z64")

static GByteArray *nes_state(const gp_nes *nes, const gp_rom *rom) {
    GByteArray *state = g_byte_array_set_size(g_byte_array_new(), gp_nes_state_size(rom));
    CHECK(gp_nes_state_save(nes, rom, state->data, state->len));
    return state;
}

static bool same_bytes(const GByteArray *a, const GByteArray *b) {
    return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

static void run_nes(console *c, const gp_rom *rom, uint64_t cycles) {
    for (uint64_t end = c->nes.cycle + cycles; c->nes.cycle < end;)
        gp_nes_run(&c->nes, rom, &c->video, end);
}

TEST(State, AnNesThatIsReloadedAtAnyCycleRunsOnTheSame) {
    g_autofree console *whole = g_new0(console, 1), *cut = g_new0(console, 1);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    char error[GP_STATE_ERROR_SIZE];
    for (uint32_t seed = 0; seed < 36; seed++) {
        g_autofree random_cart *cart = random_cart_new(seed);
        gp_nes_config config = GP_NES_DEFAULT_CONFIG;
        config.region = seed % GP_REGIONS;
        gp_nes_power(&whole->nes, &cart->rom, config);
        *cut = *whole;
        for (uint32_t round = 0; round < 20; round++) {
            uint64_t cycles = (uint64_t)g_rand_int_range(dice, 1, 12000);
            run_nes(whole, &cart->rom, cycles);
            run_nes(cut, &cart->rom, cycles);
            g_autoptr(GByteArray) want = nes_state(&whole->nes, &cart->rom);
            g_autoptr(GByteArray) state = nes_state(&cut->nes, &cart->rom);
            memset(&cut->nes, 0, sizeof cut->nes);
            gp_nes_state_load(&cut->nes, &cart->rom, state->data, state->len, error);
            test_context("seed %u, round %u: %s", seed, round, error);
            if (!CHECK(!*error && same_bytes(state, want)))
                return;
        }
        CHECK(memcmp(&whole->video, &cut->video, sizeof cut->video) == 0);
    }
}

static GByteArray *rdp_state(rdp_machine *m) {
    g_auto(archive) a = archive_for_storing();
    archive_structs(&a, "rdp", gp_rdp_table(), &m->rdp, 1);
    archive_structs(&a, "port", gp_rdram_port_table(), &m->port, 1);
    return g_steal_pointer(&a.stored);
}

static bool load_rdp(rdp_machine *m, const GByteArray *state) {
    gp_state_stream s = {.source = state->data, .size = state->len};
    memset(&m->rdp, 0, sizeof m->rdp);
    gp_state_transfer(&s, "rdp", gp_rdp_table(), &m->rdp, 1);
    gp_state_transfer(&s, "port", gp_rdram_port_table(), &m->port, 1);
    test_context("%s", s.error);
    return !*s.error;
}

static void tick_some(rdp_machine *m, int32_t ticks) {
    while (ticks-- > 0)
        machine_tick(m);
}

TEST(State, AnRdpThatIsReloadedInMidSpanDrawsTheSame) {
    g_autoptr(rdp_machine) whole = machine_new(), cut = machine_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    uint32_t in_spans = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        g_autoptr(rdp_program) program = rdp_random_program(seed, seed % 2 ? RDP_WILD : RDP_LEGAL);
        rdp_machine *both[] = {whole, cut};
        for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
            machine_power(both[i], seed % 3 ? seed : 0);
            machine_begin_program(both[i], program);
        }
        for (uint32_t round = 0; round < 200; round++) {
            int32_t ticks = g_rand_int_range(dice, 1, 150);
            tick_some(whole, ticks);
            tick_some(cut, ticks);
            in_spans += cut->rdp.phase == GP_RDP_IN_SPAN;
            g_autoptr(GByteArray) state = rdp_state(cut), want = rdp_state(whole);
            if (!CHECK(same_bytes(state, want)) || !CHECK(load_rdp(cut, state)))
                return;
        }
    }
    CHECK(in_spans > 500);
    CHECK(memcmp(whole->memory.bytes, cut->memory.bytes, MACHINE_RDRAM) == 0);
}

static rcp_model *n64_new(const bench *b) {
    side *s = rcp_model_side(b);
    s->ops->power_on(s, NULL);
    return (rcp_model *)s;
}

static void run_n64(rcp_model *m, uint64_t cycles) {
    for (uint64_t end = gp_rcp_cycle(&m->n64.rcp) + cycles; gp_rcp_cycle(&m->n64.rcp) < end;)
        gp_n64_run(&m->n64, &m->machine.media, end, 0);
}

static GByteArray *n64_state(const gp_n64 *n64, const gp_n64_media *media) {
    GByteArray *state = g_byte_array_set_size(g_byte_array_new(), gp_n64_state_size(media));
    CHECK(gp_n64_state_save(n64, media, state->data, state->len));
    return state;
}

TEST(State, AnN64ThatIsReloadedRunsOnTheSame) {
    g_autoptr(GBytes) rom = load(N64_SAMPLE);
    bench b = {.n64 = rom};
    rcp_model *whole = n64_new(&b), *cut = n64_new(&b);
    char error[GP_STATE_ERROR_SIZE];
    for (uint64_t cycles = 1; cycles < 1000000; cycles += cycles + 1000) {
        run_n64(whole, cycles);
        run_n64(cut, cycles);
        g_autoptr(GByteArray) state = n64_state(&cut->n64, &cut->machine.media);
        n64_machine_power(&cut->machine);
        memset(&cut->n64, 0, sizeof cut->n64);
        gp_n64_state_load(&cut->n64, &cut->machine.media, state->data, state->len, error);
        test_context("%s", error);
        if (!CHECK(!*error))
            break;
    }
    g_autoptr(GByteArray) got = n64_state(&cut->n64, &cut->machine.media);
    g_autoptr(GByteArray) want = n64_state(&whole->n64, &whole->machine.media);
    CHECK(whole->n64.rcp.rdp.commands > 10 && same_bytes(got, want));
    side_free(&whole->machine.side);
    side_free(&cut->machine.side);
}

TEST(State, NamesWhatIsWrongAndChangesNothing) {
    g_autofree random_cart *cart = random_cart_new(1);
    g_autofree console *c = g_new0(console, 1);
    gp_nes_power(&c->nes, &cart->rom, GP_NES_DEFAULT_CONFIG);
    g_autoptr(GByteArray) first = nes_state(&c->nes, &cart->rom);
    c->nes.apu.dmc.rate = 16;
    g_autoptr(GByteArray) wild = nes_state(&c->nes, &cart->rom);
    c->nes.apu.dmc.rate = 0;
    run_nes(c, &cart->rom, 5000);
    char error[GP_STATE_ERROR_SIZE];
    CHECK(!gp_nes_state_save(&c->nes, &cart->rom, (uint8_t[100]){0}, 100));
    CHECK(!gp_nes_state_load(&c->nes, &cart->rom, wild->data, wild->len, error));
    CHECK_HAS(error, "nes.apu.dmc.rate is out of range");
    CHECK(!gp_nes_state_load(&c->nes, &cart->rom, first->data, first->len - 1, error));
    CHECK_HAS(error, "nes.cart.nametable_ram is missing");
    CHECK(!gp_nes_state_load(&c->nes, &cart->rom, NULL, 0, error));
    CHECK(!gp_nes_state_load(&c->nes, &cart->rom, cart->prg, sizeof cart->prg, error));
    CHECK_HAS(error, "not one of Goldpin's states");
    gp_state_stream s = {.source = first->data, .size = first->len};
    ++*(uint8_t *)gp_state_find_bytes(&s, "goldpin-state", &(size_t){1});
    CHECK(!gp_nes_state_load(&c->nes, &cart->rom, first->data, first->len, error));
    CHECK_HAS(error, "newer release");
    CHECK_EQ(c->nes.cycle, 5000);
}

TEST(State, AnN64WhoseFrameWouldNeverEndIsRefused) {
    g_autoptr(GBytes) rom = load(N64_SAMPLE);
    bench b = {.n64 = rom};
    rcp_model *m = n64_new(&b);
    gp_n64_media media = m->machine.media;
    media.rdram.size = 8;
    uint64_t *times[] = {&m->n64.board.due[GP_N64_FRAME_IS_OVERDUE], &m->n64.board.vi.frame_start};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        *times[i] += UINT64_C(1) << 50;
        g_autoptr(GByteArray) state = n64_state(&m->n64, &media);
        *times[i] -= UINT64_C(1) << 50;
        char error[GP_STATE_ERROR_SIZE];
        CHECK(!gp_n64_state_load(&m->n64, &media, state->data, state->len, error));
        CHECK_HAS(error, "n64 has values that do not fit together");
    }
    side_free(&m->machine.side);
}

/* Each field is as likely as any other, however large. */
static void damage(GByteArray *state, GRand *dice) {
    g_autoptr(GArray) records = g_array_new(false, false, sizeof(gp_state_record));
    gp_state_stream s = {.source = state->data, .size = state->len};
    for (gp_state_record r; gp_state_next_record(&s, &r);)
        g_array_append_val(records, r);
    for (int32_t left = g_rand_int_range(dice, 1, 8); left > 0; left--) {
        gp_state_record r =
            g_array_index(records, gp_state_record, g_rand_int(dice) % records->len);
        uint8_t *byte = (uint8_t *)r.values + g_rand_int(dice) % (r.width * r.count);
        const uint8_t choices[] = {0, *byte ^ 1, *byte ^ 1, *byte ^ 1 << g_rand_int(dice) % 8,
                                   (uint8_t)g_rand_int(dice)};
        *byte = choices[g_rand_int(dice) % sizeof choices];
    }
}

TEST(State, ADamagedNesIsRefusedOrRuns) {
    g_autofree console *c = g_new0(console, 1);
    g_autofree gp_sound *sound = g_new(gp_sound, 1);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    char error[GP_STATE_ERROR_SIZE];
    uint32_t loaded = 0, tried = 0;
    gp_sound_init(sound, GP_NTSC);
    for (uint32_t seed = 0; seed < 30; seed++) {
        g_autofree random_cart *cart = random_cart_new(seed);
        gp_nes_power(&c->nes, &cart->rom, GP_NES_DEFAULT_CONFIG);
        run_nes(c, &cart->rom, (uint64_t)g_rand_int_range(dice, 60000, 90000));
        gp_nes healthy = c->nes;
        for (uint32_t round = 0; round < 100; round++, tried++) {
            g_autoptr(GByteArray) state = nes_state(&healthy, &cart->rom);
            damage(state, dice);
            if (!gp_nes_state_load(&c->nes, &cart->rom, state->data, state->len, error))
                continue;
            loaded++;
            sound->started = false;
            gp_nes_run_with_sound(&c->nes, &cart->rom, &c->video, sound, c->nes.cycle + 2000);
            for (uint32_t cycle = 0; cycle < 200; cycle++)
                gp_nes_tick(&c->nes, &cart->rom, &c->video, NULL);
        }
    }
    CHECK(loaded > tried / 10 && loaded < tried);
}

TEST(State, ADamagedRdpIsRefusedOrRuns) {
    g_autoptr(rdp_machine) m = machine_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    uint32_t loaded = 0, tried = 0;
    for (uint32_t seed = 0; seed < 30; seed++) {
        g_autoptr(rdp_program) program = rdp_random_program(seed, RDP_WILD);
        machine_power(m, seed);
        machine_begin_program(m, program);
        for (uint32_t round = 0; round < 100; round++, tried++) {
            tick_some(m, g_rand_int_range(dice, 1, 100));
            g_autoptr(GByteArray) healthy = rdp_state(m), state = rdp_state(m);
            damage(state, dice);
            if (load_rdp(m, state)) {
                loaded++;
                tick_some(m, g_rand_int_range(dice, 0, 100));
                gp_rdp_run(&m->rdp, &m->port, m->memory, m->rdp.cycle + 300);
            }
            if (!load_rdp(m, healthy))
                break;
        }
    }
    CHECK(loaded > tried / 10 && loaded < tried);
}

TEST(State, ADamagedN64IsRefusedOrRuns) {
    g_autoptr(GBytes) rom = load(N64_SAMPLE);
    bench b = {.n64 = rom};
    rcp_model *m = n64_new(&b);
    gp_n64_media no_memory = m->machine.media;
    no_memory.rdram.size = 8;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autofree gp_n64 *hurt = g_new0(gp_n64, 1);
    char error[GP_STATE_ERROR_SIZE];
    uint32_t loaded = 0, tried = 0;
    for (; tried < 500; tried++) {
        if (tried < 200)
            run_n64(m, 500);
        g_autoptr(GByteArray) state = n64_state(&m->n64, &no_memory);
        damage(state, dice);
        if (!gp_n64_state_load(hurt, &no_memory, state->data, state->len, error))
            continue;
        loaded++;
        gp_n64_run(hurt, &m->machine.media, gp_rcp_cycle(&hurt->rcp) + 10000, 0);
    }
    CHECK(loaded > tried / 10 && loaded < tried);
    side_free(&m->machine.side);
}
