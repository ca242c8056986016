#include "sockets/nes/follow.h"
#include "sockets/nes/instruction.h"
#include "sockets/nes/judge.h"

enum { INSTRUCTIONS_SHOWN = 5 };

static const char *const side_names[SIDES] = {"model", "core"};

static void locate_slot(lockstep *run, uint64_t cycle, uint32_t slot, GString *text) {
    const sample *s = lockstep_sample(run, MODEL, cycle);
    if (s->valid & WORD_BIT(W_LINE))
        g_string_append_printf(text, " (frame %" PRIu32 ", line %" PRIu32 ", dot %" PRIu32 ")",
                               s->words[W_FRAME] + (s->words[W_LINE + slot] < s->words[W_LINE]),
                               s->words[W_LINE + slot], s->words[W_DOT + slot]);
    instruction in = instruction_at(run, cycle);
    g_string_append(text, ": ");
    if (in.is_unseen) {
        g_string_append_printf(text, "the fetch from $%04X", in.pc);
        return;
    }
    append_instruction(text, &in);
    g_string_append_printf(text, ", cycle %" PRIu32 " of %" PRIu32 "%s",
                           instruction_cycle(run, &in, cycle), in.length,
                           is_stall(run, cycle) ? ", held by RDY" : "");
}

void nes_locate(lockstep *run, uint64_t cycle, GString *text) {
    locate_slot(run, cycle, 0, text);
}

static void append_bus(lockstep *run, uint64_t cycle, GString *text) {
    g_string_append(text, "         addr  rw  data\n");
    for (side_index which = MODEL; which < SIDES; which++) {
        uint64_t shown = which == CORE ? noted_core_cycle(run, cycle) : cycle;
        const uint32_t *w = lockstep_sample(run, which, shown)->words;
        g_string_append_printf(text, "  %-5s  %04" PRIX32 "  %c   %02" PRIX32, side_names[which],
                               w[W_ADDR], w[W_WE] ? 'W' : 'R', w[w[W_WE] ? W_DOUT : W_DIN]);
        if (which == MODEL)
            g_string_append_printf(text, "     %s", step_text(w[W_STEP]));
        else if (shown != cycle)
            g_string_append_printf(text, "     in cycle %" PRIu64, shown);
        g_string_append_c(text, '\n');
    }
}

static void append_values(lockstep *run, const difference *found, GString *text) {
    g_string_append_printf(text, "         %s", found->signal);
    if (found->word == W_COLOR || found->word == W_EMPHASIS)
        g_string_append_printf(text, " of the pixel at x %" PRIu32 ", y %" PRIu32,
                               found->addresses[MODEL] % GP_SCREEN_WIDTH,
                               found->addresses[MODEL] / GP_SCREEN_WIDTH);
    else if (found->word >= W_PC && found->word <= W_P)
        g_string_append(text, ", as the instruction before left it");
    else if (found->word == W_END && found->addresses[MODEL])
        g_string_append_printf(text, " at $%04" PRIX32, found->addresses[MODEL]);
    g_string_append_c(text, '\n');
    for (side_index which = MODEL; which < SIDES; which++) {
        g_string_append_printf(text, "  %-5s  %" PRIX32, side_names[which], found->values[which]);
        const uint32_t *w = lockstep_sample(run, which, found->cycle)->words + found->slot;
        if ((found->word == W_VRAM_RD || found->word == W_VRAM_WR) && found->values[which])
            g_string_append_printf(text, ", at $%04" PRIX32, w[W_VRAM_ADDR]);
        g_string_append_c(text, '\n');
    }
}

static void append_registers(const uint32_t *words, GString *text) {
    static const uint8_t order[] = {W_A, W_X, W_Y, W_P, W_S};
    for (size_t i = 0; i < sizeof order; i++) {
        uint32_t value = words[order[i]];
        g_string_append_printf(text, " %c:", "AXYPS"[i]);
        for (int32_t shift = 4; shift >= 0; shift -= 4)
            g_string_append_c(text, value >> GUESSED_SHIFT >> shift & 0xF
                                        ? '?'
                                        : "0123456789ABCDEF"[value >> shift & 0xF]);
    }
}

static void append_history(lockstep *run, uint64_t cycle, GString *text) {
    instruction shown[INSTRUCTIONS_SHOWN + 1] = {instruction_at(run, cycle)};
    uint32_t count = 1;
    for (; count <= INSTRUCTIONS_SHOWN && shown[count - 1].start > 0 &&
           lockstep_sample(run, MODEL, shown[count - 1].start - 1)->valid &&
           cycle - shown[count - 1].start < HISTORY / 4;
         count++)
        shown[count] = instruction_at(run, shown[count - 1].start - 1);
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t *w = lockstep_sample(run, MODEL, shown[i].start)->words;
        g_autoptr(GString) code = g_string_new(NULL);
        append_instruction(code, &shown[i]);
        g_string_append_printf(text, "%-9s%-18s", i == count - 1 ? "before:" : "", code->str);
        append_registers(w, text);
        g_string_append_printf(text, "  cycle %" PRIu64 "\n", shown[i].start);
    }
}

/* A console may start anywhere in its frame, and that is no fault. */
static void append_power_on_note(lockstep *run, GString *text) {
    const board *core_board = board_of(run->sides[CORE]);
    if (core_board->state->starts_elsewhere)
        g_string_append(text, "note:    the core's line and dot at cycle 0 are not the model's; "
                              "`goldpin doctor` finds the power_on setting\n");
}

void nes_explain(lockstep *run, const difference *found, GString *text) {
    uint32_t word = found->word;
    locate_slot(run, found->cycle, found->slot, text);
    g_string_append_c(text, '\n');
    if (word <= W_IRQ)
        append_bus(run, found->cycle, text);
    if (word > W_DIN)
        append_values(run, found, text);
    append_history(run, found->cycle, text);
    append_apu_note(run, found, text);
    append_power_on_note(run, text);
}

const char *nes_mnemonic(uint32_t opcode) {
    return gp_operation_name(gp_instructions[opcode].operation);
}
