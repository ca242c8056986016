#include "sockets/rdp/doubt.h"

#include "sockets/rdp/archive.h"

#include <string.h>

/* A byte's marks. A halfword's hidden bits go with its second byte. */
enum { BYTE = 1, HIDDEN = 2, DRAWN = 4 };
enum { TMEM_WORDS = GP_RDP_TMEM_HALFWORDS / 4, TMEM_HALF = TMEM_WORDS / 2 };

struct rdp_doubt {
    uint8_t *marks;
    bool has_doubt[RDP_BYTE_PAGES];
    bool ever;
    /* Each load is repeated on this RDP with the marks as its memory, so its TMEM is our marks. */
    gp_rdp loader;
    uint64_t commands, stretches;
    bool texels; /* of the primitive in hand */
    bool knows_texels;
};

rdp_doubt *rdp_doubt_new(void) {
    rdp_doubt *d = g_new0(rdp_doubt, 1);
    d->marks = g_malloc0(RDP_RDRAM_LIMIT);
    gp_rdp_power(&d->loader);
    return d;
}

void rdp_doubt_free(rdp_doubt *d) {
    g_free(d->marks);
    g_free(d);
}

static void forget_flushed(rdp_doubt *d, const rdp_host *host) {
    uint8_t gone = (uint8_t)(host->flushed[0] * BYTE | host->flushed[1] * HIDDEN);
    for (size_t page = 0; gone && page < RDP_BYTE_PAGES; page++) {
        if (!d->has_doubt[page])
            continue;
        uint8_t left = 0;
        for (size_t i = page * RDP_PAGE_SIZE; i < (page + 1) * RDP_PAGE_SIZE; i++)
            left |= d->marks[i] &= (uint8_t)~gone;
        d->has_doubt[page] = left;
    }
}

static void repeat_load(rdp_doubt *d, const rdp_model *m) {
    uint64_t list[RDP_PIECE_SIZE / 8] = {GUINT64_TO_BE(m->chip.command[0])};
    gp_rdram marks = {.bytes = d->marks,
                      .size = m->base.bench->rdp->rdram_size,
                      .hidden = d->marks,
                      .dmem = (uint8_t *)list};
    gp_rdram_port port;
    gp_rdram_port_power(&port, 0);
    d->loader.settings = m->chip.settings;
    gp_rdp_write(&d->loader, GP_DPC_STATUS, GP_DP_SET_XBUS);
    gp_rdp_write(&d->loader, GP_DPC_START, 0);
    gp_rdp_write(&d->loader, GP_DPC_END, 8);
    while (gp_rdp_run(&d->loader, &port, marks, UINT64_MAX) == GP_RDP_FETCHED)
        continue;
}

static bool doubts_tmem(const rdp_doubt *d, uint32_t first, uint32_t words, uint32_t base,
                        uint32_t size) {
    for (uint32_t i = 0; i < 4 * MIN(words, size); i++) {
        if (d->loader.tmem[4 * base + (4 * first + i) % (4 * size)] & (BYTE << 8 | BYTE))
            return true;
    }
    return false;
}

/* Copy mode does not clamp. */
static uint32_t texels_along(const gp_rdp_tile_axis *axis, bool copies) {
    if (axis->mask)
        return 1U << MIN(axis->mask, 10);
    return copies ? 1U << 12 : (((uint32_t)axis->high / 4 - axis->low / 4) & 0x3FF) + 1;
}

static bool doubts_tile(const rdp_doubt *d, const gp_rdp_modes *modes, const gp_rdp_tile *tile) {
    bool copies = modes->cycle_type == GP_RDP_COPY;
    uint32_t words = tile->line * (texels_along(&tile->t, copies) - 1) +
                     ((texels_along(&tile->s, copies) << tile->size) + 15) / 16;
    if (!modes->tlut && tile->size != GP_RDP_32_BIT && tile->format != GP_RDP_YUV)
        return doubts_tmem(d, tile->tmem, words, 0, TMEM_WORDS);
    return doubts_tmem(d, tile->tmem, words, 0, TMEM_HALF) ||
           doubts_tmem(d, tile->tmem, modes->tlut ? TMEM_HALF : words, TMEM_HALF, TMEM_HALF);
}

