/* Runs a script on the model, writing its ROM just ahead of the CPU. */
#include "verify/fuzz/nes_script.h"
#include "verify/scene.h"

enum { PAGE = 0x100, CODE_END = 0xFF00, HANDLER = 0xFFF0, LAST_CYCLES = 24, PATIENCE = 2000 };

typedef enum { FREE, TAKEN, INSTRUCTION, LISTED } byte_use;

typedef struct {
    nes_script *s;
    layout_terms terms;
    test_case *made;
    gp_nes nes;
    uint8_t uses[ADDRESS_SPACE]; /* byte_use; RAM is TAKEN once it is written */
    guint placed;
    uint64_t end_cycle;
    uint16_t loop_start;
    bool has_ended;
    /* The instruction in progress */
    int32_t opcode; /* or -1 for an interrupt */
    uint32_t cycle;
    uint8_t last_pins;
} layout;

static void refuse(layout *l) {
    if (l->s->bad_step < 0)
        l->s->bad_step = (int32_t)MAX(l->placed, 1) - 1;
}

static uint8_t made_up_byte(uint64_t seed, bool is_edgy) {
    static const uint8_t edges[] = {0x00, 0x01, 0x7F, 0x80, 0xFE, 0xFF, 0x0F, 0x40};
    uint64_t bits = scramble(seed);
    return is_edgy && bits >> 8 & 1 ? edges[bits % sizeof edges] : (uint8_t)bits;
}

/* Half of the pages crowd their sprites into a few lines. The last could linger onto line 0. */
static void put_sprites(layout *l, uint32_t seed) {
    uint32_t start = l->nes.cpu.reg.a * (uint32_t)PAGE;
    uint8_t *oam = l->s->as.memory + start;
    if (start < GP_PRG_ROM_BASE + PAGE || memchr(l->uses + start, LISTED, PAGE))
        refuse(l);
    if (l->s->bad_step >= 0 || l->uses[start] != FREE)
        return;
    for (uint32_t i = 0; i < PAGE; i++) {
        oam[i] = made_up_byte((uint64_t)seed << 8 | i, i % 4 == 3 && i % 3 == 0);
        if (i % 4 == 0 && seed % 2)
            oam[i] = (uint8_t)(seed / 2 % 200 + oam[i] % 56);
    }
    oam[PAGE - 4] = OFF_SCREEN;
    memset(l->uses + start, TAKEN, PAGE);
}

static void put_loop(assembler *as, step_kind id) {
    enum { NAME_PAGES = 8 };
    if (id == PUT_PALETTE) {
        emit_upload(as, PALETTE_DATA, PALETTE_SIZE);
        return;
    }
    if (id == PUT_NAMES)
        OP(as, LDX, IMM, 0);
    uint16_t top = as->pc;
    for (uint32_t page = 0; id == PUT_NAMES && page < NAME_PAGES; page++) {
        OP(as, LDA, ABX, DATA + page * PAGE);
        OP(as, STA, ABS, PPU_REGISTER(PPUDATA));
    }
    if (id == PUT_FLOOD)
        OP(as, STX, ABS, PPU_REGISTER(PPUDATA));
    OP(as, INX, IMP, 0);
    OP(as, BNE, REL, top);
    if (id == PUT_FLOOD) {
        OP(as, INY, IMP, 0);
        OP(as, BPL, REL, top);
    }
}

static void put_step(layout *l, nes_step *step) {
    assembler *as = &l->s->as;
    uint32_t now = (uint32_t)l->nes.cycle;
    step->cycle = MAX(now, step->not_before);
    if (step->not_before > now + 1)
        emit_delay(as, step->not_before - now);
    if (step->begins_loop && !l->loop_start)
        l->loop_start = as->pc;
    if (step->kind != PUT_INSTRUCTION) {
        put_loop(as, step->kind);
        return;
    }
    if (step->touches_io && step->operand == GP_OAMDMA)
        put_sprites(l, step->sprites);
    uint32_t bytes = step->opcode | (uint32_t)step->operand << 8;
    for (uint32_t i = 0; i < gp_opcode_length(step->opcode); i++)
        as->memory[as->pc++] = (uint8_t)(bytes >> 8 * i);
    for (const pin_pulse *p = step->pulses; p < step->pulses + STEP_PULSES && p->pin; p++)
        pulses_add(&l->made->pulses, (pin_pulse){p->pin, now + p->first, p->length});
}

