/* CPU vectors, through `test` on the model. */
#include "parsers/command.h"

#include "files/scene_index.h"
#include "files/vector_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    if (!looks_like_json(bytes) || is_scene_index("", bytes))
        return -1;
    RUN_COMMAND(CMD_TEST, command_test, input_file("cases.json", data, size));
    return 0;
}
