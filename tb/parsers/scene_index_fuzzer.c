/* An index of RDP scenes. `test` reads memory at what it says. */
#include "parsers/command.h"

#include "files/scene_index.h"
#include "sockets/rdp/program.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    GError *error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GArray) rows = scene_index_parse("index.tsv", bytes, &error);
    for (guint i = accepted(rows, &error) ? rows->len : 0; i-- > 0;) {
        const scene_row *row = &g_array_index(rows, scene_row, i);
        g_assert((uint64_t)row->color_addr + row->color_bytes <= RDP_RDRAM_LIMIT);
        g_assert((uint64_t)row->z_addr + row->z_bytes <= RDP_RDRAM_LIMIT);
    }
    return 0;
}
