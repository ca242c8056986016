/* What a line shows of memory: its instruction, and its operand's address and value. */
#include "check/log/replay.h"

static bool does_the_same(uint8_t opcode, uint8_t other) {
    return gp_instructions[opcode].operation == gp_instructions[other].operation &&
           gp_instructions[opcode].mode == gp_instructions[other].mode;
}

void log_check_code(log_replay *r, log_step *step) {
    log_code *code = &step->line.code;
    log_fault *fault = &step->faults[FAULT_CODE];
    for (uint32_t i = 0; i < gp_opcode_length(code->bytes[0]); i++) {
        uint16_t addr = (uint16_t)(step->line.reg.pc + i);
        known_byte byte = log_memory_read(&r->memory, addr);
        bool is_whole = byte.known == UINT8_MAX, is_guess = i == 0 && code->is_assembled;
        if (i >= code->length && !is_whole)
            return;
        if (i >= code->length)
            code->bytes[code->length++] = byte.value;
        bool fits = is_guess ? !is_whole || does_the_same(code->bytes[0], byte.value)
                             : could_be(byte, code->bytes[i]);
        if (!fits && fault->kind == KIND_NONE)
            *fault = (log_fault){KIND_READ_DATA, "code", {byte.value, code->bytes[i]}};
        if (!is_guess)
            log_memory_learn(&r->memory, addr, KNOWN(code->bytes[i]));
    }
}

void log_check_operand(log_replay *r, log_step *step) {
    const log_line *line = &step->line;
    if (line->address == LOG_ABSENT && line->value == LOG_ABSENT)
        return;
    int32_t address = log_attempt_run(&r->memory, line, NULL, (log_plan){.executes = true}).address;
    gp_instruction in = gp_instructions[line->code.bytes[0]];
    if (address == LOG_ABSENT || gp_operation_masks_store(in.operation))
        return;
    /* Not every logger wraps an indexed address in the zero page. */
    int32_t mask = in.mode == GP_MODE_ZPX || in.mode == GP_MODE_ZPY ? UINT8_MAX : UINT16_MAX;
    if (line->address != LOG_ABSENT && (line->address & mask) != address)
        step->faults[FAULT_ADDRESS] =
            (log_fault){KIND_WRONG_ADDRESS, "addr", {address, line->address}};
    if (line->value == LOG_ABSENT || (line->address != LOG_ABSENT && line->address != address))
        return;
    known_byte byte = log_memory_read(&r->memory, (uint16_t)address);
    if (!could_be(byte, (uint32_t)line->value)) {
        if (address < GP_PPU_BASE)
            step->writer = r->writers[address % GP_RAM_SIZE];
        step->faults[FAULT_MEMORY] =
            (log_fault){step->writer.number ? KIND_WRONG_RESULT : KIND_READ_DATA,
                        "memory",
                        {byte.value | (line->value & ~byte.known), line->value}};
    }
    log_memory_learn(&r->memory, (uint16_t)address, KNOWN(line->value));
}
