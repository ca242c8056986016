/* A core in the rdp socket. */
#include "sockets/rdp/archive.h"
#include "sockets/rdp/load.h"
#include "sockets/rdp/midpoint.h"

static bool clock_core(rdp_side *self, GError **error) {
    core *c = self->side.core;
    if (!c->stopped) {
        rdp_host_begin_cycle(self);
        rdp_pins_clock(c, &self->host.wires);
    }
    if (c->stopped)
        return FAIL(error, EXIT_HUNG, "%s", c->stopped);
    rdp_host_end_cycle(self);
    return true;
}

static bool power_on(side *s, GError **error) {
    rdp_side *self = (rdp_side *)s;
    rdp_host_power(self);
    rdp_pins_reset(s->core, self->bench->reset_clocks);
    const gp_rdp *chip = rdp_midpoint_enter(self);
    if (chip) {
        rdp_give_state(s->core, chip);
        loader_pulse_reset(s->core);
    }
    return !s->core->stopped || FAIL(error, EXIT_HUNG, "%s", s->core->stopped);
}

static bool step(side *s, sample *out, GError **error) {
    if (!clock_core((rdp_side *)s, error))
        return false;
    rdp_side_sample((rdp_side *)s, out);
    return true;
}

static GBytes *save_memory(const side *s) {
    return rdp_memory_save(&((const rdp_side *)s)->memory);
}

static void restore_memory(side *s, GBytes *saved) {
    rdp_side *self = (rdp_side *)s;
    rdp_memory_zero(&self->memory);
    for (size_t i = 0; i < self->host.next; i++)
        rdp_memory_apply(&self->memory, self->bench->rdp, rdp_record_at(self->bench->rdp, i));
    rdp_memory_restore(&self->memory, saved);
}

static void clear(side *s) {
    rdp_memory_clear(&((rdp_side *)s)->memory);
}

side *rdp_core_side(const bench *b, core *c) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .peek = rdp_side_peek,
                                 .last_picture = rdp_side_picture,
                                 .verdict_text = rdp_side_verdict,
                                 .save_memory = save_memory,
                                 .restore_memory = restore_memory,
                                 .archive = rdp_side_archive,
                                 .clear = clear};
    rdp_side *self = g_new0(rdp_side, 1);
    self->side = (side){.ops = &ops,
                        .core = c,
                        .words = rdp_pins_words(c, RDP_FIRST_SHARED_PIN),
                        .progress = &self->host.progress,
                        .state_size = sizeof self->host};
    self->bench = b;
    self->clock = clock_core;
    rdp_memory_init(&self->memory);
    return &self->side;
}
