/* Feeds the rules from a running console. Only the cycles in which the RDP works, and the RSP's
 * COP0 instructions, are ticked. */
#include "engine/progress.h"
#include "lint/n64/rules.h"
#include "sockets/rcp/sides.h"

/* As long as a Sync Pipe. */
enum { CYCLES_TO_DRAIN = 50 };

typedef struct {
    n64_rules *rules;
    rcp_model *model;
    gp_n64_media media;
    n64_place fetched, command; /* the first words of the RDP's FIFO and of its command */
    uint64_t last_worked;
} watcher;

static void watch_store(void *context, uint32_t addr, uint32_t size, uint32_t word) {
    const watcher *w = context;
    const n64_place at = {.origin = BY_CPU,
                          .frame = gp_n64_frames(&w->model->n64),
                          .address = (uint32_t)w->model->n64.board.cpu.pc};
    n64_check_store(w->rules, &at, addr, size, word);
}

static void take_word(watcher *w, const gp_rdp *rdp, uint32_t frame) {
    bool is_whole = rdp->command_words == 0;
    uint32_t length = gp_rdp_command_length(gp_rdp_op_of(rdp->command[0]));
    if ((is_whole ? length : rdp->command_words) == 1) {
        w->command = w->fetched;
        w->command.address += 8 * (rdp->fifo_taken - 1U);
        w->command.address %=
            w->command.origin == IN_DMEM ? GP_RSP_MEMORY_SIZE : GP_RDRAM_ADDRESSES;
    }
    w->command.frame = frame;
    if (is_whole)
        n64_check_command(w->rules, w->command, rdp->command);
}

static void tick(watcher *w, bool rdp_works) {
    gp_n64 *n64 = &w->model->n64;
    const gp_rdp *rdp = &n64->rcp.rdp;
    uint32_t frame = gp_n64_frames(n64);
    if (rdp_works) {
        if (rdp->cycle - w->last_worked > CYCLES_TO_DRAIN)
            n64_note_pause(w->rules);
        w->last_worked = rdp->cycle;
    }
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    gp_n64_tick(n64, &w->media, &pins);
    n64_check_rsp(w->rules, (n64_place){.origin = BY_RSP, .frame = frame}, &n64->rcp.rsp,
                  &pins.rsp);
    if (rdp->phase == GP_RDP_FETCHING)
        w->fetched =
            (n64_place){.origin = rdp->fetches_dmem ? IN_DMEM : IN_RDRAM, .address = rdp->current};
    if (pins.rdp.takes_word)
        take_word(w, rdp, frame);
}

/* Up to the RSP's next COP0 instruction, which gp_n64_run() would pass. */
static void run_rsp_alone(watcher *w, uint64_t end_cycle) {
    gp_n64 *n64 = &w->model->n64;
    uint64_t cycle = gp_rcp_cycle(&n64->rcp);
    if (gp_n64_board_access(&n64->board, &w->media, cycle))
        return;
    gp_rsp_run_alone(&n64->rcp.rsp, MIN(end_cycle, n64->board.turn_end));
    gp_rdp_pass_cycles(&n64->rcp.rdp, (uint32_t)(gp_rcp_cycle(&n64->rcp) - cycle));
}

static void advance(watcher *w, uint64_t end_cycle) {
    gp_n64 *n64 = &w->model->n64;
    if (!gp_rdp_at_rest(&n64->rcp.rdp)) {
        tick(w, true);
    } else if (gp_rsp_at_rest(&n64->rcp.rsp)) {
        gp_n64_run(n64, &w->media, end_cycle, GP_N64_UNTIL_RSP | GP_N64_UNTIL_RDP);
    } else {
        run_rsp_alone(w, end_cycle - 1);
        tick(w, false);
    }
}

n64_checked n64_lint_rom(side *model, const run_limit *limit, findings *found) {
    g_autofree n64_rules *r = n64_rules_new(found);
    watcher w = {.rules = r, .model = (rcp_model *)model};
    model->ops->power_on(model, NULL);
    w.media = w.model->machine.media;
    w.media.context = &w;
    w.media.print = NULL;
    w.media.play = NULL;
    w.media.watch = watch_store;
    g_auto(progress_meter) meter = progress_start(0);
    while (!r->checked.has_hung && !limit_reached(limit, model->progress)) {
        advance(&w, limit->cycles);
        n64_machine_reach(&w.model->machine, gp_rcp_cycle(&w.model->n64.rcp));
        progress_update(&meter, limit, model->progress);
    }
    r->checked.end = *model->progress;
    return r->checked;
}
