/* The RDP's fast path with helpers, against its ticks. */
#include "shim/test.h"
#include "sockets/rdp/helpers.h"
#include "support/rdp_machine.h"

enum { SCENE_BYTES = 0x10000, LISTS_PER_TEAM = 12 };

/* A helper with no thread. Now and then it draws all that it can at once, so one share is often
 * primitives ahead of the other, and both of the RDP. What depends on order then always goes wrong.
 */
typedef struct {
    gp_rdp_team *team;
    uint32_t calls, shares_drawn;
} eager_helper;

static void draw_at_once(void *context) {
    eager_helper *h = context;
    for (h->calls++; h->calls % 5 == 0 && gp_rdp_team_help(h->team, 1);)
        h->shares_drawn++;
}

static void never_waits(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint32_t times) {
    g_assert_not_reached();
}

typedef struct {
    rdp_machine *plain, *helped;
    GRand *dice;
    gp_rdp_team *team;
} pair;

static bool same_bytes(const void *one, const void *other, size_t size) {
    return memcmp(one, other, size) == 0;
}

static bool same_memory(const pair *p, uint32_t size) {
    return CHECK(same_bytes(p->plain->memory.bytes, p->helped->memory.bytes, size)) &&
           CHECK(same_bytes(p->plain->memory.hidden, p->helped->memory.hidden, size / 2));
}

/* Wherever a run stops, all must be as the ticks leave it. */
static bool agree(pair *p, uint64_t last_cycle) {
    rdp_machine *m = p->helped;
    for (gp_rdp_stop stop = GP_RDP_FETCHED;
         stop != GP_RDP_AT_REST && stop != GP_RDP_HAS_HUNG && m->rdp.cycle < last_cycle;) {
        uint64_t end = m->rdp.cycle + 1 + (uint64_t)llabs(any_scale(p->dice, 13, 23));
        stop = gp_rdp_run_in_team(&m->rdp, &m->port, m->memory, end, p->team);
        while (p->plain->rdp.cycle < m->rdp.cycle)
            machine_tick(p->plain);
        if (!CHECK(m->rdp.cycle <= end) ||
            !CHECK(same_bytes(&p->plain->rdp, &m->rdp, sizeof m->rdp)) ||
            !CHECK(same_bytes(&p->plain->port, &m->port, sizeof m->port)) ||
            !same_memory(p, SCENE_BYTES))
            return false;
    }
    return true;
}

/* Images, textures and the list crowd into a little memory, and now and then meet. */
typedef struct {
    GRand *dice;
    GArray *words;
    gp_rdp_settings set;
    bool is_plain; /* every pixel is written, and shows its texel */
} scene;

enum { SCENE_WIDTH = 44, SCENE_HEIGHT = 40, SLOT = 4 * SCENE_WIDTH * SCENE_HEIGHT, SLOTS = 3 };

static void add(scene *s, uint64_t word) {
    g_array_append_val(s->words, word);
}

static uint32_t any_place(scene *s) {
    uint32_t place = SLOT * (uint32_t)below(s->dice, SLOTS);
    if (one_in(s->dice, 16))
        return GP_RDRAM_ADDRESSES - SLOT / 4;
    return one_in(s->dice, 4) ? place + (uint32_t)below(s->dice, 300) : place;
}

static void change_images(scene *s) {
    gp_rdp_image *image = &s->set.color_image;
    switch (below(s->dice, 5)) {
    case 0: image->address = any_place(s); break;
    case 1: s->set.z_address = any_place(s); break;
    case 2:
        image->size = one_in(s->dice, 2) ? GP_RDP_16_BIT : (uint8_t)between(s->dice, 1, 3);
        break;
    default: image->width = (uint16_t)(SCENE_WIDTH - below(s->dice, 3));
    }
    s->set.scissor.right = (uint16_t)(4 * image->width);
    if (one_in(s->dice, 2))
        s->set.scissor.right += between(s->dice, -4, 2);
    s->set.scissor.bottom = 4 * SCENE_HEIGHT / (1 + one_in(s->dice, 4));
    s->set.scissor.interlaced = one_in(s->dice, 8);
    add(s, rdp_encode_setting(&s->set, GP_RDP_SET_COLOR_IMAGE));
    add(s, rdp_encode_setting(&s->set, GP_RDP_SET_Z_IMAGE));
    add(s, rdp_encode_setting(&s->set, GP_RDP_SET_SCISSOR));
}

