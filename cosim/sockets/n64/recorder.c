/* Commands are taken from the RDP's pins. Nothing watches the other writers of memory: a second RDP
 * replays the dump as it grows, and memory is staged when the replay lacks something that a command
 * or the VI is about to use. */
#include "sockets/n64/recorder.h"

#include "base/system.h"
#include "engine/progress.h"
#include "sockets/n64/replay.h"
#include "sockets/rcp/sides.h"
#include "sockets/rdp/images.h"

#include <errno.h>
#include <stdio.h>

enum { PART_SIZE = 1 << 20, LARGEST_RECORDING = 1 << 30 };

/* After so many cycles at rest, an RDP has drained as after a sync. */
enum { DRAINING_CYCLES = 50 };

typedef struct {
    rcp_model *model;
    n64_replay *replay;
    uint32_t vi[GP_VI_REGISTERS]; /* as recorded */
    uint64_t busy_until;
    bool has_drained;
} recorder;

static void record_screen(recorder *r) {
    /* For --vi-filter, which reads beyond the image. */
    enum { ROWS_ABOVE = 2, ROWS_AROUND = 9 };
    const uint32_t *vi = r->model->n64.board.vi.registers;
    rdp_image shown = rdp_vi_image(vi);
    uint32_t row_size = shown.width * shown.pixel_bytes;
    if (rdp_image_size(&shown))
        n64_replay_need(r->replay, shown.address - ROWS_ABOVE * row_size,
                        rdp_image_size(&shown) + ROWS_AROUND * row_size, true);
    for (uint32_t i = 0; i < GP_VI_REGISTERS; i++) {
        if (r->vi[i] != vi[i])
            rdp_program_add(r->replay->records, RDP_SET_VI, i, vi[i], NULL);
        r->vi[i] = vi[i];
    }
}

/* A cycle while the RDP works, or else all of them until it does. */
static void advance(recorder *r, uint64_t end_cycle) {
    gp_n64 *n64 = &r->model->n64;
    const gp_rdp *rdp = &n64->rcp.rdp;
    if (gp_rdp_at_rest(rdp)) {
        gp_n64_run(n64, &r->model->machine.media, end_cycle, GP_N64_UNTIL_RDP);
        r->has_drained |= rdp->commands && rdp->cycle >= r->busy_until + DRAINING_CYCLES;
        return;
    }
    uint64_t commands = rdp->commands;
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    gp_n64_tick(n64, &r->model->machine.media, &pins);
    r->busy_until = rdp->cycle;
    if (rdp->commands == commands)
        return;
    if (r->has_drained)
        rdp_program_add(r->replay->records, RDP_COMPLETION, 0, 0, NULL);
    r->has_drained = false;
    n64_replay_command(r->replay, rdp);
}

static bool hand_over(rdp_program *part, n64_record_sink *sink, void *context, GError **error) {
    bool taken = sink(context, part, error);
    g_array_set_size(part->records, 0);
    g_byte_array_set_size(part->data, 0);
    return taken;
}

bool n64_record_to(const bench *b, const run_limit *limit, n64_record_sink *sink, void *context,
                   GError **error) {
    g_autoptr(side) model = rcp_model_side(b);
    model->ops->power_on(model, NULL);
    n64_machine *machine = (n64_machine *)model;
    g_autoptr(n64_replay) replay = n64_replay_new(machine->media.rdram);
    recorder r = {.model = (rcp_model *)model, .replay = replay};
    const gp_rcp *rcp = &r.model->n64.rcp;
    rdp_program *part = replay->records;
    g_auto(progress_meter) meter = progress_start(0);
    bool ended_frame = false;
    while (!limit_reached(limit, model->progress) && !rcp->rdp.hang) {
        uint32_t frame = model->progress->frame;
        advance(&r, limit->cycles);
        n64_machine_reach(machine, gp_rcp_cycle(rcp));
        ended_frame = model->progress->frame != frame;
        if (ended_frame) {
            record_screen(&r);
            rdp_program_add(part, RDP_END_FRAME, 0, 0, NULL);
            progress_update(&meter, limit, model->progress);
        }
        if (part->data->len + part->records->len > PART_SIZE &&
            !hand_over(part, sink, context, error))
            return false;
    }
    if (!ended_frame && !rcp->rdp.hang)
        record_screen(&r);
    return hand_over(part, sink, context, error);
}

typedef struct {
    FILE *records, *data;
    size_t data_size, size;
} spool;

static bool append(void *context, const rdp_program *part, GError **error) {
    spool *to = context;
    if (to->size > LARGEST_RECORDING)
        return FAIL(error, EXIT_BAD_INPUT, "the ROM's RDP work passes 1 GiB; run fewer frames");
    for (size_t i = 0; i < part->records->len; i++) {
        rdp_record record = *rdp_record_at(part, i);
        record.data += to->data_size;
        fwrite(&record, sizeof record, 1, to->records);
    }
    if (part->data->len)
        fwrite(part->data->data, part->data->len, 1, to->data);
    to->data_size += part->data->len;
    to->size += part->data->len + part->records->len * sizeof(rdp_record);
    if (fflush(to->records) != 0 || fflush(to->data) != 0 || ferror(to->records) ||
        ferror(to->data))
        return FAIL(error, EXIT_BAD_INPUT, "cannot keep the ROM's RDP work in %s: %s",
                    g_get_tmp_dir(), g_strerror(errno));
    return true;
}

static FILE *open_scratch(GError **error) {
    int scratch = scratch_open(error);
    return scratch < 0 ? NULL : fdopen(scratch, "wb");
}

rdp_program *n64_record(const bench *b, const run_limit *limit, GError **error) {
    spool to = {.records = open_scratch(error)};
    if (!to.records)
        return NULL;
    rdp_program *whole = NULL;
    to.data = open_scratch(error);
    if (to.data && n64_record_to(b, limit, append, &to, error))
        whole = rdp_program_map(GP_N64_RDRAM_SIZE, fileno(to.records), fileno(to.data), error);
    if (to.data)
        fclose(to.data);
    fclose(to.records);
    return whole;
}
