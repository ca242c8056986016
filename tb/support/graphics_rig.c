#include "support/graphics_rig.h"

#include <math.h>

enum { PATIENCE = 10000000, SLICE = 256 };

static void load_memory(graphics_rig *rig, uint32_t addr, const char *path) {
    g_autoptr(GBytes) file = load(project(path));
    gp_rsp_load(&rig->rcp.rsp, addr, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

graphics_rig *graphics_new(bool draws) {
    graphics_rig *rig = g_new0(graphics_rig, 1);
    rig->draws = draws;
    rig->memory = (gp_rdram){.bytes = rig->bytes, .size = sizeof rig->bytes, .hidden = rig->hidden};
    gp_rcp_power(&rig->rcp);
    load_memory(rig, GP_RSP_IMEM, "build/sw/n64/graphics.rsp");
    load_memory(rig, GP_RSP_DMEM, "build/sw/n64/graphics.dmem");
    /* A console's registers start with anything in them. */
    memset(rig->rcp.rsp.vu.v, 0xA5, sizeof rig->rcp.rsp.vu.v);
    memset(&rig->rcp.rsp.vu.carry, 0xFF, sizeof(gp_vector));
    memset(rig->rcp.rsp.r + 1, 0xA5, sizeof rig->rcp.rsp.r - sizeof(uint32_t));
    return rig;
}

bool graphics_send(graphics_rig *rig, graphics_command command, const int32_t halves[RIG_HALVES]) {
    gp_rsp *rsp = &rig->rcp.rsp;
    gp_rsp_write(rsp, GP_RSP_DMEM, command);
    for (uint32_t i = 0; i < RIG_HALVES; i += 2)
        gp_rsp_write(rsp, RIG_ARGUMENTS + 2 * i,
                     (uint32_t)halves[i] << 16 | (uint16_t)halves[i + 1]);
    gp_rsp_write(rsp, GP_RSP_PC, 0);
    gp_rsp_write(rsp, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT | GP_SP_CLEAR_BROKE);
    uint64_t end = rsp->cycle + PATIENCE;
    if (!rig->draws)
        gp_rsp_run(rsp, rig->memory, end);
    while (!gp_rsp_at_rest(rsp) && rsp->cycle < end)
        gp_rcp_run(&rig->rcp, rig->memory, rsp->cycle + SLICE, false);
    return CHECK(rsp->status & GP_SP_BROKE) && gp_rsp_read(rsp, GP_RSP_DMEM) == 0;
}

void graphics_set_screen(graphics_rig *rig, uint32_t depth, uint32_t queue_size) {
    CHECK(SEND(rig, SET_SCREEN, WORD(RIG_FRAME), WORD(depth), WORD(RIG_QUEUE),
               WORD(RIG_QUEUE + queue_size), RIG_WIDTH, RIG_HEIGHT));
}

void graphics_await_rdp(graphics_rig *rig) {
    gp_rcp_run(&rig->rcp, rig->memory, gp_rcp_cycle(&rig->rcp) + PATIENCE, false);
    CHECK(gp_rcp_at_rest(&rig->rcp) && !rig->rcp.rdp.hang);
}

uint16_t graphics_half(const graphics_rig *rig, uint32_t addr) {
    return (uint16_t)(rig->bytes[addr] << 8 | rig->bytes[addr + 1]);
}

void graphics_put_half(graphics_rig *rig, uint32_t addr, int32_t half) {
    rig->bytes[addr] = (uint8_t)(half >> 8);
    rig->bytes[addr + 1] = (uint8_t)half;
}

void rotate_point(double point[3], const int32_t angles[3]) {
    for (int32_t axis = 0; axis < 3; axis++) {
        double *a = &point[(axis + 1) % 3], *b = &point[(axis + 2) % 3];
        double radians = angles[axis] * G_PI / 0x8000, old = *a;
        *a = old * cos(radians) - *b * sin(radians);
        *b = old * sin(radians) + *b * cos(radians);
    }
}
