/* What counts as a difference in the rdp socket, and its name. */
#include "sockets/rdp/describe.h"
#include "sockets/rdp/inquest.h"
#include "sockets/rdp/pace.h"

enum { COLOR, DEPTH, HIDDEN, STRAY, COMMAND, INTERRUPT, REGISTER, SCHEDULE };

/* clang-format off */
static const kind kinds[] = {
    [COLOR] = {.name = "pixel-color", .summary = "a pixel of a colour image gets a wrong value"},
    [DEPTH] = {.name = "pixel-depth", .summary = "a pixel of a Z image gets a wrong value"},
    [HIDDEN] = {.name = "hidden-bits", .summary = "every byte is right, but some hidden bits are not", .often_deliberate = true},
    [STRAY] = {.name = "stray-write", .summary = "the core writes outside the colour and Z images"},
    [COMMAND] = {.name = "command-word", .summary = "the core takes other command words"},
    [INTERRUPT] = {.name = "interrupt", .summary = "irq rises before a Sync Full has been taken"},
    [REGISTER] = {.name = "register", .summary = "a DPC register has another value; --level instr ignores these"},
    [SCHEDULE] = {.name = "schedule", .summary = "the core keeps another schedule; --level instr ignores time"},
    {0},
};
/* clang-format on */

static const rdp_inquest *reopen_inquest(lockstep *run, const rdp_suspect *known) {
    rdp_model *m = (rdp_model *)run->sides[MODEL];
    g_clear_pointer(&m->inquest, rdp_inquest_free);
    return m->inquest = rdp_inquest_hold(run, known);
}

const kind *rdp_kind_on_bus(uint32_t word) {
    bool is_register = word == D_STATUS || word == D_HOST_RDATA;
    bool is_word = word == D_CMD_WORD || word == D_CMD_WORD + 1;
    return &kinds[is_register ? REGISTER : is_word ? COMMAND : SCHEDULE];
}

const kind *rdp_kind_in_memory(const rdp_image *image, bool only_hidden) {
    return &kinds[only_hidden ? HIDDEN : !image ? STRAY : image->is_z ? DEPTH : COLOR];
}

static void blame_pixel(const rdp_inquest *q, difference *found) {
    found->kind = rdp_kind_in_memory(q->in_image ? &q->image : NULL, q->only_hidden);
    found->opcode = q->has_touch ? (int32_t)gp_rdp_op_of(q->touch.chip.command[0]) : -1;
    found->addresses[MODEL] = found->addresses[CORE] = q->suspect.address;
}

uint32_t rdp_first_wrong_byte(const sample *ours, const sample *theirs) {
    uint64_t data = sample_wide(ours, D_MEM_WDATA) ^ sample_wide(theirs, D_MEM_WDATA);
    uint32_t flags = (ours->words[D_MEM_WMASK] ^ theirs->words[D_MEM_WMASK]) |
                     (ours->words[D_MEM_WHIDDEN] ^ theirs->words[D_MEM_WHIDDEN]);
    uint32_t byte = 0;
    while (byte < 7 && !(data >> (56 - 8 * byte)) && !(flags >> (7 - byte)))
        byte++;
    return byte;
}

static void name_on_bus(lockstep *run, uint64_t words, difference *found) {
    rdp_model *m = (rdp_model *)run->sides[MODEL];
    const sample *ours = lockstep_sample(run, MODEL, found->cycle);
    lockstep_blame(run, words, found);
    found->kind = rdp_kind_on_bus(found->word);
    bool is_data = found->word >= D_MEM_WMASK && found->word <= D_MEM_WHIDDEN;
    rdp_suspect known = {
        .first_command = m->chip.commands, .last_command = m->chip.commands, .cycle = found->cycle};
    if (is_data)
        known.address = ours->words[D_MEM_ADDR] +
                        rdp_first_wrong_byte(ours, lockstep_sample(run, CORE, found->cycle));
    reopen_inquest(run, is_data ? &known : NULL);
    if (m->inquest->has_suspect && m->inquest->suspect.last_command <= m->chip.commands)
        blame_pixel(m->inquest, found);
}

