/* The debug file of ld65, and the names that it gives to addresses. */
#include "parsers/command.h"

#include "files/debug_info.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    GError *error = NULL;
    g_autoptr(debug_info) info = debug_info_load(input_file("rom.dbg", data, size), &error);
    if (!accepted(info, &error))
        return 0;
    for (uint32_t addr = 0; addr <= UINT16_MAX; addr += 0x1001) {
        code_name name =
            debug_info_find(info, (uint16_t)addr, addr < 0x8000 ? IN_RAM : (int64_t)addr % 0x4000);
        g_free(g_strdup(name.label));
        g_free(g_strdup(name.file));
    }
    return 0;
}
