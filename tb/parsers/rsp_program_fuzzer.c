/* RSP programs, as ELF files and as raw images. */
#include "files/rsp_file.h"
#include "parsers/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    GError *error = NULL;
    rsp_program program;
    accepted(rsp_file_parse(&program, "input", file, &error), &error);
    return 0;
}
