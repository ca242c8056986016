#include "sockets/rdp/describe.h"

/* clang-format off */
static const char *const names[64] = {
    [GP_RDP_TRIANGLE] = "Triangle", "Z Triangle", "Texture Triangle", "Texture Z Triangle",
    "Shade Triangle", "Shade Z Triangle", "Shade Texture Triangle", "Shade Texture Z Triangle",
    [GP_RDP_TEXTURE_RECTANGLE] = "Texture Rectangle", "Texture Rectangle Flip", "Sync Load",
    "Sync Pipe", "Sync Tile", "Sync Full", "Set Key GB", "Set Key R", "Set Convert", "Set Scissor",
    "Set Primitive Depth", "Set Other Modes", "Load TLUT",
    [GP_RDP_SET_TILE_SIZE] = "Set Tile Size", "Load Block", "Load Tile", "Set Tile", "Fill Rectangle",
    "Set Fill Color", "Set Fog Color", "Set Blend Color", "Set Primitive Color",
    "Set Environment Color", "Set Combine", "Set Texture Image", "Set Z Image", "Set Color Image",
};
/* clang-format on */

const char *rdp_command_name(uint32_t op) {
    return op < G_N_ELEMENTS(names) && names[op] ? names[op] : "No-op";
}

static uint32_t bits(uint64_t word, uint32_t lowest, uint32_t count) {
    return (uint32_t)(word >> lowest & ((UINT64_C(1) << count) - 1));
}

static double quarters(uint64_t word, uint32_t lowest) {
    return bits(word, lowest, 12) / 4.0;
}

static double signed_fixed(uint64_t word, uint32_t lowest, uint32_t count, uint32_t fraction) {
    int64_t sign = INT64_C(1) << (count - 1);
    return (double)((bits(word, lowest, count) ^ sign) - sign) / (1 << fraction);
}

/* Eight words hold the whole and fractional parts of up to four attributes. */
static void describe_attributes(GString *text, const uint64_t *words, const char *letters) {
    static const uint32_t whole_words[] = {0, 1, 4, 5};
    for (uint32_t i = 0; letters[i]; i++) {
        double v[4];
        for (uint32_t j = 0; j < 4; j++)
            v[j] = signed_fixed(words[whole_words[j]], 48 - 16 * i, 16, 0) +
                   bits(words[whole_words[j] + 2], 48 - 16 * i, 16) / 65536.0;
        g_string_append_printf(text, "         %c %.5f, d/dx %.5f, d/de %.5f, d/dy %.5f\n",
                               letters[i], v[0], v[1], v[2], v[3]);
    }
}

static void describe_triangle(GString *text, const uint64_t *words) {
    uint32_t op = gp_rdp_op_of(words[0]);
    g_string_append_printf(text,
                           ", major edge on the %s, tile %" PRIu32 ", max level %" PRIu32 "\n"
                           "         YH %g, YM %g, YL %g\n",
                           bits(words[0], 55, 1) ? "left" : "right", bits(words[0], 48, 3),
                           bits(words[0], 51, 3), signed_fixed(words[0], 0, 14, 2),
                           signed_fixed(words[0], 16, 14, 2), signed_fixed(words[0], 32, 14, 2));
    for (uint32_t i = 0; i < 3; i++) {
        uint64_t edge = words[1 + (i + 1) % 3];
        g_string_append_printf(text, "         X%c %.5f, d/dy %.5f\n", "HML"[i],
                               signed_fixed(edge, 32, 28, 16), signed_fixed(edge, 0, 30, 16));
    }
    words += 4;
    if (op & GP_RDP_WITH_SHADE) {
        describe_attributes(text, words, "RGBA");
        words += 8;
    }
    if (op & GP_RDP_WITH_TEXTURE) {
        describe_attributes(text, words, "STW");
        words += 8;
    }
    if (op & GP_RDP_WITH_Z)
        g_string_append_printf(
            text, "         Z %.5f, d/dx %.5f, d/de %.5f, d/dy %.5f\n",
            signed_fixed(words[0], 32, 32, 16), signed_fixed(words[0], 0, 32, 16),
            signed_fixed(words[1], 32, 32, 16), signed_fixed(words[1], 0, 32, 16));
}

static void describe_rectangle(GString *text, const uint64_t *words) {
    uint64_t word = words[0];
    g_string_append_printf(text, " from (%g, %g) to (%g, %g)", quarters(word, 12),
                           quarters(word, 0), quarters(word, 44), quarters(word, 32));
    if (gp_rdp_op_of(word) != GP_RDP_FILL_RECTANGLE)
        g_string_append_printf(
            text, ", tile %" PRIu32 ", S %g, T %g, DsDx %g, DtDy %g", bits(word, 24, 3),
            signed_fixed(words[1], 48, 16, 5), signed_fixed(words[1], 32, 16, 5),
            signed_fixed(words[1], 16, 16, 10), signed_fixed(words[1], 0, 16, 10));
    g_string_append_c(text, '\n');
}

void rdp_describe_command(GString *text, uint64_t index, const uint64_t *words) {
    uint64_t word = words[0];
    uint32_t op = gp_rdp_op_of(word);
    g_string_append_printf(text, "command: %" PRIu64 ", %s", index, rdp_command_name(op));
    if (gp_rdp_is_triangle(op))
        describe_triangle(text, words);
    else if (rdp_op_draws(op))
        describe_rectangle(text, words);
    else if (op == GP_RDP_LOAD_BLOCK)
        g_string_append_printf(text,
                               ", tile %" PRIu32 ", from (%" PRIu32 ", %" PRIu32
                               ") to texel %" PRIu32 ", DxT %" PRIu32 "/2048\n",
                               bits(word, 24, 3), bits(word, 44, 12), bits(word, 32, 12),
                               bits(word, 12, 12), bits(word, 0, 12));
    else if (rdp_op_loads(op))
        g_string_append_printf(text, ", tile %" PRIu32 ", from (%g, %g) to (%g, %g)\n",
                               bits(word, 24, 3), quarters(word, 44), quarters(word, 32),
                               quarters(word, 12), quarters(word, 0));
    else
        g_string_append_printf(text, ", %016" PRIX64 "\n", word);
}
