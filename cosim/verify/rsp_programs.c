#include "verify/rsp_programs.h"

#include <glib.h>
#include <string.h>

/* Random instructions write none of these three registers. */
enum { SCRATCH = 28, RETURN = 29, COUNTER = 30, LINK = 31 };
enum {
    LOOPS = 12,
    BODY_END = 0xD80,
    OVERLAY = 0xFC0,
    OVERLAY_WORDS = 8,
    OVERLAY_IN_RDRAM = 0x4000
};
enum { PREAMBLE_END = 4 * (2 * 32 + 3 + 2), LOG = 0x700, LOG_ENTRY = 0x50, FINAL_STATE = 0xD00 };

typedef struct {
    rsp_program *program;
    GRand *random;
    uint32_t pc;
    bool racy;
} writer;

static uint32_t below(writer *w, uint32_t end) {
    return (uint32_t)g_rand_int_range(w->random, 0, (gint32)end);
}

static uint16_t edgy_half(writer *w) {
    static const uint16_t edges[] = {0,      0,      1,      0x7FFF, 0x8000, 0x8000,
                                     0x8001, 0xFFFF, 0xFFFE, 0x4000, 0xC000, 0x20};
    return below(w, 2) ? edges[below(w, G_N_ELEMENTS(edges))] : (uint16_t)below(w, 0x10000);
}

/* Mostly one of the few that its neighbours use, so that they wait for one another. */
static uint32_t any_register(writer *w) {
    return (below(w, 4) ? w->pc / 128 * 3 + below(w, 4) : below(w, 32)) % 32;
}

bool rsp_is_free(uint32_t scalar_register) {
    return scalar_register < SCRATCH || scalar_register > COUNTER;
}

static uint32_t free_register(writer *w) {
    uint32_t number = any_register(w);
    return rsp_is_free(number) ? number : number - SCRATCH;
}

static void emit(writer *w, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low) {
    g_assert(w->pc < GP_RSP_MEMORY_SIZE);
    uint32_t word = g_htonl(gp_rsp_encode(op, rs, rt, low));
    memcpy(w->program->memory + GP_RSP_IMEM + w->pc, &word, sizeof word);
    w->pc += 4;
}

static void emit_vector(writer *w, gp_rsp_op op, uint32_t vd, uint32_t vs, uint32_t vt,
                        uint32_t e) {
    emit(w, op, e, vt, vs << 11 | vd << 6);
}

static void emit_constant(writer *w, uint32_t number, uint32_t value) {
    if (value >> 16)
        emit(w, GP_RSP_LUI, 0, number, value >> 16);
    emit(w, GP_RSP_ORI, value >> 16 ? number : 0, number, value);
}

static void emit_cop0(writer *w, gp_sp_register number, uint32_t value) {
    emit_constant(w, SCRATCH, value);
    emit(w, GP_RSP_MTC0, 0, SCRATCH, (uint32_t)number << 11);
}

bool rsp_is_confirmed(gp_rsp_op op) {
    return gp_rsp_operations[op].name && op != GP_RSP_NOP && op != GP_RSP_RESERVED;
}

bool rsp_has_element(gp_rsp_op op) {
    return gp_rsp_is_vector(op) || op == GP_RSP_MFC2 || op == GP_RSP_MTC2 ||
           (op >= GP_RSP_LBV && op <= GP_RSP_STV);
}

uint32_t rsp_element_of(uint32_t word) {
    return word >> (gp_rsp_is_vector(gp_rsp_op_of(word)) ? 21 : 7) & 15;
}

/* Any but a branch, BREAK or COP0. Returns the register that it writes, if it names one. */
static uint32_t emit_plain(writer *w, gp_rsp_op op, uint32_t e) {
    uint32_t s = any_register(w);
    uint32_t t = any_register(w);
    uint32_t d = any_register(w);
    uint32_t written = free_register(w);
    uint32_t offset = below(w, 128);
    uint32_t immediate = edgy_half(w);
    uint32_t flags = below(w, w->racy ? 32 : 3);
    gp_rsp_form form = gp_rsp_operations[op].form;
    if (gp_rsp_is_vector(op)) {
        emit_vector(w, op, d, s, t, e);
        return d;
    }
    if (op == GP_RSP_CFC2 || op == GP_RSP_CTC2)
        emit(w, op, 0, written, flags << 11);
    else if (op == GP_RSP_MFC2 || op == GP_RSP_MTC2)
        emit(w, op, 0, written, d << 11 | e << 7);
    else if (form == GP_FORM_VECTOR_LOAD || form == GP_FORM_VECTOR_STORE)
        emit(w, op, offset % 5 ? s : 0, t, e << 7 | offset);
    else if (form == GP_FORM_SHIFT)
        emit(w, op, 0, t, written << 11 | offset % 32 << 6);
    else if ((uint32_t)op >= GP_RSP_SPECIAL)
        emit(w, op, s, t, written << 11);
    else
        emit(w, op, op == GP_RSP_LUI ? 0 : s, written, immediate);
    return form == GP_FORM_VECTOR_LOAD ? t : op == GP_RSP_MTC2 ? d : written;
}

