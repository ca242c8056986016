#include "sockets/rdp/inquest.h"

#include "sockets/rdp/pace.h"

#include <string.h>

/* Following every wrong byte through a long stretch would take too much memory. */
enum { LONG_STRETCH_CYCLES = 4000000, BYTES_FOLLOWED_IF_LONG = 8192 };

/* Two sides of its own, about to start a stretch. */
typedef struct {
    rdp_model *model;
    rdp_side *core_side; /* or NULL */
    rdp_doubt *doubt;
    rdp_watcher *watch;
    void *context;
    rdp_effort effort;
} rerun;

static void watch_model(void *context, const rdp_side *model) {
    const rerun *r = context;
    rdp_doubt_watch(r->doubt, model);
    if (r->watch)
        r->watch(r->context, model);
}

static void rerun_model(rerun *r, rdp_watcher *watch, void *context) {
    r->watch = watch;
    r->context = context;
    r->effort = rdp_model_run_stretch(r->model, watch_model, r);
}

static rerun rerun_new(const lockstep *run, uint64_t sync, bool with_core) {
    const bench *b = ((const rdp_side *)run->sides[MODEL])->bench;
    rerun r = {.model = (rdp_model *)rdp_model_side(b), .doubt = rdp_doubt_new()};
    r.model->base.side.ops->power_on(&r.model->base.side, NULL);
    if (with_core) {
        r.core_side = (rdp_side *)socket_attach(&rdp_socket, b, run->sides[CORE]->core->abi, NULL);
        r.core_side->side.ops->power_on(&r.core_side->side, NULL);
    }
    for (uint64_t i = r.model->base.host.syncs + 1; i < sync; i++) {
        rerun_model(&r, NULL, NULL);
        if (with_core)
            rdp_core_run_stretch(r.core_side, r.effort, NULL, NULL, NULL);
    }
    return r;
}

static void rerun_clear(rerun *r) {
    if (!r->model)
        return;
    side_free(&r->model->base.side);
    rdp_doubt_free(r->doubt);
    if (r->core_side)
        side_free(&r->core_side->side);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rerun, rerun_clear)

/* The two memories at the end of the stretch. */
typedef struct {
    const rdp_memory *of[SIDES];
    const rdp_doubt *doubt;
    uint64_t cycles;
} ending;

/* Many cores cut corners with hidden bits, and that must not hide a wrong colour. Without one, this
 * returns false and keeps all. */
static bool keep_wrong_data(GArray *addresses, const ending *end) {
    guint kept = 0;
    for (guint i = 0; i < addresses->len; i++) {
        uint32_t at = g_array_index(addresses, uint32_t, i);
        if ((end->of[MODEL]->live[at] ^ end->of[CORE]->live[at]) & ~rdp_doubt_mask(end->doubt, at))
            g_array_index(addresses, uint32_t, kept++) = at;
    }
    if (kept)
        g_array_set_size(addresses, kept);
    return kept;
}

static GArray *list_wrong_bytes(rdp_inquest *q, const ending *end) {
    GArray *all = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t at = 0; (at = rdp_next_difference(end->of[MODEL], end->of[CORE], end->doubt,
                                                    at)) < RDP_RDRAM_LIMIT;
         at++)
        g_array_append_val(all, at);
    q->wrong_bytes = all->len;
    q->only_hidden = all->len && !keep_wrong_data(all, end);
    if (end->cycles > LONG_STRETCH_CYCLES && all->len > BYTES_FOLLOWED_IF_LONG) {
        for (size_t i = 0; i < BYTES_FOLLOWED_IF_LONG; i++)
            g_array_index(all, uint32_t, i) =
                g_array_index(all, uint32_t, i * all->len / BYTES_FOLLOWED_IF_LONG);
        g_array_set_size(all, BYTES_FOLLOWED_IF_LONG);
    }
    return all;
}

