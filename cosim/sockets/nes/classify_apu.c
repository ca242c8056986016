/* Names a difference that comes from a console's APU, and tells a fault from a phase that power-on
 * leaves open. */
#include "sockets/nes/core_trace.h"
#include "sockets/nes/follow.h"
#include "sockets/nes/judge.h"

/* In cycles: how far apart two right things may be, and how far to look for the other side's. */
enum { LEVEL_SLACK = 12, IRQ_SLACK = 32, PHASE_REACH = 256, FETCH_REACH = HISTORY / 2 - 128 };
/* From a halt to its fetch, and from the cause of a DMA to its fetch. */
enum { HALT_CYCLES = 3, DMA_DELAY = 12 };

static const apu_record *record_of(lockstep *run, side_index which) {
    return &board_of(run->sides[which])->state->apu;
}

static bool is_by(uint64_t cycle, uint64_t event, uint32_t slack) {
    return !event || cycle <= event + slack;
}

static bool frame_phase_is_open(lockstep *run, uint64_t cycle) {
    return run->judge->table == &nes_probes &&
           is_by(cycle, record_of(run, MODEL)->frame_counter_set_at, 0);
}

static bool shows_near(lockstep *run, side_index which, uint64_t cycle, uint32_t reach,
                       uint32_t word, uint32_t value) {
    for (uint64_t at = cycle - MIN(cycle, reach); at <= cycle + reach; at++) {
        if (word_at(run, which, at, word) == value)
            return true;
    }
    return false;
}

static kind_id level_kind(lockstep *run, const difference *found) {
    uint32_t word = found->word;
    if (shows_near(run, CORE, found->cycle, LEVEL_SLACK, word, found->values[MODEL]) &&
        shows_near(run, MODEL, found->cycle, LEVEL_SLACK, word, found->values[CORE]))
        return KIND_LEVEL_TIMING;
    switch (word) {
    case W_TRIANGLE: return KIND_TRIANGLE_LEVEL;
    case W_NOISE: return KIND_NOISE_LEVEL;
    case W_DMC: return KIND_DMC_LEVEL;
    default: return KIND_PULSE_LEVEL;
    }
}

/* A line that is stuck on either side is no matter of phase. */
static kind_id line_kind(lockstep *run, uint64_t cycle) {
    if (!frame_phase_is_open(run, cycle))
        return KIND_IRQ_LINE;
    for (side_index which = MODEL; which < SIDES; which++) {
        if (!shows_near(run, which, cycle, PHASE_REACH, W_IRQ, 1) &&
            !record_of(run, which)->has_raised_irq)
            return KIND_IRQ_LINE;
    }
    return KIND_FRAME_PHASE;
}

static kind_id status_kind(lockstep *run, difference *found) {
    uint32_t bits = (found->values[MODEL] ^ found->values[CORE]) & ~(uint32_t)GP_APU_UNDRIVEN;
    blame_read(run, found);
    if (bits == GP_APU_FRAME_IRQ && frame_phase_is_open(run, found->cycle))
        return KIND_FRAME_PHASE;
    return bits ? KIND_APU_STATUS : KIND_OPEN_BUS;
}

kind_id classify_apu(lockstep *run, difference *found) {
    found->words = WORD_BIT(found->word);
    if (found->word == W_DIN)
        return status_kind(run, found);
    /* It is one difference for as long as neither side changes. */
    while (found->until < found->cycle + PHASE_REACH &&
           word_at(run, MODEL, found->until, found->word) == found->values[MODEL] &&
           word_at(run, CORE, found->until, found->word) == found->values[CORE])
        found->until++;
    return found->word == W_IRQ ? line_kind(run, found->cycle) : level_kind(run, found);
}

/* A byte of a sample that the two sides do not fetch in the same cycle. */
typedef struct {
    uint32_t addr; /* 0 if there is none */
    side_index first;
    uint64_t at[SIDES]; /* 0 if out of reach */
} stray_fetch;

static bool model_fetches(lockstep *run, uint64_t cycle) {
    return word_at(run, MODEL, cycle, W_STEP) == STEP_DMC_DMA;
}

