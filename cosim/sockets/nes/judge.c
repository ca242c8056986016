/* What counts as a difference at each level. */
#include "sockets/nes/judge.h"

#include "sockets/nes/doubts.h"
#include "sockets/nes/follow.h"

#define KIND(id, name, deliberate, summary) {name, summary, deliberate},
const kind nes_kinds[] = {NES_KINDS(KIND){0}};

/* By this line every core has finished its picture. */
enum { PICTURE_LINE = 250 };

static uint64_t bus_words(lockstep *run, uint64_t cycle, uint64_t words) {
    /* A register that was right during the opcode fetch may already be on its next value. */
    for (uint32_t word = W_PC; word <= W_P && cycle > 0 && (words & REGISTER_WORDS); word++) {
        if (word_at(run, MODEL, cycle - 1, word) == word_at(run, CORE, cycle - 1, word))
            words &= ~WORD_BIT(word);
    }
    return words;
}

static uint64_t effect_words(lockstep *run, uint64_t cycle, uint64_t words) {
    uint32_t step = word_at(run, MODEL, cycle, W_STEP);
    bool effect = step == GP_STEP_VECTOR_LOW || step == GP_STEP_VECTOR_HIGH;
    for (side_index which = MODEL; which < SIDES; which++)
        effect |= word_at(run, which, cycle, W_WE) || is_io(word_at(run, which, cycle, W_ADDR));
    return effect ? words & BUS_WORDS & ~WORD_BIT(W_SYNC) : 0;
}

static bool name_cause(difference *found, kind_id id) {
    found->kind = &nes_kinds[id];
    return true;
}

static bool find_in_pictures(lockstep *run, difference *found) {
    const uint16_t *model = board_last_pixels(run->sides[MODEL])->pixels[0];
    const uint16_t *theirs = board_last_pixels(run->sides[CORE])->pixels[0];
    bool has_emphasis = !(run->sides[CORE]->words & WORD_BIT(W_COLOR)) ||
                        (run->sides[CORE]->words & WORD_BIT(W_EMPHASIS));
    uint32_t mask = (has_emphasis ? GP_PIXEL_UNSET : 1U << GP_EMPHASIS_SHIFT) - 1;
    /* The first frame's first line began before cycle 0. */
    uint32_t first = run->sides[MODEL]->progress->frame == 0 ? GP_SCREEN_WIDTH : 0;
    bool any_set = false;
    for (uint32_t i = first; i < GP_SCREEN_WIDTH * GP_SCREEN_HEIGHT; i++) {
        if (model[i] & GP_PIXEL_UNSET)
            continue;
        run->compared += !any_set && !run->cycle_counted;
        any_set = true;
        if (!((model[i] ^ theirs[i]) & mask))
            continue;
        *found = (difference){.cycle = found->cycle,
                              .until = found->cycle + 1,
                              .opcode = -1,
                              .signal = "color",
                              .word = W_COLOR,
                              .words = WORD_BIT(W_NOTE),
                              .values = {model[i], theirs[i]},
                              .addresses = {i, i}};
        return name_cause(found, doubts_explain(run, found, KIND_PIXEL));
    }
    return false;
}

static bool find_in_result(lockstep *run, uint64_t cycle, difference *found) {
    const sample *model = lockstep_sample(run, MODEL, cycle);
    /* A ROM with a verdict may reach it sooner or later, so only its last frame is compared. */
    return (model->valid & WORD_BIT(W_LINE)) && model->words[W_LINE] == PICTURE_LINE &&
           model->words[W_DOT] < lockstep_sample(run, MODEL, cycle - 1)->words[W_DOTS] &&
           run->sides[MODEL]->progress->verdict == VERDICT_NONE && find_in_pictures(run, found);
}

