#include "cli/driver.h"

#include <string.h>

static bool use_image(setup *s, const options *o, GBytes *bytes, GError **error) {
    if (g_bytes_get_size(bytes) != ADDRESS_SPACE)
        return FAIL(error, EXIT_BAD_INPUT, "%s: --flat takes an image of 65536 bytes, not %zu",
                    (char *)o->inputs->pdata[0], g_bytes_get_size(bytes));
    if (o->png || o->movie)
        return FAIL(error, EXIT_BAD_INPUT, "--flat has no screen and no controllers");
    flat_program *flat = g_new0(flat_program, 1);
    s->bench.flat = s->program = flat;
    s->free_program = g_free;
    memcpy(flat->memory, g_bytes_get_data(bytes, NULL), ADDRESS_SPACE);
    flat->start = s->bench.registers;
    flat->start.pc = (uint16_t)o->flat.value;
    return true;
}

static bool recognises(G_GNUC_UNUSED const options *o, GBytes *input) {
    const void *magic = g_bytes_get_region(input, 4, 0, 1);
    return magic && memcmp(magic, "NES\x1A", 4) == 0;
}

static bool load(setup *s, const options *o, GBytes *input, GError **error) {
    s->socket = o->flat.given ? &cpu6502_socket : &nes_socket;
    return o->flat.given ? use_image(s, o, input, error)
                         : setup_use_rom(s, o->inputs->pdata[0], input, error);
}

static uint64_t count(const side *model) {
    return model->progress->frame;
}

static const char *const taken[] = {"png",    "input",   "frames",      "flat", "alignment",
                                    "region", "decimal", "result-byte", NULL};

const player nes_player = {
    .options = taken, .recognises = recognises, .load = load, .unit = "frames", .count = count};
