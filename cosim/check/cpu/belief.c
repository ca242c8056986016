#include "check/cpu/belief.h"

/* Past this many values, tied bits become open: less is known, and nothing false. */
enum { VALUE_LIMIT = 1024, TRIAL_LIMIT = 1 << 13, MOST_OPENED = 16 };
/* A branch over one byte looks like one that is not taken, until the instructions after it. */
enum { BRANCH_FORESIGHT = 16 };

belief belief_new(register_bits open) {
    return (belief){.open = open, .values = g_array_new(false, false, sizeof(register_bits))};
}

void belief_clear(belief *b) {
    g_clear_pointer(&b->values, g_array_unref);
}

void belief_forget(belief *b, register_bits bits) {
    b->open |= bits;
    b->tied &= ~bits;
}

void belief_settle(belief *b, register_bits bits) {
    b->open &= ~bits;
    b->tied &= ~bits;
}

static gint by_value(gconstpointer a, gconstpointer b) {
    register_bits left = *(const register_bits *)a, right = *(const register_bits *)b;
    return (left > right) - (left < right);
}

static register_bits disagreement(const GArray *values) {
    register_bits bits = 0;
    for (guint i = 1; i < values->len; i++)
        bits |= g_array_index(values, register_bits, i) ^ g_array_index(values, register_bits, 0);
    return bits;
}

static void drop_repeats(belief *b) {
    g_array_set_size(b->values, b->tied ? b->values->len : 1);
    register_bits *values = &g_array_index(b->values, register_bits, 0);
    for (guint i = 0; i < b->values->len; i++)
        values[i] &= b->tied;
    g_array_sort(b->values, by_value);
    guint count = 1;
    for (guint i = 1; i < b->values->len; i++) {
        if (values[i] != values[count - 1])
            values[count++] = values[i];
    }
    g_array_set_size(b->values, count);
}

static void make_room(belief *b, register_bits needed) {
    drop_repeats(b);
    uint64_t trials = (uint64_t)b->values->len << __builtin_popcountll(needed & b->open);
    if (b->values->len > VALUE_LIMIT || trials > TRIAL_LIMIT) {
        belief_forget(b, b->tied);
        drop_repeats(b);
    }
}

static uint32_t merit(const trial *t) {
    return t->fit * 2 * LONGEST_INSTRUCTION + (t->fit == FIT_LOOSE ? t->reads_found : 0);
}

static bool is_likelier(const trial *a, const trial *b) {
    if (merit(a) != merit(b))
        return merit(a) > merit(b);
    return a->hold_count != b->hold_count && a->fit ? a->hold_count < b->hold_count
                                                    : a->agreed > b->agreed;
}

/* Tries each possibility for the bits `needed`, and keeps the best: as they were before the
 * instruction if its data is ignored, or else as it leaves them. */
static trial narrow(belief *b, trial_terms terms, gp_cpu_registers reg, register_bits needed,
                    register_bits changed) {
    make_room(b, needed);
    register_bits opened = needed & b->open, varied = 0;
    /* Only an unstable store can need more, and its index has then been guessed well. */
    if (__builtin_popcountll(opened) > MOST_OPENED)
        opened &= ~BITS_Y;
    g_autoptr(GArray) earlier = b->values;
    b->values = g_array_new(false, false, sizeof(register_bits));
    trial best = {0};
    for (guint i = 0; i < earlier->len; i++) {
        register_bits guess = 0;
        do {
            register_bits bits = g_array_index(earlier, register_bits, i) | guess;
            trial t = trial_run(&terms, registers_with(reg, b->tied | opened, bits));
            if (!b->values->len || merit(&t) > merit(&best)) {
                g_array_set_size(b->values, 0);
                varied = 0;
                best = t;
            }
            if (merit(&t) == merit(&best)) {
                register_bits kept = registers_pack(terms.ignores_data ? t.before : t.after);
                g_array_append_val(b->values, kept);
                varied |= registers_pack(t.before) ^ registers_pack(best.before);
                best = is_likelier(&t, &best) ? t : best;
            }
            terms.keeps_step |= best.fit > FIT_LOOSE;
            guess = (guess - opened) & opened;
        } while (guess);
    }
    b->unproven = (b->open & ~opened) | varied;
    b->open &= ~(opened | changed);
    b->tied = disagreement(b->values) & ~b->open;
    return best;
}

/* Keeps the values in which `flag` is as in `reg`. */
static void narrow_to_flag(belief *b, register_bits flag, gp_cpu_registers *reg) {
    guint count = 0;
    for (guint i = 0; (b->tied & flag) && i < b->values->len; i++) {
        register_bits value = g_array_index(b->values, register_bits, i);
        if (!((value ^ registers_pack(*reg)) & flag))
            g_array_index(b->values, register_bits, count++) = value;
    }
    if (count) {
        g_array_set_size(b->values, count);
        *reg = registers_with(*reg, b->tied, g_array_index(b->values, register_bits, 0));
        b->tied &= disagreement(b->values);
    }
    belief_settle(b, flag);
}