/* Whatever a core's halts look like, it does not go on to the next byte, as its program would. */
static bool fetches(lockstep *run, side_index which, uint64_t cycle, uint32_t addr) {
    if (which == MODEL)
        return model_fetches(run, cycle) && word_at(run, MODEL, cycle, W_ADDR) == addr;
    return core_reads(run, cycle, addr) && !core_reads(run, cycle + 1, addr + 1);
}

static uint32_t sample_addr_after(lockstep *run, uint64_t cycle) {
    const board_state *state = board_of(run->sides[MODEL])->state;
    lockstep_sample(run, MODEL, cycle);
    while (++cycle < state->progress.cycle) {
        if (model_fetches(run, cycle))
            return word_at(run, MODEL, cycle, W_ADDR);
    }
    return state->nes.apu.dmc.remaining ? state->nes.apu.dmc.address : 0;
}

/* Above the bus level, a halt shows only in the next access that is compared. */
static stray_fetch find_stray_fetch(lockstep *run, uint64_t cycle) {
    uint64_t oldest = cycle - MIN(cycle, run->how.level == LEVEL_BUS ? HALT_CYCLES : FETCH_REACH);
    uint32_t addr = sample_addr_after(run, cycle + HALT_CYCLES);
    stray_fetch stray = {0};
    for (uint64_t at = cycle + HALT_CYCLES; at > oldest; at--) {
        addr = model_fetches(run, at) ? word_at(run, MODEL, at, W_ADDR) : addr;
        if (model_fetches(run, at) && !core_reads(run, at, addr))
            stray = (stray_fetch){addr, MODEL, {at, 0}};
        else if (addr && fetches(run, CORE, at, addr) && word_at(run, MODEL, at, W_ADDR) != addr)
            stray = (stray_fetch){addr, CORE, {0, at}};
    }
    side_index other = stray.first == MODEL ? CORE : MODEL;
    for (uint64_t at = stray.at[stray.first]; stray.addr && at < cycle + FETCH_REACH; at++) {
        if (fetches(run, other, at, stray.addr)) {
            stray.at[other] = at;
            break;
        }
    }
    return stray;
}

static bool follows_status_write(lockstep *run, uint64_t cycle) {
    for (uint64_t at = cycle - MIN(cycle, DMA_DELAY); at < cycle; at++) {
        if (word_at(run, MODEL, at, W_WE) && word_at(run, MODEL, at, W_ADDR) == GP_APU_STATUS)
            return true;
    }
    return false;
}

/* The timer has no say in a sample's first fetch, unless the last sample has left a byte. */
static kind_id fetch_kind(lockstep *run, const stray_fetch *stray) {
    const apu_record *record = record_of(run, MODEL);
    uint64_t first = stray->at[stray->first];
    uint64_t second = stray->at[stray->first == MODEL ? CORE : MODEL];
    if (stray->first == MODEL && core_fetches_sample(run, first))
        return KIND_DMC_DMA;
    bool starts_sample =
        is_by(first, record->first_fetch_at, 0) ||
        (second && second <= first + HALT_CYCLES && follows_status_write(run, first));
    if (!starts_sample && is_by(first, record->dmc_timer_shown_at, DMA_DELAY))
        return KIND_DMC_PHASE;
    return second ? KIND_DMC_TIMING : KIND_DMC_DMA;
}

static bool last_dma_is_dmc(lockstep *run, uint64_t cycle) {
    uint64_t at = cycle + HALT_CYCLES;
    while (at > 0 && at + PHASE_REACH > cycle && !is_dma_step(word_at(run, MODEL, at, W_STEP)))
        at--;
    return model_fetches(run, at);
}

/* An aborted DMA is a halt of one cycle. */
static bool follows_abort(lockstep *run, uint64_t cycle) {
    return run->how.level == LEVEL_BUS && is_stall(run, cycle - 1) && !is_stall(run, cycle - 2) &&
           !is_stall(run, cycle);
}

