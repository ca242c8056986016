/* Breaks every rule but those of rdp_programs.h. */
#include "verify/rdp/painter.h"

enum { MOST_LINES = 48, MOST_ROWS = 32, WIDEST_SPAN = 1024, WIDEST_LOAD = 4096 };

/* Inverts each of the bits given with a chance of a half, or of a 16th. */
static void scramble(rdp_painter *p, gp_rdp_settings *set, uint64_t word, uint64_t bits) {
    for (int32_t i = one_in(p->dice, 2) ? 1 : 4; i > 0; i--)
        bits &= any_word(p->dice);
    gp_rdp_apply(set, word ^ bits);
}

static uint32_t any_address(rdp_painter *p, uint32_t usual, uint32_t other_image) {
    switch (below(p->dice, 12)) {
    case 0: return other_image + (uint32_t)within_bits(p->dice, 6);
    case 1: return (uint32_t)below(p->dice, GP_RDRAM_ADDRESSES);
    case 2: return GP_RDRAM_ADDRESSES - (uint32_t)between(p->dice, 1, 4096);
    case 3:
    case 4: return usual + (uint32_t)below(p->dice, 8);
    default: return usual;
    }
}

void rdp_make_wild(rdp_painter *p, rdp_draw *d) {
    const uint64_t operands = (1ULL << 56) - 1, tile_index = 7 << 24;
    gp_rdp_settings *set = &d->set;
    gp_rdp_modes *m = &set->modes;
    uint8_t cycle_type = one_in(p->dice, 6) ? (uint8_t)below(p->dice, 4) : m->cycle_type;
    if (one_in(p->dice, 2))
        scramble(p, set, rdp_encode_setting(set, GP_RDP_SET_OTHER_MODES), operands);
    m->cycle_type = cycle_type;
    if (cycle_type == GP_RDP_FILL)
        m->image_read = m->z_compare = false;
    if (one_in(p->dice, 2))
        scramble(p, set, rdp_encode_setting(set, GP_RDP_SET_COMBINE), operands);
    for (uint32_t i = 0; i < GP_RDP_TILES; i++)
        if (one_in(p->dice, 3))
            scramble(p, set, rdp_encode_tile(i, &set->tiles[i]), operands & ~tile_index);
    if (one_in(p->dice, 4)) {
        set->color_image.size = (uint8_t)below(p->dice, 4);
        set->color_image.format = (uint8_t)below(p->dice, 8);
    }
    if (one_in(p->dice, 4))
        set->prim_dz = (uint16_t)edgy(p->dice, 16);
    set->color_image.address = any_address(p, set->color_image.address, set->z_address);
    set->z_address = any_address(p, set->z_address, set->color_image.address);
}

static bool is_load(uint32_t op) {
    return op == GP_RDP_LOAD_TILE || op == GP_RDP_LOAD_BLOCK || op == GP_RDP_LOAD_TLUT;
}

/* Whether some rows of an image, and `overrun` pixels more, keep out of the free memory. */
static bool spares_list(gp_rdp_image image, uint32_t first_row, uint32_t last_row,
                        uint32_t overrun) {
    enum { FREE_SIZE = 0x10000, SLACK = 64 };
    uint32_t size = MAX(image.size, GP_RDP_8_BIT);
    uint32_t start = image.address + rdp_bytes_of(first_row * image.width, size) - SLACK;
    uint32_t length =
        rdp_bytes_of((last_row - first_row) * image.width + overrun, size) + 2 * SLACK;
    return (RDP_PROGRAM_FREE + FREE_SIZE - start) % GP_RDRAM_ADDRESSES > length + FREE_SIZE;
}

static bool may_load(const gp_rdp_settings *set, uint64_t word) {
    uint32_t op = gp_rdp_op_of(word), top = word >> 32 & 0xFFF, bottom = word & 0xFFF;
    uint32_t first = op == GP_RDP_LOAD_BLOCK ? top % 1024 : top / 4;
    uint32_t last = op == GP_RDP_LOAD_BLOCK ? first : MAX(bottom / 4, first);
    gp_rdp_image image = set->texture_image;
    /* Load Block's left edge has a sign. */
    image.address -= rdp_bytes_of(WIDEST_LOAD, image.size);
    return image.size != GP_RDP_4_BIT && last - first < (op == GP_RDP_LOAD_TLUT ? 1 : MOST_ROWS) &&
           spares_list(image, first, last, 12 * WIDEST_LOAD);
}

static bool may_draw(const gp_rdp_settings *set) {
    const gp_rdp_modes *m = &set->modes;
    gp_rdp_image color = set->color_image, z = {set->z_address, color.width, 0, GP_RDP_16_BIT};
    if (m->cycle_type == GP_RDP_FILL && (color.size == GP_RDP_4_BIT || m->image_read ||
                                         m->z_compare || (m->z_update && !m->prim_depth)))
        return false;
    if (m->cycle_type == GP_RDP_COPY && color.size == GP_RDP_32_BIT)
        return false;
    uint32_t first = set->scissor.top / 4, last = MAX(set->scissor.bottom / 4U, first);
    return last - first < MOST_LINES && spares_list(color, first, last, WIDEST_SPAN) &&
           spares_list(z, first, last, WIDEST_SPAN);
}

static bool may_send(const gp_rdp_settings *set, uint64_t word) {
    uint32_t op = gp_rdp_op_of(word);
    if (is_load(op))
        return may_load(set, word);
    bool draws = op == GP_RDP_FILL_RECTANGLE || gp_rdp_command_length(op) > 1;
    return !draws || may_draw(set);
}

static void send_if_safe(rdp_painter *p, gp_rdp_settings *set, const uint64_t *command) {
    if (!may_send(set, *command))
        return;
    gp_rdp_apply(set, *command);
    g_array_append_vals(p->words, command, gp_rdp_command_length(gp_rdp_op_of(*command)));
}

/* Anywhere but in the command's number. */
static void flip_a_bit(rdp_painter *p, uint64_t *command) {
    int32_t word = below(p->dice, (int32_t)gp_rdp_command_length(gp_rdp_op_of(*command)));
    int32_t bit = word == 0 ? between(p->dice, 62, 64 + 55) % 64 : below(p->dice, 64);
    command[word] ^= 1ULL << bit;
}

void rdp_spoil_words(rdp_painter *p) {
    g_autoptr(GArray) sent = p->words;
    p->words = g_array_new(false, false, sizeof(uint64_t));
    gp_rdp_settings set = {0};
    for (uint32_t i = 0; i < sent->len;) {
        uint64_t *command = &g_array_index(sent, uint64_t, i);
        uint32_t op = gp_rdp_op_of(*command), length = gp_rdp_command_length(op);
        i += length;
        bool is_sync = op >= GP_RDP_SYNC_LOAD && op <= GP_RDP_SYNC_TILE;
        if (is_sync && one_in(p->dice, 2))
            continue;
        bool shapes_a_load = is_load(op) || op == GP_RDP_SET_TEXTURE_IMAGE;
        while (one_in(p->dice, length > 1 || shapes_a_load ? 3 : 12))
            flip_a_bit(p, command);
        send_if_safe(p, &set, command);
        if (one_in(p->dice, 100)) {
            uint64_t stray[GP_RDP_LONGEST_COMMAND];
            for (size_t k = 0; k < G_N_ELEMENTS(stray); k++)
                stray[k] = any_word(p->dice);
            send_if_safe(p, &set, stray);
        }
    }
}
