/* What counts as a difference on a ROM. Those within one chip are named by its own socket. */
#include "sockets/rcp/follow.h"

enum { HOST_TIMING, HOST_READ, LINK, SP_MEMORY };

/* clang-format off */
static const kind kinds[] = {
    [HOST_TIMING] = {.name = "host-timing", .summary = "the CPU's access is served on another cycle; --level instr ignores time"},
    [HOST_READ] = {.name = "host-read", .summary = "the CPU reads another value"},
    [LINK] = {.name = "link", .summary = "the RSP's access to a DPC register differs"},
    [SP_MEMORY] = {.name = "sp-memory", .summary = "DMEM or IMEM gives a word that it has not held at about that time"},
    {0},
};
/* clang-format on */

static bool has_pins(const core *c, uint32_t first, uint32_t second) {
    return core_has(c, first) && core_has(c, second);
}

/* What the ROM needs in this cycle of an RSP core's optional ports, or NULL. */
static const char *missing_ports(const rcp_core *theirs, const sample *ours) {
    const side *s = &theirs->machine.side;
    const uint32_t *words = ours->words;
    if (theirs->chips != RCP_RSP)
        return NULL;
    bool has_link = s->words & LINK_WORDS && core_has(s->core, P_DP_RDATA);
    if (words[C_DP_ACCESS] && !has_link)
        return RCP_LACKS_LINK;
    if (theirs->state.xbus.reads &&
        !(has_pins(s->core, P_XBUS_RD, P_XBUS_ADDR) && core_has(s->core, P_XBUS_RDATA)))
        return "the RDP fetches commands from DMEM, which needs the ports xbus_rd, xbus_addr and "
               "xbus_rdata";
    if (words[R_IRQ] && !core_has(s->core, P_IRQ))
        return RCP_LACKS_IRQ;
    return NULL;
}

/* Whether the host's access waits for as long as the engine can look. */
static bool never_serves(lockstep *run, uint64_t cycle) {
    for (uint64_t at = cycle; at < cycle + HISTORY / 2; at++) {
        if (lockstep_sample(run, CORE, at)->words[C_HOST_SERVED])
            return false;
    }
    return true;
}

static void name_in_rdp(lockstep *run, difference *found) {
    uint32_t word = found->word - C_RDP;
    found->kind = rdp_kind_on_bus(word);
    if (word < D_MEM_WMASK || word > D_MEM_WHIDDEN)
        return;
    sample ours = rcp_rdp_part(lockstep_sample(run, MODEL, found->cycle));
    sample theirs = rcp_rdp_part(lockstep_sample(run, CORE, found->cycle));
    uint32_t address = ours.words[D_MEM_ADDR] + rdp_first_wrong_byte(&ours, &theirs);
    rdp_image image;
    bool in_image = rcp_image_at(&((rcp_model *)run->sides[MODEL])->n64.rcp.rdp, address, &image);
    found->kind = rdp_kind_in_memory(in_image ? &image : NULL, word == D_MEM_WHIDDEN);
    found->addresses[MODEL] = found->addresses[CORE] = address;
}

/* Whether the core's ports keep the sides from agreeing on the host's access. */
static bool refuses_host_timing(lockstep *run, uint64_t cycle) {
    const core *c = run->sides[CORE]->core;
    if (!core_has(c, P_HOST_READY) || core_has(c, P_HOST_ACK))
        set_error(&run->core_failure, EXIT_BAD_INPUT,
                  "level bus on a ROM needs `host_ready`, and no `host_ack`; use --level instr");
    else if (never_serves(run, cycle) && !run->core_failure)
        set_error(&run->core_failure, EXIT_HUNG, "`host_ready` does not come");
    return run->core_failure;
}

static bool find_on_bus(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    const sample *ours = lockstep_sample(run, MODEL, cycle);
    bool hides_fetch = ours->words[C_RDP + D_MEM_DMEM] &&
                       !(run->sides[CORE]->words & WORD_BIT(C_RDP + D_MEM_DMEM));
    if (hides_fetch && !lockstep_sample(run, CORE, cycle)->words[C_RDP + D_MEM_VALID])
        words &= ~WORD_RANGE(C_RDP + D_MEM_VALID, C_RDP + D_IRQ);
    if (!words)
        return false;
    lockstep_blame(run, words, found);
    found->derails = true;
    if (found->word < C_RDP)
        rsp_name_difference(run, ours, found);
    else if (found->word < C_HOST_RDATA)
        name_in_rdp(run, found);
    else
        found->kind = &kinds[found->word == C_HOST_RDATA    ? HOST_READ
                             : found->word == C_HOST_SERVED ? HOST_TIMING
                                                            : LINK];
    return found->word != C_HOST_SERVED || !refuses_host_timing(run, cycle);
}

static bool take_findings(lockstep *run, const rcp_findings *findings, difference *found) {
    if (findings->failure)
        run->core_failure = g_error_copy(findings->failure);
    if (!findings->found.kind)
        return false;
    uint64_t cycle = found->cycle;
    *found = findings->found;
    found->cycle = cycle;
    found->derails = true;
    return true;
}

static bool find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    const rcp_model *m = (const rcp_model *)run->sides[MODEL];
    if (run->core_failure)
        return false;
    if (run->how.level == LEVEL_RESULT)
        return FAIL(&run->core_failure, EXIT_BAD_INPUT,
                    "level result cannot judge a ROM, whose results depend on the core's timing; "
                    "level instr can, given a retire port");
    const char *missing =
        missing_ports((const rcp_core *)run->sides[CORE], lockstep_sample(run, MODEL, cycle));
    if (missing)
        return FAIL(&run->core_failure, EXIT_BAD_INPUT, "the core cannot run this ROM: %s",
                    missing);
    if (m->follower)
        return take_findings(run, rcp_follower_findings(m->follower), found);
    return words && find_on_bus(run, cycle, words, found);
}

/* The report reads the model's console, which has not run beside a follower. */
static bool find_at_end(lockstep *run, G_GNUC_UNUSED difference *found) {
    rcp_model *m = (rcp_model *)run->sides[MODEL];
    const rcp_core *theirs = (const rcp_core *)run->sides[CORE];
    if (m->follower) {
        m->n64 = theirs->state.n64;
        g_string_assign(m->machine.printed, theirs->machine.printed->str);
    }
    return false;
}

static const char *why_nothing(const lockstep *run) {
    static const char *const unused[] = {[RCP_RSP] = "the ROM has not used the RSP",
                                         [RCP_RDP] = "the ROM has not used the RDP",
                                         [RCP_BOTH] =
                                             "the ROM has used neither the RSP nor the RDP"};
    const rcp_model *m = (const rcp_model *)run->sides[MODEL];
    if (m->follower && m->used.command_words && !rcp_follower_findings(m->follower)->syncs)
        return "the RSP agrees, but the RDP has not reached a Sync Full; --socket rdp needs none";
    if (m->used.instructions || m->used.command_words || m->used.others)
        return NULL;
    return m->machine.bench->midpoint
               ? "the ROM has given the core no work since lockstep began; give a smaller "
                 "--from-frame, or more --frames"
               : unused[rcp_chips_of(run)];
}

static const char *mnemonic(uint32_t opcode) {
    return rsp_judge.mnemonic(opcode);
}

const judge rcp_judge = {.table = &rcp_probes,
                         .kinds = kinds,
                         .find = find,
                         .find_at_end = find_at_end,
                         .why_nothing = why_nothing,
                         .explain = rcp_explain,
                         .locate = rcp_locate,
                         .mnemonic = mnemonic};
