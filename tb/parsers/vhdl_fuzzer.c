/* A VHDL source, the Verilog that uses it and its parameters' values, up to what GHDL is given. */
#include "parsers/command.h"

#include "cores/vhdl/constants.h"
#include "cores/vhdl/conversions.h"
#include "cores/vhdl/mirrored.h"
#include "cores/vhdl/shim.h"
#include "cores/vhdl/variant.h"

static void wrap(usage *u, const char *values) {
    GError *error = NULL;
    const variant *v = variant_add(u, values, &error);
    if (translated(v, &error))
        g_free(variant_wrapper(u, v));
}

WITHOUT_LEAK_CHECK

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(GStrv) parts = input_parts(data, size, 3);
    g_autofree char *code = vhdl_for_synthesis(parts[0]);
    g_free(constants_mark(code));
    g_free(mirrored_avoid(code));

    GError *error = NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new(), codes = g_ptr_array_new();
    g_ptr_array_add(paths, "core.vhd");
    g_ptr_array_add(codes, code);
    g_autoptr(GPtrArray) kept = conversions_keep(&(ghdl){.paths = paths, .codes = codes}, &error);
    translated(kept, &error);

    g_autoptr(GHashTable) entities = entity_table_new();
    entity_table_add(entities, code);
    g_autoptr(verilog_text) verilog = verilog_text_new();
    verilog_text_add(verilog, parts[1]);
    g_autoptr(manifest) m = manifest_for_socket("cpu6502");
    m->top = g_strdup("top");
    g_autoptr(GPtrArray) usages = usages_find(m, verilog, entities, &error);
    g_autoptr(GString) shims = g_string_new(NULL);
    for (guint i = translated(usages, &error) ? usages->len : 0; i-- > 0;) {
        if (translated(shim_write(shims, usages->pdata[i], &error), &error))
            wrap(usages->pdata[i], g_strstrip(parts[2]));
    }
    return 0;
}
