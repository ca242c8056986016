/* The N64's rules. docs/n64-lint.md gives each, with its evidence. */
#ifndef LINT_N64_LINT_H
#define LINT_N64_LINT_H

#include "engine/side.h"
#include "lint/findings.h"
#include "sockets/bench.h"

/* How much there was to check. */
typedef struct {
    uint64_t commands;  /* of the RDP */
    uint64_t transfers; /* by DMA */
    uint64_t stores;    /* by the CPU, to DMEM and IMEM */
    side_progress end;
    bool has_hung; /* the RDP has, which ends the run */
} n64_checked;

/* `model` is the rcp socket's, which this powers on. */
n64_checked n64_lint_rom(side *model, const run_limit *limit, findings *found);
n64_checked n64_lint_dump(const rdp_program *program, uint32_t frames, findings *found);
n64_checked n64_lint_rsp(const rsp_program *program, uint64_t cycles, findings *found);

#endif
