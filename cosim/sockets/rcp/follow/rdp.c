/* At each of the core's full syncs, a model RDP is given the same words, and memory as the core's
 * RDP found it. What the two have drawn must be the same. */
#include "sockets/rcp/follow/internal.h"
#include "sockets/rdp/archive.h"
#include "sockets/rdp/describe.h"
#include "sockets/rdp/doubt.h"
#include "sockets/rdp/stretch.h"

#include <string.h>

enum { WORD = 8, PATIENCE_CYCLES = 1 << 20, LONGEST_STRETCH = 1 << 26 };

struct rdp_follower {
    /* The DPC registers, for the words that are due */
    uint32_t start, current;
    bool has_start, uses_dmem, is_frozen;
    GQueue due, taken;
    uint64_t waited, silence;

    uint64_t command[GP_RDP_LONGEST_COMMAND];
    uint64_t commands; /* that are whole */
    uint32_t command_words, syncs_due;
    bool irq_was_high;
    rdp_program *program;
    bench bench;
    rdp_model *model;
    rdp_doubt *doubt;
    rdp_memory theirs; /* with the core's writes, and no one else's since it first went there */
    bool touched[RDP_RDRAM_LIMIT / WORD], touched_pages[RDP_BYTE_PAGES];
};

/* The DPC registers stay with the follower, as its model has a host of its own. */
static void begin_as(rdp_follower *r, const gp_rdp *chip) {
    r->start = chip->start;
    r->current = chip->current;
    r->has_start = chip->flags & GP_DP_START_PENDING;
    r->uses_dmem = chip->flags & GP_DP_XBUS;
    r->is_frozen = chip->flags & GP_DP_FREEZE;
    r->commands = chip->commands;
    r->command[0] = chip->command[0];
    r->model->chip = *chip;
    r->model->chip.flags = 0;
}

rdp_follower *rdp_follower_new(const gp_rdp *chip) {
    rdp_follower *r = g_new0(rdp_follower, 1);
    r->bench.rdp = r->program = rdp_program_new(GP_N64_RDRAM_SIZE);
    side *model = rdp_model_side(&r->bench);
    model->ops->power_on(model, NULL);
    r->model = (rdp_model *)model;
    begin_as(r, chip);
    r->doubt = rdp_doubt_new();
    rdp_memory_init(&r->theirs);
    return r;
}

void rdp_follower_free(rdp_follower *r) {
    g_queue_clear_full(&r->due, g_free);
    g_queue_clear_full(&r->taken, g_free);
    side_free(&r->model->base.side);
    rdp_program_free(r->program);
    rdp_doubt_free(r->doubt);
    rdp_memory_clear(&r->theirs);
    g_free(r);
}

static bool has_work(const rdp_follower *r) {
    return !r->is_frozen && (r->due.length || r->syncs_due);
}

bool rdp_follower_is_idle(const rdp_follower *r) {
    return !has_work(r) && !r->taken.length && r->silence > RCP_GRACE;
}

static void expect_words(rcp_follower *f, uint32_t end) {
    rdp_follower *r = f->rdp;
    gp_rdram rdram = f->leader->machine.media.rdram;
    for (; r->current < end; r->current += WORD) {
        uint64_t word = 0;
        if (r->uses_dmem)
            memcpy(&word, f->chip.dmem + r->current % GP_RSP_MEMORY_SIZE, WORD);
        else if (r->current < rdram.size)
            memcpy(&word, rdram.bytes + r->current, WORD);
        word = GUINT64_FROM_BE(word);
        g_queue_push_tail(&r->due, g_memdup2(&word, sizeof word));
    }
}

void follow_dpc_write(rcp_follower *f, gp_dpc_register which, uint32_t value) {
    rdp_follower *r = f->rdp;
    uint32_t address = value & (GP_RDRAM_ADDRESSES - WORD);
    if (!r)
        return;
    r->silence = 0;
    if (which == GP_DPC_STATUS) {
        r->uses_dmem = (r->uses_dmem && !(value & GP_DP_CLEAR_XBUS)) || value & GP_DP_SET_XBUS;
        r->is_frozen = (r->is_frozen && !(value & GP_DP_CLEAR_FREEZE)) || value & GP_DP_SET_FREEZE;
        if (value & GP_DP_SET_FLUSH && r->due.length)
            follower_fails(f, EXIT_BAD_INPUT, "the RDP is flushed with commands still to take");
    } else if (which == GP_DPC_START && !r->has_start) {
        r->start = address;
        r->has_start = true;
    } else if (which == GP_DPC_END) {
        r->current = r->has_start ? r->start : r->current;
        r->has_start = false;
        expect_words(f, address);
    }
}