uint32_t rsp_plain_word(GRand *random, gp_rsp_op op, uint32_t element, bool racy) {
    rsp_program spare;
    writer w = {.program = &spare, .random = random, .racy = racy};
    w.pc = 4 * below(&w, GP_RSP_WORDS);
    emit_plain(&w, op, element);
    uint32_t word;
    memcpy(&word, spare.memory + GP_RSP_IMEM + w.pc - 4, sizeof word);
    return g_ntohl(word);
}

static gp_rsp_op choose(writer *w, bool branch) {
    for (;;) {
        gp_rsp_op op = below(w, GP_RSP_OPS);
        if ((w->racy ? gp_rsp_operations[op].name != NULL : rsp_is_confirmed(op)) &&
            gp_rsp_is_branch(op) == branch && !gp_rsp_is_control(op))
            return op;
    }
}

/* Fresh values keep the registers from decaying to 0. */
static void emit_filler(writer *w) {
    gp_rsp_op op = below(w, 8) ? choose(w, false) : below(w, 3) ? GP_RSP_LQV : GP_RSP_LW;
    emit_plain(w, op, below(w, 4) ? below(w, 16) : 0);
}

static void emit_jump(writer *w, gp_rsp_op op, uint32_t target) {
    gp_rsp_form form = gp_rsp_operations[op].form;
    uint32_t s = any_register(w);
    uint32_t t = any_register(w);
    if (form == GP_FORM_JUMP)
        emit(w, op, s, t, below(w, 64) << 10 | target / 4);
    else if (form == GP_FORM_JUMP_REGISTER)
        emit(w, op, RETURN, 0, op == GP_RSP_JALR ? free_register(w) << 11 : 0);
    else
        emit(w, op, s, form == GP_FORM_BRANCH ? 0 : t, (target - w->pc - 4) / 4);
}

/* Forward, over a few instructions. Sometimes its delay slot holds another. */
static void emit_branch(writer *w, gp_rsp_op op) {
    uint32_t end = w->pc + 4 * (5 + below(w, 3));
    uint32_t target = end - 4 * (1 + below(w, 2));
    emit_constant(w, RETURN, target | below(w, 16) << 12 | (w->racy ? below(w, 4) : 0));
    emit_jump(w, op, target);
    if (w->racy && !below(w, 6))
        emit_jump(w, below(w, 2) ? GP_RSP_J : GP_RSP_BNE, end);
    while (w->pc < end)
        emit_filler(w);
}

static void emit_dma_wait(writer *w) {
    emit(w, GP_RSP_MFC0, 0, SCRATCH, GP_SP_DMA_BUSY << 11);
    emit(w, GP_RSP_BNE, SCRATCH, 0, (uint32_t)-2);
    emit(w, GP_RSP_SLL, 0, 0, 0);
}

static void emit_dma(writer *w, uint32_t mem_addr, uint32_t dram_addr, gp_sp_register direction,
                     uint32_t length) {
    emit_cop0(w, GP_SP_MEM_ADDR, mem_addr);
    emit_cop0(w, GP_SP_DRAM_ADDR, dram_addr);
    emit_cop0(w, direction, length);
}

/* Adds a register to the running sum in LINK, so that level result sees it too. */
static void emit_fold(writer *w, uint32_t number) {
    emit(w, GP_RSP_ADDU, LINK, number, LINK << 11);
    emit(w, GP_RSP_SLL, 0, LINK, SCRATCH << 11 | 5 << 6);
    emit(w, GP_RSP_ADDU, LINK, SCRATCH, LINK << 11);
}