static void find_suspect(rdp_inquest *q, const lockstep *run, const ending *end,
                         const GArray *wrong) {
    g_auto(rerun) r = rerun_new(run, q->sync, true);
    g_autoptr(rdp_blame) b = rdp_blame_new(wrong, end->of, r.doubt, r.model->chip.commands);
    rerun_model(&r, rdp_blame_watch_model, b);
    rdp_core_run_stretch(r.core_side, r.effort, rdp_blame_watch_core, b, NULL);
    q->suspect = rdp_blame_earliest(b, r.core_side);
    q->has_suspect = true;
}

static void catch_known_write(void *inquest, const rdp_side *core_side) {
    rdp_inquest *q = inquest;
    if (!q->has_suspect && core_side->host.progress.cycle > q->suspect.cycle &&
        core_side->host.wires.reply.ready) {
        q->suspect.in_core = rdp_memory_cell(&core_side->memory, q->suspect.address);
        q->has_suspect = true;
    }
}

typedef struct {
    rdp_inquest *inquest;
    uint32_t distance;
} search;

/* In rows and columns of bytes, from the byte to a run of them in an image. */
static uint32_t distance_to(uint32_t address, const rdp_image *image, uint32_t start,
                            uint32_t size) {
    if ((address - start) % GP_RDRAM_ADDRESSES < size)
        return 0;
    int32_t pitch = (int32_t)MAX(image->width * image->pixel_bytes, 1);
    int32_t from = (int32_t)(address - image->address);
    int32_t first = (int32_t)(start - image->address), last = first + (int32_t)size - 1;
    int32_t across = MIN(ABS(from % pitch - first % pitch), ABS(from % pitch - last % pitch));
    /* A write is stray only if no command's image, down to its scissor, holds it. */
    bool is_outside = from < 0 || from / pitch >= (int32_t)image->height;
    return 1 + is_outside * (UINT32_MAX / 2) +
           (uint32_t)(ABS(from / pitch - first / pitch) * (int32_t)image->pixel_bytes + across);
}

static void consider(search *s, const rdp_model *m, rdp_image image, uint32_t start) {
    rdp_inquest *q = s->inquest;
    uint32_t address = q->suspect.address;
    uint32_t distance = distance_to(address, &image, start, m->segment.pixels * image.pixel_bytes);
    /* A core that shows its commands was most likely drawing the latest. */
    bool is_later =
        q->suspect.last_command != UINT64_MAX && q->touch.chip.commands != m->chip.commands;
    if (q->has_touch && distance >= s->distance && !is_later)
        return;
    s->distance = distance;
    q->has_touch = true;
    rdp_touch_begin(&q->touch, m,
                    distance ? 0 : (address - start) % GP_RDRAM_ADDRESSES / image.pixel_bytes);
    q->touch.reached = distance == 0;
    q->touch.written &= q->touch.reached;
    *(image.is_z ? &q->touch.z_address : &q->touch.address) = address & -image.pixel_bytes;
    uint32_t pixel = (address - image.address) % GP_RDRAM_ADDRESSES / image.pixel_bytes;
    q->in_image = q->touch.reached || pixel < image.width * image.height;
    q->image = q->in_image ? image : rdp_color_image(&m->chip.settings);
    q->x = q->touch.reached ? q->touch.x : pixel % MAX(image.width, 1);
    q->y = q->touch.reached ? q->touch.y : pixel / MAX(image.width, 1);
}

static void look_for_touch(void *context, const rdp_side *model) {
    search *s = context;
    rdp_inquest *q = s->inquest;
    const rdp_model *m = (const rdp_model *)model;
    if (q->has_touch && rdp_touch_finish(&q->touch, m, false))
        q->in_model = rdp_memory_cell(&model->memory, q->suspect.address);
    if (!rdp_model_drew(m) || m->chip.commands < q->suspect.first_command ||
        m->chip.commands > q->suspect.last_command)
        return;
    consider(s, m, rdp_color_image(&m->chip.settings), m->segment.address);
    if (m->chip.plan.writes_z || m->chip.plan.reads_z)
        consider(s, m, rdp_z_image(&m->chip.settings), m->segment.z_address);
}