static trial pass(belief *b, trial_terms terms, gp_cpu_registers reg, uint64_t horizon);

// NOLINTBEGIN(misc-no-recursion): each level starts later, and none goes past the horizon
static uint64_t reach(trial_terms terms, bool has_decimal, trial_fit least, uint64_t horizon) {
    g_auto(belief) b = belief_new(BITS_ALL);
    gp_cpu_registers reg = {.pc = (uint16_t)core_at(terms.run, terms.start)->words[W_ADDR],
                            .has_decimal = has_decimal};
    terms.keeps_step = least > FIT_LOOSE;
    while (terms.start < horizon && !row_is_missing(core_at(terms.run, terms.start))) {
        terms.is_entry = trace_enters_interrupt(terms.run, terms.start, reg.pc);
        trial t = pass(&b, terms, reg, horizon);
        if (t.fit < least || t.is_blind)
            return MIN(terms.start + t.agreed, horizon - 1);
        if (t.is_cut || gp_instructions[t.opcode].operation == GP_OP_JAM)
            break;
        terms.start = t.end;
        reg = t.after;
        /* What a loose fit teaches is little, and slow to carry. */
        if (t.fit == FIT_LOOSE)
            belief_forget(&b, b.tied);
    }
    return horizon;
}

/* How far the trace goes on making sense after each of a branch's two ways. */
static void weigh(const trial_terms *terms, const trial ways[2], uint64_t horizon,
                  uint64_t worth[2]) {
    bool has_decimal = ways[0].before.has_decimal;
    bool is_open = ways[0].fit && ways[1].fit;
    worth[0] = worth[1] = 0;
    for (uint32_t round = 0; round < 2 && is_open; round++) {
        for (uint32_t i = 0; i < 2; i++) {
            trial_terms later = {.run = terms->run, .memory = terms->memory, .start = ways[i].end};
            uint64_t end = reach(later, has_decimal, round ? FIT_LOOSE : FIT_EXACT, horizon);
            /* A loose fit is easily had by chance. */
            worth[i] += end - (ways[i].fit == FIT_LOOSE);
            is_open &= end < horizon && !terms->keeps_step;
        }
    }
    for (uint32_t i = 0; i < 2; i++)
        worth[i] = worth[i] * (FIT_EXACT + 1) + ways[i].fit;
}

static trial pass_branch(belief *b, trial_terms terms, gp_cpu_registers reg, register_bits flag,
                         uint64_t horizon) {
    trial ways[2];
    uint64_t worth[2];
    horizon = MIN(horizon, terms.start + BRANCH_FORESIGHT);
    for (uint32_t i = 0; i < 2; i++)
        ways[i] = trial_run(&terms, registers_with(reg, flag, i ? flag : 0));
    weigh(&terms, ways, MAX(horizon, MAX(ways[0].end, ways[1].end)), worth);
    uint32_t way = worth[0] != worth[1] ? worth[1] > worth[0]
                   : ways[0].fit        ? ways[1].end < ways[0].end
                                        : ways[1].agreed > ways[0].agreed;
    reg = ways[way].before;
    if (worth[0] != worth[1])
        narrow_to_flag(b, flag, &reg);
    b->unproven = belief_unknown(b);
    ways[way].before = reg;
    reg.pc = ways[way].after.pc;
    ways[way].after = reg;
    return ways[way];
}

static trial pass(belief *b, trial_terms terms, gp_cpu_registers reg, uint64_t horizon) {
    trial t = trial_run(&terms, reg);
    operands op = operands_of(t.opcode, reg.has_decimal);
    register_bits doubtful = (op.steering | op.used) & belief_unknown(b);
    b->unproven = belief_unknown(b);
    if (doubtful && gp_instructions[t.opcode].mode == GP_MODE_REL)
        return pass_branch(b, terms, reg, doubtful, horizon);
    if ((op.steering & doubtful) && (op.used & doubtful)) {
        terms.ignores_data = true;
        t = narrow(b, terms, reg, op.steering, 0);
        reg = t.before;
        terms.ignores_data = false;
        /* With its address still open, the possibilities would be millions. */
        if (t.is_cut || t.fit == FIT_NONE) {
            belief_forget(b, op.steering | op.changed);
            b->unproven |= doubtful;
            return t.is_cut ? t : trial_run(&terms, reg);
        }
    }
    if (doubtful)
        t = narrow(b, terms, reg, op.steering | op.used, op.changed);
    else
        belief_settle(b, op.changed);
    if (t.is_blind || t.is_cut)
        belief_forget(b, op.changed);
    return t;
}
// NOLINTEND(misc-no-recursion)

trial belief_pass(belief *b, trial_terms terms, gp_cpu_registers reg) {
    return pass(b, terms, reg, UINT64_MAX);
}

uint64_t belief_reach(trial_terms terms, bool has_decimal, trial_fit least, uint64_t horizon) {
    return reach(terms, has_decimal, least, horizon);
}
