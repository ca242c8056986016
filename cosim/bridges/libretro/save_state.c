#include "bridges/libretro/save_state.h"

#include <string.h>

/* XXH3 keeps up with a copy of the N64's memory, as rewinding needs. zlib's sums do not. */
#define XXH_INLINE_ALL
#include <xxhash.h>

static const char rom_record[] = "libretro.rom", seal_record[] = "libretro.seal";

uint64_t save_state_hash(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

static void put_hash(gp_state_stream *s, const char *name, uint64_t hash) {
    gp_state_put_bytes(s, name, &(uint64_t){GUINT64_TO_LE(hash)}, sizeof hash);
}

static bool is_hash(const uint8_t *bytes, uint64_t hash) {
    return bytes && memcmp(bytes, &(uint64_t){GUINT64_TO_LE(hash)}, sizeof hash) == 0;
}

static size_t put_all(console *c, uint8_t *bytes, size_t size) {
    gp_state_stream s = {.target = bytes, .size = size};
    c->ops->save(c, &s);
    put_hash(&s, rom_record, c->rom_hash);
    put_hash(&s, seal_record, bytes ? save_state_hash(bytes, s.at, 0) : 0);
    return s.at;
}

size_t save_state_size(console *c) {
    return put_all(c, NULL, 0);
}

bool save_state_write(console *c, uint8_t *bytes, size_t size) {
    if (!bytes || size < save_state_size(c))
        return false;
    size_t used = put_all(c, bytes, size);
    memset(bytes + used, 0, size - used);
    return true;
}

/* Leaves the stream with only what the seal covers. */
static bool check_seal(gp_state_stream *s, GError **error) {
    gp_state_record r;
    for (size_t start = 0; s->source && gp_state_next_record(s, &r); start = s->at) {
        if (r.name_length != strlen(seal_record) || memcmp(r.name, seal_record, r.name_length) != 0)
            continue;
        *s = (gp_state_stream){.source = s->source, .size = start};
        return (r.count == sizeof(uint64_t) &&
                is_hash(r.values, save_state_hash(s->source, start, 0))) ||
               FAIL(error, EXIT_BAD_INPUT, "this state is damaged");
    }
    return FAIL(error, EXIT_BAD_INPUT, "this state is damaged, cut short or not from this core");
}

bool save_state_read(console *c, const uint8_t *bytes, size_t size, GError **error) {
    gp_state_stream s = {.source = bytes, .size = size};
    if (!check_seal(&s, error))
        return false;
    if (!is_hash(gp_state_find_bytes(&s, rom_record, &(size_t){sizeof(uint64_t)}), c->rom_hash))
        return FAIL(error, EXIT_BAD_INPUT, "this state is of another ROM");
    c->ops->load(c, &s);
    return !*s.error || FAIL(error, EXIT_BAD_INPUT, "%s", s.error);
}
