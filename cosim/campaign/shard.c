#include "campaign/shard.h"

bool shard_parse(const char *text, shard *part, GError **error) {
    g_auto(GStrv) halves = g_strsplit(text, "/", -1);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(halves) != 2 ||
        !g_ascii_string_to_unsigned(halves[1], 10, 1, SHARD_LIMIT, &count, NULL) ||
        !g_ascii_string_to_unsigned(halves[0], 10, 1, count, &index, NULL))
        return FAIL(error, EXIT_BAD_INPUT,
                    "--shard takes I/N, with I from 1 to N and N at most %d, not '%s'", SHARD_LIMIT,
                    text);
    *part = (shard){(uint32_t)index, (uint32_t)count};
    return true;
}

/* Every run of `count` units has one for each shard. Each run starts at another shard, because cost
 * follows a pattern: every fourth opcode is a slow one. */
bool shard_owns(shard part, uint64_t unit) {
    const uint32_t golden_ratio = 0x9E3779B9;
    if (part.count == 0)
        return true;
    uint32_t turn = (uint32_t)(unit / part.count) * golden_ratio;
    return (unit + ((uint64_t)turn * part.count >> 32)) % part.count == part.index - 1;
}
