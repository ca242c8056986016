/* Runs a bundled core in lockstep, and records its pins for bench.sv to replay.
 * PROGRAM is a NES ROM, or the seed of a random program for the RSP or the RDP. */
#include "base/system.h"
#include "cores/verilated.h"
#include "files/rom_file.h"
#include "sockets/socket.h"
#include "verify/rdp_programs.h"
#include "verify/rsp_programs.h"

#include <stdio.h>
#include <stdlib.h>

/* A core's interface has no room for a context. */
static struct {
    const core_abi *abi;
    GByteArray *rows; /* one a clock: each port in whole bytes, the highest first */
    uint8_t *clk;
    bool was_high;
} tap;

static uint32_t bytes_of(const core_port *port) {
    return (port->bits + 7) / 8;
}

static void *create(void) {
    void *instance = tap.abi->create();
    for (const core_port *port = tap.abi->ports(instance); port->name; port++) {
        if (g_str_equal(port->name, "clk"))
            tap.clk = port->data;
    }
    tap.was_high = false;
    g_byte_array_set_size(tap.rows, 0);
    return instance;
}

static const char *eval(void *instance, uint64_t half_clock) {
    if (*tap.clk && !tap.was_high) {
        /* An input may have changed along with the clock. */
        *tap.clk = false;
        tap.abi->eval(instance, half_clock);
        for (const core_port *port = tap.abi->ports(instance); port->name; port++) {
            for (uint32_t i = bytes_of(port); i-- > 0;)
                g_byte_array_append(tap.rows, (uint8_t *)port->data + i, 1);
        }
        *tap.clk = true;
    }
    tap.was_high = *tap.clk;
    return tap.abi->eval(instance, half_clock);
}

static bool save(const core *c, const char *base, GError **error) {
    g_autoptr(GString) pins = g_string_new(NULL);
    uint32_t end = 0;
    for (const core_port *port = tap.abi->ports(c->instance); port->name; port++) {
        end += bytes_of(port);
        if (port->data != tap.clk)
            g_string_append_printf(pins, "`%s(%s, %" PRIu32 ", %" PRIu32 ")\n",
                                   port->is_input ? "INPUT" : "OUTPUT", port->name, port->bits,
                                   end);
    }
    g_string_append_printf(pins, "`define ROW_BYTES %" PRIu32 "\n", end);
    g_autofree char *pins_path = g_strconcat(base, ".svh", NULL);
    g_autofree char *rows_path = g_strconcat(base, ".rows", NULL);
    return write_file(pins_path, pins->str, pins->len, error) &&
           write_file(rows_path, tap.rows->data, tap.rows->len, error);
}

static bool record(const socket_type *socket, const bench *b, uint64_t cycles, const char *base,
                   GError **error) {
    g_autofree char *relative = g_strdup_printf("rtl/cores/%s.yaml", socket->name);
    g_autofree char *path = bundled_path(relative);
    g_autoptr(manifest) m = manifest_load(path, error);
    tap.abi = m ? verilated_load(m, error) : NULL;
    if (!tap.abi)
        return false;
    tap.rows = g_byte_array_new();
    core_abi tapped = *tap.abi;
    tapped.create = create;
    tapped.eval = eval;
    g_autoptr(side) core_side = socket_attach(socket, b, &tapped, error);
    if (!core_side)
        return false;
    g_autoptr(side) model = socket->model_side(b);
    g_autoptr(lockstep) run = lockstep_new(socket->judge, model, core_side);
    lockstep_start(run, (comparison){.level = LEVEL_BUS});
    if (lockstep_next(run, &(run_limit){cycles, UINT32_MAX, true}, &(difference){0}) != RUN_AGREED)
        return FAIL(error, EXIT_DIFFERED, "%s leaves the model at cycle %" PRIu64, m->top,
                    run->cycle);
    return save(core_side->core, base, error);
}

static bool load_and_record(const socket_type *socket, const char *program, uint64_t cycles,
                            const char *base, GError **error) {
    static rsp_program microcode;
    g_autoptr(rdp_program) list = NULL;
    g_auto(rom_file) file = {0};
    uint32_t seed = (uint32_t)strtoul(program, NULL, 0);
    bench b = BENCH_DEFAULTS;
    if (socket == &rsp_socket) {
        rsp_random_program(&microcode, seed, false);
        b.rsp = &microcode;
    } else if (socket == &rdp_socket) {
        b.rdp = list = rdp_random_program(seed, RDP_LEGAL);
        b.rdp_conditions.stall_seed = seed % 2 ? seed : 0;
    } else {
        g_autoptr(GBytes) bytes = read_file(program, error);
        if (!bytes || !rom_file_parse(&file, program, bytes, error))
            return false;
        b.rom = &file.rom;
    }
    return record(socket, &b, cycles, base, error);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: %s SOCKET PROGRAM CYCLES BASE\n", argv[0]);
        return EXIT_BAD_INPUT;
    }
    g_autoptr(GError) error = NULL;
    const socket_type *socket = socket_find(argv[1], &error);
    if (socket && load_and_record(socket, argv[2], strtoull(argv[3], NULL, 0), argv[4], &error))
        return EXIT_AGREED;
    fprintf(stderr, "%s\n", error->message);
    return exit_code_of(error);
}
