/* One processor hands the RDP a random legal list, a piece at a time. */
#include "sockets/rdp/encode.h"
#include "verify/rcp/draft.h"
#include "verify/rdp_programs.h"

/* Two pieces fit in DMEM, and the code for all of them in IMEM. */
enum { PIECES = 10, LARGEST_PIECE = GP_RSP_MEMORY_SIZE / 2, LARGEST_STAGED = 0x2800 };
enum { PENDING = GP_DP_START_PENDING | GP_DP_END_PENDING };

typedef struct {
    draft *draft;
    agent *by;
    uint32_t features;
    uint32_t dmem_addr; /* of the next piece */
    bool over_xbus;
} feeder;

/* The canvas and the textures go to their places through DMEM. A wide canvas stays black. */
static void stage(draft *d, const rdp_program *program, const rdp_record *r) {
    for (uint32_t done = 0; r->size <= LARGEST_STAGED && done < r->size;
         done += GP_RSP_MEMORY_SIZE) {
        uint32_t size = MIN(r->size - done, GP_RSP_MEMORY_SIZE);
        uint32_t source = draft_add_data(d, rdp_record_data(program, r) + done, size);
        agent_dma(&d->cpu, GP_RSP_DMEM, source, SP(READ_LENGTH), size);
        agent_dma(&d->cpu, GP_RSP_DMEM, r->address + done, SP(WRITE_LENGTH), size);
    }
}

/* The commands before its first Sync Full. */
static GByteArray *take_list(draft *d) {
    g_autoptr(rdp_program) program = rdp_random_program(any_word(d->cpu.dice), RDP_LEGAL);
    GByteArray *list = g_byte_array_new();
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        if (r->type == RDP_STAGE_BYTES)
            stage(d, program, r);
        if (r->type != RDP_COMMAND)
            continue;
        if (rdp_record_op(program, r) == GP_RDP_SYNC_FULL)
            break;
        g_byte_array_append(list, rdp_record_data(program, r), r->size);
    }
    return list;
}

static uint32_t add_command(draft *d, gp_rdp_op op) {
    uint64_t word = GUINT64_TO_BE(rdp_encode_op(op));
    return draft_add_data(d, &word, sizeof word);
}

static bool sometimes(const feeder *f, uint32_t feature, int32_t times) {
    return (f->features & feature) && one_in(f->by->dice, times);
}

static void await_fetched(const feeder *f) {
    agent_await(f->by, DPC(STATUS), PENDING | GP_DP_DMA_BUSY, 0);
}

static void choose_source(feeder *f) {
    bool over_xbus = !(f->features & FROM_RDRAM) || sometimes(f, OVER_XBUS, 2);
    if (over_xbus == f->over_xbus)
        return;
    await_fetched(f);
    agent_put(f->by, DPC(STATUS), over_xbus ? GP_DP_SET_XBUS : GP_DP_CLEAR_XBUS);
    f->over_xbus = over_xbus;
}

/* A transfer that is dropped before it has fetched anything. */
static void flush_decoy(const feeder *f, uint32_t start) {
    await_fetched(f);
    agent_put(f->by, DPC(STATUS), GP_DP_SET_FREEZE);
    agent_put(f->by, DPC(START), start);
    agent_put(f->by, DPC(END), start + 8);
    agent_put(f->by, DPC(STATUS), GP_DP_SET_FLUSH);
    agent_put(f->by, DPC(STATUS), GP_DP_CLEAR_FLUSH | GP_DP_CLEAR_FREEZE);
}

