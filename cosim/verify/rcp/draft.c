/* What is loaded is a jump to the CPU's code, the RSP's memories, the data, and then that code. */
#include "verify/rcp/draft.h"

#include <string.h>

#define CACHED 0x80000000U

enum { HEADER_SIZE = 0x1000, TITLE = 0x20, JUMP_SIZE = 16, RSP_SUM = 0x7FC };
enum { PI_STATUS = 0x600010, PI_BUSY = 3, TEXT_LENGTH = 0xFFF0014, TEXT = 0xFFF0020 };
enum { PIF_COMMAND = 0x1BC007FC, PIF_END_BOOT = 8 };

static agent agent_for(rcp_recipe recipe, bool is_rsp) {
    guint32 seed[] = {(guint32)recipe.seed, (guint32)(recipe.seed >> 32), recipe.family, is_rsp};
    return (agent){g_array_new(false, false, sizeof(uint32_t)),
                   g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed)), is_rsp};
}

/* Frees the agent. */
static void place_code(agent *a, uint8_t *at) {
    for (size_t i = 0; i < a->code->len; i++) {
        uint32_t word = g_htonl(g_array_index(a->code, uint32_t, i));
        memcpy(at + sizeof word * i, &word, sizeof word);
    }
    g_array_unref(a->code);
    g_rand_free(a->dice);
}

void draft_begin(draft *d, rcp_recipe recipe) {
    *d = (draft){.recipe = recipe,
                 .cpu = agent_for(recipe, false),
                 .rsp = agent_for(recipe, true),
                 .loaded = g_byte_array_new_take(g_malloc0(JUMP_SIZE + RSP_MEMORIES),
                                                 JUMP_SIZE + RSP_MEMORIES)};
    agent_put(&d->cpu, PIF_COMMAND, PIF_END_BOOT);
    agent_constant(&d->cpu, R_SUM, 1);
    agent_constant(&d->rsp, R_SUM, 1);
}

uint32_t draft_add_data(draft *d, const void *bytes, uint32_t size) {
    g_byte_array_append(d->loaded, bytes, size);
    return draft_next_address(d) - size;
}

uint32_t draft_steps(const draft *d, uint32_t full) {
    return MAX(1, full * d->recipe.length / RCP_FULL_LENGTH);
}

void draft_start_rsp(draft *d) {
    for (uint32_t bank = GP_RSP_DMEM; bank <= GP_RSP_IMEM; bank += GP_RSP_MEMORY_SIZE)
        agent_dma(&d->cpu, bank, DRAFT_ADDRESS + JUMP_SIZE + bank, SP(READ_LENGTH),
                  GP_RSP_MEMORY_SIZE);
    agent_put(&d->cpu, GP_RSP_PC, 0);
    agent_put(&d->cpu, SP(STATUS), GP_SP_CLEAR_HALT | GP_SP_CLEAR_BROKE | SP_SET_BREAK_IRQ);
}

void draft_join_rsp(draft *d) {
    agent_emit(&d->rsp, GP_RSP_SW, 0, R_SUM, RSP_SUM);
    agent_emit(&d->rsp, GP_RSP_BREAK, 0, 0, 0);
    agent_await(&d->cpu, MI_INTERRUPT, MI_SP, MI_SP);
    agent_await(&d->cpu, SP(STATUS), GP_SP_HALT, GP_SP_HALT);
    agent_put(&d->cpu, SP(STATUS), GP_SP_CLEAR_IRQ);
    agent_await(&d->cpu, MI_INTERRUPT, MI_SP, 0);
    agent_note(&d->cpu, SP(STATUS), UINT32_MAX);
    agent_note(&d->cpu, RSP_SUM, UINT32_MAX);
}

/* Through the ISViewer, with a letter for each four bits. */
static void print_sum(agent *cpu) {
    for (uint32_t half = 0; half < 2; half++) {
        agent_constant(cpu, R_BASE, 0x0F0F0F0F);
        agent_emit(cpu, GP_RSP_SRL, 0, R_SUM, R_VALUE << 11 | 4 * half << 6);
        agent_emit(cpu, GP_RSP_AND, R_VALUE, R_BASE, R_VALUE << 11);
        agent_constant(cpu, R_BASE, 0x01010101U * 'a');
        agent_emit(cpu, GP_RSP_ADDU, R_VALUE, R_BASE, R_VALUE << 11);
        agent_store(cpu, TEXT + 4 * half);
        agent_await(cpu, PI_STATUS, PI_BUSY, 0);
    }
    agent_put(cpu, TEXT + 8, (uint32_t)'\n' << 24);
    agent_await(cpu, PI_STATUS, PI_BUSY, 0);
    agent_put(cpu, TEXT_LENGTH, 9);
}

GBytes *draft_end(draft *d) {
    print_sum(&d->cpu);
    agent_branch(&d->cpu, GP_RSP_BEQ, 0, agent_pc(&d->cpu));
    agent jump = agent_for(d->recipe, false);
    agent_constant(&jump, R_BASE, CACHED + draft_next_address(d));
    agent_emit(&jump, GP_RSP_JR, R_BASE, 0, 0);

    size_t size = HEADER_SIZE + d->loaded->len + agent_pc(&d->cpu);
    uint8_t *rom = g_malloc0(size), *loaded = rom + HEADER_SIZE;
    const uint32_t header[] = {g_htonl(0x80371240), g_htonl(0xF), g_htonl(CACHED + DRAFT_ADDRESS)};
    memcpy(rom, header, sizeof header);
    g_strlcpy((char *)rom + TITLE, "RCP CHECK", TITLE);
    memcpy(loaded, d->loaded->data, d->loaded->len);
    memcpy(loaded + JUMP_SIZE, d->microcode.memory, RSP_MEMORIES);
    g_assert(agent_pc(&d->rsp) <= GP_RSP_MEMORY_SIZE);
    place_code(&jump, loaded);
    place_code(&d->rsp, loaded + JUMP_SIZE + GP_RSP_IMEM);
    place_code(&d->cpu, loaded + d->loaded->len);
    g_byte_array_unref(d->loaded);
    return g_bytes_new_take(rom, size);
}
