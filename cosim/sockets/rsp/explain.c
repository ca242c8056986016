/* Tells a difference in the RSP's terms: the instruction, and the register, lane, slice or flag. */
#include "sockets/rsp/sides.h"

enum { INSTRUCTIONS_BEFORE = 4, LOOK_BACK = 64 };

static const char *const side_names[SIDES] = {"model", "core"};

char *rsp_idle_reason(gp_rsp_activity activity, uint32_t awaited) {
    switch (activity) {
    case GP_RSP_HALTED: return g_strdup("halted");
    case GP_RSP_BUBBLE: return g_strdup("bubble: after a taken branch");
    case GP_RSP_STALL_VECTOR: return g_strdup_printf("stall: $v%" PRIu32 " is not ready", awaited);
    case GP_RSP_STALL_SCALAR: return g_strdup_printf("stall: $%" PRIu32 " is not ready", awaited);
    case GP_RSP_STALL_STORE: return g_strdup("stall: a store two cycles after a load");
    default: return NULL;
    }
}

static void describe_unit(const sample *s, uint32_t unit, char text[PROBE_TEXT_SIZE]) {
    char assembly[GP_RSP_TEXT_SIZE];
    *text = 0;
    if (!s->words[unit])
        return;
    gp_rsp_disassemble(s->words[R_SU_WORD + unit], s->words[R_SU_PC + unit], assembly);
    g_snprintf(text, PROBE_TEXT_SIZE, "$%03" PRIX32 " %s", s->words[R_SU_PC + unit], assembly);
}

void rsp_describe_scalar(const sample *model, char text[PROBE_TEXT_SIZE]) {
    describe_unit(model, R_SU_VALID, text);
}

void rsp_describe_vector(const sample *model, char text[PROBE_TEXT_SIZE]) {
    describe_unit(model, R_VU_VALID, text);
}

void rsp_describe_stall(const sample *model, char text[PROBE_TEXT_SIZE]) {
    uint32_t activity = model->words[R_ACTIVITY];
    g_autofree char *reason =
        model->valid & WORD_BIT(R_ACTIVITY) ? rsp_idle_reason(activity >> 5, activity & 31) : NULL;
    g_strlcpy(text, reason ? reason : "", PROBE_TEXT_SIZE);
}

static void append_instruction(GString *text, const sample *s, uint32_t unit) {
    char line[PROBE_TEXT_SIZE];
    describe_unit(s, unit, line);
    g_string_append(text, line);
}

void rsp_append_group(GString *text, const gp_rsp *chip, side_index which, const sample *group) {
    sample s = *group;
    uint32_t first = s.words[R_VU_PC] < s.words[R_SU_PC] ? R_VU_VALID : R_SU_VALID;
    for (uint32_t i = 0, shown = 0; i < 2; i++) {
        uint32_t unit = first ^ i;
        if (!s.words[unit])
            continue;
        if (which == CORE)
            s.words[R_SU_WORD + unit] = chip->imem[s.words[R_SU_PC + unit] / 4 % GP_RSP_WORDS].word;
        g_string_append(text, shown++ ? " | " : "");
        append_instruction(text, &s, unit);
    }
    g_autofree char *reason =
        which == MODEL ? rsp_idle_reason(s.words[R_ACTIVITY] >> 5, s.words[R_ACTIVITY] & 31) : NULL;
    if (!s.words[R_SU_VALID] && !s.words[R_VU_VALID])
        g_string_append(text, reason ? reason : "nothing");
}

void rsp_locate(lockstep *run, uint64_t cycle, GString *text) {
    g_string_append(text, ": ");
    rsp_append_group(text, NULL, MODEL, lockstep_sample(run, MODEL, cycle));
}

static void append_vectors(GString *text, const sample *const at[SIDES], uint32_t first) {
    for (side_index which = MODEL; which < SIDES; which++) {
        const uint32_t *words = at[which]->words + first;
        g_string_append_printf(text, "  %-6s", side_names[which]);
        for (uint32_t i = 0; i < VECTOR_WORDS; i++)
            g_string_append_printf(text, " %04" PRIX32 " %04" PRIX32, words[i] >> 16,
                                   words[i] & 0xFFFF);
        g_string_append_c(text, '\n');
    }
}

static void append_moved_byte(GString *text, const sample *model, uint32_t byte) {
    uint32_t word = model->words[R_SU_WORD];
    gp_rsp_op op = gp_rsp_op_of(word);
    uint32_t vt = word >> (op == GP_RSP_MTC2 ? 11 : 16) & 31;
    if (op == GP_RSP_LTV)
        vt = (vt & 24) | (((word >> 8 & 7) + byte / 2) & 7);
    if (op == GP_RSP_MTC2 || gp_rsp_operations[op].form == GP_FORM_VECTOR_LOAD)
        g_string_append_printf(text, "$v%" PRIu32 " lane %" PRIu32 "\n", vt, byte / 2);
    else
        g_string_append_printf(text, "the DMEM byte whose address ends in %" PRIX32 "\n", byte);
}

