#include "bridges/libretro/pads.h"

#include "bridges/libretro/frontend.h"
#include "goldpin/nes.h"

#include <math.h>

enum { C_RIGHT = 1 << 0, C_LEFT = 1 << 1, C_DOWN = 1 << 2, C_UP = 1 << 3 };
enum { RETROPAD_BUTTONS = 16, AXES = 4, HALF_TILT = INT16_MAX / 2, N64_FULL_TILT = 80 };

struct pad_layout {
    struct retro_controller_description device;
    uint32_t ports;
    bool has_sticks;
    struct {
        uint16_t bit;
        const char *name;
    } buttons[RETROPAD_BUTTONS];
};

#define ON(button) [RETRO_DEVICE_ID_JOYPAD_##button]

const pad_layout nes_pads = {.device = {"NES pad", RETRO_DEVICE_JOYPAD},
                             .ports = 2,
                             .buttons = {
                                 ON(A) = {GP_BUTTON_A, "A"},
                                 ON(B) = {GP_BUTTON_B, "B"},
                                 ON(SELECT) = {GP_BUTTON_SELECT, "Select"},
                                 ON(START) = {GP_BUTTON_START, "Start"},
                                 ON(UP) = {GP_BUTTON_UP, "Up"},
                                 ON(DOWN) = {GP_BUTTON_DOWN, "Down"},
                                 ON(LEFT) = {GP_BUTTON_LEFT, "Left"},
                                 ON(RIGHT) = {GP_BUTTON_RIGHT, "Right"},
                             }};

/* Z is on Select too, as RetroArch gives L2 no key. */
const pad_layout n64_pads = {.device = {"N64 pad", RETRO_DEVICE_JOYPAD},
                             .ports = MOST_PADS,
                             .has_sticks = true,
                             .buttons = {
                                 ON(B) = {1 << 15, "A"},
                                 ON(Y) = {1 << 14, "B"},
                                 ON(L2) = {1 << 13, "Z"},
                                 ON(SELECT) = {1 << 13, "Z"},
                                 ON(START) = {1 << 12, "Start"},
                                 ON(UP) = {1 << 11, "Up"},
                                 ON(DOWN) = {1 << 10, "Down"},
                                 ON(LEFT) = {1 << 9, "Left"},
                                 ON(RIGHT) = {1 << 8, "Right"},
                                 ON(L) = {1 << 5, "L"},
                                 ON(R) = {1 << 4, "R"},
                                 ON(X) = {C_UP, "C up"},
                                 ON(A) = {C_DOWN, "C down"},
                                 ON(L3) = {C_LEFT, "C left"},
                                 ON(R3) = {C_RIGHT, "C right"},
                             }};

/* The left stick's X and Y, and then the right one's. */
static const char *const axis_names[AXES] = {"Stick X", "Stick Y", "C left and right",
                                             "C up and down"};

void pads_describe(const pad_layout *layout) {
    static struct retro_input_descriptor controls[MOST_PADS * (RETROPAD_BUTTONS + AXES) + 1];
    static struct retro_controller_info ports[MOST_PADS + 1];
    struct retro_input_descriptor *next = controls;
    for (uint32_t port = 0; port < layout->ports; port++) {
        ports[port] = (struct retro_controller_info){&layout->device, 1};
        for (uint32_t id = 0; id < RETROPAD_BUTTONS; id++) {
            if (layout->buttons[id].name)
                *next++ = (struct retro_input_descriptor){port, RETRO_DEVICE_JOYPAD, 0, id,
                                                          layout->buttons[id].name};
        }
        for (uint32_t axis = 0; layout->has_sticks && axis < AXES; axis++)
            *next++ = (struct retro_input_descriptor){port, RETRO_DEVICE_ANALOG, axis / 2, axis % 2,
                                                      axis_names[axis]};
    }
    *next = (struct retro_input_descriptor){0};
    ports[layout->ports] = (struct retro_controller_info){0};
    frontend_ask(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, controls);
    frontend_ask(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, ports);
}

static int8_t tilt(int32_t axis) {
    return (int8_t)lround((double)axis * N64_FULL_TILT / INT16_MAX);
}

static uint16_t pushed(int32_t axis, uint16_t negative, uint16_t positive) {
    return axis < -HALF_TILT ? negative : axis > HALF_TILT ? positive : 0;
}

pad pads_read(const pad_layout *layout, uint32_t port, retro_input_state_t input) {
    pad p = {.plugged = port < layout->ports};
    for (uint32_t id = 0; p.plugged && id < RETROPAD_BUTTONS; id++) {
        if (layout->buttons[id].name && input(port, RETRO_DEVICE_JOYPAD, 0, id))
            p.buttons |= layout->buttons[id].bit;
    }
    if (!p.plugged || !layout->has_sticks)
        return p;
    int32_t axes[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++)
        axes[axis] = input(port, RETRO_DEVICE_ANALOG, axis / 2, axis % 2);
    p.x = tilt(axes[0]);
    p.y = tilt(-axes[1]); /* a RetroPad counts downward */
    p.buttons |= pushed(axes[2], C_LEFT, C_RIGHT) | pushed(axes[3], C_UP, C_DOWN);
    return p;
}
