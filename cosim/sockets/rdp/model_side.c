/* The model in the rdp socket. */
#include "sockets/rdp/archive.h"
#include "sockets/rdp/describe.h"
#include "sockets/rdp/inquest.h"
#include "sockets/rdp/midpoint.h"
#include "sockets/rdp/pace.h"

/* So that a long run can show its progress. */
enum { CYCLES_PER_RUN = 1 << 26 };

/* Only a list that has drawn over its own Sync Full leaves the host waiting for ever. */
static bool lost_its_sync(const rdp_model *m) {
    return m->base.host.phase == HOST_AWAITS_IRQ && m->chip.phase == GP_RDP_BETWEEN_COMMANDS &&
           !(gp_rdp_read(&m->chip, GP_DPC_STATUS) &
             (GP_DP_CMD_BUSY | GP_DP_DMA_BUSY | GP_DP_END_PENDING));
}

static void note_hang(rdp_model *m) {
    if (m->chip.hang || lost_its_sync(m))
        m->base.host.progress.verdict = VERDICT_HUNG;
}

static bool clock_model(rdp_side *self, G_GNUC_UNUSED GError **error) {
    rdp_model *m = (rdp_model *)self;
    rdp_wires *wires = &self->host.wires;
    uint32_t answer = m->next_rdata;
    rdp_host_begin_cycle(self);
    wires->host_rdata = answer;
    wires->status = gp_rdp_read(&m->chip, GP_DPC_STATUS);
    m->next_rdata = gp_rdp_read(&m->chip, wires->host_register);
    gp_rdp_pins pins = {.reply = wires->reply, .pixels = m->shows_pixels ? m->pixels : NULL};
    gp_rdp_tick(&m->chip, &pins);
    if (wires->host_writes)
        gp_rdp_write(&m->chip, wires->host_register, wires->host_wdata);
    /* Reports number the list's commands alone. */
    if (self->host.phase == HOST_IN_PRELUDE)
        m->chip.commands = 0;
    rdp_wires_from_model(wires, &pins);
    m->segment = pins.segment;
    rdp_host_end_cycle(self);
    note_hang(m);
    return true;
}

static bool step(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    rdp_model *m = (rdp_model *)s;
    if (m->pace) {
        rdp_pace_step(m, out);
        return true;
    }
    clock_model(&m->base, NULL);
    rdp_side_sample(&m->base, out);
    if (rdp_model_commands(m)) {
        sample_put(out, D_COMMAND, (uint32_t)rdp_model_commands(m) - 1);
        sample_put(out, D_OP, gp_rdp_op_of(m->chip.command[0]));
    }
    return true;
}

/* The host's own cycles are ticked; those in which it only waits take the fast path. */
static void run(side *s, uint64_t end_cycle) {
    rdp_model *m = (rdp_model *)s;
    rdp_host *host = &m->base.host;
    bool waits = host->phase == HOST_AWAITS_IRQ ||
                 (host->phase == HOST_POLLS && m->chip.current != host->end);
    if (!waits || m->base.bench->rdp_conditions.meddle_seed) {
        clock_model(&m->base, NULL);
        return;
    }
    m->ran_blind = true;
    gp_rdp_stop stop =
        gp_rdp_run_in_team(&m->chip, &host->port, rdp_host_rdram(&m->base),
                           MIN(end_cycle, m->chip.cycle + CYCLES_PER_RUN), m->base.bench->rdp_team);
    host->progress.cycle = m->chip.cycle;
    host->last_word_read = true;
    if (stop == GP_RDP_RAISED_IRQ && host->phase == HOST_AWAITS_IRQ)
        rdp_host_end_stretch(host);
    note_hang(m);
}

static void forget_comparison(rdp_model *m) {
    g_clear_pointer(&m->pace, rdp_pace_free);
    g_clear_pointer(&m->inquest, rdp_inquest_free);
}

static bool power_on(side *s, G_GNUC_UNUSED GError **error) {
    rdp_model *m = (rdp_model *)s;
    if (m->ran_blind)
        rdp_memory_note(&m->base.memory, 0, RDP_RDRAM_LIMIT);
    m->ran_blind = false;
    forget_comparison(m);
    rdp_host_power(&m->base);
    gp_rdp_power(&m->chip);
    const gp_rdp *chip = rdp_midpoint_enter(&m->base);
    if (chip)
        m->chip = *chip;
    if (s->run && s->run->how.level != LEVEL_BUS)
        m->pace = rdp_pace_new(m);
    s->progress = m->pace ? &m->pace->progress : &m->base.host.progress;
    return true;
}

static void clear(side *s) {
    forget_comparison((rdp_model *)s);
    rdp_memory_clear(&((rdp_side *)s)->memory);
}

uint64_t rdp_model_commands(const rdp_model *m) {
    const rdp_host *host = &m->base.host;
    bool in_added_sync = host->phase == HOST_AWAITS_IRQ && host->adds_sync &&
                         m->chip.phase == GP_RDP_WAITING &&
                         gp_rdp_op_of(m->chip.command[0]) == GP_RDP_SYNC_FULL;
    return m->chip.commands - host->added_syncs - in_added_sync;
}

void rdp_explain_hang(const gp_rdp *chip, uint64_t command, GString *text) {
    static const char *const causes[] = {
        [GP_RDP_WORKING] =
            "the list has drawn over its own commands; give --list-at another address",
        [GP_RDP_HUNG_FILL_4_BIT] = "fill mode on a 4-bit image",
        [GP_RDP_HUNG_FILL_READS] = "fill mode with image read or Z compare on",
        [GP_RDP_HUNG_FILL_Z_UPDATE] = "fill mode with Z update on, and no primitive depth",
        [GP_RDP_HUNG_COPY_32_BIT] = "copy mode on a 32-bit image",
        [GP_RDP_HUNG_LOAD_4_BIT] = "a load from a 4-bit texture image",
        [GP_RDP_HUNG_TLUT_ROWS] = "a TLUT of more than one row"};
    g_string_append_printf(text, "the list would hang a console: %s\n", causes[chip->hang]);
    rdp_describe_command(text, command, chip->command);
    rdp_describe_modes(text, chip, NULL);
}

side *rdp_model_side(const bench *b) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .run = run,
                                 .peek = rdp_side_peek,
                                 .last_picture = rdp_side_picture,
                                 .verdict_text = rdp_side_verdict,
                                 .archive = rdp_model_archive,
                                 .clear = clear};
    rdp_model *m = g_new0(rdp_model, 1);
    m->base.side =
        (side){.ops = &ops, .words = WORD_RANGE(0, D_FRAME), .progress = &m->base.host.progress};
    m->base.bench = b;
    m->base.clock = clock_model;
    rdp_memory_init(&m->base.memory);
    return &m->base.side;
}