static bool doubts_texels(const rdp_doubt *d, const gp_rdp *chip) {
    const gp_rdp_modes *modes = &chip->settings.modes;
    const gp_rdp_plan *plan = &chip->plan;
    bool samples = plan->needs_texel[0] || plan->needs_texel[1] || plan->needs_next_texel;
    if (modes->cycle_type == GP_RDP_FILL || (modes->cycle_type != GP_RDP_COPY && !samples))
        return false;
    uint32_t tiles = modes->lod ? GP_RDP_TILES : modes->cycle_type == GP_RDP_TWO_CYCLE ? 2 : 1;
    for (uint32_t i = 0; i < tiles; i++) {
        if (doubts_tile(d, modes, &chip->settings.tiles[(chip->primitive.tile + i) % GP_RDP_TILES]))
            return true;
    }
    return false;
}

static bool doubts(const rdp_doubt *d, uint32_t address, uint32_t size) {
    for (uint32_t i = 0; d->ever && i < size; i++) {
        uint32_t at = (address + i) % GP_RDRAM_ADDRESSES;
        if (at < RDP_RDRAM_LIMIT && d->marks[at] & (size == 2 ? BYTE | HIDDEN : BYTE))
            return true;
    }
    return false;
}

static void mark(rdp_doubt *d, uint32_t address, uint32_t size, bool doubted) {
    d->ever |= doubted;
    for (uint32_t i = 0; i < size; i++) {
        uint32_t at = (address + i) % GP_RDRAM_ADDRESSES;
        if (at >= RDP_RDRAM_LIMIT)
            continue;
        d->marks[at] = (uint8_t)(DRAWN | doubted * (BYTE | (at & 1) * HIDDEN));
        d->has_doubt[at / RDP_PAGE_SIZE] |= doubted;
    }
}

/* The references disagree on the hidden bits of a halfword of which only one byte is written. */
static void doubt_lone_bytes(rdp_doubt *d, const gp_rdp_segment *segment) {
    for (uint32_t i = 0; i < segment->size; i++) {
        uint32_t at = (segment->address + i) % GP_RDRAM_ADDRESSES, other = at & 1 ? i - 1 : i + 1;
        bool is_lone = other >= segment->size || !(segment->written >> other & 1);
        if ((segment->written >> i & 1) && is_lone && at < RDP_RDRAM_LIMIT) {
            d->marks[at | 1] |= HIDDEN;
            d->has_doubt[at / RDP_PAGE_SIZE] = d->ever = true;
        }
    }
}

static void take_segment(rdp_doubt *d, const gp_rdp *chip, const gp_rdp_segment *segment) {
    const gp_rdp_modes *modes = &chip->settings.modes;
    const gp_rdp_plan *plan = &chip->plan;
    if (!d->knows_texels)
        d->texels = d->ever && doubts_texels(d, chip);
    d->knows_texels = true;
    bool source = plan->hazards || d->texels;
    uint32_t bytes = modes->cycle_type >= GP_RDP_COPY ? 1 : plan->pixel_bytes;
    for (uint32_t i = 0; i * bytes < segment->size; i++) {
        uint32_t address = segment->address + i * bytes;
        uint32_t z_address = segment->z_address + 2 * i;
        bool under = plan->reads_color && doubts(d, address, bytes);
        /* The depth test looks at the coverage in memory, too. */
        bool fate = (source && (modes->alpha_compare || modes->coverage_times_alpha)) ||
                    (plan->reads_z && (doubts(d, z_address, 2) || (under && modes->image_read)));
        if (!fate && !(segment->written >> i * bytes & 1))
            continue;
        mark(d, address, bytes, fate || source || under);
        if (plan->writes_z)
            mark(d, z_address, 2, fate);
    }
    doubt_lone_bytes(d, segment);
}