/* Out to anywhere in RDRAM and back, with the length, the count or the skip at its full width. */
static void emit_wide_dma(writer *w) {
    static const uint32_t fields[] = {0xFFF, 0xFF000, 0xFFF00000};
    uint32_t field = fields[below(w, G_N_ELEMENTS(fields))];
    uint32_t length =
        (below(w, 4) ? g_rand_int(w->random) & field : field) | (field >> 20 ? 0x1000 : 0);
    uint32_t dram_addr = below(w, RDRAM_SIZE - 0x4000);
    emit_dma_wait(w);
    emit_dma(w, below(w, 0x1000), dram_addr, GP_SP_WRITE_LENGTH, length);
    emit_dma(w, below(w, 0x1000), dram_addr, GP_SP_READ_LENGTH, length);
    emit_dma_wait(w);
    for (uint32_t number = GP_SP_MEM_ADDR; field == fields[0] && number < GP_SP_STATUS; number++) {
        emit(w, GP_RSP_MFC0, 0, SCRATCH, number << 11);
        emit_fold(w, SCRATCH);
    }
}

static void emit_random_dma(writer *w) {
    if (!below(w, 4)) {
        emit_wide_dma(w);
        return;
    }
    for (uint32_t count = 1 + below(w, 2); count; count--) {
        bool to_rdram = below(w, 3);
        uint32_t mem_addr = below(w, 4) ? below(w, 0x1000) : 0xFE0 + below(w, 0x20);
        if (to_rdram && !below(w, 4)) {
            /* A waiting read would take this address, and overwrite the program. */
            emit_dma_wait(w);
            mem_addr |= GP_RSP_IMEM;
        }
        uint32_t dram_addr = w->racy && !below(w, 8) ? (1 + below(w, 2)) * RDRAM_SIZE - 0x20 : 0;
        dram_addr += below(w, dram_addr ? 0x20 : 0x100);
        uint32_t length = below(w, 0x50);
        length |= below(w, 3) << 12;
        length |= below(w, 0x30) << 20;
        emit_dma(w, mem_addr, dram_addr, to_rdram ? GP_SP_WRITE_LENGTH : GP_SP_READ_LENGTH, length);
    }
    if (!w->racy)
        emit_dma_wait(w);
}

/* Copies a few instructions through RDRAM to the end of IMEM, and calls them there. */
static void emit_overlay(writer *w) {
    w->pc += w->pc & 4;
    uint32_t source = w->pc + 8;
    emit(w, GP_RSP_J, 0, 0, source / 4 + OVERLAY_WORDS);
    for (uint32_t i = 0; i < OVERLAY_WORDS - 1; i++)
        emit_filler(w);
    emit(w, GP_RSP_JR, RETURN, 0, 0);
    emit_filler(w);
    emit_dma_wait(w);
    emit_dma(w, GP_RSP_IMEM | source, OVERLAY_IN_RDRAM, GP_SP_WRITE_LENGTH, 4 * OVERLAY_WORDS - 1);
    emit_dma(w, GP_RSP_IMEM | OVERLAY, OVERLAY_IN_RDRAM, GP_SP_READ_LENGTH, 4 * OVERLAY_WORDS - 1);
    emit_dma_wait(w);
    emit_constant(w, RETURN, OVERLAY);
    emit(w, GP_RSP_JALR, RETURN, 0, RETURN << 11);
    emit_filler(w);
}

static uint32_t emit_status_access(writer *w) {
    uint32_t read = free_register(w);
    if (!below(w, 3))
        emit_cop0(w, GP_SP_STATUS, g_rand_int(w->random) & 0x1FFFFBC);
    else if (!below(w, 3))
        emit(w, GP_RSP_MTC0, 0, below(w, 2) ? read : 0, GP_SP_SEMAPHORE << 11);
    emit(w, GP_RSP_MFC0, 0, read,
         (below(w, 3) ? (w->racy ? below(w, 16) : GP_SP_STATUS + below(w, 3)) : GP_SP_SEMAPHORE)
             << 11);
    return read;
}

