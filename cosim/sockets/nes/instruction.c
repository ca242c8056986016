#include "sockets/nes/instruction.h"

/* Far enough for an instruction that DMA holds up. A jammed CPU never ends its own. */
enum { REACH = 600 };

bool is_stall(lockstep *run, uint64_t cycle) {
    const sample *s = lockstep_sample(run, MODEL, cycle);
    return s->valid && !s->words[W_RDY] && (!s->words[W_WE] || s->words[W_STEP] == STEP_OAM_DMA);
}

bool is_dummy_read(uint32_t step) {
    switch (step) {
    case GP_STEP_IDLE:
    case GP_STEP_ZERO_PAGE_INDEX:
    case GP_STEP_INDEX_CARRY:
    case GP_STEP_BRANCH_ADD:
    case GP_STEP_BRANCH_CARRY:
    case GP_STEP_STACK_IDLE:
    case GP_STEP_RETURN_INCREMENT: return true;
    default: return false;
    }
}

static bool starts_instruction(lockstep *run, uint64_t cycle) {
    return cycle == run->began.cycle ||
           (word_at(run, MODEL, cycle, W_STEP) == GP_STEP_FETCH && !is_stall(run, cycle - 1));
}

static void add_cycle(instruction *in, const sample *s) {
    in->length++;
    if (s->words[W_STEP] == GP_STEP_FETCH) {
        in->pc = (uint16_t)s->words[W_ADDR];
        in->is_unseen = s->words[W_CODE] & CODE_UNSEEN;
        in->is_interrupt = s->words[W_CODE] == CODE_INTERRUPT;
        for (uint32_t i = 0; i < sizeof in->bytes; i++)
            in->bytes[i] = (uint8_t)(s->words[W_CODE] >> 8 * i);
    } else if (s->words[W_STEP] == GP_STEP_VECTOR_LOW) {
        in->vector = (uint16_t)s->words[W_ADDR];
    }
}

instruction instruction_at(lockstep *run, uint64_t cycle) {
    instruction in = {.start = cycle};
    while (!starts_instruction(run, in.start) && cycle - in.start < REACH)
        in.start--;
    in.end = in.start;
    do {
        if (!is_stall(run, in.end))
            add_cycle(&in, lockstep_sample(run, MODEL, in.end));
        in.end++;
    } while (in.end <= cycle || (!starts_instruction(run, in.end) && in.end - cycle < REACH &&
                                 word_at(run, MODEL, in.end, W_STEP) != GP_STEP_JAMMED));
    return in;
}

uint32_t instruction_cycle(lockstep *run, const instruction *in, uint64_t cycle) {
    uint32_t number = 1;
    for (uint64_t earlier = in->start; earlier < cycle; earlier++)
        number += !is_stall(run, earlier);
    return number;
}

void blame_read(lockstep *run, difference *found) {
    instruction in = instruction_at(run, found->cycle);
    uint32_t addr = word_at(run, MODEL, found->cycle, W_ADDR);
    found->opcode = in.is_interrupt ? -1 : in.bytes[0];
    found->instruction_cycle = instruction_cycle(run, &in, found->cycle);
    found->addresses[MODEL] = found->addresses[CORE] = addr;
    found->touches_io = is_io(addr);
}

void append_instruction(GString *text, const instruction *in) {
    char code[GP_DISASSEMBLY_SIZE];
    gp_disassemble(code, in->pc, in->bytes);
    const char *entry = in->vector == GP_VECTOR_NMI ? "NMI entry" : "IRQ entry";
    g_string_append_printf(text, "$%04X %s", in->pc,
                           in->is_interrupt ? entry
                           : in->is_unseen  ? "???"
                                            : code);
}