static void take_word(rcp_follower *f, uint64_t word) {
    rdp_follower *r = f->rdp;
    g_queue_push_tail(&r->taken, g_memdup2(&word, sizeof word));
    f->findings.used.command_words++;
    f->findings.unchecked_words++;
    r->command[r->command_words++] = word;
    if (r->command_words < gp_rdp_command_length(gp_rdp_op_of(r->command[0])))
        return;
    r->command_words = 0;
    r->commands++;
    rdp_program_add_command(r->program, r->command);
    r->syncs_due += gp_rdp_op_of(r->command[0]) == GP_RDP_SYNC_FULL;
    if (r->program->data->len > LONGEST_STRETCH)
        follower_fails(f, EXIT_BAD_INPUT, "the RDP takes 64 MiB of commands without a Sync Full");
}

/* A list may be changed after it is handed over, so this is no proof of a fault. */
static void match_words(rcp_follower *f) {
    rdp_follower *r = f->rdp;
    bool differs = false;
    while (r->due.head && r->taken.head) {
        g_autofree uint64_t *due = g_queue_pop_head(&r->due);
        g_autofree uint64_t *taken = g_queue_pop_head(&r->taken);
        differs |= *due != *taken;
    }
    r->waited = r->taken.head ? r->waited + 1 : 0;
    if (differs || r->waited > UINT64_C(2) * RCP_LAG)
        follower_fails(f, EXIT_BAD_INPUT,
                       "its RDP takes other words than memory held when DPC_END was written");
}

static void copy_range(uint8_t *to, const uint8_t *from, size_t address, size_t size) {
    memcpy(to + address, from + address, size);
    memcpy(to + RDP_HIDDEN_BASE + address / 2, from + RDP_HIDDEN_BASE + address / 2, size / 2);
}

static void follow_memory(rcp_follower *f, const gp_rdram_request *request) {
    rdp_follower *r = f->rdp;
    const rcp_memory_word *before = &f->leader->state.before_request;
    uint32_t at = request->addr;
    uint8_t *bytes = r->theirs.live + at, *hidden = r->theirs.live + RDP_HIDDEN_BASE + at / 2;
    if (!r->touched[at / WORD]) {
        memcpy(bytes, before->bytes, sizeof before->bytes);
        memcpy(hidden, before->hidden, sizeof before->hidden);
        copy_range(r->model->base.memory.live, r->theirs.live, at, WORD);
        r->touched[at / WORD] = r->touched_pages[at / RDP_PAGE_SIZE] = true;
    }
    if (!request->writes && (memcmp(bytes, before->bytes, sizeof before->bytes) != 0 ||
                             memcmp(hidden, before->hidden, sizeof before->hidden) != 0))
        f->doubt = "it differs after memory that the RDP uses was changed between two full syncs";
    for (uint32_t i = 0; request->writes && i < WORD; i++) {
        if (!(request->mask << i & 0x80))
            continue;
        bytes[i] = f->leader->machine.media.rdram.bytes[at + i];
        if (i & 1)
            hidden[i / 2] = f->leader->machine.media.rdram.hidden[(at + i) / 2];
    }
    if (request->writes)
        rdp_memory_note(&r->theirs, at, WORD);
}

static void fill_untouched(rdp_follower *r, const uint8_t *console) {
    for (size_t at = 0; at < RDP_RDRAM_LIMIT;) {
        size_t size = r->touched_pages[at / RDP_PAGE_SIZE] ? WORD : RDP_PAGE_SIZE;
        if (size == RDP_PAGE_SIZE || !r->touched[at / WORD]) {
            copy_range(r->theirs.live, console, at, size);
            copy_range(r->model->base.memory.live, console, at, size);
        }
        r->touched[at / WORD] = false;
        at += size;
    }
    memset(r->touched_pages, 0, sizeof r->touched_pages);
}