static writer begin(rsp_program *program, uint64_t seed, bool racy) {
    writer w = {program, g_rand_new_with_seed_array((guint32[]){(guint32)seed, seed >> 32}, 2), 0,
                racy};
    *program = (rsp_program){0};
    /* Compares and clips turn on operands that are equal or opposite, or one off. */
    uint32_t base = below(&w, 0x10000);
    const uint32_t relatives[] = {base, base, -base, -base, ~base, base + 1, base - 1, 1 - base};
    for (uint32_t i = 0; i < GP_RSP_MEMORY_SIZE; i += 2) {
        uint16_t half = below(&w, 5) < 2 ? (uint16_t)relatives[below(&w, G_N_ELEMENTS(relatives))]
                                         : edgy_half(&w);
        half = g_htons(half);
        memcpy(program->memory + i, &half, sizeof half);
    }
    for (uint32_t i = 0; i < 32; i++) {
        emit(&w, GP_RSP_LW, 0, i, 0x200 + 4 * i);
        emit(&w, GP_RSP_LQV, 0, i, i);
    }
    for (uint32_t flags = GP_VCO; flags <= GP_VCE; flags++)
        emit(&w, GP_RSP_CTC2, 0, 1 + flags, flags << 11);
    emit_vector(&w, GP_RSP_VMUDN, 0, 0, 1, 0);
    emit_vector(&w, GP_RSP_VRCP, 0, 0, 1, 0);
    return w;
}

/* The accumulator and the flags, after SCRATCH's first 16 bytes. */
static void emit_save_hidden(writer *w) {
    for (uint32_t i = 0; i < GP_ACC_SLICES; i++) {
        emit_vector(w, GP_RSP_VSAR, 31, 0, 0, 8 + i);
        emit(w, GP_RSP_SQV, SCRATCH, 31, 1 + i);
        emit(w, GP_RSP_CFC2, 0, RETURN, i << 11);
        emit(w, GP_RSP_SH, SCRATCH, RETURN, 0x40 + 2 * i);
    }
}

static void finish(writer *w, bool by_status) {
    emit_constant(w, SCRATCH, FINAL_STATE);
    for (uint32_t i = 0; i < 32; i++) {
        emit(w, GP_RSP_SW, SCRATCH, i, LOG_ENTRY + 4 * i);
        emit(w, GP_RSP_SQV, SCRATCH, i, 16 + i);
    }
    emit_save_hidden(w);
    if (w->racy && !below(w, 4)) {
        emit_cop0(w, GP_SP_STATUS, below(w, 2) ? GP_SP_SET_HALT : GP_SP_CLEAR_SSTEP << 1);
        emit_filler(w);
    }
    if (by_status) {
        emit_cop0(w, GP_SP_STATUS, GP_SP_SET_HALT);
        w->pc += 16;
    }
    emit(w, GP_RSP_BREAK, 0, 0, 0);
    g_rand_free(w->random);
}

static void emit_snippet(writer *w, const uint32_t *words) {
    for (uint32_t i = 0; i < RSP_SNIPPET_WORDS; i++, w->pc += 4)
        memcpy(w->program->memory + GP_RSP_IMEM + w->pc, &(uint32_t){g_htonl(words[i])}, 4);
}

void rsp_random_program(rsp_program *program, uint64_t seed, bool racy) {
    rsp_program_around(program, seed, racy, NULL, 0);
}

void rsp_program_around(rsp_program *program, uint64_t seed, bool racy, const uint32_t *snippets,
                        uint32_t count) {
    writer w = begin(program, seed, racy);
    emit_constant(&w, COUNTER, LOOPS);
    uint32_t loop = w.pc;
    while (w.pc < BODY_END) {
        uint32_t luck = below(&w, 400);
        if (count && luck >= 270)
            emit_snippet(&w, snippets + (size_t)RSP_SNIPPET_WORDS * --count);
        else if (luck < 1)
            emit_overlay(&w);
        else if (luck < 4)
            emit_random_dma(&w);
        else if (luck < 14)
            emit_status_access(&w);
        else if (luck < 36)
            emit_branch(&w, choose(&w, true));
        else
            emit_filler(&w);
    }
    emit(&w, GP_RSP_ADDIU, COUNTER, COUNTER, (uint32_t)-1);
    emit(&w, GP_RSP_BGTZ, COUNTER, 0, (loop - w.pc - 4) / 4);
    emit_filler(&w);
    finish(&w, false);
}

