#include "support/rdp_machine.h"

rdp_machine *machine_new(void) {
    rdp_machine *m = g_new0(rdp_machine, 1);
    m->memory =
        (gp_rdram){g_malloc0(MACHINE_RDRAM), MACHINE_RDRAM, g_malloc0(MACHINE_RDRAM / 2), m->dmem};
    machine_power(m, 0);
    return m;
}

void machine_free(rdp_machine *m) {
    g_free(m->memory.bytes);
    g_free(m->memory.hidden);
    g_free(m);
}

void machine_power(rdp_machine *m, uint32_t stall_seed) {
    gp_rdp_power(&m->rdp);
    gp_rdram_port_power(&m->port, stall_seed);
}

void put_words(uint8_t *memory, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(memory + 8 * i, &(uint64_t){GUINT64_TO_BE(words[i])}, 8);
}

void machine_begin(rdp_machine *m, uint32_t start, size_t words) {
    gp_rdp_write(&m->rdp, GP_DPC_START, start);
    gp_rdp_write(&m->rdp, GP_DPC_END, start + 8 * (uint32_t)words);
}

void machine_begin_program(rdp_machine *m, const rdp_program *program) {
    uint32_t end = LIST;
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        const uint8_t *data = rdp_record_data(program, r);
        if (r->type == RDP_STAGE_BYTES) {
            memcpy(m->memory.bytes + r->address, data, r->size);
        } else if (r->type == RDP_STAGE_HIDDEN) {
            memcpy(m->memory.hidden + r->address, data, r->size);
        } else if (r->type == RDP_COMMAND) {
            g_assert(end + r->size <= MACHINE_RDRAM);
            memcpy(m->memory.bytes + end, data, r->size);
            end += r->size;
        }
    }
    machine_begin(m, LIST, (end - LIST) / 8);
}

gp_rdp_pins machine_tick(rdp_machine *m) {
    gp_rdp_pins pins = {0};
    gp_rdp_tick_with(&m->rdp, &m->port, m->memory, &pins);
    return pins;
}

gp_rdp_stop machine_run_to(rdp_machine *m, uint64_t cycle) {
    for (;;) {
        gp_rdp_stop stop = gp_rdp_run(&m->rdp, &m->port, m->memory, cycle);
        if (stop != GP_RDP_FETCHED && stop != GP_RDP_RAISED_IRQ)
            return stop;
    }
}

gp_rdp_stop machine_send(rdp_machine *m, const uint64_t *words, size_t count) {
    put_words(m->dmem, words, count);
    gp_rdp_write(&m->rdp, GP_DPC_STATUS, GP_DP_SET_XBUS);
    machine_begin(m, 0, count);
    gp_rdp_stop stop = machine_run_to(m, m->rdp.cycle + RDP_PROGRAM_CYCLES);
    gp_rdp_write(&m->rdp, GP_DPC_STATUS, GP_DP_CLEAR_XBUS);
    return stop;
}

void machine_set(rdp_machine *m, const gp_rdp_settings *settings) {
    for (gp_rdp_op op = GP_RDP_SET_KEY_GB; op <= GP_RDP_SET_COLOR_IMAGE; op++)
        if (op <= GP_RDP_SET_OTHER_MODES || op >= GP_RDP_SET_FILL_COLOR)
            machine_send(m, &(uint64_t){rdp_encode_setting(settings, op)}, 1);
    for (uint32_t i = 0; i < GP_RDP_TILES; i++)
        machine_send(m, WORDS(rdp_encode_tile(i, &settings->tiles[i]),
                              rdp_encode_tile_size(i, &settings->tiles[i])));
}

gp_rdp_stop machine_draw(rdp_machine *m, const gp_rdp_settings *settings, const rdp_shape *shape) {
    uint64_t words[GP_RDP_LONGEST_COMMAND];
    rdp_encode_shape(shape, words);
    machine_set(m, settings);
    gp_rdp_write(&m->rdp, GP_DPC_STATUS, GP_DP_CLEAR_CMD_COUNT);
    return machine_send(m, words, gp_rdp_command_length(shape->op));
}

gp_rdp_settings plain_settings(uint8_t size) {
    return (gp_rdp_settings){.modes = {.filters = {true, true},
                                       .color_dither = GP_RDP_DITHER_NONE,
                                       .alpha_dither = GP_RDP_DITHER_NONE,
                                       .coverage_mode = GP_RDP_COVERAGE_FULL},
                             .combine = {rdp_showing(IN_PRIM), rdp_showing(IN_PRIM)},
                             .color_image = {COLOR_AT, IMAGE_WIDTH, GP_RDP_RGBA, size},
                             .texture_image = {TEXTURE_AT, IMAGE_WIDTH, GP_RDP_RGBA, GP_RDP_16_BIT},
                             .z_address = Z_AT,
                             .scissor = {.right = 4 * IMAGE_WIDTH, .bottom = 4 * 240}};
}

rdp_shape rectangle_of(int32_t width, int32_t height) {
    return (rdp_shape){GP_RDP_FILL_RECTANGLE, .corners = {{0, 0}, {4 * width - 1, 4 * height - 1}}};
}
