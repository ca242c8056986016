/* The fields of the N64's CPU and board, and the range of each that the model relies on. */
#include "../n64/vr4300/cache.h"
#include "goldpin/state_table.h"

enum { DRAM_BITS = 0xFFFFFF };

static GP_STATE_TABLE(tlb_table, gp_vr4300_tlb_entry, VALUE(entry_hi), VALUE(page_mask),
                      VALUE(entry_lo));

static bool settle_instruction(void *object, const gp_rom *rom) {
    (void)rom;
    gp_vr4300_instruction *instruction = object;
    *instruction = decode(instruction->word);
    return true;
}

static GP_STATE_SETTLED_TABLE(instruction_table, gp_vr4300_instruction, settle_instruction,
                              VALUE(word), DERIVED(opcode), DERIVED(rs), DERIVED(rt), DERIVED(rd));

static GP_STATE_TABLE(cpu_table, gp_vr4300, VALUE(r), VALUE(pc), VALUE(cycle), VALUE(end_cycle),
                      VALUE(instructions), VALUE(diverts_store), VALUE(hi), VALUE(lo),
                      VALUE(branch_target), VALUE(in_delay_slot), VALUE(linked), VALUE(waits),
                      VALUE(holds_word), VALUE(held_word), VALUE(writes_end), VALUE(cop0),
                      VALUE(cop0_latch), VALUE(cop2_latch), VALUE(timer_cycle), VALUE(random_start),
                      PART(tlb, tlb_table), VALUE(f), VALUE(fcsr), VALUE(code.page),
                      VALUE(code.tag), VALUE(icache.tags),
                      PART(icache.instructions, instruction_table), VALUE(dcache.tags),
                      VALUE(dcache.doublewords));

static GP_STATE_TABLE(pad_table, gp_n64_pad, VALUE(plugged), VALUE(buttons), VALUE(x), VALUE(y));

static GP_STATE_TABLE(vi_table, gp_n64_vi, VALUE(registers), VALUE(fraction), VALUE(frame_start));

typedef __typeof__(*(gp_n64_ai){0}.buffers) ai_buffer;

static GP_STATE_TABLE(ai_buffer_table, ai_buffer, MASKED(addr, 0xFFFFF8), MASKED(size, 0x3FFF8));

static GP_STATE_TABLE(ai_table, gp_n64_ai, PART(buffers, ai_buffer_table), UP_TO(queued, 2),
                      MASKED(next_addr, 0xFFFFF8), MASKED(dac_rate, 0x3FFF), VALUE(fraction),
                      VALUE(enabled), VALUE(carries), VALUE(started));

static bool settle_pi(void *object, const gp_rom *rom) {
    enum { PAGE_SIZE = 2, LARGEST = 15 };
    (void)rom;
    const gp_n64_pi *pi = object;
    return pi->timing[0][PAGE_SIZE] <= LARGEST && pi->timing[1][PAGE_SIZE] <= LARGEST;
}

static GP_STATE_SETTLED_TABLE(pi_table, gp_n64_pi, settle_pi, MASKED(dram_addr, DRAM_BITS),
                              VALUE(cart_addr), VALUE(latch), VALUE(timing), VALUE(error),
                              VALUE(latched_until));

static GP_STATE_TABLE(si_table, gp_n64_si, MASKED(dram_addr, 0xFFFFF8), VALUE(busy),
                      VALUE(has_commands), VALUE(pif_ram));

static bool settle_cartridge(void *object, const gp_rom *rom) {
    (void)rom;
    const gp_n64_cartridge *c = object;
    return !c->eeprom_size || c->eeprom_size == sizeof c->eeprom / 4 ||
           c->eeprom_size == sizeof c->eeprom;
}

static GP_STATE_SETTLED_TABLE(cartridge_table, gp_n64_cartridge, settle_cartridge,
                              VALUE(eeprom_size), VALUE(eeprom), VALUE(sram), VALUE(viewer));

static GP_STATE_TABLE(poll_table, gp_n64_poll, VALUE(addr), VALUE(word), VALUE(since),
                      VALUE(good_until));

static GP_STATE_TABLE(loads_table, gp_n64_loads, VALUE(addr), VALUE(answer), VALUE(asks),
                      VALUE(has_answer), PART(polls, poll_table), VALUE(oldest_poll),
                      VALUE(loop_pc), VALUE(loop_r));

typedef __typeof__(*(gp_n64_board){0}.first_lack) lack_place;

static GP_STATE_TABLE(lack_table, lack_place, VALUE(addr), VALUE(pc));

static GP_STATE_TABLE(access_table, gp_host_access, UP_TO(addr, GP_RCP_ADDRESSES - 1), VALUE(data),
                      VALUE(writes), VALUE(served));

static bool settle_board(void *object, const gp_rom *rom) {
    (void)rom;
    const gp_n64_board *board = object;
    uint64_t sound_ends = board->due[GP_N64_AI_ENDS];
    return sound_ends == UINT64_MAX || (board->ai.queued && sound_ends > board->ai.started);
}

static GP_STATE_SETTLED_TABLE(
    board_table, gp_n64_board, settle_board, PART(cpu, cpu_table), PART(pads, pad_table),
    UP_TO(region, GP_N64_MPAL), VALUE(mi.mode), VALUE(mi.lines), VALUE(mi.mask), PART(vi, vi_table),
    PART(ai, ai_table), PART(pi, pi_table), PART(si, si_table), VALUE(ri.registers),
    VALUE(ri.chip_registers), PART(cartridge, cartridge_table), PART(loads, loads_table),
    VALUE(due), VALUE(boot_flags), UP_TO(boot_flags_left, 4), VALUE(frozen), VALUE(lacks),
    PART(first_lack, lack_table), VALUE(turn_end), VALUE(has_access), PART(access, access_table),
    VALUE(frames), VALUE(turn_ends_frame), VALUE(sp_irq), VALUE(dp_irq_raised));

static GP_STATE_TABLE(rcp_table, gp_rcp, PART(rsp, gp_rsp_table), PART(rdp, gp_rdp_table),
                      PART(port, gp_rdram_port_table));

/* A part that is far behind the others would take for ever to catch up, and a frame that is due far
 * ahead would never end. */
static bool keeps_one_time(void *object, const gp_rom *rom) {
    (void)rom;
    const gp_n64 *n64 = object;
    const gp_n64_board *board = &n64->board;
    const uint64_t second = GP_N64_RCP_HZ, now = gp_rcp_cycle(&n64->rcp), soon = now + second;
    uint64_t lately = now > second ? now - second : 0, cpu = board->cpu.cycle / 3 * 2;
    for (gp_n64_event event = 0; event < GP_N64_EVENTS; event++) {
        if (board->due[event] < lately)
            return false;
    }
    return now < UINT64_C(1) << 56 && n64->rcp.rdp.cycle == now && board->turn_end <= soon &&
           cpu <= soon && (cpu >= lately || board->has_access) && board->vi.frame_start <= soon &&
           board->due[GP_N64_FRAME_IS_OVERDUE] <= soon;
}

GP_STATE_SETTLED_TABLE(gp_n64_table, gp_n64, keeps_one_time, PART(board, board_table),
                       PART(rcp, rcp_table));
