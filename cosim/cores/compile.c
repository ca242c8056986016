#include "cores/compile.h"

#include "base/system.h"
#include "cores/cache.h"
#include "cores/ports.h"
#include "cores/verilator_program.h"

#include <string.h>

/* The adapter turns the VL_USER hooks into errors. A core's $display goes to standard error, so
 * that it cannot spoil --json. */
static const char *const flags[] = {
    "-std=gnu++17",
    "-w",
    "-fmax-errors=3",
    "-fPIC",
    "-fvisibility=hidden",
    CORE_TUNING,
    "-DVM_TRACE=1",
    "-DVM_TRACE_VCD=1",
    "-DVL_TIME_CONTEXT",
    "-DVL_USER_FINISH",
    "-DVL_USER_STOP",
    "-DVL_USER_FATAL",
    "-DVL_USER_WARN",
    "-DVL_PRINTF(...)=fprintf(stderr,__VA_ARGS__)",
    "-DVL_VPRINTF(...)=vfprintf(stderr,__VA_ARGS__)",
    NULL,
};

/* $fdisplay can name standard output too. */
static const char runtime_source[] = "#include <cstdio>\n"
                                     "#undef stdout\n"
                                     "#define stdout stderr\n"
                                     "#include \"verilated.cpp\"\n"
                                     "#include \"verilated_threads.cpp\"\n"
                                     "#include \"verilated_save.cpp\"\n"
                                     "#include \"verilated_dpi.cpp\"\n"
                                     "#include \"verilated_probdist.cpp\"\n"
                                     "#include \"verilated_vcd_c.cpp\"\n";

bool toolchain_find(toolchain *tools, GError **error) {
    g_autofree char *root = verilator_says("--getenv", "VERILATOR_ROOT", error);
    g_autofree char *version = root ? verilator_says("--version", NULL, error) : NULL;
    if (!version)
        return false;
    g_autofree char *all_flags = g_strjoinv(" ", (char **)flags);
    tools->include = g_build_filename(root, "include", NULL);
    tools->identity = g_strjoin("\n", root, version, all_flags, runtime_source, NULL);
    return true;
}

void toolchain_clear(toolchain *tools) {
    g_free(tools->include);
    g_free(tools->identity);
}

static GPtrArray *compiler(const toolchain *tools, const char *optimisation) {
    GPtrArray *command = command_new("g++");
    for (const char *const *flag = flags; *flag; flag++)
        command_add(command, "%s", *flag);
    command_add(command, "%s", optimisation);
    command_add(command, "-I%s", tools->include);
    command_add(command, "-I%s/vltstd", tools->include);
    return command;
}

static bool build_runtime(void *tools, const char *work, const char *product, GPtrArray *inputs,
                          GError **error) {
    (void)inputs;
    g_autofree char *path = g_build_filename(work, "runtime.cpp", NULL);
    g_autoptr(GPtrArray) command = compiler(tools, "-O1");
    command_add(command, "-c");
    command_add(command, "runtime.cpp");
    command_add(command, "-o%s", product);
    return write_file(path, runtime_source, strlen(runtime_source), error) &&
           command_run(command, work, NULL, EXIT_NOT_BUILT, error);
}

/* Set-up and tracing code is most of a core and runs rarely, so it is not worth optimising. */
static bool write_units(const char *work, GError **error) {
    g_autoptr(GString) hot =
        g_string_new("#include \"cores/adapter.cpp\"\n#include \"cores/data_files.cpp\"\n");
    g_autoptr(GString) cold = g_string_new(NULL);
    g_autoptr(GDir) folder = g_dir_open(work, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_str_has_prefix(name, "Vcore") && g_str_has_suffix(name, ".cpp"))
            g_string_append_printf(strstr(name, "__Slow") || strstr(name, "__Trace") ? cold : hot,
                                   "#include \"%s\"\n", name);
    }
    g_autofree char *hot_path = g_build_filename(work, "hot.cpp", NULL);
    g_autofree char *cold_path = g_build_filename(work, "cold.cpp", NULL);
    return folder && write_file(hot_path, hot->str, hot->len, error) &&
           write_file(cold_path, cold->str, cold->len, error);
}

