/* A difference in a log, and how much of the log was checked, in words. */
#include "check/log/sides.h"

enum { LINES_BEFORE = 6 };

static void append_code(GString *text, uint16_t pc, const log_code *code, int32_t width) {
    char assembly[GP_DISASSEMBLY_SIZE] = "?";
    if (log_code_is_whole(code))
        gp_disassemble(assembly, pc, code->bytes);
    g_string_append_printf(text, "$%04X %-*s", pc, width, assembly);
}

static void append_registers(GString *text, const gp_cpu_registers *reg) {
    g_string_append_printf(text, "A:%02X X:%02X Y:%02X S:%02X P:%02X ", reg->a, reg->x, reg->y,
                           reg->s, reg->p);
    for (uint32_t bit = 0; bit < 8; bit++)
        g_string_append_c(text, (reg->p << bit & GP_FLAG_N ? "NV--DIZC" : "nv--dizc")[bit]);
}

void log_locate(lockstep *run, uint64_t cycle, GString *text) {
    g_string_append_printf(text, " (line %" PRIu64 " of the log)",
                           log_step_at(run, log_step_number(run, cycle))->line.number);
}

static void append_values(GString *text, const log_step *step, fault_id id) {
    static const char *const labels[SIDES] = {"model", "log"};
    static const char *const units[FAULTS] = {[FAULT_CYCLES] = "cycles",
                                              [FAULT_BEAM] = "dots",
                                              [FAULT_CODE] = "in the instruction's bytes",
                                              [FAULT_ADDRESS] = "as the operand's address",
                                              [FAULT_MEMORY] = "at the operand's address"};
    for (side_index which = MODEL; which < SIDES; which++) {
        const gp_cpu_registers *reg = which == MODEL ? &step->expected : &step->line.reg;
        int64_t value = step->faults[id].values[which];
        g_string_append_printf(text, "  %-6s ", labels[which]);
        if (id == FAULT_REGISTERS) {
            g_string_append_printf(text, "PC:%04X ", reg->pc);
            append_registers(text, reg);
        } else if (id < FAULT_CODE) {
            g_string_append_printf(text, "%" PRId64 " %s", value, units[id]);
        } else {
            g_string_append_printf(text, "$%0*X %s", id == FAULT_ADDRESS ? 4 : 2, (uint32_t)value,
                                   units[id]);
        }
        g_string_append_c(text, '\n');
    }
}

static const char *interrupt_name(const log_step *step) {
    return step->vector == GP_VECTOR_NMI ? "NMI" : "IRQ";
}

static void append_history(GString *text, const lockstep *run, uint64_t number) {
    for (uint64_t n = number - MIN(number, LINES_BEFORE); n < number; n++) {
        const log_step *step = log_step_at(run, n);
        g_string_append_printf(text, "%-8s line %-7" PRIu64 " ",
                               n + MIN(number, LINES_BEFORE) == number ? "before:" : "",
                               step->line.number);
        append_code(text, step->line.reg.pc, &step->line.code, GP_DISASSEMBLY_SIZE - 2);
        append_registers(text, &step->line.reg);
        g_string_append(text, step->vector ? ", then an interrupt\n" : "\n");
    }
}

void log_explain(lockstep *run, const difference *found, GString *text) {
    uint64_t number = log_step_number(run, found->cycle);
    fault_id id = found->word;
    const log_step *step = log_step_at(run, number), *before = log_step_at(run, number - 1);
    log_instruction culprit = log_culprit(run, number, id);
    log_tally *tally = &log_track_of(run)->tally;
    tally->first_line = step->line.number;
    tally->first_blamed = culprit.number;
    log_locate(run, found->cycle, text);
    g_string_append_printf(text, ": %s, %s ", found->signal,
                           culprit.number == step->line.number ? "in" : "after");
    append_code(text, culprit.pc, &culprit.code, 0);
    if (culprit.number != step->line.number)
        g_string_append_printf(text, " on line %" PRIu64, culprit.number);
    if (id < FAULT_CODE && before->vector)
        g_string_append_printf(text, " and an %s", interrupt_name(before));
    g_string_append_c(text, '\n');
    append_values(text, step, id);
    append_history(text, run, number);
}

static void append_notes(GString *notes, const lockstep *run) {
    const log_tally *tally = &log_track_of(run)->tally;
    const log_replay *replay = log_track_of(run)->replay;
    bool is_timed = log_clock_is_timed(&replay->clock);
    g_string_append_printf(notes,
                           "checked: %" PRIu64 " instructions, between %" PRIu64 " lines%s\n",
                           tally->instructions, tally->lines,
                           !is_timed                       ? "; the log counts no cycles"
                           : run->how.level == LEVEL_INSTR ? "; not their cycle counts"
                                                           : "");
    if (tally->values_taken || tally->interrupts || tally->stalls)
        g_string_append_printf(notes,
                               "taken:   from the log, %" PRIu64 " reads of I/O or unknown memory, "
                               "and the times of %" PRIu64 " interrupts and %" PRIu64
                               " DMA stalls\n",
                               tally->values_taken, tally->interrupts, tally->stalls);
    if (tally->unchecked)
        g_string_append_printf(notes, "skipped: %" PRIu64 " instructions whose code is not known\n",
                               tally->unchecked);
    if (replay->terms.bench->rom && !replay->memory.rom)
        g_string_append(notes, "unused:  the ROM, as a log that starts in mid-run does not show "
                               "its banks\n");
    if (replay->log->was_cut)
        g_string_append_printf(notes,
                               "cut:     the log ends within line %" PRIu64 ", which is left out\n",
                               replay->log->lines->number);
}

void log_account(lockstep *run, GString *notes, json_t *json) {
    const log_tally *tally = &log_track_of(run)->tally;
    const log_replay *replay = log_track_of(run)->replay;
    json_t *first = json_object_get(json, "first");
    /* The last line is of one more cycle, its opcode fetch. */
    run->compared = log_clock_is_timed(&replay->clock) ? tally->cycles + 1 : tally->instructions;
    append_notes(notes, run);
    json_object_update_new(
        json,
        json_pack("{sI sI sb s{sI} s{sI sI sI}}", "lines", (json_int_t)tally->lines, "instructions",
                  (json_int_t)tally->instructions, "cut", replay->log->was_cut, "unchecked",
                  "unknown-code", (json_int_t)tally->unchecked, "taken", "reads",
                  (json_int_t)tally->values_taken, "interrupts", (json_int_t)tally->interrupts,
                  "stalls", (json_int_t)tally->stalls));
    if (first)
        json_object_update_new(first, json_pack("{sI sI}", "line", (json_int_t)tally->first_line,
                                                "blamed_line", (json_int_t)tally->first_blamed));
}
