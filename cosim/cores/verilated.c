#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "cores/verilated.h"

#include "base/litter.h"
#include "base/system.h"
#include "cores/cache.h"
#include "cores/compile.h"
#include "cores/ports.h"
#include "cores/verilator.h"
#include "cores/vhdl.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const manifest *manifest;
    const toolchain *tools;
    const char *data_paths;
} build;

/* The C++ definition of what data_files.cpp searches. The files themselves are read at run time,
 * so editing one needs no build. */
static char *data_paths_source(const manifest *m) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) folders = search_folders(m);
    g_ptr_array_extend(paths, m->data_files, NULL, NULL);
    if (m->folder)
        g_ptr_array_add(paths, m->folder);
    g_ptr_array_extend(paths, folders, NULL, NULL);
    GString *source = g_string_new("const char *const goldpin_data_paths[] = {");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *escaped = g_strescape(paths->pdata[i], NULL);
        g_string_append_printf(source, "\"%s%s\", ", escaped,
                               g_file_test(paths->pdata[i], G_FILE_TEST_IS_DIR) ? "/" : "");
    }
    return g_string_free(g_string_append(source, "nullptr};\n"), false);
}

static bool build_core(void *context, const char *work, const char *product, GPtrArray *inputs,
                       GError **error) {
    const build *job = context;
    g_autofree char *top = printable(job->manifest->top);
    fprintf(stderr, "goldpin: building %s with Verilator\n", top);
    g_auto(verilation) v = {0};
    if (!verilation_init(&v, job->manifest, work, inputs, error))
        return false;
    v.savable = true;
    if (!verilation_run(&v, inputs, error))
        return false;
    g_autoptr(GError) failure = NULL;
    if (compile_core(job->tools, work, v.savable, job->data_paths, product, inputs, &failure))
        return true;
    /* For a queue, Verilator accepts --savable and writes C++ that does not compile. A compiler
     * that fails for another reason must not leave a lesser core in the cache. */
    if (!v.savable || !strstr(failure->message, "VerilatedSerialize")) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    v.savable = false;
    return verilation_run(&v, inputs, error) &&
           compile_core(job->tools, work, false, job->data_paths, product, inputs, error);
}

/* Runs the initial blocks, so that a bad data file is told as bad input and not as a hang. */
static bool check_start(const core_abi *abi, GError **error) {
    void *instance = abi->create();
    const char *stopped = abi->eval(instance, 0);
    bool is_data = stopped && g_str_has_prefix(stopped, "$readmem");
    bool failed = is_data || (stopped && !abi->ports(instance)->name);
    if (failed)
        set_error(error, is_data ? EXIT_BAD_INPUT : EXIT_NOT_BUILT, "the core cannot start: %s",
                  stopped);
    abi->destroy(instance);
    return !failed;
}

const core_abi *verilated_load(const manifest *m, GError **error) {
    g_auto(toolchain) tools = {0};
    if (!toolchain_find(&tools, error))
        return NULL;
    g_autofree char *data_paths = data_paths_source(m);
    g_autofree char *cosim = bundled_path("cosim");
    g_autoptr(GString) recipe = g_string_new(NULL);
    g_string_printf(recipe, "%s\n%s\n%s", tools.identity, cosim, data_paths);
    verilation_identity(m, recipe);
    if (!vhdl_identity(m, recipe, error))
        return NULL;
    g_autofree char *path =
        cache_get(recipe->str, ".so", build_core, &(build){m, &tools, data_paths}, error);
    if (!path)
        return NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const core_abi *abi = library ? dlsym(library, "goldpin_core") : NULL;
    if (!abi)
        set_error(error, EXIT_NOT_BUILT, "cannot load the core: %s", dlerror());
    else
        g_dataset_set_data_full(abi, "path", g_steal_pointer(&path), g_free);
    return abi && check_start(abi, error) ? abi : NULL;
}

const char *verilated_path(const core_abi *abi) {
    return g_dataset_get_data(abi, "path");
}

bool verilated_has_code_at(const void *address) {
    Dl_info place;
    void *library = dladdr(address, &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : 0;
    return library && dlsym(library, "goldpin_core");
}

GArray *verilated_ports(const manifest *m, GError **error) {
    g_autofree char *work = litter_folder(g_get_tmp_dir(), "goldpin", error);
    if (!work)
        return NULL;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_auto(verilation) v = {0};
    bool elaborated =
        verilation_init(&v, m, work, inputs, error) && verilation_run(&v, inputs, error);
    GArray *ports = elaborated ? read_ports(work, error) : NULL;
    litter_remove(work);
    return ports;
}
