/* An RSP of which only some is known. It is two models: an unknown bit is 0 in one and 1 in the
 * other, so whatever an instruction merely moves stays known or unknown bit by bit. */
#ifndef CHECK_N64_RSP_BELIEF_H
#define CHECK_N64_RSP_BELIEF_H

#include "files/rsp_log.h"
#include "sockets/rsp/program.h"

typedef struct {
    gp_rsp chips[2];
    gp_rsp_pins pins[2]; /* of the last instruction */
} rsp_belief;

void belief_forget_registers(rsp_belief *b);
void belief_forget_byte(rsp_belief *b, uint32_t addr);
void belief_forget_dmem(rsp_belief *b);
void belief_set_byte(rsp_belief *b, uint32_t addr, uint8_t value);

/* Returns an item's value, and gives its unknown bits. */
uint64_t belief_item(const rsp_belief *b, uint32_t item, uint64_t *unknown);
void belief_set_item(rsp_belief *b, uint32_t item, uint64_t value, uint64_t unknown);

/* Executes a word at an address. Returns false if it computed with anything unknown, and then all
 * that may follow from that is unknown too; but for a branch, that is left to the caller. */
bool belief_execute(rsp_belief *b, uint32_t pc, uint32_t word);

#endif
