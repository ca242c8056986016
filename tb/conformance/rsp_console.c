/* usage: rsp_console model|MANIFEST DATA [PROGRAMS]
 * Runs each suite of DATA/index.tsv with PROGRAMS/SUITE.rsp, against results read from a console.
 * Without PROGRAMS, it runs the suites whose fields say all that a program must do. */
#include "base/system.h"
#include "cores/verilated.h"
#include "sockets/rsp/sides.h"

#include <stdio.h>
#include <stdlib.h>

enum { OUTPUT = 0x800, CYCLE_LIMIT = 100000, RESET_CLOCKS = 8 };
enum { INPUT_FIELDS = 4, OUTPUT_FIELDS, COLUMNS };

/* As on the console, nothing is reset between a suite's cases. */
typedef struct {
    gp_rsp chip;
    rsp_host host; /* with no core, for the model */
} subject;

static void put(subject *s, uint32_t addr, const uint8_t *bytes, size_t size) {
    if (s->host.core)
        host_load(s->host, addr, bytes, size);
    else
        gp_rsp_load(&s->chip, addr, bytes, size);
}

static bool run_case(subject *s, const uint8_t *expected, size_t size) {
    if (!s->host.core) {
        gp_rsp_write(&s->chip, GP_RSP_PC, 0);
        gp_rsp_write(&s->chip, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
        gp_rsp_run(&s->chip, (gp_rdram){0}, s->chip.cycle + CYCLE_LIMIT);
        return gp_rsp_at_rest(&s->chip) && memcmp(s->chip.dmem + OUTPUT, expected, size) == 0;
    }
    host_start(s->host, 0);
    for (uint32_t i = 0; i < CYCLE_LIMIT && !core_get(s->host.core, P_HALTED); i++) {
        host_settle(s->host);
        host_edge(s->host);
    }
    uint8_t output[GP_RSP_MEMORY_SIZE];
    host_fetch(s->host, OUTPUT, output, size);
    return core_get(s->host.core, P_HALTED) && memcmp(output, expected, size) == 0;
}

static GBytes *read_part(const char *folder, const char *suite, const char *suffix) {
    g_autofree char *path = g_strconcat(folder, "/", suite, suffix, NULL);
    g_autoptr(GError) error = NULL;
    GBytes *bytes = read_file(path, &error);
    if (!bytes) {
        puts(error->message);
        exit(EXIT_BAD_INPUT);
    }
    return bytes;
}

static void emit(GByteArray *code, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low) {
    uint32_t word = g_htonl(gp_rsp_encode(op, rs, rt, low));
    g_byte_array_append(code, (const guint8 *)&word, sizeof word);
}

/* For a suite named after a vector operation, with one result and the state that it leaves. */
static GBytes *own_program(char **row) {
    uint32_t op = GP_RSP_VECTOR;
    while (gp_rsp_is_vector(op) && g_ascii_strcasecmp(gp_rsp_operations[op].name, row[0]) != 0)
        op++;
    if (!gp_rsp_is_vector(op) || !g_str_has_prefix(row[INPUT_FIELDS], "v128:v0,v128:v1,u32:vco") ||
        !g_str_has_prefix(row[OUTPUT_FIELDS], "v128:res,v128:accum_lo,"))
        return NULL;
    GByteArray *code = g_byte_array_new();
    emit(code, GP_RSP_ORI, 0, 1, OUTPUT);
    for (uint32_t i = 0; i < (strstr(row[INPUT_FIELDS], "vce") ? 3U : 1U); i++) {
        emit(code, GP_RSP_LW, 0, 2, 0x20 + 4 * i);
        emit(code, GP_RSP_CTC2, 0, 2, i << 11);
    }
    emit(code, GP_RSP_LQV, 0, 0, 0);
    emit(code, GP_RSP_LQV, 0, 1, 1);
    emit(code, op, 0, 1, 0);
    emit(code, GP_RSP_SQV, 1, 0, 0);
    for (uint32_t i = 0; i < GP_ACC_SLICES; i++) {
        emit(code, GP_RSP_VSAR, 10 - i, 0, 0);
        emit(code, GP_RSP_SQV, 1, 0, 1 + i);
        emit(code, GP_RSP_CFC2, 0, 2, i << 11);
        emit(code, GP_RSP_SW, 1, 2, 0x40 + 4 * i);
    }
    emit(code, GP_RSP_BREAK, 0, 0, 0);
    return g_byte_array_free_to_bytes(code);
}

static bool run_suite(subject *s, char **row, const char *data, GBytes *code) {

    g_autoptr(GBytes) inputs = read_part(data, row[0], ".input");
    g_autoptr(GBytes) outputs = read_part(data, row[0], ".golden");
    size_t cases = strtoul(row[1], NULL, 10);
    size_t in_size = strtoul(row[2], NULL, 10);
    size_t out_size = strtoul(row[3], NULL, 10);
    gp_rsp_power(&s->chip);
    if (s->host.core)
        host_reset(s->host, RESET_CLOCKS);
    put(s, GP_RSP_IMEM, g_bytes_get_data(code, NULL), g_bytes_get_size(code) & ~(size_t)3);
    for (size_t i = 0; i < cases; i++) {
        const uint8_t *input = g_bytes_get_region(inputs, in_size, i * in_size, 1);
        const uint8_t *output = g_bytes_get_region(outputs, out_size, i * out_size, 1);
        if (input)
            put(s, GP_RSP_DMEM, input, in_size);
        if (!input || !output || !run_case(s, output, out_size)) {
            printf("%s differs in case %zu\n", row[0], i);
            return false;
        }
    }
    return cases != 0;
}

static core *load_core(const char *path) {
    g_autoptr(GError) error = NULL;

    g_autoptr(manifest) m = manifest_load(path, &error);
    const core_abi *abi = m ? verilated_load(m, &error) : NULL;
    core *c = abi ? core_new(abi, rsp_ports, &error) : NULL;
    if (!c) {
        puts(error->message);
        exit(EXIT_NOT_BUILT);
    }
    return c;
}

int main(int argc, char **argv) {
    static subject s;
    if (argc < 3)
        return EXIT_BAD_INPUT;
    s.host.core = g_str_equal(argv[1], "model") ? NULL : load_core(argv[1]);
    g_autoptr(GBytes) index = read_part(argv[2], "index", ".tsv");
    g_autofree char *text = g_strndup(g_bytes_get_data(index, NULL), g_bytes_get_size(index));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    uint32_t suites = 0;
    uint32_t passed = 0;
    for (guint i = 1; i < g_strv_length(lines); i++) {
        g_auto(GStrv) row = g_strsplit(lines[i], "\t", -1);
        if (g_strv_length(row) < COLUMNS)
            continue;
        g_autoptr(GBytes) code = argv[3] ? read_part(argv[3], row[0], ".rsp") : own_program(row);
        if (!code)
            continue;
        suites++;
        passed += run_suite(&s, row, argv[2], code);
    }
    printf("%" PRIu32 " of %" PRIu32 " suites, byte for byte\n", passed, suites);
    return suites == 0 || passed != suites;
}