static void put_end(layout *l) {
    assembler *as = &l->s->as;
    OP(as, JMP, ABS, l->loop_start ? l->loop_start : as->pc);
    l->has_ended = true;
    l->end_cycle =
        MAX(l->loop_start || l->s->draws ? l->s->loop_limit : 0, l->nes.cycle + LAST_CYCLES);
    const pin_pulses *pulses = &l->made->pulses;
    for (const pin_pulse *p = pulses->list; p < pulses->list + pulses->count; p++)
        l->end_cycle = MAX(l->end_cycle, (uint64_t)p->first + p->length + LAST_CYCLES);
}

static void put_code(layout *l, uint16_t pc) {
    nes_script *s = l->s;
    s->as.pc = pc;
    if (l->placed == s->steps->len && l->terms.writer && pc != HANDLER)
        l->terms.writer(s, &l->nes, l->terms.context);
    if (pc == HANDLER && s->shows_flags) {
        OP(&s->as, PHP, IMP, 0);
        OP(&s->as, PLP, IMP, 0);
    }
    if (pc == HANDLER)
        OP(&s->as, RTI, IMP, 0);
    else if (l->placed < s->steps->len)
        put_step(l, step_at(s->steps, l->placed++));
    else
        put_end(l);
    for (uint32_t addr = pc; addr < s->as.pc; addr++) {
        if (l->uses[addr] != FREE)
            refuse(l);
        l->uses[addr] = s->draws || pc == HANDLER || addr == pc ? INSTRUCTION : TAKEN;
    }
}

static void begin_instruction(layout *l, uint16_t pc) {
    bool may_repeat = l->s->draws || l->has_ended || pc >= HANDLER;
    if (pc < GP_PRG_ROM_BASE || (pc >= CODE_END && pc != HANDLER && l->uses[pc] == FREE) ||
        l->uses[pc] == TAKEN || (l->uses[pc] == LISTED && !may_repeat)) {
        refuse(l);
        return;
    }
    if (l->uses[pc] == FREE)
        put_code(l, pc);
    if (l->uses[pc] == INSTRUCTION)
        g_array_append_val(l->s->code, pc);
    l->uses[pc] = LISTED;
    l->opcode = l->s->as.memory[pc];
    l->s->round->tally->amount += l->terms.counts;
    if (l->terms.counts)
        round_cover(l->s->round, cpu_bin((uint32_t)l->opcode, 0, 0));
}

static bool reads_data(gp_cpu_step step) {
    return step == GP_STEP_POINTER_LOW || step == GP_STEP_POINTER_HIGH || step == GP_STEP_READ ||
           step == GP_STEP_MODIFY_READ || step == GP_STEP_PULL ||
           (step >= GP_STEP_PULL_P && step <= GP_STEP_PULL_PCH);
}

/* An address's high byte leads to where the instruction may go. */
static uint8_t data_for(const layout *l, uint16_t addr) {
    const gp_cpu *cpu = &l->nes.cpu;
    gp_operation op = gp_instructions[cpu->opcode].operation;
    bool is_high = cpu->step == GP_STEP_POINTER_HIGH || cpu->step == GP_STEP_PULL_PCH;
    uint8_t byte = made_up_byte(l->s->seed + addr, !is_high && !l->s->draws);
    if (!is_high)
        return byte;
    return gp_operation_modifies(op) || gp_operation_writes(op) ? byte % 8 : 0x81 + byte % 0x7C;
}

static void prepare_memory(layout *l, gp_cpu_bus bus) {
    nes_script *s = l->s;
    bool matters = !bus.we && reads_data(l->nes.cpu.step);
    uint16_t addr = bus.addr < GP_PPU_BASE ? bus.addr % GP_RAM_SIZE : bus.addr;
    if (addr >= GP_PPU_BASE && (addr < GP_PRG_ROM_BASE || bus.we)) {
        bool is_meant = s->draws || l->has_ended || step_at(s->steps, l->placed - 1)->touches_io;
        if (!is_meant || addr >= GP_IO_END)
            refuse(l);
    } else if (l->uses[addr] == FREE && addr >= GP_PRG_ROM_BASE) {
        s->as.memory[addr] = matters ? data_for(l, addr) : 0;
        l->uses[addr] = matters ? TAKEN : FREE;
    } else if (l->uses[addr] == FREE && (bus.we || matters || !s->trusts_memory)) {
        l->uses[addr] = TAKEN;
        if (!bus.we && !s->draws)
            steps_add_store(s->unset, addr, data_for(l, addr));
        if (!bus.we && !s->draws && !s->trusts_memory)
            l->nes.ram[addr] = data_for(l, addr);
    }
}

