#include "sockets/rdp/meddler.h"

enum { REGISTERS = 8, WORDS_PER_SYNC = 37, CYCLES_PER_MOOD = 256 };

/* Enough for a full FIFO to arrive through stalls, and to run. */
enum { SETTLING_CYCLES = 512 };

enum {
    CLEARS_COUNTERS =
        GP_DP_CLEAR_TMEM_COUNT | GP_DP_CLEAR_PIPE_COUNT | GP_DP_CLEAR_CMD_COUNT | GP_DP_CLEAR_CLOCK
};

/* A GRand could not be saved with the host. This is Knuth's 64-bit congruential generator. */
static uint32_t roll(rdp_meddler *m) {
    m->dice = m->dice * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(m->dice >> 32);
}

/* Each bit is set one time in four. */
static uint32_t few_bits(rdp_meddler *m) {
    uint32_t bits = roll(m);
    return bits & roll(m);
}

rdp_meddler rdp_meddler_new(uint32_t seed, uint8_t dmem[RDP_PIECE_SIZE]) {
    for (uint32_t at = 0; at < RDP_PIECE_SIZE; at += 8 * WORDS_PER_SYNC)
        dmem[at] = GP_RDP_SYNC_FULL;
    return (rdp_meddler){.dice = seed};
}

/* Most transfers are short, so that writes often meet their ends. */
static rdp_access any_write(rdp_meddler *m) {
    uint32_t choice = roll(m) % 16, bits = roll(m);
    if (choice < 5) {
        m->start = choice < 2 ? bits : m->start + bits % 128 - 64;
        return (rdp_access){true, GP_DPC_START, m->start};
    }
    if (choice < 11)
        return (rdp_access){true, GP_DPC_END, m->start + bits % (choice < 9 ? 64 : 512) - 8};
    if (choice == 11)
        return (rdp_access){true, roll(m) % REGISTERS, bits};
    /* Freeze and flush are off for most of the time. */
    uint32_t clears = choice < 15 ? GP_DP_CLEAR_FREEZE | GP_DP_CLEAR_FLUSH : 0;
    return (rdp_access){true, GP_DPC_STATUS, few_bits(m) | clears};
}

rdp_access rdp_meddle_in_prelude(rdp_meddler *m, uint64_t cycle) {
    uint64_t left = RDP_PRELUDE_CYCLES - cycle;
    uint32_t cycles_per_write = 2U << cycle / CYCLES_PER_MOOD % 4;
    if (left == SETTLING_CYCLES)
        return (rdp_access){true, GP_DPC_STATUS, GP_DP_SET_FLUSH | GP_DP_CLEAR_FREEZE};
    if (left == 1)
        return (rdp_access){true, GP_DPC_STATUS, GP_DP_CLEAR_FLUSH};
    if (left > SETTLING_CYCLES && roll(m) % cycles_per_write == 0)
        return any_write(m);
    return (rdp_access){.which = roll(m) % REGISTERS};
}

rdp_access rdp_meddle_in_list(rdp_meddler *m, rdp_access read) {
    if (roll(m) % 32)
        return read;
    uint32_t bits = few_bits(m) & (CLEARS_COUNTERS | GP_DP_SET_FREEZE);
    return (rdp_access){true, GP_DPC_STATUS, bits | GP_DP_CLEAR_FREEZE};
}
