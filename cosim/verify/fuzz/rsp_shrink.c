/* Lays the last instructions before a difference out in a line, behind loads of the registers as
 * they then were, and drops all that it can. */
#include "sockets/rsp/sides.h"
#include "verify/fuzz/rsp.h"
#include "verify/rsp_programs.h"

enum { SCRATCH = 28, ROOM = GP_RSP_WORDS - 8, SCALARS = 0x200, FLAGS = 0x280 };

typedef struct {
    uint32_t word;
    uint32_t jump_bits; /* of a JR's or JALR's target, those that choose no instruction */
    bool sets_up;
} line;

typedef struct {
    fuzz_round *round;
    test_case *c;
    trial original;
    bool trusts_registers; /* to start as 0 */
    guint fixed;           /* how many lines must stay, as they set up */
    rsp_program best;
} shrinker;

static void add(GArray *words, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low) {
    g_array_append_vals(words, &(uint32_t){gp_rsp_encode(op, rs, rt, low)}, 1);
}

/* Every branch skips one NOP after its delay slot, so the line always ends, and shows if it did. */
static void put_branch(GArray *words, line branch, uint32_t in_slot) {
    gp_rsp_form form = gp_rsp_operations[gp_rsp_op_of(branch.word)].form;
    uint32_t word = branch.word;
    if (form == GP_FORM_JUMP_REGISTER)
        add(words, GP_RSP_ORI, 0, word >> 21 & 31, branch.jump_bits | 4 * (words->len + 4));
    else if (form == GP_FORM_JUMP)
        word = (word & ~(GP_RSP_WORDS - 1U)) | (words->len + 3);
    else
        word = (word & ~0xFFFFU) | 2;
    g_array_append_vals(words, (uint32_t[]){word, in_slot, 0}, 3);
}

static bool starts_dma(uint32_t word) {
    uint32_t number = word >> 11 & 15;
    return gp_rsp_op_of(word) == GP_RSP_MTC0 &&
           (number == GP_SP_READ_LENGTH || number == GP_SP_WRITE_LENGTH);
}

static bool lay_out(const shrinker *k, const GArray *lines, rsp_program *program) {
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    const line *end = (const line *)lines->data + lines->len;
    for (const line *l = (const line *)lines->data; l < end; l++) {
        bool is_branch = gp_rsp_is_branch(gp_rsp_op_of(l->word));
        bool fills_slot = is_branch && l + 1 < end && !gp_rsp_is_branch(gp_rsp_op_of(l[1].word)) &&
                          !starts_dma(l[1].word);
        if (is_branch)
            put_branch(words, *l, fills_slot ? l[1].word : 0);
        else
            g_array_append_val(words, l->word);
        /* A core with other timing may fairly lose a race with its DMA. */
        if (starts_dma(l->word) && l + 1 < end && k->round->campaign->plan.how.level != LEVEL_BUS) {
            add(words, GP_RSP_MFC0, 0, SCRATCH, GP_SP_DMA_BUSY << 11);
            add(words, GP_RSP_BNE, SCRATCH, 0, (uint32_t)-2);
            add(words, GP_RSP_SLL, 0, 0, 0);
        }
        l += fills_slot;
    }
    add(words, GP_RSP_BREAK, 0, 0, 0);
    for (size_t i = 0; i < GP_RSP_WORDS; i++) {
        uint32_t word = i < words->len ? g_htonl(g_array_index(words, uint32_t, i)) : 0;
        memcpy(program->memory + GP_RSP_IMEM + 4 * i, &word, sizeof word);
    }
    return words->len <= ROOM;
}

/* A DMA whose address has been dropped could write over the program. */
static bool stays_intact(const rsp_program *program) {
    g_autoptr(rsp_dry_run) run = rsp_dry_run_new(program);
    while (rsp_dry_step(run) && run->chip.instructions < (uint64_t)4 * GP_RSP_WORDS)
        continue;
    bool is_intact = gp_rsp_at_rest(&run->chip);
    for (size_t i = 0; i < GP_RSP_WORDS; i++)
        is_intact &= !memcmp(&(uint32_t){g_htonl(run->chip.imem[i].word)},
                             program->memory + GP_RSP_IMEM + 4 * i, 4);
    return is_intact;
}

