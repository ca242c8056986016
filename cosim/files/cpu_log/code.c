/* What a line says of its instruction: bytes, assembly, and the operand's address and value. */
#include "files/cpu_log/parse.h"
#include "goldpin/nes.h"

#include <string.h>

enum { OPCODE_COUNT = 256, NAME_LENGTH = 3 };

/* Other names of undocumented operations. */
static const struct {
    const char *name;
    gp_operation operation;
} aliases[] = {
    {"ISB", GP_OP_ISC}, {"AXS", GP_OP_SBX}, {"AAC", GP_OP_ANC}, {"ASR", GP_OP_ALR},
    {"ATX", GP_OP_LXA}, {"XAA", GP_OP_ANE}, {"SYA", GP_OP_SHY}, {"SXA", GP_OP_SHX},
    {"AXA", GP_OP_SHA}, {"AHX", GP_OP_SHA}, {"STP", GP_OP_JAM}, {"KIL", GP_OP_JAM},
};

static bool find_operation(const char *text, gp_operation *found) {
    if (strcspn(text, " \t*") != NAME_LENGTH)
        return false;
    for (*found = GP_OP_ADC; *found <= GP_OP_TYA; ++*found) {
        if (memcmp(text, gp_operation_name(*found), NAME_LENGTH) == 0)
            return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        *found = aliases[i].operation;
        if (memcmp(text, aliases[i].name, NAME_LENGTH) == 0)
            return true;
    }
    return false;
}

static int32_t find_opcode(gp_operation operation, gp_mode mode) {
    for (int32_t opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        gp_instruction in = gp_instructions[opcode];
        if (in.operation == operation && in.mode == mode)
            return opcode;
    }
    return LOG_ABSENT;
}

/* A number, or one of Mesen's names for registers, as PPUSTATUS_2002. Returns its digits. */
static uint32_t take_operand(const char **text, uint32_t *value) {
    enum { SUFFIX = sizeof "_2002" - 1 };
    if (**text == '$')
        return take_hex(text, value);
    size_t length = strcspn(*text, " \t,)]");
    if (length <= SUFFIX || (*text)[length - SUFFIX] != '_')
        return 0;
    *text += length - SUFFIX + 1;
    return take_hex(text, value) == 4 && *value >= GP_PPU_BASE && *value < GP_IO_END ? 4 : 0;
}

static gp_mode mode_of(char opening, bool is_wide, const char *rest) {
    if (opening == '#')
        return GP_MODE_IMM;
    if (opening == '(')
        return *rest == ','                   ? GP_MODE_IZX
               : g_str_has_prefix(rest, "),") ? GP_MODE_IZY
                                              : GP_MODE_IND;
    if (*rest != ',')
        return is_wide ? GP_MODE_ABS : GP_MODE_ZPG;
    if (rest[1 + strspn(rest + 1, " ")] == 'X')
        return is_wide ? GP_MODE_ABX : GP_MODE_ZPX;
    return is_wide ? GP_MODE_ABY : GP_MODE_ZPY;
}

/* An operand that is a label of the user's leaves the code unknown. */
static void assemble(gp_operation operation, const char *text, log_line *line) {
    char opening = *text;
    const char *rest = text + (opening == '#' || opening == '(');
    uint32_t operand = 0, digits = take_operand(&rest, &operand);
    int32_t opcode = LOG_ABSENT;
    if (digits == 2 || digits == 4) {
        opcode = find_opcode(operation, mode_of(opening, digits == 4, rest));
        if (opcode == LOG_ABSENT && digits == 4) {
            opcode = find_opcode(operation, GP_MODE_REL);
            operand -= line->reg.pc + 2U;
        }
    } else if (!opening || (opening == 'A' && strchr(" \t", text[1]))) {
        opcode = find_opcode(operation, GP_MODE_ACC);
    }
    if (opcode == LOG_ABSENT && (operation != GP_OP_NOP || !opening))
        opcode = find_opcode(operation, GP_MODE_IMP);
    if (opcode != LOG_ABSENT)
        line->code = (log_code){{(uint8_t)opcode, (uint8_t)operand, (uint8_t)(operand >> 8)},
                                gp_opcode_length((uint8_t)opcode),
                                true};
}

/* The value comes last and the address before it, as in `($80,X) @ 80 = 0200 = 5A`,
 * `($89),Y = 0300 @ 0334 = #$89` and `$0300,X [$030E] = $00`. */
static void take_annotations(const char *text, log_line *line) {
    bool is_by_y = strstr(text, "),Y"), is_indirect = strchr(text, '(');
    while ((text = strpbrk(text, "@[="))) {
        char mark = *text++;
        text += strspn(text, " #");
        uint32_t number, digits = take_hex(&text, &number);
        if (!strchr(" \t]", *text))
            continue;
        if (digits == 2 && mark == '=')
            line->value = (int32_t)number;
        else if ((digits == 4 && (mark != '=' || !is_by_y)) || (digits == 2 && !is_indirect))
            line->address = (int32_t)number;
    }
}

static const char *take_bytes(const char *text, log_code *code) {
    log_code taken = {0};
    for (uint32_t byte; taken.length < sizeof taken.bytes; taken.length++) {
        const char *end = text + strspn(text, " \t");
        if (take_hex(&end, &byte) != 2 || !strchr(" \t*", *end))
            break;
        taken.bytes[taken.length] = (uint8_t)byte;
        text = end;
    }
    if (taken.length)
        *code = taken;
    return text + strspn(text, " \t*");
}

void parse_log_code(const char *text, log_line *line) {
    gp_operation operation;
    text = take_bytes(text, &line->code);
    take_annotations(text, line);
    if (line->code.length || !find_operation(text, &operation))
        return;
    text += NAME_LENGTH + strspn(text + NAME_LENGTH, " \t*");
    /* All that is left of Mesen's `CPU Cycle:`. */
    assemble(operation, g_str_has_prefix(text, "CPU ") ? "" : text, line);
}
