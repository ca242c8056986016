/* Runs a ROM on the model's plain tick, and checks how it uses the PPU and NMI. */
#ifndef LINT_NES_LINT_H
#define LINT_NES_LINT_H

#include "engine/side.h"
#include "files/debug_info.h"
#include "lint/findings.h"
#include "sockets/bench.h"

typedef struct nes_lint nes_lint;

/* `labels` may be NULL. */
nes_lint *nes_lint_run(const bench *b, const run_limit *limit, const debug_info *labels,
                       findings *found);
void nes_lint_free(nes_lint *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(nes_lint, nes_lint_free)

const side_progress *nes_lint_progress(const nes_lint *w);
void nes_lint_report_budget(const nes_lint *w, GString *text, json_t *json);

/* The last whole frame with its events, or NULL if there is none. */
picture *nes_lint_draw(const nes_lint *w);

#endif
