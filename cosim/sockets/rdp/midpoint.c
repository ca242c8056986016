#include "sockets/rdp/midpoint.h"

side *rdp_midpoint_find(const bench *b, uint32_t frame, const run_limit *limit) {
    side *model = rdp_model_side(b);
    model->ops->power_on(model, NULL);
    side_run(model, &(run_limit){limit->cycles, MIN(frame, limit->frames), true}, NULL, NULL, NULL);
    rdp_memory_note_unseen(&((rdp_side *)model)->memory);
    return model;
}

const gp_rdp *rdp_midpoint_enter(rdp_side *self) {
    const rdp_model *point = self->bench->midpoint;
    if (!point)
        return NULL;
    self->host = point->base.host;
    rdp_memory_copy(&self->memory, &point->base.memory);
    return &point->chip;
}
