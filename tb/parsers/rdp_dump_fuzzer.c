/* RDPDUMP2 files. What loads is played as `run` does, or else by the plain tick, and then shown. */
#include "files/rdp_file.h"
#include "parsers/harness.h"
#include "sockets/socket.h"

static void ignore(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint64_t cycle,
                   G_GNUC_UNUSED const sample *s) {}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    GError *error = NULL;
    g_autoptr(rdp_program) program = rdp_file_parse("input", file, &error);
    if (!accepted(program, &error))
        return 0;
    guint dice = g_bytes_hash(file) / 33;
    bool ticks = dice % 4 == 0;
    bench b = {.rdp = program, .filters_picture = dice % 16 == 1};
    g_autoptr(side) model = rdp_socket.model_side(&b);
    model->ops->power_on(model, NULL);
    run_limit limit = {ticks ? 3000 : 20000, UINT32_MAX, true};
    g_assert(side_run(model, &limit, ticks ? ignore : NULL, NULL, NULL));
    if (dice % 8 == 1)
        g_free(model->ops->last_picture(model));
    return 0;
}