static bool find_in_memory(lockstep *run, difference *found) {
    rdp_model *m = (rdp_model *)run->sides[MODEL];
    const rdp_memory *theirs = &((rdp_side *)run->sides[CORE])->memory;
    rdp_pace *pace = m->pace;
    if (pace->judged_until > found->cycle)
        return false;
    pace->judged_until = found->cycle + 1;
    pace->syncs++;
    run->compared += run->how.level == LEVEL_RESULT;
    rdp_doubt_count(pace->doubt, &m->base.memory, &pace->sure_bytes, &pace->doubted_bytes);
    if (rdp_next_difference(&m->base.memory, theirs, pace->doubt, 0) == RDP_RDRAM_LIMIT)
        return false;
    const rdp_inquest *q = reopen_inquest(run, NULL);
    blame_pixel(q, found);
    found->derails = found->kind != &kinds[HIDDEN];
    uint32_t size = q->in_image ? q->image.pixel_bytes : 1;
    rdp_cell pixels[SIDES] = {q->in_model, q->suspect.in_core};
    for (side_index which = MODEL; which < SIDES; which++)
        pixels[which] = rdp_cell_pixel(pixels[which], q->suspect.address, size);
    bool is_hidden = pixels[MODEL].bytes == pixels[CORE].bytes;
    found->signal = is_hidden ? "hidden" : "rdram";
    found->word = D_MEM_WDATA;
    found->origin = q->suspect.cycle;
    for (side_index which = MODEL; which < SIDES; which++)
        found->values[which] = is_hidden ? pixels[which].hidden : pixels[which].bytes;
    return true;
}

static bool find_untimed(lockstep *run, uint64_t words, difference *found) {
    rdp_pace *pace = ((rdp_model *)run->sides[MODEL])->pace;
    const rdp_side *core_side = (rdp_side *)run->sides[CORE];
    if (pace->progress.verdict == VERDICT_HUNG)
        return false;
    if (words) {
        lockstep_blame(run, words, found);
        found->kind = &kinds[COMMAND];
        return true;
    }
    bool words_left =
        core_side->side.words & WORD_BIT(D_CMD_VALID) && pace->taken < pace->words->len;
    if (core_side->host.irq_rose && (!core_side->host.synced || words_left)) {
        lockstep_blame(run, WORD_BIT(D_IRQ), found);
        found->kind = &kinds[INTERRUPT];
        return true;
    }
    if (!run->core_failure)
        rdp_patience_spend(&pace->patience, core_side, &run->core_failure);
    return core_side->host.synced && find_in_memory(run, found);
}

static bool find(lockstep *run, G_GNUC_UNUSED uint64_t cycle, uint64_t words, difference *found) {
    found->derails = true;
    if (run->how.level != LEVEL_BUS)
        return find_untimed(run, words, found);
    if (words)
        name_on_bus(run, words, found);
    return words;
}

static bool find_at_end(G_GNUC_UNUSED lockstep *run, G_GNUC_UNUSED difference *found) {
    return false;
}

static const char *why_nothing(const lockstep *run) {
    const rdp_model *m = (const rdp_model *)run->sides[MODEL];
    if (m->base.side.progress->verdict == VERDICT_HALTED && m->chip.commands == 0)
        return "the dump has no commands";
    const rdp_model *point = m->base.bench->midpoint;
    if (point && m->chip.commands == point->chip.commands)
        return "the RDP has been given no command since lockstep began";
    if (m->pace && m->pace->syncs == 0)
        return "the run ended before a full sync";
    if (m->pace && m->pace->doubted_bytes && !m->pace->sure_bytes)
        return "all that was drawn depends on noise or on a stale input";
    return NULL;
}

const judge rdp_judge = {.table = &rdp_probes,
                         .kinds = kinds,
                         .find = find,
                         .quiet_levels = 1 << LEVEL_BUS,
                         .find_at_end = find_at_end,
                         .why_nothing = why_nothing,
                         .explain = rdp_explain,
                         .locate = rdp_locate,
                         .mnemonic = rdp_command_name};
