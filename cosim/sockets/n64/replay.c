#include "sockets/n64/replay.h"

#include "sockets/rdp/images.h"

#include <string.h>

/* Memory is staged in grains. A record's header would cost more than skipping one saves. */
enum { GRAIN = 16 };

n64_replay *n64_replay_new(gp_rdram console) {
    n64_replay *r = g_new(n64_replay, 1);
    r->records = rdp_program_new(console.size);
    r->console = console;
    rdp_memory_init(&r->memory);
    gp_rdp_power(&r->rdp);
    gp_rdram_port_power(&r->port, 0);
    gp_rdp_write(&r->rdp, GP_DPC_STATUS, GP_DP_SET_XBUS);
    return r;
}

void n64_replay_free(n64_replay *r) {
    rdp_program_free(r->records);
    rdp_memory_clear(&r->memory);
    g_free(r);
}

static void add_record(n64_replay *r, rdp_record_type type, uint32_t address, uint32_t size,
                       const uint8_t *data) {
    rdp_program_add(r->records, type, address, size, data);
    rdp_memory_apply(&r->memory, r->records,
                     rdp_record_at(r->records, r->records->records->len - 1));
}

/* A flush would undo all that the RDP has drawn, so every page in use is staged. */
static void flush(n64_replay *r, bool hidden) {
    const uint8_t *wanted = hidden ? r->console.hidden : r->console.bytes;
    uint32_t base = hidden ? RDP_HIDDEN_BASE : 0;
    uint32_t size = hidden ? RDP_HIDDEN_SIZE : RDP_RDRAM_LIMIT;
    for (uint32_t at = 0; at < size;) {
        uint32_t start = at;
        while (at < size && r->memory.used[(base + at) / RDP_PAGE_SIZE] &&
               memcmp(wanted + at, r->memory.staged + base + at, GRAIN) != 0)
            at += GRAIN;
        if (at > start)
            add_record(r, hidden ? RDP_STAGE_HIDDEN : RDP_STAGE_BYTES, start, at - start,
                       wanted + start);
        else
            at += r->memory.used[(base + at) / RDP_PAGE_SIZE] ? GRAIN : RDP_PAGE_SIZE;
    }
    add_record(r, hidden ? RDP_FLUSH_HIDDEN : RDP_FLUSH_BYTES, 0, 0, NULL);
}

static void need_unwrapped(n64_replay *r, uint32_t start, uint32_t end, bool with_hidden) {
    end = MIN(end, RDP_RDRAM_LIMIT);
    if (start >= end)
        return;
    if (memcmp(r->console.bytes + start, r->memory.live + start, end - start) != 0)
        flush(r, false);
    const uint8_t *hidden = r->memory.live + RDP_HIDDEN_BASE;
    if (with_hidden &&
        memcmp(r->console.hidden + start / 2, hidden + start / 2, (end + 1) / 2 - start / 2) != 0)
        flush(r, true);
}

void n64_replay_need(n64_replay *r, uint32_t address, uint32_t size, bool with_hidden) {
    address %= GP_RDRAM_ADDRESSES;
    rdp_memory_note(&r->memory, address, size);
    need_unwrapped(r, address, address + size, with_hidden);
    if (address + size > GP_RDRAM_ADDRESSES)
        need_unwrapped(r, 0, address + size - GP_RDRAM_ADDRESSES, with_hidden);
    /* Again, as a flush forgets it and the command may now draw there. */
    rdp_memory_note(&r->memory, address, size);
}

/* From the first row's start to the scissor's edge in the last, which fill and copy modes draw on.
 */
static void need_rows(n64_replay *r, const gp_rdp *rdp, rdp_image image) {
    const gp_rdp_primitive *p = &rdp->primitive;
    uint32_t first = (uint32_t)MAX(p->first_line, 0);
    uint32_t end = MIN((uint32_t)MAX(p->end_line, 0), image.height + 1);
    if (first >= end)
        return;
    uint32_t pixels = (end - 1 - first) * image.width + rdp->settings.scissor.right / 4U + 1;
    n64_replay_need(r, image.address + first * image.width * image.pixel_bytes,
                    pixels * image.pixel_bytes, true);
}

static void need_texels(n64_replay *r, const gp_rdp *rdp) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_image *image = &rdp->settings.texture_image;
    const gp_rdp_tile *tile = &rdp->settings.tiles[p->tile];
    if (rdp->hang || p->first_line >= p->end_line)
        return;
    bool is_block = gp_rdp_op_of(rdp->command[0]) == GP_RDP_LOAD_BLOCK;
    uint32_t first = is_block ? (tile->s.low ^ 0x800U) - 0x800 : tile->s.low / 4U;
    uint32_t texels = ((is_block ? tile->s.high : tile->s.high / 4U) - first + 1) & 0xFFF;
    uint32_t texel_size = 1U << image->size >> 1;
    uint32_t step = rdp->plan.pixel_bytes;
    uint32_t row_size = image->width * texel_size;
    n64_replay_need(r, image->address + (uint32_t)p->first_line * row_size + first * texel_size,
                    (uint32_t)(p->end_line - 1 - p->first_line) * row_size +
                        (texels * texel_size + step - 1) / step * step,
                    false);
}

void n64_replay_command(n64_replay *r, const gp_rdp *console) {
    uint32_t op = gp_rdp_op_of(console->command[0]);
    if (rdp_op_loads(op))
        need_texels(r, console);
    if (rdp_op_draws(op))
        need_rows(r, console, rdp_color_image(&console->settings));
    if (rdp_op_draws(op) && (console->plan.reads_z || console->plan.writes_z))
        need_rows(r, console, rdp_z_image(&console->settings));
    rdp_program_add_command(r->records, console->command);

    const rdp_record *added = rdp_record_at(r->records, r->records->records->len - 1);
    gp_rdram memory = {r->memory.live, RDP_RDRAM_LIMIT, r->memory.live + RDP_HIDDEN_BASE,
                       rdp_record_data(r->records, added)};
    gp_rdp_write(&r->rdp, GP_DPC_START, 0);
    gp_rdp_write(&r->rdp, GP_DPC_END, added->size);
    while (!gp_rdp_at_rest(&r->rdp))
        gp_rdp_run(&r->rdp, &r->port, memory, UINT64_MAX);
}