static void find_touch(rdp_inquest *q, const lockstep *run) {
    g_auto(rerun) r = rerun_new(run, q->sync, false);
    r.model->shows_pixels = true;
    rerun_model(&r, look_for_touch, &(search){q, 0});
    if (!q->has_touch || rdp_touch_finish(&q->touch, r.model, true))
        q->in_model = rdp_memory_cell(&r.model->base.memory, q->suspect.address);
}

static void take_pictures(rdp_inquest *q, const ending *end) {
    static const uint8_t wrong_color[] = {0xFF, 0x20, 0xC0};
    static const uint8_t doubted_color[] = {0x20, 0x40, 0x90};
    const rdp_image *image = &q->image;
    for (uint32_t i = 0; i < RDP_PICTURES; i++)
        q->pictures[i] = rdp_image_picture(image, end->of[i == CORE]);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t differing = 0;
        uint32_t doubted = 0;
        for (uint32_t byte = 0; byte < image->pixel_bytes; byte++) {
            uint32_t at =
                (uint32_t)(image->address + i * image->pixel_bytes + byte) % GP_RDRAM_ADDRESSES;
            if (at >= RDP_RDRAM_LIMIT)
                continue;
            doubted |= rdp_doubt_mask(end->doubt, at);
            differing |=
                (rdp_memory_value(end->of[MODEL], at) ^ rdp_memory_value(end->of[CORE], at)) &
                ~rdp_doubt_mask(end->doubt, at);
        }
        uint8_t *rgb = q->pictures[RDP_DIFFERENCE_PICTURE]->rgb + 3 * i;
        memset(rgb, (rgb[0] + rgb[1] + rgb[2]) / 12, 3);
        if (differing || doubted)
            memcpy(rgb, differing ? wrong_color : doubted_color, 3);
        q->wrong_pixels += differing != 0;
    }
}

rdp_inquest *rdp_inquest_hold(const lockstep *run, const rdp_suspect *known) {
    const rdp_model *model = (const rdp_model *)run->sides[MODEL];
    const rdp_side *core_side = (const rdp_side *)run->sides[CORE];
    rdp_inquest *q = g_new0(rdp_inquest, 1);
    q->sync = model->base.host.syncs + model->base.host.in_stretch;
    q->suspect = known ? *known : q->suspect;
    g_auto(rerun) r = {0};
    ending end;
    if (model->pace) {
        end = (ending){{&model->base.memory, &core_side->memory},
                       model->pace->doubt,
                       model->pace->patience.needed.cycles};
    } else {
        r = rerun_new(run, q->sync, true);
        rerun_model(&r, NULL, NULL);
        q->list_hangs = r.model->base.host.progress.verdict == VERDICT_HUNG;
        if (known || !q->list_hangs)
            rdp_core_run_stretch(r.core_side, r.effort, known ? catch_known_write : NULL, q,
                                 &q->core_failure);
        if (!known && (q->list_hangs || q->core_failure))
            return q;
        end = (ending){
            {&r.model->base.memory, &r.core_side->memory}, known ? NULL : r.doubt, r.effort.cycles};
    }
    g_autoptr(GArray) wrong = list_wrong_bytes(q, &end);
    if (!known && wrong->len)
        find_suspect(q, run, &end, wrong);
    if (q->has_suspect) {
        find_touch(q, run);
        take_pictures(q, &end);
    }
    return q;
}

void rdp_inquest_free(rdp_inquest *q) {
    g_clear_error(&q->core_failure);
    for (uint32_t i = 0; i < RDP_PICTURES; i++)
        g_free(q->pictures[i]);
    g_free(q);
}