/* Where the line is not compared, only the CPU's entry shows it. */
static kind_id entry_kind(lockstep *run, uint64_t cycle, kind_id seeming) {
    if (run->how.level == LEVEL_BUS && (run->sides[CORE]->words & WORD_BIT(W_IRQ)))
        return seeming;
    bool comes = seeming == KIND_IRQ_EARLY ? shows_near(run, MODEL, cycle, PHASE_REACH, W_IRQ, 1)
                                           : core_next_vector(run, cycle, PHASE_REACH);
    if (comes && frame_phase_is_open(run, cycle))
        return KIND_FRAME_PHASE;
    bool asserted = shows_near(run, MODEL, cycle, IRQ_SLACK, W_IRQ, 1);
    return asserted ? seeming : KIND_IRQ_LINE;
}

kind_id blame_apu(lockstep *run, difference *found, kind_id seeming) {
    /* A write in another cycle puts off a halt that is itself on time. */
    if (run->judge->table != &nes_probes || seeming == KIND_JSR_EARLY || seeming == KIND_PUSH_LATE)
        return seeming;
    bool of_irq = seeming == KIND_IRQ_EARLY || seeming == KIND_IRQ_LATE || seeming == KIND_IRQ_LOST;
    if (found->words == WORD_BIT(W_NOTE) || run->how.level == LEVEL_INSTR)
        return of_irq ? entry_kind(run, found->cycle, seeming) : seeming;
    stray_fetch stray = find_stray_fetch(run, found->cycle);
    /* A harmless dummy read may happen on the sample. */
    if (!found->derails && stray.first == CORE && !core_fetches_sample(run, stray.at[CORE]))
        stray.addr = 0;
    if (!stray.addr && !(found->derails && follows_abort(run, found->cycle))) {
        if (of_irq)
            return entry_kind(run, found->cycle, seeming);
        return seeming == KIND_DMA && last_dma_is_dmc(run, found->cycle) ? KIND_DMC_DMA : seeming;
    }
    found->derails = true;
    found->opcode = -1;
    found->instruction_cycle = 0;
    return stray.addr ? fetch_kind(run, &stray) : KIND_DMC_DMA;
}

static void append_status_note(uint32_t bits, GString *text) {
    static const char *const meanings[] = {
        "pulse 1's length counter",   "pulse 2's length counter", "the triangle's length counter",
        "the noise's length counter", "the DMC's bytes left",     "open bus",
        "the frame IRQ's flag",       "the DMC IRQ's flag"};
    for (uint32_t bit = 0; bit < G_N_ELEMENTS(meanings); bit++) {
        if (bits >> bit & 1)
            g_string_append_printf(text, "note:    bit %" PRIu32 " of $4015 is %s\n", bit,
                                   meanings[bit]);
    }
}

static void append_fetch_note(const stray_fetch *stray, GString *text) {
    static const char *const names[SIDES] = {"the model", "the core"};
    side_index other = stray->first == MODEL ? CORE : MODEL;
    g_string_append_printf(text,
                           "note:    %s fetches the sample's byte at $%04" PRIX32
                           " in cycle %" PRIu64 ", and %s ",
                           names[stray->first], stray->addr, stray->at[stray->first], names[other]);
    if (stray->at[other])
        g_string_append_printf(text, "in cycle %" PRIu64 "\n", stray->at[other]);
    else
        g_string_append(text, "much later or never\n");
}

void append_apu_note(lockstep *run, const difference *found, GString *text) {
    if (found->word == W_DIN && word_at(run, MODEL, found->cycle, W_ADDR) == GP_APU_STATUS)
        append_status_note(found->values[MODEL] ^ found->values[CORE], text);
    if (found->kind < &nes_kinds[KIND_DMC_PHASE] || found->kind > &nes_kinds[KIND_DMC_DMA])
        return;
    if (!found->derails) {
        bool core_first = noted_core_cycle(run, found->cycle) != found->cycle;
        g_string_append_printf(text,
                               "note:    the %s's DMC asks for a byte here, before the %s's\n",
                               core_first ? "core" : "model", core_first ? "model" : "core");
        return;
    }
    stray_fetch stray = find_stray_fetch(run, found->cycle);
    if (stray.addr)
        append_fetch_note(&stray, text);
}
