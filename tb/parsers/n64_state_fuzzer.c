/* The N64's save states, edited. What loads is run. */
#include "goldpin/state.h"
#include "parsers/edits.h"
#include "parsers/harness.h"
#include "parsers/paths.h"
#include "verify/rcp_programs.h"

/* The states are of whole consoles, but keep only the start of RDRAM: copying all of it would take
 * longer than the run. */
enum { STATES = 32, RDRAM = 64 << 10 };

static struct { GBytes *rom, *state; } healthy[STATES];

static gp_n64_media media_of(uint32_t which, gp_rdram rdram) {
    gp_n64_media media = {.rdram = rdram};
    media.rom = g_bytes_get_data(healthy[which].rom, &media.rom_size);
    return media;
}

/* At a moment when the RSP works, or the RDP is inside a span, if the program has one. */
static void make_healthy(uint32_t seed) {
    healthy[seed].rom = rcp_program((rcp_recipe){seed / 2 % rcp_family_count(true), seed, 32});
    g_auto(gp_rdram) rdram = rdram_new(GP_N64_RDRAM_SIZE, NULL);
    gp_n64_media media = media_of(seed, rdram);
    g_autofree gp_n64 *n64 = g_new0(gp_n64, 1);
    g_assert(!gp_n64_power(n64, &media));
    gp_n64_run(n64, &media, 50000, seed % 2 ? GP_N64_UNTIL_RDP : GP_N64_UNTIL_RSP);
    gp_rcp_pins pins = {0};
    for (uint32_t ticks = 0, spans = 0; ticks < (seed % 2 ? 5000 : 20 * seed) && spans < seed;
         ticks++) {
        gp_n64_tick(n64, &media, &pins);
        spans += n64->rcp.rdp.phase == GP_RDP_IN_SPAN;
    }
    media.rdram.size = RDRAM;
    size_t size = gp_n64_state_size(&media);
    uint8_t *bytes = g_malloc(size);
    gp_n64_state_save(n64, &media, bytes, size);
    healthy[seed].state = g_bytes_new_take(bytes, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    uint32_t which = *data % STATES;
    if (!healthy[which].state)
        make_healthy(which);
    g_autoptr(GBytes) state = edit_records(healthy[which].state, NULL, data + 1, size - 1);
    g_auto(gp_rdram) rdram = rdram_new(RDRAM, NULL);
    gp_n64_media media = media_of(which, rdram);
    g_autofree gp_n64 *n64 = g_new0(gp_n64, 1);
    char error[GP_STATE_ERROR_SIZE];
    if (gp_n64_state_load(n64, &media, g_bytes_get_data(state, NULL), g_bytes_get_size(state),
                          error))
        run_n64_paths(n64, &media, 1000, false);
    return 0;
}