static void change_modes(scene *s) {
    gp_rdp_modes *modes = &s->set.modes;
    gp_rdp_apply(&s->set, any_word(s->dice) >> 8 | rdp_encode_op(GP_RDP_SET_OTHER_MODES));
    gp_rdp_apply(&s->set, any_word(s->dice) >> 8 | rdp_encode_op(GP_RDP_SET_COMBINE));
    if (!one_in(s->dice, 3) || s->set.color_image.size == GP_RDP_32_BIT)
        modes->cycle_type %= GP_RDP_COPY;
    /* Most modes would take something from the pixel before. */
    if (!one_in(s->dice, 8)) {
        modes->color_dither = modes->alpha_dither = GP_RDP_DITHER_NONE * one_in(s->dice, 2);
        modes->noise_threshold = false;
        modes->image_read = true;
        if (modes->cycle_type == GP_RDP_TWO_CYCLE)
            modes->blend[0] = (gp_rdp_blend){.a = GP_RDP_A_SHADE, .m = GP_RDP_BLEND_COLOR};
        s->set.combine[0] = s->set.combine[1] = rdp_showing(IN_SHADE);
        rdp_mix_color(&s->set.combine[1], IN_TEXEL0, IN_TEXEL1, IN_SHADE, IN_PRIM);
    }
    if (s->is_plain) {
        *modes = plain_settings(GP_RDP_16_BIT).modes;
        modes->z_update = one_in(s->dice, 2);
        s->set.combine[1] = rdp_showing(IN_TEXEL0);
    }
    if (modes->cycle_type == GP_RDP_FILL && !one_in(s->dice, 30))
        modes->image_read = modes->z_compare = modes->z_update = false;
    add(s, rdp_encode_setting(&s->set, GP_RDP_SET_OTHER_MODES));
    add(s, rdp_encode_setting(&s->set, GP_RDP_SET_COMBINE));
    add(s, any_word(s->dice) >> 8 | rdp_encode_op(GP_RDP_SET_FILL_COLOR));
}

static void load_texture(scene *s) {
    const gp_rdp_tile tile = {.size = GP_RDP_16_BIT, .line = 4, .s.mask = 4, .t.mask = 3};
    s->set.texture_image = (gp_rdp_image){any_place(s), SCENE_WIDTH, GP_RDP_RGBA, GP_RDP_16_BIT};
    add(s, rdp_encode_setting(&s->set, GP_RDP_SET_TEXTURE_IMAGE));
    add(s, rdp_encode_tile(0, &tile));
    add(s, rdp_encode_load(GP_RDP_LOAD_TILE, 0, (rdp_box){0, 0, 4 * 15, 4 * 7}));
}

static void draw_shape(scene *s) {
    rdp_shape shape = {.op = one_in(s->dice, 2) ? GP_RDP_TEXTURE_RECTANGLE : GP_RDP_TRIANGLE + 7};
    int32_t least = gp_rdp_is_triangle(shape.op) ? -40 : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(shape.corners); i++) {
        shape.corners[i].x = between(s->dice, least, 4 * SCENE_WIDTH + 40);
        shape.corners[i].y = between(s->dice, least, 4 * SCENE_HEIGHT + 20);
    }
    if (!gp_rdp_is_triangle(shape.op))
        shape.corners[0] = (rdp_point){shape.corners[0].x / 4, shape.corners[0].y / 4};
    for (rdp_plane *plane = shape.planes; plane < shape.planes + GP_RDP_ATTRIBUTES; plane++) {
        plane->at_origin = llabs(within_bits(s->dice, 31));
        plane->per_x = any_scale(s->dice, 16, 22);
        plane->per_y = any_scale(s->dice, 16, 22);
    }
    uint64_t words[GP_RDP_LONGEST_COMMAND];
    rdp_encode_shape(&shape, words);
    g_array_append_vals(s->words, words, gp_rdp_command_length(shape.op));
}

