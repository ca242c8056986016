#include "internal.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#define PRINT(...) snprintf(text, size, __VA_ARGS__)

static void print_move(const gp_rsp_decoded *in, char *text, size_t size) {
    static const char *const flags[] = {"vco", "vcc", "vce", "vce"};
    if (in->op == GP_RSP_MFC0 || in->op == GP_RSP_MTC0)
        PRINT(" $%d, $c%d", in->t, in->d);
    else if (in->op == GP_RSP_MFC2 || in->op == GP_RSP_MTC2)
        PRINT(" $%d, $v%d[%d]", in->t, in->d, in->e);
    else
        PRINT(" $%d, $%s", in->t, flags[in->d & 3]);
}

static void print_operands(const gp_rsp_decoded *in, uint32_t pc, char *text, size_t size) {
    static const char *const elements[16] = {"",     "[e1]", "[0q]", "[1q]", "[0h]", "[1h]",
                                             "[2h]", "[3h]", "[0]",  "[1]",  "[2]",  "[3]",
                                             "[4]",  "[5]",  "[6]",  "[7]"};
    uint32_t target = (pc + 4 + 4 * in->word) & PC_MASK;
    switch (gp_rsp_operations[in->op].form) {
    case GP_FORM_NONE: *text = '\0'; break;
    case GP_FORM_JUMP: PRINT(" 0x%03" PRIX32, 4 * in->word & PC_MASK); break;
    case GP_FORM_JUMP_REGISTER:
    case GP_FORM_RESERVED:
        in->op == GP_RSP_JR ? PRINT(" $%d", in->s) : PRINT(" $%d, $%d", in->d, in->s);
        break;
    case GP_FORM_BRANCH: PRINT(" $%d, 0x%03" PRIX32, in->s, target); break;
    case GP_FORM_BRANCH_COMPARE: PRINT(" $%d, $%d, 0x%03" PRIX32, in->s, in->t, target); break;
    case GP_FORM_IMMEDIATE:
        in->op >= GP_RSP_ANDI ? PRINT(" $%d, $%d, 0x%" PRIX32, in->t, in->s, in->word & 0xFFFF)
                              : PRINT(" $%d, $%d, %" PRId32, in->t, in->s, in->immediate);
        break;
    case GP_FORM_UPPER: PRINT(" $%d, 0x%" PRIX32, in->t, in->word & 0xFFFF); break;
    case GP_FORM_SHIFT: PRINT(" $%d, $%d, %" PRId32, in->d, in->t, in->immediate); break;
    case GP_FORM_SHIFT_VARIABLE: PRINT(" $%d, $%d, $%d", in->d, in->t, in->s); break;
    case GP_FORM_REGISTERS: PRINT(" $%d, $%d, $%d", in->d, in->s, in->t); break;
    case GP_FORM_LOAD:
    case GP_FORM_STORE: PRINT(" $%d, %" PRId32 "($%d)", in->t, in->immediate, in->s); break;
    case GP_FORM_MOVE_FROM:
    case GP_FORM_MOVE_TO: print_move(in, text, size); break;
    case GP_FORM_VECTOR_LOAD:
    case GP_FORM_VECTOR_STORE:
        PRINT(" $v%d[%d], %" PRId32 "($%d)", in->t, in->e, in->immediate, in->s);
        break;
    case GP_FORM_VECTOR: PRINT(" $v%d, $v%d, $v%d%s", in->d, in->s, in->t, elements[in->e]); break;
    case GP_FORM_VECTOR_LANE:
        PRINT(" $v%d[%d], $v%d%s", in->d, in->s & 7, in->t, elements[in->e]);
        break;
    }
}

void gp_rsp_disassemble(uint32_t word, uint32_t pc, char text[GP_RSP_TEXT_SIZE]) {
    gp_rsp_decoded in = gp_rsp_decode(word);
    if (word == 0)
        in.op = GP_RSP_NOP;
    size_t length = 0;
    for (const char *name = gp_rsp_operations[in.op].name; *name; name++)
        text[length++] = (char)tolower(*name);
    print_operands(&in, pc, text + length, GP_RSP_TEXT_SIZE - length);
    if (word != 0 && in.op == GP_RSP_NOP)
        snprintf(text, GP_RSP_TEXT_SIZE, ".word 0x%08" PRIX32, word);
}