/* Many more operands and flags, as a sum. VRCP and VRSQ get every entry of their tables. */
static void emit_sweep(writer *w, gp_rsp_op op) {
    enum { SPARE = FINAL_STATE - 16, TABLE_START = 0x2000 };
    bool has_table = op == GP_RSP_VRCP || op == GP_RSP_VRSQ;
    emit_constant(w, COUNTER, has_table ? 0x8000 - TABLE_START : GP_RSP_MEMORY_SIZE / 2);
    emit_constant(w, RETURN, SPARE);
    uint32_t loop = w->pc;
    emit(w, GP_RSP_ADDIU, COUNTER, COUNTER, (uint32_t)-16);
    for (uint32_t i = GP_VCO; i <= GP_VCE; i++) {
        emit(w, GP_RSP_LQV, COUNTER, i, 5 * i);
        emit(w, GP_RSP_LW, COUNTER, SCRATCH, 0x100 + 4 * i);
        emit(w, GP_RSP_CTC2, 0, SCRATCH, i << 11);
    }
    if (has_table) {
        emit(w, GP_RSP_ADDIU, COUNTER, SCRATCH, TABLE_START);
        emit(w, GP_RSP_MTC2, 0, SCRATCH, 1 << 11);
    }
    emit_vector(w, op, 2, 0, 1, 0);
    if (has_table)
        emit_vector(w, GP_RSP_VRCPH, 2, 1, 1, 0);
    emit(w, GP_RSP_SQV, RETURN, 2, 0);
    for (uint32_t i = 0; i < 4; i++) {
        emit(w, GP_RSP_LW, RETURN, SCRATCH, 4 * i);
        emit_fold(w, SCRATCH);
        emit(w, GP_RSP_CFC2, 0, SCRATCH, i % 3 << 11);
        emit_fold(w, SCRATCH);
    }
    emit(w, GP_RSP_BGTZ, COUNTER, 0, (loop - w->pc - 4) / 4);
    w->pc += 4;
}

/* From the last two words of IMEM, a link wraps to 0. */
static void emit_link_at_end(writer *w, gp_rsp_op op) {
    enum { LAST_PAIR = GP_RSP_MEMORY_SIZE - 8 };
    uint32_t back = w->pc + 12;
    emit_constant(w, RETURN, back);
    emit(w, GP_RSP_J, 0, 0, LAST_PAIR / 4);
    w->pc = LAST_PAIR;
    if (op == GP_RSP_JALR)
        emit(w, op, RETURN, 0, LINK << 11);
    else
        emit(w, op, 0, 0, (op == GP_RSP_JAL ? back : back - LAST_PAIR - 4) / 4);
    w->pc = back;
}

void rsp_operation_program(rsp_program *program, uint64_t seed, gp_rsp_op op) {
    writer w = begin(program, seed << 8 | op, false);
    for (uint32_t e = 0; e < 16 && op != GP_RSP_BREAK; e++) {
        uint32_t written = LINK;
        emit(&w, GP_RSP_LQV, 0, 31, below(&w, 64));
        emit(&w, GP_RSP_CTC2, 0, any_register(&w), e % 3 << 11);
        if (op >= GP_RSP_VRCP && op <= GP_RSP_VRSQH && below(&w, 2))
            emit_plain(&w, GP_RSP_VRCPH, 8);
        if (gp_rsp_is_branch(op))
            emit_branch(&w, op);
        else if (op == GP_RSP_MTC0)
            (e ? emit_random_dma : emit_overlay)(&w);
        else
            written = op == GP_RSP_MFC0 ? emit_status_access(&w) : emit_plain(&w, op, e);
        emit_constant(&w, SCRATCH, LOG + LOG_ENTRY * e);
        emit(&w, GP_RSP_SQV, SCRATCH, written, 0);
        emit(&w, GP_RSP_SW, SCRATCH, written, 0x48);
        emit_save_hidden(&w);
    }
    if (gp_rsp_is_vector(op))
        emit_sweep(&w, op);
    if (op == GP_RSP_JAL || op == GP_RSP_JALR || op == GP_RSP_BGEZAL)
        emit_link_at_end(&w, op);
    finish(&w, op == GP_RSP_MTC0 && (seed & 1));
}

bool rsp_blank_out(rsp_program *program, uint32_t start, uint32_t end) {
    bool changed = false;
    for (uint32_t pc = MAX(start, PREAMBLE_END); pc < end; pc += 4) {
        uint32_t word;
        memcpy(&word, program->memory + GP_RSP_IMEM + pc, sizeof word);
        word = g_ntohl(word);
        gp_rsp_op op = gp_rsp_op_of(word);
        uint32_t rt = word >> 16 & 31;
        bool steers = (op == GP_RSP_ORI || op == GP_RSP_LUI || op == GP_RSP_ADDIU) &&
                      rt >= SCRATCH && rt <= COUNTER;
        if (word == 0 || steers || gp_rsp_is_branch(op) || gp_rsp_is_control(op))
            continue;
        memset(program->memory + GP_RSP_IMEM + pc, 0, sizeof word);
        changed = true;
    }
    return changed;
}