/* What differs between chips, or what the user has said that the core does otherwise. */
static bool is_open(const layout *l, bool stalls) {
    const gp_cpu *cpu = &l->nes.cpu;
    gp_instruction in = gp_instructions[cpu->opcode];
    gp_operation op = in.operation;
    if (cpu->bus.sync || l->opcode < 0 || l->s->round->campaign->wild)
        return false;
    if (gp_operation_masks_store(op))
        return stalls ||
               (cpu->step == GP_STEP_INDEX_CARRY &&
                (uint8_t)cpu->bus.addr < (in.mode == GP_MODE_ABX ? cpu->reg.x : cpu->reg.y));
    if (op == GP_OP_ADC || op == GP_OP_SBC || op == GP_OP_ARR || op == GP_OP_RRA || op == GP_OP_ISC)
        return cpu->reg.p & GP_FLAG_D && round_waives(l->s->round, "decimal-mode");
    return (op == GP_OP_ANE || op == GP_OP_LXA) && cpu->reg.a != 0xFF;
}

static void cover(layout *l, uint8_t arrived, const gp_nes_pins *pins, uint8_t mask) {
    for (uint32_t which = PINS_NMI; which <= PINS_STALL; which <<= 1) {
        if (arrived & which && l->opcode >= 0 && l->cycle < LONGEST_INSTRUCTION)
            round_cover(l->s->round, cpu_bin((uint32_t)l->opcode, which, l->cycle));
    }
    /* /CS falls in a cycle's second dot. */
    uint32_t bin = ppu_bin(pins->bus, mask, pins->dots[1].line, pins->dots[1].dot);
    if (bin < FUZZ_BINS)
        round_cover(l->s->round, bin);
}

static void tick(layout *l) {
    gp_nes *nes = &l->nes;
    gp_cpu *cpu = &nes->cpu;
    if (cpu->bus.sync && !cpu->stalled) {
        l->cycle = 0;
        l->opcode = -1;
        if (!cpu->interrupts.taken)
            begin_instruction(l, cpu->bus.addr);
    }
    if (l->s->bad_step >= 0)
        return;
    prepare_memory(l, cpu->bus);
    uint8_t pulsed = pulses_at(&l->made->pulses, nes->cycle);
    uint8_t mask = nes->ppu.mask;
    gp_nes_pins pins;
    gp_nes_tick_without_cpu(nes, &l->s->rom, &l->s->video, cpu->bus, &pins);
    pulses_apply(pulsed, &pins.inputs);
    if (is_open(l, !pins.inputs.rdy))
        refuse(l);
    if (l->terms.counts)
        cover(l, pulsed & ~l->last_pins, &pins, mask);
    l->last_pins = pulsed;
    gp_cpu_tick(cpu, pins.inputs);
    l->cycle += !cpu->stalled;
    if (!l->s->draws && !l->has_ended && nes->cycle > PATIENCE)
        refuse(l);
}

static void power_on(layout *l) {
    nes_script *s = l->s;
    bench b = s->round->campaign->plan.bench;
    memset(&s->as, 0, sizeof s->as);
    for (uint32_t i = 0; s->draws && i < CHR_SIZE; i++) {
        uint64_t bits = scramble(~s->seed + i);
        s->as.chr[i] = (uint8_t)(bits & bits >> 8);
    }
    set_vector(&s->as, GP_VECTOR_NMI, HANDLER);
    set_vector(&s->as, GP_VECTOR_RESET, GP_PRG_ROM_BASE);
    set_vector(&s->as, GP_VECTOR_IRQ, HANDLER);
    memset(l->uses + GP_VECTOR_NMI, TAKEN, ADDRESS_SPACE - GP_VECTOR_NMI);
    s->rom = assembler_rom(&s->as);
    b.config.alignment = s->alignment;
    b.registers.pc = GP_PRG_ROM_BASE;
    gp_nes_power(&l->nes, &s->rom, b.config);
    gp_cpu_start_at(&l->nes.cpu, b.registers);
}

bool script_lay_out(nes_script *s, layout_terms terms, test_case *made) {
    g_autofree layout *l = g_new0(layout, 1);
    l->s = s;
    l->terms = terms;
    l->made = made;
    s->bad_step = -1;
    g_array_set_size(s->code, 0);
    g_array_set_size(s->unset, 0);
    made->pulses = (pin_pulses){0};
    power_on(l);
    while (s->bad_step < 0 && (!l->has_ended || l->nes.cycle < l->end_cycle))
        tick(l);
    made->rom = &s->rom;
    made->alignment = s->alignment;
    made->cycles = l->end_cycle;
    return s->bad_step < 0 && (s->trusts_memory || s->unset->len == 0);
}
