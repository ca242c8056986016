#include "sockets/nes/vectors.h"

#include "goldpin/opcodes.h"
#include "sockets/nes/board.h"

#include <string.h>

enum { REGISTER_PORT = 0x4000, TRIAL_START = 0x0400, POSTAMBLE_CYCLE_LIMIT = 64 };

static bus_access access_of(const sample *s) {
    bool we = s->words[W_WE];
    return (bus_access){(uint16_t)s->words[W_ADDR], (uint8_t)s->words[we ? W_DOUT : W_DIN], we};
}

static char *check_cycles(const cpu_vector *vector, side *s, GError **error) {
    for (guint i = 0; i < vector->cycles->len; i++) {
        sample now;
        if (!s->ops->step(s, &now, error))
            return NULL;
        bus_access want = g_array_index(vector->cycles, bus_access, i);
        bus_access got = access_of(&now);
        if (got.addr != want.addr || got.we != want.we || got.data != want.data)
            return g_strdup_printf("cycle %u is %04X %c %02X, not %04X %c %02X", i, got.addr,
                                   "RW"[got.we], got.data, want.addr, "RW"[want.we], want.data);
    }
    for (guint i = 0; i < vector->final_ram->len; i++) {
        bus_access want = g_array_index(vector->final_ram, bus_access, i);
        if (s->ops->peek(s, want.addr) != want.data)
            return g_strdup_printf("$%04X ends as %02X, not %02X", want.addr,
                                   s->ops->peek(s, want.addr), want.data);
    }
    return NULL;
}

/* PHP; STA, STX and STY to the port. An interrupt that is still due leads back to it. */
static void place_postamble(board_state *state, uint16_t pc) {
    static const uint8_t code[] = {0x08, 0x8D, 0x00, 0x40, 0x8E, 0x01, 0x40, 0x8C, 0x02, 0x40};
    for (uint32_t addr = GP_VECTOR_NMI; addr < ADDRESS_SPACE; addr++)
        state->extra[addr] = (uint8_t)(pc >> (addr % 2 * 8));
    for (uint32_t i = 0; i < sizeof code; i++)
        state->extra[(uint16_t)(pc + i)] = code[i];
    state->memory_locked = true;
}

/* The first push shows S. The last of that run of pushes, PHP's or an interrupt's, shows P. */
static bool read_registers(side *s, gp_cpu_registers *reg, GError **error) {
    uint8_t *const stored[] = {&reg->a, &reg->x, &reg->y};
    uint32_t pushes = 0;
    bool pushing = true;
    for (uint32_t i = 0; i < POSTAMBLE_CYCLE_LIMIT; i++) {
        sample now;
        if (!s->ops->step(s, &now, error))
            return false;
        bus_access got = access_of(&now);
        if (i == 0)
            reg->pc = got.addr;
        pushing &= got.we || pushes == 0;
        if (got.we && pushing) {
            reg->s = pushes++ ? reg->s : (uint8_t)got.addr;
            reg->p = got.data;
        } else if (got.we && (uint16_t)(got.addr - REGISTER_PORT) < G_N_ELEMENTS(stored)) {
            *stored[got.addr - REGISTER_PORT] = got.data;
            if (got.addr == REGISTER_PORT + 2)
                break;
        }
    }
    return true;
}

static char *registers_text(gp_cpu_registers r) {
    return g_strdup_printf("PC:%04X A:%02X X:%02X Y:%02X P:%02" PRIX32 " S:%02X", r.pc, r.a, r.x,
                           r.y, stored_flags(r.p), r.s);
}

static char *check_registers(const cpu_vector *vector, side *s, GError **error) {
    gp_cpu_registers reg = {0};
    place_postamble(board_of(s)->state, vector->final.pc);
    if (!read_registers(s, &reg, error))
        return NULL;
    g_autofree char *got = registers_text(reg);
    g_autofree char *want = registers_text(vector->final);
    return g_str_equal(got, want) ? NULL : g_strdup_printf("it ends with %s, not %s", got, want);
}

bool vector_side_starts(flat_program *program, side *s, GError **error) {
    program->start = (gp_cpu_registers){.pc = TRIAL_START};
    return s->ops->power_on(s, error);
}

char *vector_run(const cpu_vector *vector, flat_program *program, side *s) {
    /* Afterwards the CPU runs freely. NMI stays as it is, since a change could be an edge. */
    g_autoptr(GByteArray) pins = g_byte_array_new();
    uint8_t afterwards = vector->pins->data[vector->pins->len - 1] & PINS_NMI;
    g_byte_array_append(g_byte_array_append(pins, vector->pins->data, vector->pins->len),
                        &afterwards, 1);
    memset(program->memory, 0, sizeof program->memory);
    for (guint i = 0; i < vector->initial_ram->len; i++) {
        bus_access cell = g_array_index(vector->initial_ram, bus_access, i);
        program->memory[cell.addr] = cell.data;
    }
    program->start = vector->initial;
    program->pins = pins->data;
    program->pin_count = pins->len;

    g_autoptr(GError) error = NULL;
    char *fault = s->ops->power_on(s, &error) ? check_cycles(vector, s, &error) : NULL;
    /* A jammed CPU cannot show its registers. */
    bool jams = gp_instructions[program->memory[vector->initial.pc]].operation == GP_OP_JAM;
    if (!fault && !error && !jams)
        fault = check_registers(vector, s, &error);
    if (!fault && !error && s->core)
        board_check_core(board_of(s), &error);
    program->pin_count = 0;
    return error ? g_strdup_printf("the core hung: %s", error->message) : fault;
}
