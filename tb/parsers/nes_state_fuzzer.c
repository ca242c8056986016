/* The NES's save states, edited. What loads is run. */
#include "goldpin/state.h"
#include "parsers/edits.h"
#include "parsers/harness.h"
#include "parsers/paths.h"
#include "support/support.h"

enum { STATES = 32 };

static struct {
    random_cart *cart;
    GBytes *state;
} healthy[STATES];

static void make_healthy(uint32_t seed) {
    random_cart *cart = healthy[seed].cart = (seed % 3 ? random_cart_new : paced_cart_new)(seed);
    g_autofree console *c = g_new0(console, 1);
    gp_nes_config config = GP_NES_DEFAULT_CONFIG;
    config.region = seed % 5 % GP_REGIONS;
    gp_nes_power(&c->nes, &cart->rom, config);
    for (uint64_t end = 60000 + 1111 * seed; c->nes.cycle < end;)
        gp_nes_run(&c->nes, &cart->rom, &c->video, end);
    size_t size = gp_nes_state_size(&cart->rom);
    uint8_t *bytes = g_malloc(size);
    gp_nes_state_save(&c->nes, &cart->rom, bytes, size);
    healthy[seed].state = g_bytes_new_take(bytes, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    uint32_t which = *data % STATES;
    if (!healthy[which].state)
        make_healthy(which);
    const gp_rom *rom = &healthy[which].cart->rom;
    g_autoptr(GBytes) state = edit_records(healthy[which].state, NULL, data + 1, size - 1);
    g_autofree gp_nes *nes = g_new0(gp_nes, 1);
    char error[GP_STATE_ERROR_SIZE];
    if (gp_nes_state_load(nes, rom, g_bytes_get_data(state, NULL), g_bytes_get_size(state), error))
        run_nes_paths(nes, rom, 400, false);
    return 0;
}