static bool still_fails(shrinker *k) {
    trial now = round_try(k->round, k->c);
    return trials_are_alike(&now, &k->original) && now.first.opcode == k->original.first.opcode;
}

static bool fails_with(void *context, GArray *lines) {
    shrinker *k = context;
    guint setting_up = 0;
    for (guint i = 0; i < lines->len; i++)
        setting_up += g_array_index(lines, line, i).sets_up;
    return setting_up >= k->fixed && lay_out(k, lines, &k->c->rsp) && stays_intact(&k->c->rsp) &&
           still_fails(k);
}

static void add_setup(GArray *lines, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low) {
    g_array_append_vals(lines, &(line){gp_rsp_encode(op, rs, rt, low), 0, true}, 1);
}

static void put_word(uint8_t *to, uint32_t value) {
    memcpy(to, &(uint32_t){g_htonl(value)}, sizeof value);
}

/* The registers go where loads from register 0 reach: at the start of DMEM, or at its end. The
 * accumulator and the divider only get some value. */
static void restore_state(const gp_rsp *chip, uint32_t base, rsp_program *program, GArray *lines) {
    uint8_t *state = (uint8_t *)memcpy(program->memory, chip->dmem, GP_RSP_MEMORY_SIZE) + base;
    add_setup(lines, GP_RSP_VMUDN, 0, 0, 0);
    add_setup(lines, GP_RSP_VRCP, 0, 0, 0);
    for (uint32_t i = GP_VCO; i <= GP_VCE; i++) {
        add_setup(lines, GP_RSP_ORI, 0, 1, gp_rsp_flags(&chip->vu, i));
        add_setup(lines, GP_RSP_CTC2, 0, 1, i << 11);
    }
    for (size_t i = 0; i < 32; i++) {
        const uint16_t *lanes = chip->vu.v[i].lane;
        for (size_t n = 0; n < GP_RSP_LANES; n += 2)
            put_word(state + 16 * i + 2 * n, (uint32_t)lanes[n] << 16 | lanes[n + 1]);
        put_word(state + SCALARS + 4 * i, chip->r[i]);
        add_setup(lines, GP_RSP_LQV, 0, (uint32_t)i, (base / 16 + (uint32_t)i) % 128);
        add_setup(lines, GP_RSP_LW, 0, (uint32_t)i, base + SCALARS + 4 * (uint32_t)i);
    }
}

/* The instructions from one count to another. A loop that waits for DMA runs once here. */
static GArray *excerpt(const rsp_program *from, uint64_t first, uint64_t end, uint32_t base,
                       rsp_program *program) {
    GArray *lines = g_array_new(false, false, sizeof(line));
    g_autoptr(rsp_dry_run) run = rsp_dry_run_new(from);
    const gp_rsp *chip = &run->chip;
    while (chip->instructions < first && rsp_dry_step(run))
        continue;
    if (first)
        restore_state(chip, base, program, lines);
    else
        *program = *from;
    do {
        const gp_rsp_decoded *in = &chip->imem[chip->pc / 4];
        line next = {in->word, chip->r[in->s] & 0xF003, false};
        if (in->op != GP_RSP_BREAK && (in->word || end - first < ROOM))
            g_array_append_val(lines, next);
    } while (rsp_dry_step(run) && chip->instructions < end && !gp_rsp_at_rest(chip));
    return lines;
}

static guint list_program(const rsp_program *program, GPtrArray *listing) {
    g_autoptr(rsp_dry_run) run = rsp_dry_run_new(program);
    bool ran[GP_RSP_WORDS] = {0};
    uint32_t words[GP_RSP_WORDS];
    while (rsp_dry_tick(run)) {
        const gp_rsp_pins *p = &run->pins;
        if (p->su.valid)
            ran[p->su.pc / 4] = true, words[p->su.pc / 4] = p->su.word;
        if (p->vu.valid)
            ran[p->vu.pc / 4] = true, words[p->vu.pc / 4] = p->vu.word;
    }
    guint length = 0;
    for (uint32_t i = 0; i < GP_RSP_WORDS; i++) {
        char text[GP_RSP_TEXT_SIZE];
        length += ran[i];
        if (!ran[i] || !listing)
            continue;
        gp_rsp_disassemble(words[i], 4 * i, text);
        g_ptr_array_add(listing, g_strdup_printf("$%03" PRIX32 "  %s", 4 * i, text));
    }
    return length;
}

