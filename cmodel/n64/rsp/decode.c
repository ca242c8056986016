/* What each instruction reads and writes, and which neighbours issue together. */
#include "internal.h"

static gp_rsp_set scalar(uint32_t number) {
    return UINT64_C(1) << number & ~MEMORY_ACCESS;
}

static gp_rsp_set vector(uint32_t number) {
    return UINT64_C(1) << (32 + number);
}

static gp_rsp_set transferred(const gp_rsp_decoded *in) {
    bool transposes = in->op == GP_RSP_LTV || in->op == GP_RSP_STV;
    return transposes ? 0xFF * vector(in->t & 24) : vector(in->t);
}

static void decode_vector(gp_rsp_decoded *in) {
    in->e = in->s & 15;
    in->s = in->d;
    in->d = in->word >> 6 & 31;
    gp_rsp_form form = gp_rsp_operations[in->op].form;
    if (form == GP_FORM_NONE)
        return;
    in->writes = vector(in->d);
    if (form == GP_FORM_VECTOR_LANE || in->op == GP_RSP_VRNDP || in->op == GP_RSP_VRNDN)
        in->reads = vector(in->t);
    else if (in->op != GP_RSP_VMACQ && in->op != GP_RSP_VSAR)
        in->reads = vector(in->s) | vector(in->t);
}

static void decode_scalar(gp_rsp_decoded *in) {
    gp_rsp_form form = gp_rsp_operations[in->op].form;
    gp_rsp_set s = scalar(in->s);
    gp_rsp_set t = scalar(in->t);
    switch (form) {
    case GP_FORM_JUMP_REGISTER:
    case GP_FORM_BRANCH:
    case GP_FORM_RESERVED:
    case GP_FORM_IMMEDIATE: in->reads = s; break;
    case GP_FORM_BRANCH_COMPARE:
    case GP_FORM_SHIFT_VARIABLE:
    case GP_FORM_REGISTERS: in->reads = s | t; break;
    case GP_FORM_SHIFT:
        in->reads = t;
        in->immediate = (int32_t)(in->word >> 6 & 31);
        break;
    case GP_FORM_LOAD:
        in->reads = s;
        in->writes = t | MEMORY_ACCESS;
        break;
    case GP_FORM_STORE: in->reads = s | t | MEMORY_ACCESS; break;
    case GP_FORM_MOVE_FROM:
        in->reads = (in->op == GP_RSP_MFC2 ? vector(in->d) : 0) | MEMORY_ACCESS;
        in->writes = t | MEMORY_ACCESS;
        break;
    case GP_FORM_MOVE_TO:
        in->reads = t | MEMORY_ACCESS;
        in->writes = (in->op == GP_RSP_MTC2 ? vector(in->d) : 0) | MEMORY_ACCESS;
        break;
    case GP_FORM_VECTOR_LOAD:
        in->reads = s;
        in->writes = transferred(in) | MEMORY_ACCESS;
        break;
    case GP_FORM_VECTOR_STORE: in->reads = s | transferred(in) | MEMORY_ACCESS; break;
    default: break;
    }
    if (form == GP_FORM_VECTOR_LOAD || form == GP_FORM_VECTOR_STORE)
        in->immediate = ((int32_t)(in->word & 63) - (int32_t)(in->word & 64)) *
                        (int32_t)gp_rsp_offset_unit(in->op);
}

gp_rsp_decoded gp_rsp_decode(uint32_t word) {
    gp_rsp_decoded in = {.word = word,
                         .immediate = (int16_t)word,
                         .op = (uint8_t)gp_rsp_op_of(word),
                         .s = word >> 21 & 31,
                         .t = word >> 16 & 31,
                         .d = word >> 11 & 31,
                         .e = word >> 7 & 15};
    if (gp_rsp_is_vector(in.op))
        decode_vector(&in);
    else
        decode_scalar(&in);
    return in;
}

/* Bits by GP_VCO, GP_VCC and GP_VCE. A vector instruction both reads and writes its flags. */
static uint32_t flags_touched(const gp_rsp_decoded *in) {
    if (in->op == GP_RSP_CFC2 || in->op == GP_RSP_CTC2)
        return 1U << (in->d & 3);
    if (in->op >= GP_RSP_VCL && in->op <= GP_RSP_VCR)
        return 1 << GP_VCO | 1 << GP_VCC | 1 << GP_VCE;
    if (in->op >= GP_RSP_VLT && in->op <= GP_RSP_VMRG)
        return 1 << GP_VCO | 1 << GP_VCC;
    return in->op >= GP_RSP_VADD && in->op <= GP_RSP_VSUBC && in->op != GP_RSP_VSUT ? 1 << GP_VCO
                                                                                    : 0;
}

static bool can_pair(const gp_rsp_decoded *first, const gp_rsp_decoded *second) {
    if (gp_rsp_is_vector(first->op) == gp_rsp_is_vector(second->op) || first->op == GP_RSP_BREAK ||
        gp_rsp_is_branch(first->op))
        return false;
    gp_rsp_set touched = second->reads | second->writes;
    if (gp_rsp_operations[second->op].form == GP_FORM_VECTOR_LANE)
        touched |= vector(second->s);
    if (second->op == GP_RSP_VNOP && (first->op == GP_RSP_MTC2 || first->op == GP_RSP_LTV))
        touched |= vector(second->d);
    return !(first->writes & touched & VECTOR_REGISTERS) &&
           (first->op == GP_RSP_CFC2 || !(flags_touched(first) & flags_touched(second)));
}

static void consider_pair(gp_rsp *rsp, uint32_t index) {
    gp_rsp_decoded *first = &rsp->imem[index % GP_RSP_WORDS];
    const gp_rsp_decoded *second = &rsp->imem[(index + 1) % GP_RSP_WORDS];
    first->pairs = can_pair(first, second);
    first->pair_reads = first->reads | (first->pairs ? second->reads : 0);
    first->pair_writes = first->writes | (first->pairs ? second->writes : 0);
    first->needs_tick =
        gp_rsp_is_control(first->op) || (first->pairs && gp_rsp_is_control(second->op));
}

/* Returns whether the word is new. */
static bool replace(gp_rsp *rsp, uint32_t index, uint32_t word) {
    if (rsp->imem[index].word == word)
        return false;
    if (rsp->cache.index.is_in_a_block[index])
        gp_rsp_forget_blocks(&rsp->cache);
    rsp->imem[index] = gp_rsp_decode(word);
    return true;
}

void gp_rsp_store_instruction(gp_rsp *rsp, uint32_t addr, uint32_t word) {
    uint32_t index = (addr & ADDR_MASK) / 4;
    replace(rsp, index, word);
    consider_pair(rsp, index);
    consider_pair(rsp, index - 1);
}

void gp_rsp_store_instructions(gp_rsp *rsp, uint32_t addr, const uint8_t *bytes, uint32_t size) {
    uint32_t index = (addr & ADDR_MASK) / 4;
    bool last_was_new = false;
    for (uint32_t i = 0; i < size; i += 4, index++) {
        bool is_new = replace(rsp, index, rsp_big_endian(bytes + i));
        if (is_new || last_was_new)
            consider_pair(rsp, index - 1);
        last_was_new = is_new;
    }
    if (last_was_new)
        consider_pair(rsp, index - 1);
}