static void begin_crowded_scene(pair *p) {
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint64_t));
    scene s = {p->dice, words, plain_settings(GP_RDP_16_BIT), one_in(p->dice, 2)};
    s.set.color_image.address = 0;
    s.set.z_address = one_in(p->dice, 4) ? any_place(&s) : SLOT;
    change_images(&s);
    change_modes(&s);
    while (words->len < 450) {
        int32_t choice = below(p->dice, 24);
        if (choice == 0)
            add(&s, rdp_encode_op(GP_RDP_SYNC_FULL));
        else
            (choice < 3    ? change_images
             : choice < 8  ? change_modes
             : choice < 11 ? load_texture
                           : draw_shape)(&s);
    }
    uint32_t list =
        one_in(p->dice, 8) ? SLOT * (uint32_t)below(p->dice, SLOTS) : SLOT * (SLOTS + 1);
    for (uint32_t i = 0; i < SLOTS * SLOT; i++)
        p->plain->memory.bytes[i] = p->helped->memory.bytes[i] = (uint8_t)g_rand_int(p->dice);
    bool in_dmem = one_in(p->dice, 3);
    rdp_machine *machines[] = {p->plain, p->helped};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        rdp_machine *m = machines[i];
        put_words(in_dmem ? m->dmem : m->memory.bytes + list, (uint64_t *)words->data, words->len);
        gp_rdp_write(&m->rdp, GP_DPC_STATUS, in_dmem ? GP_DP_SET_XBUS : GP_DP_CLEAR_XBUS);
        machine_begin(m, in_dmem ? 0 : list, words->len);
    }
}

static void check_team(gp_rdp_team *team, uint32_t seed, uint32_t scenes, uint32_t lists) {
    g_autoptr(rdp_machine) plain = machine_new(), helped = machine_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    pair p = {plain, helped, dice, team};
    for (uint32_t i = 0; i < scenes + lists; i++) {
        test_context("seed %u, case %u", seed, i);
        machine_power(plain, i % 4 ? 0 : i);
        machine_power(helped, i % 4 ? 0 : i);
        if (i < scenes) {
            begin_crowded_scene(&p);
        } else {
            g_autoptr(rdp_program) list =
                rdp_random_program(seed << 16 | i, i % 2 ? RDP_WILD : RDP_LEGAL);
            machine_begin_program(plain, list);
            machine_begin_program(helped, list);
        }
        if (!agree(&p, i < scenes ? 200000 : RDP_PROGRAM_CYCLES) ||
            (i + 1 >= scenes && !same_memory(&p, MACHINE_RDRAM)))
            return;
    }
}

TEST(RdpTeam, AgreesWithTicksWhenAHelperIsFarAhead) {
    eager_helper h = {0};
    void *room = g_aligned_alloc(1, gp_rdp_team_size(2), GP_RDP_TEAM_ALIGNMENT);
    h.team = gp_rdp_team_init(room, 2, (gp_rdp_team_calls){draw_at_once, never_waits, &h});
    check_team(h.team, 1, 200, 2 * LISTS_PER_TEAM);
    test_context("%u shares", h.shares_drawn);
    CHECK(h.shares_drawn > 1000);
    g_aligned_free(room);
}

/* One thread has no team, and so tries the shortcuts alone. */
TEST(RdpTeam, AgreesWithTicksOnThreads) {
    static const uint32_t counts[] = {1, 2, 3, 100};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(rdp_helpers) helpers = rdp_helpers_new(counts[i]);
        check_team(rdp_helpers_team(helpers), 1 + counts[i], 40, LISTS_PER_TEAM);
    }
}