static bool try_excerpt(shrinker *k, uint64_t first, uint64_t end, uint32_t base) {
    g_autoptr(GArray) lines = excerpt(&k->best, first, end, base, &k->c->rsp);
    k->fixed = 0;
    for (guint i = 0; i < lines->len && !k->trusts_registers; i++)
        k->fixed += g_array_index(lines, line, i).sets_up;
    if ((!first && !k->trusts_registers) || !fails_with(k, lines))
        return false;
    shrink_list(lines, fails_with, k);
    lay_out(k, lines, &k->c->rsp);
    if (list_program(&k->c->rsp, NULL) >= list_program(&k->best, NULL))
        return false;
    k->best = k->c->rsp;
    return true;
}

/* Returns whether some excerpt was shorter. */
static bool try_excerpts(shrinker *k) {
    /* The model may be a little past the difference, and it has counted a wait's every turn. */
    k->c->rsp = k->best;
    still_fails(k);
    uint64_t seen = rsp_model_chip(k->round->rig->sides[MODEL])->instructions;
    g_autoptr(rsp_dry_run) run = rsp_dry_run_new(&k->best);
    while (run->chip.instructions < seen && rsp_dry_tick(run))
        continue;
    g_autoptr(rsp_dry_run) untimed = rsp_dry_run_new(&k->best);
    uint64_t end = 0;
    while (rsp_dry_step(untimed) && untimed->chip.instructions <= seen) {
        if (untimed->chip.pc == run->chip.pc)
            end = untimed->chip.instructions;
    }
    end = end ? end : untimed->chip.instructions;
    for (uint64_t size = 1; size < MIN(end, ROOM); size += size / 2 + 1) {
        if (try_excerpt(k, end - size, end, 0) || try_excerpt(k, end - size, end, 0xD00))
            return true;
    }
    return try_excerpt(k, 0, end, 0);
}

/* Turns ever smaller stretches into NOPs, which keeps every loop, wait and address. */
static void blank_out(shrinker *k) {
    for (uint32_t size = GP_RSP_MEMORY_SIZE / 2; size >= 4; size /= 2) {
        for (uint32_t start = 0; start < GP_RSP_MEMORY_SIZE; start += size) {
            k->c->rsp = k->best;
            if (rsp_blank_out(&k->c->rsp, start, start + size) && still_fails(k))
                k->best = k->c->rsp;
        }
    }
}

/* Stores every register before anything has been loaded. */
static bool starts_as_model(shrinker *k) {
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(line));
    for (uint32_t i = 0; i < 32; i++) {
        add_setup(lines, GP_RSP_SW, 0, i, SCALARS + 4 * i);
        add_setup(lines, GP_RSP_SQV, 0, i, i);
    }
    for (uint32_t i = 0; i <= GP_ACC_SLICES; i++) {
        add_setup(lines, i < GP_ACC_SLICES ? GP_RSP_VSAR : GP_RSP_VRCPH, 8 + i, 0, 0);
        add_setup(lines, GP_RSP_SQV, 0, 0, 48 + i);
        add_setup(lines, GP_RSP_CFC2, 0, 1, i % 3 << 11);
        add_setup(lines, GP_RSP_SW, 0, 1, FLAGS + 4 * i);
    }
    k->c->rsp = (rsp_program){0};
    lay_out(k, lines, &k->c->rsp);
    trial t = round_try(k->round, k->c);
    return t.outcome != RUN_DIFFERED || t.first.values[MODEL] != 0 ||
           g_str_equal(t.first.kind->name, "issue-timing");
}

void rsp_shrink(fuzz_round *round, test_case *failing, GPtrArray *listing) {
    shrinker k = {round, failing, round_try(round, failing), .best = failing->rsp};
    k.trusts_registers = starts_as_model(&k);
    if (!try_excerpts(&k))
        blank_out(&k);
    while (try_excerpts(&k))
        continue;
    failing->rsp = k.best;
    list_program(&k.best, listing);
}