void rdp_doubt_watch(void *doubt, const rdp_side *model) {
    rdp_doubt *d = doubt;
    const rdp_model *m = (const rdp_model *)model;
    if (d->stretches <= model->host.syncs) {
        d->stretches = model->host.syncs + 1;
        forget_flushed(d, &model->host);
    }
    if (d->commands != m->chip.commands) {
        d->commands = m->chip.commands;
        d->knows_texels = false;
        if (d->ever && rdp_op_loads(gp_rdp_op_of(m->chip.command[0])))
            repeat_load(d, m);
    }
    if (m->segment.steps && !m->chip.primitive.is_load)
        take_segment(d, &m->chip, &m->segment);
}

void rdp_doubt_assume(rdp_doubt *d, uint32_t address, uint32_t size, uint32_t mask) {
    d->ever = true;
    for (uint32_t at = address; at < address + size; at++)
        d->marks[at] = (uint8_t)((mask & 0xFF ? BYTE : 0) | (mask >> 8 && at & 1 ? HIDDEN : 0));
}

bool rdp_doubt_is_drawn(const rdp_doubt *d, uint32_t address) {
    return d->marks[address] & DRAWN;
}

uint32_t rdp_doubt_mask(const rdp_doubt *d, uint32_t address) {
    uint32_t marks = d ? d->marks[address] : 0;
    return (marks & BYTE ? 0xFF : 0) | (marks & HIDDEN ? 0x300 : 0);
}

void rdp_doubt_count(rdp_doubt *d, const rdp_memory *m, uint64_t *sure, uint64_t *doubted) {
    for (size_t page = 0; page < RDP_BYTE_PAGES; page++) {
        if (!m->drawn[page] && !d->has_doubt[page])
            continue;
        for (size_t i = page * RDP_PAGE_SIZE; i < (page + 1) * RDP_PAGE_SIZE; i++) {
            *(d->marks[i] & BYTE ? doubted : sure) += d->marks[i] / DRAWN;
            d->marks[i] &= (uint8_t)~DRAWN;
        }
    }
}

static bool pages_agree(const rdp_memory *ours, const rdp_memory *theirs, size_t start) {
    size_t hidden = RDP_HIDDEN_BASE + start / 2;
    return (!ours->drawn[start / RDP_PAGE_SIZE] && !theirs->drawn[start / RDP_PAGE_SIZE]) ||
           (memcmp(ours->live + start, theirs->live + start, RDP_PAGE_SIZE) == 0 &&
            memcmp(ours->live + hidden, theirs->live + hidden, RDP_PAGE_SIZE / 2) == 0);
}

uint32_t rdp_next_difference(const rdp_memory *ours, const rdp_memory *theirs, const rdp_doubt *d,
                             uint32_t from) {
    for (uint32_t at = from; at < RDP_RDRAM_LIMIT; at++) {
        if (at % RDP_PAGE_SIZE == 0 && pages_agree(ours, theirs, at))
            at += RDP_PAGE_SIZE - 1;
        else if ((rdp_memory_value(ours, at) ^ rdp_memory_value(theirs, at)) &
                 ~rdp_doubt_mask(d, at))
            return at;
    }
    return RDP_RDRAM_LIMIT;
}

static GP_STATE_TABLE(doubt_table, rdp_doubt, APART(marks), VALUE(has_doubt), VALUE(ever),
                      PART(loader, gp_rdp_table), VALUE(commands), VALUE(stretches), VALUE(texels),
                      VALUE(knows_texels));

void rdp_doubt_archive(rdp_doubt *d, archive *a) {
    archive_structs(a, "doubt", doubt_table(), d, 1);
    archive_memory(a, "doubted", d->marks, RDP_RDRAM_LIMIT);
}
