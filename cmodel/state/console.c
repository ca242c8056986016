/* A whole console's state: a record with the format's version, and then the console's. */
#include "goldpin/state_table.h"

#include <string.h>

static const char mark[] = "goldpin-state";

static void put_version(gp_state_stream *s) {
    gp_state_put_bytes(s, mark, &(uint8_t){GP_STATE_VERSION}, 1);
}

static void check_version(gp_state_stream *s) {
    const uint8_t *version = s->source ? gp_state_find_bytes(s, mark, &(size_t){1}) : NULL;
    *s->error = '\0';
    if (!version || *version == 0)
        gp_state_fail(s, "this", "is not one of Goldpin's states");
    else if (*version > GP_STATE_VERSION)
        gp_state_fail(s, "this", "state is from a newer release of Goldpin");
}

static bool has_loaded(const gp_state_stream *s, char error[GP_STATE_ERROR_SIZE]) {
    memcpy(error, s->error, GP_STATE_ERROR_SIZE);
    return !*error;
}

static size_t put_nes(const gp_nes *nes, const gp_rom *rom, uint8_t *bytes, size_t size) {
    gp_state_stream s = {.target = bytes, .size = size, .rom = rom};
    put_version(&s);
    gp_state_transfer(&s, "nes", gp_nes_table(), (gp_nes *)nes, 1);
    return s.at;
}

size_t gp_nes_state_size(const gp_rom *rom) {
    return put_nes(NULL, rom, NULL, 0);
}

bool gp_nes_state_save(const gp_nes *nes, const gp_rom *rom, uint8_t *bytes, size_t size) {
    return put_nes(nes, rom, bytes, size) <= size;
}

bool gp_nes_state_load(gp_nes *nes, const gp_rom *rom, const uint8_t *bytes, size_t size,
                       char error[GP_STATE_ERROR_SIZE]) {
    gp_state_stream s = {.source = bytes, .size = size, .rom = rom};
    gp_nes loaded = *nes;
    check_version(&s);
    gp_state_transfer(&s, "nes", gp_nes_table(), &loaded, 1);
    if (loaded.ppu.dot >= GP_DOTS_PER_LINE || loaded.ppu.line > loaded.ppu.prerender_line)
        gp_state_fail(&s, "nes.ppu", "has its beam outside the frame");
    if (!has_loaded(&s, error))
        return false;
    *nes = loaded;
    return true;
}

static size_t put_n64(const gp_n64 *n64, gp_rdram rdram, uint8_t *bytes, size_t size) {
    gp_state_stream s = {.target = bytes, .size = size};
    put_version(&s);
    gp_state_transfer(&s, "n64", gp_n64_table(), (gp_n64 *)n64, 1);
    gp_state_put_bytes(&s, "rdram.bytes", rdram.bytes, rdram.size);
    gp_state_put_bytes(&s, "rdram.hidden", rdram.hidden, rdram.size / 2);
    return s.at;
}

size_t gp_n64_state_size(const gp_n64_media *media) {
    return put_n64(NULL, media->rdram, NULL, 0);
}

bool gp_n64_state_save(const gp_n64 *n64, const gp_n64_media *media, uint8_t *bytes, size_t size) {
    return put_n64(n64, media->rdram, bytes, size) <= size;
}

bool gp_n64_state_load(gp_n64 *n64, const gp_n64_media *media, const uint8_t *bytes, size_t size,
                       char error[GP_STATE_ERROR_SIZE]) {
    gp_state_stream s = {.source = bytes, .size = size};
    gp_rdram rdram = media->rdram;
    gp_n64 loaded = *n64;
    check_version(&s);
    gp_state_transfer(&s, "n64", gp_n64_table(), &loaded, 1);
    const uint8_t *memory = gp_state_find_bytes(&s, "rdram.bytes", &(size_t){rdram.size});
    const uint8_t *hidden = gp_state_find_bytes(&s, "rdram.hidden", &(size_t){rdram.size / 2});
    if (!has_loaded(&s, error))
        return false;
    *n64 = loaded;
    memcpy(rdram.bytes, memory, rdram.size);
    memcpy(rdram.hidden, hidden, rdram.size / 2);
    return true;
}