static void blame_byte(rcp_follower *f, uint32_t address) {
    rdp_follower *r = f->rdp;
    const rdp_memory *ours = &r->model->base.memory;
    rdp_image image;
    bool in_image = rcp_image_at(&r->model->chip, address, &image);
    bool only_hidden = ours->live[address] == r->theirs.live[address];
    GString *text = follower_blame(
        f, (difference){
               .kind = rdp_kind_in_memory(in_image ? &image : NULL, only_hidden),
               .signal = only_hidden ? "hidden" : "rdram",
               .values = {rdp_memory_value(ours, address), rdp_memory_value(&r->theirs, address)},
               .addresses = {address, address},
               .opcode = -1});
    if (!text)
        return;
    g_string_append_printf(text, ": memory differs at full sync %" PRIu64 "\n", f->findings.syncs);
    rcp_explain_pixel(
        &r->model->chip, address,
        (const rdp_cell[]){rdp_memory_cell(ours, address), rdp_memory_cell(&r->theirs, address)},
        text);
}

static void judge_stretch(rcp_follower *f) {
    rdp_follower *r = f->rdp;
    rdp_host *host = &r->model->base.host;
    fill_untouched(r, f->leader->machine.media.rdram.bytes);
    host->flushed[0] = host->flushed[1] = true;
    rdp_model_run_stretch(r->model, rdp_doubt_watch, r->doubt);
    f->findings.syncs++;
    if (host->progress.verdict == VERDICT_HUNG)
        follower_fails(f, EXIT_BAD_INPUT, "its RDP has finished a list that would hang a console");
    uint32_t address = rdp_next_difference(&r->model->base.memory, &r->theirs, r->doubt, 0);
    if (address < RDP_RDRAM_LIMIT)
        blame_byte(f, address);
    memset(r->theirs.drawn, 0, sizeof r->theirs.drawn);
    if (host->next == r->program->records->len) {
        host->next = f->findings.unchecked_words = 0;
        g_array_set_size(r->program->records, 0);
        g_byte_array_set_size(r->program->data, 0);
    }
}

void follow_rdp(rcp_follower *f, sample *out) {
    rdp_follower *r = f->rdp;
    const rdp_wires *wires = &f->leader->state.wires;
    bool moves = wires->request.valid && wires->reply.ready;
    if (r->due.head && !(f->leader->machine.side.words & WORD_BIT(C_RDP + D_CMD_WORD)))
        follower_fails(f, EXIT_BAD_INPUT, "its RDP needs the ports cmd_valid and cmd_word");
    if (wires->takes_word)
        take_word(f, wires->word);
    if (r->commands)
        rcp_sample_command(r->commands - 1, gp_rdp_op_of(r->command[0]), out);
    match_words(f);
    if (moves && wires->request.addr < RDP_RDRAM_LIMIT)
        follow_memory(f, &wires->request);
    r->silence = wires->request.valid || wires->takes_word ? 0 : r->silence + 1;
    if (has_work(r) && r->silence > PATIENCE_CYCLES)
        follower_fails(f, EXIT_HUNG,
                       r->syncs_due ? "`dp_irq` has not risen for a Sync Full"
                                    : "the RDP does not take its commands");
    bool irq_rose = wires->irq && !r->irq_was_high;
    r->irq_was_high = wires->irq;
    if (irq_rose && r->syncs_due) {
        r->syncs_due--;
        judge_stretch(f);
    } else {
        follower_differs(f, "interrupt", "dp_irq", false, irq_rose, "the RDP's interrupt");
    }
}

static GP_STATE_TABLE(follower_table, rdp_follower, MASKED(start, GP_RDRAM_ADDRESSES - WORD),
                      MASKED(current, GP_RDRAM_ADDRESSES - WORD), VALUE(has_start),
                      VALUE(uses_dmem), VALUE(is_frozen), APART(due), APART(taken), VALUE(waited),
                      VALUE(silence), VALUE(command), VALUE(commands),
                      UP_TO(command_words, GP_RDP_LONGEST_COMMAND - 1), VALUE(syncs_due),
                      VALUE(irq_was_high), APART(program), APART(bench), APART(model), APART(doubt),
                      APART(theirs), APART(touched), VALUE(touched_pages));

void rdp_follower_archive(rdp_follower *r, archive *a) {
    archive_structs(a, "rdp", follower_table(), r, 1);
    archive_enter(a, "rdp");
    archive_queue(a, "due", word_table(), &r->due);
    archive_queue(a, "taken", word_table(), &r->taken);
    rdp_program_archive(r->program, a);
    rdp_model_archive(&r->model->base.side, a);
    rdp_doubt_archive(r->doubt, a);
    rdp_memory_archive(&r->theirs, a, "theirs");
    archive_memory(a, "touched", r->touched, sizeof r->touched);
    archive_leave(a);
}
