#include "wave/dump.h"

#include <errno.h>
#include <sys/wait.h>

/* The prefix keeps our codes apart from Verilator's. */
#define CODE "~~~~%zu"

static bool start_converter(wave_dump *dump, GError **error) {
    g_autofree char *target = g_canonicalize_filename(dump->path, NULL);
    char *argv[] = {"vcd2fst", "-", target, NULL};
    gint input;
    if (!g_spawn_async_with_pipes(NULL, argv, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDOUT_TO_DEV_NULL,
                                  NULL, NULL, &dump->converter, &input, NULL, NULL, error))
        return false;
    fclose(dump->out);
    dump->out = fdopen(input, "w");
    return true;
}

bool dump_open(wave_dump *dump, const char *path, uint64_t unit_fs, GError **error) {
    static const char *const units[] = {"fs", "ps", "ns", "us", "ms", "s"};
    FILE *out = fopen(path, "w");
    if (!out)
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
    *dump = (wave_dump){.path = g_strdup(path), .out = out};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".fst") && !start_converter(dump, error)) {
        dump_close(dump, NULL);
        return false;
    }
    size_t unit = 0;
    for (; unit_fs % 1000 == 0 && unit + 1 < G_N_ELEMENTS(units); unit++)
        unit_fs /= 1000;
    fprintf(dump->out, "$timescale %" PRIu64 "%s $end\n", unit_fs, units[unit]);
    return true;
}

bool dump_close(wave_dump *dump, GError **error) {
    bool written = !ferror(dump->out);
    written &= fclose(dump->out) == 0;
    int status = 0;
    if (dump->converter)
        waitpid(dump->converter, &status, 0);
    if (!written || status != 0)
        set_error(error, EXIT_BAD_INPUT, "cannot write %s: %s", dump->path,
                  status ? "vcd2fst failed" : g_strerror(errno));
    g_free(dump->path);
    return written && status == 0;
}

void dump_enter_scope(wave_dump *dump, const char *name) {
    fprintf(dump->out, "$scope module %s $end\n", name);
}

void dump_leave_scope(wave_dump *dump) {
    fputs("$upscope $end\n", dump->out);
}

void dump_declare(wave_dump *dump, size_t signal, const char *name, net_type type, uint32_t bits) {
    if (type == NET_BITS)
        fprintf(dump->out, "$var wire %" PRIu32, bits);
    else
        fputs(type == NET_REAL ? "$var real 64" : "$var string 1", dump->out);
    fprintf(dump->out, " " CODE " %s", signal, name);
    if (type == NET_BITS && bits > 1)
        fprintf(dump->out, " [%" PRIu32 ":0]", bits - 1);
    fputs(" $end\n", dump->out);
}

void dump_end_declarations(wave_dump *dump) {
    fputs("$enddefinitions $end\n", dump->out);
}

void dump_move_to(wave_dump *dump, uint64_t time) {
    if (!dump->has_time || time != dump->time)
        fprintf(dump->out, "#%" PRIu64 "\n", time);
    dump->has_time = true;
    dump->time = time;
}

/* A value is one word, so GTKWave takes octal escapes in it. */
static void put_text(FILE *out, const char *text) {
    fputc('s', out);
    for (const char *c = *text ? text : " "; *c; c++) {
        if (g_ascii_isgraph(*c) && *c != '\\')
            fputc(*c, out);
        else
            fprintf(out, "\\%03o", (uint8_t)*c);
    }
}

void dump_change(wave_dump *dump, size_t signal, const char *value, net_type type, uint32_t bits) {
    if (type == NET_TEXT)
        put_text(dump->out, value);
    else if (type == NET_REAL)
        fprintf(dump->out, "r%s", *value ? value : "nan");
    else
        fprintf(dump->out, bits == 1 ? "%.*s" : "b%.*s", (int)bits, value);
    fprintf(dump->out, type == NET_BITS && bits == 1 ? CODE "\n" : " " CODE "\n", signal);
}