/* Returns the first word of the vector that differs, or 0. */
static uint32_t append_subject(GString *text, const sample *model, const difference *found) {
    static const char *const slices[] = {"high", "middle", "low"};
    static const char *const flags[][2] = {
        {"VCO carry", "VCO not-equal"}, {"VCC compare", "VCC clip"}, {"VCE", ""}};
    uint32_t word = found->word;
    uint32_t wrong = found->values[MODEL] ^ found->values[CORE];
    uint32_t first = word < R_VU_MASK ? R_SU_DATA : word - (word - R_VU_DATA) % VECTOR_WORDS;
    uint32_t byte = 4 * (word - first) + (uint32_t)__builtin_clz(wrong) / 8;
    uint32_t bit = (uint32_t)__builtin_ctz(wrong);
    if (word >= R_SU_DATA && word < R_VU_MASK) {
        append_moved_byte(text, model, byte);
        return first;
    }
    if (word >= R_VU_DATA && word < R_FLAGS) {
        if (word < R_ACC)
            g_string_append_printf(text, "$v%" PRIu32, model->words[R_VU_WORD] >> 6 & 31);
        else
            g_string_append_printf(text, "accumulator, %s slice,",
                                   slices[(word - R_ACC) / VECTOR_WORDS]);
        g_string_append_printf(text, " lane %" PRIu32 "\n", byte / 2);
        return first;
    }
    if (word >= R_FLAGS && word < R_HALTED)
        g_string_append_printf(text, "%s, lane %" PRIu32 "\n", flags[word - R_FLAGS][bit / 8],
                               bit % 8);
    else if (word == R_SU_VALUE)
        g_string_append_printf(text, "$%" PRIu32 "\n", model->words[R_SU_REG]);
    else if (g_str_equal(found->kind->name, "final-memory"))
        g_string_append_printf(text, "%s at $%03" PRIX32 "\n", found->signal,
                               found->addresses[MODEL]);
    else
        g_string_append_printf(text, "%s\n", found->signal);
    return 0;
}

void rsp_append_before(GString *text, lockstep *run, uint64_t cycle) {
    uint64_t first = cycle;
    for (uint32_t count = 0;
         first > 0 && cycle - first < LOOK_BACK && count < INSTRUCTIONS_BEFORE;) {
        const sample *s = lockstep_sample(run, MODEL, --first);
        count += s->words[R_SU_VALID] || s->words[R_VU_VALID];
    }
    for (const char *label = "before:"; first < cycle; first++) {
        const sample *s = lockstep_sample(run, MODEL, first);
        if (!s->words[R_SU_VALID] && !s->words[R_VU_VALID])
            continue;
        g_string_append_printf(text, "%-8s %" PRIu64 "  ", label, first);
        rsp_append_group(text, NULL, MODEL, s);
        g_string_append_c(text, '\n');
        label = "";
    }
}

void rsp_explain_samples(const gp_rsp *chip, const sample *const at[SIDES], const difference *found,
                         GString *text) {
    const sample *model = at[MODEL];
    g_string_append(text, ": ");
    if (found->opcode >= 0)
        append_instruction(text, model, gp_rsp_is_vector((uint32_t)found->opcode));
    else if (found->word == R_AT_REST)
        g_string_append(text, "the end of the program");
    else
        rsp_append_group(text, chip, MODEL, model);
    g_string_append(text, found->word > R_VU_PC ? "\n         " : "\n");
    uint32_t vector = found->word > R_VU_PC ? append_subject(text, model, found) : 0;
    if (vector)
        append_vectors(text, at, vector);
    for (side_index which = MODEL; !vector && which < SIDES; which++) {
        g_string_append_printf(text, "  %-7s", side_names[which]);
        if (found->word <= R_VU_PC)
            rsp_append_group(text, chip, which, at[which]);
        else
            g_string_append_printf(text, "%0*" PRIX32, found->word == R_SU_VALUE ? 8 : 2,
                                   found->values[which]);
        g_string_append_c(text, '\n');
    }
}

void rsp_explain(lockstep *run, const difference *found, GString *text) {
    const sample *at[SIDES] = {lockstep_sample(run, MODEL, found->cycle),
                               lockstep_sample(run, CORE, found->cycle)};
    rsp_explain_samples(rsp_model_chip(run->sides[MODEL]), at, found, text);
    rsp_append_before(text, run, found->cycle);
}
