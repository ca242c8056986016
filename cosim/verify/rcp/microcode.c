/* The rsp socket's random programs, inside a ROM. */
#include "verify/rcp/draft.h"
#include "verify/rsp_programs.h"

enum { PESTERINGS = 400, UNUSED_IMEM = GP_RSP_IMEM + 0xFF0 };

static bool leaves_rom_and_canvas_alone(const rsp_program *program) {
    enum { LAST_BYTES = RDRAM_SIZE - 0x100 };
    g_autofree gp_rsp *chip = g_new(gp_rsp, 1);
    uint8_t rdram[DRAFT_ADDRESS] = {0};
    gp_rsp_power(chip);
    gp_rsp_load(chip, GP_RSP_DMEM, program->memory, RSP_MEMORIES);
    gp_rsp_write(chip, SP(STATUS), GP_SP_CLEAR_HALT);
    for (gp_rsp_pins pins; !gp_rsp_at_rest(chip);) {
        gp_rsp_tick(chip, (gp_rdram){.bytes = rdram, .size = sizeof rdram}, &pins);
        if (pins.rdram.addr >= DRAFT_ADDRESS && pins.rdram.addr < LAST_BYTES)
            return false;
    }
    return true;
}

void draft_take_random_microcode(draft *d, bool racy) {
    g_array_set_size(d->rsp.code, 0);
    do
        rsp_random_program(&d->microcode, any_word(d->rsp.dice), racy);
    while (!leaves_rom_and_canvas_alone(&d->microcode));
}

/* Past its BREAK there is no program, so only a halt of another sort is cleared. */
static void resume(agent *cpu) {
    agent_load(cpu, SP(STATUS));
    agent_emit(cpu, GP_RSP_ANDI, R_VALUE, R_VALUE, GP_SP_HALT | GP_SP_BROKE);
    agent_emit(cpu, GP_RSP_XORI, R_VALUE, R_VALUE, GP_SP_HALT);
    agent_emit(cpu, GP_RSP_SLTIU, R_VALUE, R_VALUE, 1); /* which is CLEAR_HALT, or nothing */
    agent_store(cpu, SP(STATUS));
}

static void single_step(agent *cpu) {
    agent_put(cpu, SP(STATUS), SP_SET_SSTEP);
    for (int32_t steps = below(cpu->dice, 4); steps; steps--) {
        resume(cpu);
        agent_note(cpu, GP_RSP_PC, UINT32_MAX);
    }
    agent_put(cpu, SP(STATUS), GP_SP_CLEAR_SSTEP);
}

/* Nothing here changes the code that runs, or where its DMA goes. */
static void pester(agent *cpu, uint32_t features) {
    int32_t luck = below(cpu->dice, features & WITH_HALTS ? 20 : 16);
    uint32_t word = 4 * (uint32_t)below(cpu->dice, GP_RSP_WORDS), value = g_rand_int(cpu->dice);
    if (luck < 3)
        agent_note(cpu, GP_RSP_DMEM + word, UINT32_MAX);
    else if (luck < 6)
        agent_put(cpu, GP_RSP_DMEM + word, value);
    else if (luck < 9)
        agent_note(cpu, GP_RSP_IMEM + word, UINT32_MAX);
    else if (luck < 11)
        agent_put(cpu, UNUSED_IMEM + word % 16, value);
    else if (luck < 14)
        agent_note(cpu, GP_RSP_REGISTERS + word, UINT32_MAX);
    else if (luck < 16)
        agent_note(cpu, GP_RSP_PC, UINT32_MAX);
    else if (luck < 19)
        agent_put(cpu, SP(STATUS), GP_SP_SET_HALT);
    else
        single_step(cpu);
    if (luck >= 16)
        resume(cpu);
    agent_dawdle(cpu, 5);
}

void scene_pestered_microcode(draft *d, uint32_t features) {
    draft_take_random_microcode(d, true);
    draft_start_rsp(d);
    for (uint32_t left = draft_steps(d, PESTERINGS); left; left--)
        pester(&d->cpu, features);
    agent_put(&d->cpu, SP(STATUS), GP_SP_SET_HALT);
}
