#include "wave/dump.h"

/* The prefix keeps our codes apart from Verilator's. */
#define CODE "~~~~%zu"

bool dump_open(wave_dump *dump, const char *path, uint64_t unit_fs, GError **error) {
    static const char *const units[] = {"fs", "ps", "ns", "us", "ms", "s"};
    *dump = (wave_dump){0};
    if (!sink_open(&dump->sink, path, error))
        return false;
    dump->out = dump->sink.file;
    size_t unit = 0;
    for (; unit_fs % 1000 == 0 && unit + 1 < G_N_ELEMENTS(units); unit++)
        unit_fs /= 1000;
    fprintf(dump->out, "$timescale %" PRIu64 "%s $end\n", unit_fs, units[unit]);
    return true;
}

bool dump_close(wave_dump *dump, GError **error) {
    bool written = sink_finish(&dump->sink, error);
    dump_discard(dump);
    return written;
}

void dump_discard(wave_dump *dump) {
    sink_clear(&dump->sink);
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
