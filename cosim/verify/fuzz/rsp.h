#ifndef VERIFY_FUZZ_RSP_H
#define VERIFY_FUZZ_RSP_H

#include "verify/fuzz/round.h"

/* The model alone, on a program. */
typedef struct {
    gp_rsp chip;
    gp_rsp_pins pins;
    uint8_t *rdram;
} rsp_dry_run;

rsp_dry_run *rsp_dry_run_new(const rsp_program *program);
void rsp_dry_run_free(rsp_dry_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rsp_dry_run, rsp_dry_run_free)

/* A cycle; or an instruction, with any DMA done at once. Both return false once it is at rest. */
bool rsp_dry_tick(rsp_dry_run *run);
bool rsp_dry_step(rsp_dry_run *run);

/* rsp_shrink.c */
void rsp_shrink(fuzz_round *round, test_case *failing, GPtrArray *listing);

#endif
