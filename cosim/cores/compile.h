/* From Verilator's C++ to a shared object. It calls the compiler itself, because Verilator's
 * makefiles break on paths with spaces. */
#ifndef CORES_COMPILE_H
#define CORES_COMPILE_H

#include "base/error.h"

/* Beside -O2: the scheduler's short loops unrolled, and no wide loads of what was just stored a
 * byte at a time. */
#define CORE_TUNING "-fpeel-loops", "-fno-tree-vectorize"

typedef struct {
    char *include;  /* Verilator's headers */
    char *identity; /* everything about the tools that could change a build */
} toolchain;

bool toolchain_find(toolchain *tools, GError **error);
void toolchain_clear(toolchain *tools);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(toolchain, toolchain_clear)

/* Compiles the Vcore files in `work` with the adapter, whose sources it adds to `inputs`.
 * `data_paths` is the C++ that defines goldpin_data_paths. */
bool compile_core(const toolchain *tools, const char *work, bool savable, const char *data_paths,
                  const char *product, GPtrArray *inputs, GError **error);

#endif