static bool find_in_note(lockstep *run, follow_note note, difference *found) {
    bool writes = note == NOTE_WRONG_WRITE;
    const uint32_t *model = lockstep_sample(run, MODEL, found->cycle)->words;
    const uint32_t *theirs = lockstep_sample(run, CORE, noted_core_cycle(run, found->cycle))->words;
    found->word = writes && model[W_ADDR] == theirs[W_ADDR] ? W_DOUT : W_ADDR;
    found->signal = found->word == W_DOUT ? "dout" : "addr";
    found->values[MODEL] = model[found->word];
    found->values[CORE] = theirs[found->word];
    found->words = WORD_BIT(W_NOTE);
    switch (note) {
    case NOTE_EARLY_NMI: return name_cause(found, KIND_NMI_EARLY);
    case NOTE_LATE_NMI: return name_cause(found, KIND_NMI_LATE);
    case NOTE_EARLY_IRQ: return name_cause(found, blame_apu(run, found, KIND_IRQ_EARLY));
    case NOTE_LATE_IRQ: return name_cause(found, blame_apu(run, found, KIND_IRQ_LATE));
    case NOTE_DMC_PHASE: return name_cause(found, KIND_DMC_PHASE);
    case NOTE_DMC_DRIFT: return name_cause(found, KIND_DMC_TIMING);
    case NOTE_FULL_FRAME: return name_cause(found, KIND_FULL_FRAME);
    default: return name_cause(found, blame_apu(run, found, classify_cpu(run, found)));
    }
}

bool nes_find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    bool notes_muted = run->muted & WORD_BIT(W_NOTE);
    if (run->how.level == LEVEL_RESULT)
        return !notes_muted && find_in_result(run, cycle, found);
    if (!notes_muted && note_at(run, cycle))
        return find_in_note(run, note_at(run, cycle), found);
    if (!words || run->how.level == LEVEL_INSTR)
        return false;
    words = (run->how.level == LEVEL_BUS ? bus_words : effect_words)(run, cycle, words);
    if (!words)
        return false;
    lockstep_blame(run, words, found);
    if (WORD_BIT(found->word) & ((BUS_WORDS & ~WORD_BIT(W_DIN)) | REGISTER_WORDS))
        return name_cause(found, blame_apu(run, found, classify_cpu(run, found)));
    bool of_apu = (WORD_BIT(found->word) & (WORD_BIT(W_IRQ) | LEVEL_WORDS)) ||
                  (found->word == W_DIN && word_at(run, MODEL, cycle, W_ADDR) == GP_APU_STATUS);
    if (of_apu)
        return name_cause(found, classify_apu(run, found));
    return name_cause(found, doubts_explain(run, found, classify_ppu(run, found)));
}

static bool find_in_memory(lockstep *run, uint32_t first, uint32_t end, kind_id id,
                           difference *found) {
    for (uint32_t addr = first; addr < end; addr++) {
        uint8_t model = board_peek(run->sides[MODEL], addr);
        uint8_t theirs = board_peek(run->sides[CORE], addr);
        if (model != theirs) {
            *found = (difference){.cycle = found->cycle,
                                  .opcode = -1,
                                  .signal = "memory",
                                  .word = W_END,
                                  .values = {model, theirs},
                                  .addresses = {addr, addr}};
            return name_cause(found, id);
        }
    }
    return false;
}

bool nes_find_at_end(lockstep *run, difference *found) {
    enum { STATUS_ADDR = 0x6000, STATUS_END = 0x6004, STACK_END = 0x200 };
    const board *model = board_of(run->sides[MODEL]);
    if (run->how.level != LEVEL_RESULT)
        return false;
    if (model->bench->flat) {
        /* What is left on the stack depends on when interrupts came. */
        const board *theirs = board_of(run->sides[CORE]);
        run->compared++;
        return find_in_memory(run, 0, GP_STACK_PAGE, KIND_WRONG_RESULT, found) ||
               (memcmp(model->state->extra + STACK_END, theirs->state->extra + STACK_END,
                       ADDRESS_SPACE - STACK_END) != 0 &&
                find_in_memory(run, STACK_END, ADDRESS_SPACE, KIND_WRONG_RESULT, found));
    }
    if (model->state->progress.verdict != VERDICT_PASSED &&
        model->state->progress.verdict != VERDICT_FAILED)
        return false;
    run->compared++;
    return find_in_memory(run, STATUS_ADDR, STATUS_END, KIND_VERDICT, found) ||
           find_in_pictures(run, found);
}