/* Apart from the rest, so that a compiler cache knows a core whose manifest has moved. */
static bool write_data_paths(const char *work, const char *definition, GError **error) {
    g_autofree char *source = g_strconcat("extern ", definition, NULL);
    g_autofree char *path = g_build_filename(work, "paths.cpp", NULL);
    return write_file(path, source, strlen(source), error);
}

static bool write_ports(const char *work, GError **error) {
    g_autoptr(GArray) ports = read_ports(work, error);
    if (!ports)
        return false;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < ports->len; i++) {
        const top_port *port = &g_array_index(ports, top_port, i);
        g_string_append_printf(list, "PORT(%s, %" PRIu32 ", %s)\n", port->member, port->bits,
                               port->direction == PORT_OUT ? "false" : "true");
    }
    g_autofree char *path = g_build_filename(work, "ports.inc", NULL);
    return write_file(path, list->str, list->len, error);
}

typedef struct {
    const toolchain *tools;
    const char *work;
    char *runtime;
    GError *error;
} cold_job;

static void *compile_cold(void *context) {
    cold_job *job = context;
    g_autoptr(GPtrArray) command = compiler(job->tools, "-O0");
    command_add(command, "-c");
    command_add(command, "cold.cpp");
    if (command_run(command, job->work, NULL, EXIT_NOT_BUILT, &job->error))
        job->runtime =
            cache_get(job->tools->identity, ".o", build_runtime, (void *)job->tools, &job->error);
    return NULL;
}

static bool compile_hot(const toolchain *tools, const char *work, bool savable, GError **error) {
    g_autofree char *cosim = bundled_path("cosim");
    g_autoptr(GPtrArray) command = compiler(tools, "-O2");
    command_add(command, "-fpeel-loops"); /* each evaluation loops over the clocks several times */
    command_add(command, savable ? "-DGOLDPIN_SAVABLE" : "-UGOLDPIN_SAVABLE");
    command_add(command, "-I%s", cosim);
    command_add(command, "-I.");
    command_add(command, "-c");
    command_add(command, "hot.cpp");
    return command_run(command, work, NULL, EXIT_NOT_BUILT, error);
}

bool compile_core(const toolchain *tools, const char *work, bool savable, const char *data_paths,
                  const char *product, GPtrArray *inputs, GError **error) {
    static const char *const adapter[] = {"cosim/cores/adapter.cpp", "cosim/cores/data_files.cpp",
                                          "cosim/cores/data_files.h", "cosim/engine/core_abi.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(adapter); i++)
        g_ptr_array_add(inputs, bundled_path(adapter[i]));
    if (!write_units(work, error) || !write_data_paths(work, data_paths, error) ||
        !write_ports(work, error))
        return false;
    cold_job job = {.tools = tools, .work = work};
    GThread *thread = g_thread_new("compile", compile_cold, &job);
    bool compiled = compile_hot(tools, work, savable, error);
    g_thread_join(thread);
    g_autofree char *runtime = job.runtime;
    g_autoptr(GError) cold_error = job.error;
    if (!compiled)
        return false;
    if (cold_error) {
        g_propagate_error(error, g_steal_pointer(&cold_error));
        return false;
    }
    g_autoptr(GPtrArray) link = command_new("g++");
    const char *const words[] = {"-shared",
                                 "-pthread",
                                 "-Wl,-z,defs,--wrap=fopen,--wrap=fclose",
                                 "-fPIC",
                                 "-fvisibility=hidden",
                                 "paths.cpp",
                                 "hot.o",
                                 "cold.o",
                                 runtime,
                                 "-o",
                                 product};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        command_add(link, "%s", words[i]);
    return command_run(link, work, NULL, EXIT_NOT_BUILT, error);
}
