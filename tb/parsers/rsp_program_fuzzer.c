/* RSP programs, as ELF files and as raw images. What loads is run on both paths. */
#include "files/rsp_file.h"
#include "parsers/harness.h"
#include "parsers/paths.h"

#include <string.h>

enum { RDRAM = 0x3000, CYCLES = 1500 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    GError *error = NULL;
    rsp_program program;
    if (!accepted(rsp_file_parse(&program, "input", file, &error), &error))
        return 0;
    g_autofree gp_rsp *fast = g_new0(gp_rsp, 1);
    gp_rsp_power(fast);
    gp_rsp_load(fast, 0, program.memory, RSP_MEMORIES);
    /* Data of zeros would hide most mistakes. */
    gp_rsp_load(fast, GP_RSP_DMEM, data, is_elf(file) ? 0 : size);
    gp_rsp_write(fast, GP_RSP_PC, program.entry);
    gp_rsp_write(fast, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    g_autofree gp_rsp *plain = g_memdup2(fast, sizeof *fast);
    g_auto(gp_rdram) fast_ram = rdram_new(RDRAM, NULL), plain_ram = rdram_new(RDRAM, NULL);
    fast->cache.avoids_simd = data[size - 1] % 4 == 1;
    gp_rsp_run(fast, fast_ram, CYCLES);
    for (gp_rsp_pins pins; plain->cycle < CYCLES && !gp_rsp_at_rest(plain);)
        gp_rsp_tick(plain, plain_ram, &pins);
    g_assert(!memcmp((void *)fast, (void *)plain, offsetof(gp_rsp, cache)));
    g_assert(rdram_equal(fast_ram, plain_ram));
    return 0;
}
