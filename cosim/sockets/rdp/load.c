#include "sockets/rdp/load.h"

#include "sockets/rdp/encode.h"

#define GIVE(field) loader_give(c, "rdp.", #field, (uint32_t)chip->field)
#define GIVE_WORDS(name, array)                                                                    \
    loader_give_words(c, "rdp.", name, array, sizeof(array), sizeof *(array))

/* As the commands that would make them: by opcode, and the tiles' by number. */
static void give_settings(core *c, const gp_rdp_settings *settings) {
    static const gp_rdp_op ops[] = {
        GP_RDP_SET_KEY_GB,     GP_RDP_SET_KEY_R,         GP_RDP_SET_CONVERT,
        GP_RDP_SET_SCISSOR,    GP_RDP_SET_PRIM_DEPTH,    GP_RDP_SET_OTHER_MODES,
        GP_RDP_SET_FILL_COLOR, GP_RDP_SET_FOG_COLOR,     GP_RDP_SET_BLEND_COLOR,
        GP_RDP_SET_PRIM_COLOR, GP_RDP_SET_ENV_COLOR,     GP_RDP_SET_COMBINE,
        GP_RDP_SET_Z_IMAGE,    GP_RDP_SET_TEXTURE_IMAGE, GP_RDP_SET_COLOR_IMAGE};
    uint64_t commands[GP_RDP_SET_COLOR_IMAGE + 1] = {0}, tiles[GP_RDP_TILES], sizes[GP_RDP_TILES];
    for (size_t i = 0; i < G_N_ELEMENTS(ops); i++)
        commands[ops[i]] = rdp_encode_setting(settings, ops[i]);
    for (uint32_t i = 0; i < GP_RDP_TILES; i++) {
        tiles[i] = rdp_encode_tile(i, &settings->tiles[i]);
        sizes[i] = rdp_encode_tile_size(i, &settings->tiles[i]);
    }
    GIVE_WORDS("settings", commands);
    GIVE_WORDS("tiles", tiles);
    GIVE_WORDS("tile_sizes", sizes);
}

void rdp_give_state(core *c, const gp_rdp *chip) {
    GIVE(start);
    GIVE(end);
    GIVE(current);
    GIVE(limit);
    GIVE(flags);
    GIVE_WORDS("counters", chip->counters);
    GIVE_WORDS("fifo", chip->fifo);
    GIVE(fifo_taken);
    GIVE(fifo_filled);

    give_settings(c, &chip->settings);
    GIVE_WORDS("carry.noise", chip->carry.noise);
    GIVE_WORDS("carry.combined", chip->carry.combined);
    GIVE_WORDS("carry.memory", chip->carry.memory);
    GIVE(carry.memory_dz);
    GIVE_WORDS("tmem", chip->tmem);
}
