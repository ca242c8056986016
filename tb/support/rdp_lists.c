#include "support/rdp_lists.h"

#include "files/rdp_file.h"
#include "verify/rdp/painter.h"

void list_add(rdp_program *p, uint64_t word) {
    rdp_program_add_command(p, &word);
}

rdp_program *list_new(void) {
    rdp_program *p = rdp_program_new(RDP_RDRAM_LIMIT);
    gp_rdp_settings s = {.color_image = {LIST_IMAGE, LIST_WIDTH, GP_RDP_RGBA, GP_RDP_16_BIT},
                         .z_address = LIST_Z,
                         .scissor = {.right = 4 * LIST_WIDTH, .bottom = 4 * LIST_HEIGHT},
                         .combine = {rdp_showing(IN_PRIM), rdp_showing(IN_PRIM)}};
    static const gp_rdp_op ops[] = {GP_RDP_SET_COLOR_IMAGE, GP_RDP_SET_Z_IMAGE, GP_RDP_SET_SCISSOR,
                                    GP_RDP_SET_COMBINE};
    for (size_t i = 0; i < G_N_ELEMENTS(ops); i++)
        list_add(p, rdp_encode_setting(&s, ops[i]));
    return p;
}

static void add_rectangle(rdp_program *p, gp_rdp_modes modes, uint64_t color, rdp_box box) {
    uint64_t inclusive = modes.cycle_type == GP_RDP_FILL;
    list_add(p, rdp_encode_setting(&(gp_rdp_settings){.modes = modes}, GP_RDP_SET_OTHER_MODES));
    list_add(p, color);
    list_add(p, rdp_encode_op(GP_RDP_FILL_RECTANGLE) | (box.right - inclusive) << 46 |
                    (box.bottom - inclusive) << 34 | (uint64_t)box.left << 14 |
                    (uint64_t)box.top << 2);
}

void list_fill(rdp_program *p, uint16_t color, rdp_box box) {
    add_rectangle(p, (gp_rdp_modes){.cycle_type = GP_RDP_FILL},
                  rdp_encode_op(GP_RDP_SET_FILL_COLOR) | color * UINT64_C(0x10001), box);
}

void list_draw(rdp_program *p, gp_rdp_modes modes, uint32_t rgba, rdp_box box) {
    add_rectangle(p, modes, rdp_encode_op(GP_RDP_SET_PRIM_COLOR) | rgba, box);
}

const char *list_save(const char *name, rdp_program *p) {
    CHECK(rdp_file_save(p, scratch(name), NULL));
    rdp_program_free(p);
    return scratch(name);
}

void check_file(const char *name, const void *bytes, size_t size) {
    test_context("%s", name);
    CHECK(same_content(scratch(name), save_bytes("expected.bin", bytes, size)));
}
