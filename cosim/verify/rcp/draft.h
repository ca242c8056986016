/* A ROM in the making: code for both processors, and data. */
#ifndef VERIFY_RCP_DRAFT_H
#define VERIFY_RCP_DRAFT_H

#include "sockets/rsp/program.h"
#include "verify/rcp/agent.h"
#include "verify/rcp_programs.h"

/* Where the ROM is loaded. It ends within the first MiB, and the RDP's lists draw above that. */
enum { DRAFT_ADDRESS = 0x8000 };

typedef struct {
    rcp_recipe recipe;
    agent cpu, rsp;
    rsp_program microcode; /* the `rsp` agent's code goes over the start of its IMEM */
    GByteArray *loaded;
} draft;

void draft_begin(draft *d, rcp_recipe recipe);
GBytes *draft_end(draft *d);

static inline uint32_t draft_next_address(const draft *d) {
    return DRAFT_ADDRESS + d->loaded->len;
}

/* Returns where they will be in RDRAM. The size is a multiple of 8. */
uint32_t draft_add_data(draft *d, const void *bytes, uint32_t size);

/* The recipe's share of a full program's steps; at least one. */
uint32_t draft_steps(const draft *d, uint32_t full);

/* The CPU loads the RSP's memories and starts it. */
void draft_start_rsp(draft *d);

/* The RSP leaves its sum in DMEM and breaks. The CPU hears that by the interrupt, and notes it. */
void draft_join_rsp(draft *d);

/* Each of these is a scene. */

/* lists.c */
enum {
    BY_RSP = 1 << 0,
    FROM_RDRAM = 1 << 1,
    OVER_XBUS = 1 << 2,
    WITH_GROWTH = 1 << 3, /* END moves on, with no new START */
    WITH_FREEZE = 1 << 4,
    WITH_FLUSH = 1 << 5,
    WITH_CUT_COMMANDS = 1 << 6,
    WITH_RANDOM_MICROCODE = 1 << 7,
};
void scene_list(draft *d, uint32_t features);

/* handshakes.c */
enum { WITH_SIGNALS = 1, WITH_SEMAPHORE = 2, WITH_INTERRUPTS = 4, WITH_RESTARTS = 8 };
void scene_handshakes(draft *d, uint32_t features);

/* races.c */
enum { WITH_HALTS = 1 };
void scene_free_for_all(draft *d, uint32_t features);

/* microcode.c */
void scene_pestered_microcode(draft *d, uint32_t features);
void draft_take_random_microcode(draft *d, bool racy);

#endif
