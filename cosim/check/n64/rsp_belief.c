#include "check/n64/rsp_belief.h"

#include <string.h>

static uint64_t get_item(const gp_rsp *chip, uint32_t item) {
    const gp_rsp_vu *vu = &chip->vu;
    uint32_t lane = item % GP_RSP_LANES;
    if (item < RSP_ITEM_LANES)
        return chip->r[item];
    if (item < RSP_ITEM_ACC)
        return vu->v[(item - RSP_ITEM_LANES) / GP_RSP_LANES].lane[lane];
    if (item >= RSP_ITEM_FLAGS)
        return gp_rsp_flags(vu, item - RSP_ITEM_FLAGS);
    return (uint64_t)vu->acc[GP_ACC_HIGH].lane[lane] << 32 |
           (uint64_t)vu->acc[GP_ACC_MID].lane[lane] << 16 | vu->acc[GP_ACC_LOW].lane[lane];
}

static void set_item(gp_rsp *chip, uint32_t item, uint64_t value) {
    uint32_t lane = item % GP_RSP_LANES;
    if (item < RSP_ITEM_LANES) {
        chip->r[item] = item ? (uint32_t)value : 0;
    } else if (item < RSP_ITEM_ACC) {
        chip->vu.v[(item - RSP_ITEM_LANES) / GP_RSP_LANES].lane[lane] = (uint16_t)value;
    } else if (item < RSP_ITEM_FLAGS) {
        for (uint32_t slice = 0; slice < GP_ACC_SLICES; slice++)
            chip->vu.acc[slice].lane[lane] = (uint16_t)(value >> 16 * (GP_ACC_LOW - slice));
    } else {
        gp_rsp_set_flags(&chip->vu, item - RSP_ITEM_FLAGS, (uint32_t)value);
    }
}

uint64_t belief_item(const rsp_belief *b, uint32_t item, uint64_t *unknown) {
    uint64_t value = get_item(&b->chips[0], item);
    *unknown = value ^ get_item(&b->chips[1], item);
    return value;
}

void belief_set_item(rsp_belief *b, uint32_t item, uint64_t value, uint64_t unknown) {
    set_item(&b->chips[0], item, value & ~unknown);
    set_item(&b->chips[1], item, value | unknown);
}

static void forget_bits(rsp_belief *b, uint32_t item, uint64_t bits) {
    uint64_t unknown, value = belief_item(b, item, &unknown);
    belief_set_item(b, item, value, unknown | bits);
}

static bool knows(const rsp_belief *b, uint32_t item, uint64_t bits) {
    return !((get_item(&b->chips[0], item) ^ get_item(&b->chips[1], item)) & bits);
}

static void forget_quotient(rsp_belief *b) {
    b->chips[0].vu.divide_out = 0;
    b->chips[1].vu.divide_out = UINT16_MAX;
}

void belief_forget_registers(rsp_belief *b) {
    for (uint32_t item = 0; item < RSP_ITEMS; item++)
        forget_bits(b, item, UINT64_MAX);
    forget_quotient(b);
    b->chips[0].vu.divide_in_loaded = false;
    b->chips[1].vu.divide_in_loaded = true;
}

void belief_forget_byte(rsp_belief *b, uint32_t addr) {
    b->chips[0].dmem[addr % GP_RSP_MEMORY_SIZE] = 0;
    b->chips[1].dmem[addr % GP_RSP_MEMORY_SIZE] = UINT8_MAX;
}

void belief_forget_dmem(rsp_belief *b) {
    memset(b->chips[0].dmem, 0, GP_RSP_MEMORY_SIZE);
    memset(b->chips[1].dmem, UINT8_MAX, GP_RSP_MEMORY_SIZE);
}

void belief_set_byte(rsp_belief *b, uint32_t addr, uint8_t value) {
    b->chips[0].dmem[addr % GP_RSP_MEMORY_SIZE] = value;
    b->chips[1].dmem[addr % GP_RSP_MEMORY_SIZE] = value;
}

static uint32_t lane_item(uint32_t reg, uint32_t lane) {
    return RSP_ITEM_LANES + GP_RSP_LANES * reg + lane;
}

/* How many of VCO, VCC and VCE, in that order, it may read or write. */
static uint32_t flags_used(gp_rsp_op op) {
    if (op >= GP_RSP_VLT && op <= GP_RSP_VMRG)
        return op >= GP_RSP_VCL && op <= GP_RSP_VCR ? 3 : 2;
    return op >= GP_RSP_VADD && op <= GP_RSP_VSUBC;
}

