#include "cli/driver.h"
#include "cli/from_frame.h"
#include "files/save_file.h"
#include "sockets/nes/midpoint.h"

#include <string.h>

static bool use_image(setup *s, const options *o, GBytes *bytes, GError **error) {
    if (g_bytes_get_size(bytes) != ADDRESS_SPACE)
        return FAIL(error, EXIT_BAD_INPUT, "%s: --flat takes an image of 65536 bytes, not %zu",
                    (char *)o->inputs->pdata[0], g_bytes_get_size(bytes));
    if (o->png || o->wav || o->movie)
        return FAIL(error, EXIT_BAD_INPUT, "--flat has no screen, no sound and no controllers");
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

static bool load_battery(setup *s, const char *path, GError **error) {
    gp_rom *rom = &s->rom.rom;
    if (rom->save_size == 0)
        return FAIL(error, EXIT_BAD_INPUT, "--battery needs a cartridge that has PRG RAM");
    s->save = save_file_load(path, rom->save_size, error);
    rom->save = s->save ? g_bytes_get_data(s->save, NULL) : NULL;
    return s->save != NULL;
}

static bool load(setup *s, const options *o, GBytes *input, GError **error) {
    s->socket = o->flat.given ? &cpu6502_socket : &nes_socket;
    bool loaded = o->flat.given ? use_image(s, o, input, error)
                                : setup_use_rom(s, o->inputs->pdata[0], input, error);
    if (loaded && o->pins && !pulses_parse(&s->bench.pulses, o->pins, error))
        return false;
    return loaded && (!o->battery || load_battery(s, o->battery, error));
}

static bool find_midpoint(setup *s, const chosen_core *chosen, G_GNUC_UNUSED const side *core_side,
                          uint32_t frame, side_progress *reached, GError **error) {
    if (s->bench.flat)
        return FAIL(error, EXIT_BAD_INPUT, "--from-frame needs a ROM; --flat has no frames");
    if (!midpoint_can_load(chosen->socket, chosen->abi))
        return from_frame_refuse(chosen, error);
    side *model = midpoint_find(&s->bench, frame, &s->limit);
    s->midpoint = model;
    s->free_midpoint = (GDestroyNotify)side_free;
    *reached = *model->progress;
    return true;
}

static bool start(const options *o, side *s, GError **error) {
    if (!o->wav)
        return true;
    board *nes = board_of(s);
    nes->soundtrack = soundtrack_new(nes->bench->config.region, error);
    return nes->soundtrack;
}

static bool save_sound(const side *s, const char *path, GError **error) {
    return soundtrack_save(((const board *)s)->soundtrack, path, error);
}

static void begin_sound_at(side *s, uint64_t cycle) {
    soundtrack *track = board_of(s)->soundtrack;
    track->heard = track->written = cycle;
}

GBytes *nes_battery_ram(side *model) {
    const gp_rom *rom = board_of(model)->bench->rom;
    return g_bytes_new(board_of(model)->state->nes.cart.prg_ram + rom->save_offset, rom->save_size);
}

static bool keep(const options *o, side *model, GError **error) {
    if (!o->battery)
        return true;
    g_autoptr(GBytes) ram = nes_battery_ram(model);
    return save_file_store(o->battery, g_bytes_get_data(ram, NULL), g_bytes_get_size(ram), error);
}

static const char *const taken[] = {"png",       "wav",    "input",   "frames",      "flat",
                                    "alignment", "region", "decimal", "result-byte", "mmc3",
                                    "battery",   "pins",   "wild",    "corners",     NULL};

const player nes_player = {.options = taken,
                           .recognises = recognises,
                           .load = load,
                           .unit = "frames",
                           .count = count_frames,
                           .find_midpoint = find_midpoint,
                           .start = start,
                           .save_sound = save_sound,
                           .begin_sound_at = begin_sound_at,
                           .keep = keep};