static void feed(feeder *f, const uint8_t *piece, uint32_t size) {
    agent *by = f->by;
    uint32_t start = draft_add_data(f->draft, piece, size);
    /* A fetch that overruns meets this, and spoils all that is drawn after it. */
    uint32_t decoy = add_command(f->draft, GP_RDP_SET_SCISSOR);
    choose_source(f);
    if (sometimes(f, WITH_FLUSH, 3))
        flush_decoy(f, decoy);
    /* Once the last piece has begun, the one before it has left DMEM. */
    agent_await(by, DPC(STATUS), PENDING, 0);
    if (f->over_xbus) {
        agent_dma(by, f->dmem_addr, start, SP(READ_LENGTH), size);
        start = f->dmem_addr;
        f->dmem_addr = (start + size) % GP_RSP_MEMORY_SIZE;
    }
    bool freezes = sometimes(f, WITH_FREEZE, 2);
    if (freezes)
        agent_put(by, DPC(STATUS), GP_DP_SET_FREEZE);
    agent_put(by, DPC(START), start);
    if (sometimes(f, WITH_GROWTH, 2)) {
        uint32_t first = gp_rdp_command_length(*piece & 0x3F) * 8;
        agent_put(by, DPC(END), start + (one_in(by->dice, 2) ? MIN(first, size) : 0));
        agent_dawdle(by, 60);
    }
    agent_put(by, DPC(END), start + size);
    agent_note(by, DPC(END), UINT32_MAX);
    agent_dawdle(by, one_in(by->dice, 4) ? 900 : 30);
    if (freezes) {
        agent_note(by, DPC(STATUS), GP_DP_XBUS | GP_DP_FREEZE);
        agent_put(by, DPC(STATUS), GP_DP_CLEAR_FREEZE);
    }
}

/* The rest of the list must fit in the pieces that are left. */
static uint32_t wanted_size(GRand *dice, uint32_t rest, uint32_t pieces) {
    enum { ROOM = LARGEST_PIECE - 8 * GP_RDP_LONGEST_COMMAND };
    uint32_t size = 8 * (uint32_t)between(dice, 1, (int32_t)(rest / pieces / 4 + 1));
    size = MAX(MIN(size, ROOM), rest - MIN(rest, (pieces - 1) * ROOM));
    g_assert(size <= ROOM);
    return MIN(size, rest);
}

static void feed_list(feeder *f, const GByteArray *list) {
    uint32_t pieces = draft_steps(f->draft, PIECES);
    for (uint32_t i = 0, done = 0, next_command = 0; i < pieces && done < list->len; i++) {
        uint32_t end = done + wanted_size(f->by->dice, list->len - done, PIECES - i);
        while (next_command < end)
            next_command += 8 * gp_rdp_command_length(list->data[next_command] & 0x3F);
        if (i + 1 == pieces || !sometimes(f, WITH_CUT_COMMANDS, 2))
            end = next_command;
        feed(f, list->data + done, end - done);
        done = end;
    }
    uint64_t last = GUINT64_TO_BE(rdp_encode_op(GP_RDP_SYNC_FULL));
    f->features &= FROM_RDRAM | OVER_XBUS;
    feed(f, (const uint8_t *)&last, sizeof last);
    await_fetched(f);
    agent_note(f->by, DPC(CURRENT), UINT32_MAX);
}

void scene_list(draft *d, uint32_t features) {
    g_autoptr(GByteArray) list = take_list(d);
    feeder f = {d, features & BY_RSP ? &d->rsp : &d->cpu, features, 0, false};
    /* Near the end of DMEM, so that an early piece wraps. */
    f.dmem_addr = GP_RSP_MEMORY_SIZE - 8 * (uint32_t)between(f.by->dice, 1, 64);
    if (features & WITH_RANDOM_MICROCODE)
        draft_take_random_microcode(d, false);
    if (features & (BY_RSP | WITH_RANDOM_MICROCODE))
        draft_start_rsp(d);
    feed_list(&f, list);
    agent_await(&d->cpu, MI_INTERRUPT, MI_DP, MI_DP);
    agent_put(&d->cpu, MI_MODE, MI_CLEAR_DP);
    if (features & BY_RSP)
        draft_join_rsp(d);
    agent_await(&d->cpu, SP(STATUS), GP_SP_HALT | GP_SP_BUSY, GP_SP_HALT);
    agent_note(&d->cpu, MI_INTERRUPT, MI_DP);
}