static bool knows_lane(const rsp_belief *b, const gp_rsp_decoded *in, uint32_t lane) {
    bool accumulates = in->op == GP_RSP_VRNDP || (in->op >= GP_RSP_VMACF && in->op <= GP_RSP_VMADH);
    bool reads_flags = in->op != GP_RSP_VADDC && in->op != GP_RSP_VSUBC && in->op != GP_RSP_VCH &&
                       in->op != GP_RSP_VCR;
    uint32_t shared = in->e >= 8 ? 7 : in->e >= 4 ? 3 : in->e >= 2;
    bool known = !accumulates || knows(b, RSP_ITEM_ACC + lane, UINT64_MAX);
    if (in->reads >> (32 + in->s) & 1)
        known &= knows(b, lane_item(in->s, lane), UINT64_MAX);
    if (in->reads >> (32 + in->t) & 1)
        known &= knows(b, lane_item(in->t, (lane & ~shared) | (in->e & shared)), UINT64_MAX);
    for (uint32_t i = 0; reads_flags && i < flags_used(in->op); i++)
        known &= knows(b, RSP_ITEM_FLAGS + i, 0x101U << lane);
    return known;
}

static bool knows_divisor(const rsp_belief *b, const gp_rsp_decoded *in) {
    const gp_rsp_vu *one = &b->chips[0].vu, *other = &b->chips[1].vu;
    bool may_be_long = (in->op == GP_RSP_VRCPL || in->op == GP_RSP_VRSQL) &&
                       (one->divide_in_loaded || other->divide_in_loaded);
    return knows(b, lane_item(in->t, in->e & 7), UINT64_MAX) &&
           (!may_be_long || (one->divide_in_loaded == other->divide_in_loaded &&
                             one->divide_in == other->divide_in));
}

static void step(rsp_belief *b) {
    for (uint32_t i = 0; i < 2; i++)
        gp_rsp_step_alone(&b->chips[i], &b->pins[i]);
}

static bool execute_vector(rsp_belief *b, const gp_rsp_decoded *in) {
    bool is_whole = gp_rsp_operations[in->op].form == GP_FORM_VECTOR;
    bool divides = in->op == GP_RSP_VRCP || in->op == GP_RSP_VRCPL || in->op == GP_RSP_VRSQ ||
                   in->op == GP_RSP_VRSQL;
    bool loses_quotient = divides && !knows_divisor(b, in);
    uint32_t doubted = 0;
    for (uint32_t lane = 0; is_whole && lane < GP_RSP_LANES; lane++)
        doubted |= (uint32_t)!knows_lane(b, in, lane) << lane;
    step(b);
    for (uint32_t lane = 0; lane < GP_RSP_LANES; lane++) {
        if (!(doubted >> lane & 1))
            continue;
        forget_bits(b, lane_item(in->d, lane), UINT64_MAX);
        forget_bits(b, RSP_ITEM_ACC + lane, in->op <= GP_RSP_VMADH ? UINT64_MAX : UINT16_MAX);
        for (uint32_t i = 0; i < flags_used(in->op); i++)
            forget_bits(b, RSP_ITEM_FLAGS + i, 0x101U << lane);
    }
    if (loses_quotient) {
        forget_quotient(b);
        forget_bits(b, lane_item(in->d, in->s & 7), UINT64_MAX);
    }
    return !doubted && !loses_quotient;
}

static bool execute_scalar(rsp_belief *b, const gp_rsp_decoded *in) {
    gp_rsp_form form = gp_rsp_operations[in->op].form;
    uint32_t operands = form == GP_FORM_STORE     ? 1U << in->s
                        : form == GP_FORM_MOVE_TO ? 0
                                                  : (uint32_t)in->reads;
    bool known = in->op != GP_RSP_MFC0;
    for (uint32_t reg = 1; reg < RSP_ITEM_LANES; reg++)
        known &= !(operands >> reg & 1) || knows(b, reg, UINT64_MAX);
    step(b);
    if (known || gp_rsp_is_branch(in->op))
        return known;
    forget_bits(b, b->pins[0].su.reg, UINT64_MAX);
    if (form == GP_FORM_STORE || form == GP_FORM_VECTOR_STORE)
        belief_forget_dmem(b);
    for (uint32_t item = RSP_ITEM_LANES; item < RSP_ITEM_ACC; item++) {
        if (in->writes >> (32 + (item - RSP_ITEM_LANES) / GP_RSP_LANES) & 1)
            forget_bits(b, item, UINT64_MAX);
    }
    return false;
}

bool belief_execute(rsp_belief *b, uint32_t pc, uint32_t word) {
    for (gp_rsp *chip = b->chips; chip < b->chips + 2; chip++) {
        chip->pc = (uint16_t)pc;
        if (chip->imem[pc / 4].word != word)
            gp_rsp_write(chip, GP_RSP_IMEM + pc, word);
    }
    const gp_rsp_decoded *in = &b->chips[0].imem[pc / 4];
    return gp_rsp_is_vector(in->op) ? execute_vector(b, in) : execute_scalar(b, in);
}
