#include "sockets/rdp/memory.h"

#include <string.h>

/* The live copy starts on a cache line, so that threads which draw adjacent rows share none. */
void rdp_memory_init(rdp_memory *m) {
    uint8_t *both = g_malloc0(2 * RDP_MEMORY_SIZE + RDP_PAGE_SIZE), *rest = both + RDP_MEMORY_SIZE;
    *m = (rdp_memory){.live = rest + -(uintptr_t)rest % RDP_PAGE_SIZE, .staged = both};
}

void rdp_memory_clear(rdp_memory *m) {
    g_free(m->staged);
}

void rdp_memory_zero(rdp_memory *m) {
    for (size_t page = 0; page < RDP_PAGES; page++) {
        if (m->used[page]) {
            memset(m->live + page * RDP_PAGE_SIZE, 0, RDP_PAGE_SIZE);
            memset(m->staged + page * RDP_PAGE_SIZE, 0, RDP_PAGE_SIZE);
        }
    }
    *m = (rdp_memory){.live = m->live, .staged = m->staged};
}

static void touch(rdp_memory *m, size_t page) {
    m->used[page] = m->stale[page] = true;
}

void rdp_memory_note(rdp_memory *m, uint32_t address, uint32_t size) {
    for (uint32_t at = address / RDP_PAGE_SIZE; at * RDP_PAGE_SIZE < address + size; at++) {
        uint32_t page = at % (GP_RDRAM_ADDRESSES / RDP_PAGE_SIZE);
        if (page >= RDP_BYTE_PAGES)
            continue;
        m->drawn[page] = true;
        touch(m, page);
        touch(m, RDP_BYTE_PAGES + page / 2);
    }
}

void rdp_memory_note_unseen(rdp_memory *m) {
    for (size_t at = 0; at < RDP_MEMORY_SIZE; at += RDP_PAGE_SIZE) {
        if (memcmp(m->live + at, m->staged + at, RDP_PAGE_SIZE) != 0)
            touch(m, at / RDP_PAGE_SIZE);
    }
}

void rdp_memory_copy(rdp_memory *to, const rdp_memory *from) {
    for (size_t at = 0; at < RDP_MEMORY_SIZE; at += RDP_PAGE_SIZE) {
        if (from->used[at / RDP_PAGE_SIZE]) {
            memcpy(to->live + at, from->live + at, RDP_PAGE_SIZE);
            memcpy(to->staged + at, from->staged + at, RDP_PAGE_SIZE);
        }
    }
    memcpy(to->used, from->used, sizeof to->used);
    memcpy(to->stale, from->stale, sizeof to->stale);
}

static void stage(rdp_memory *m, size_t start, const uint8_t *bytes, size_t size) {
    memcpy(m->staged + start, bytes, size);
    for (size_t page = start / RDP_PAGE_SIZE; page * RDP_PAGE_SIZE < start + size; page++)
        touch(m, page);
}

static void flush(rdp_memory *m, size_t first_page, size_t end_page) {
    for (size_t page = first_page; page < end_page; page++) {
        if (m->stale[page])
            memcpy(m->live + page * RDP_PAGE_SIZE, m->staged + page * RDP_PAGE_SIZE, RDP_PAGE_SIZE);
        m->stale[page] = false;
    }
}

void rdp_memory_apply(rdp_memory *m, const rdp_program *program, const rdp_record *r) {
    if (r->type == RDP_STAGE_BYTES && r->size)
        stage(m, r->address, rdp_record_data(program, r), r->size);
    else if (r->type == RDP_STAGE_HIDDEN && r->size)
        stage(m, RDP_HIDDEN_BASE + r->address, rdp_record_data(program, r), r->size);
    else if (r->type == RDP_FLUSH_BYTES)
        flush(m, 0, RDP_BYTE_PAGES);
    else if (r->type == RDP_FLUSH_HIDDEN)
        flush(m, RDP_BYTE_PAGES, RDP_PAGES);
    else if (r->type == RDP_END_FRAME)
        rdp_program_page_out(program);
}

GBytes *rdp_memory_save(const rdp_memory *m) {
    GByteArray *saved = g_byte_array_new();
    g_byte_array_append(saved, (const uint8_t *)m->stale, sizeof m->stale);
    for (size_t page = 0; page < RDP_PAGES; page++) {
        if (m->stale[page])
            g_byte_array_append(saved, m->live + page * RDP_PAGE_SIZE, RDP_PAGE_SIZE);
    }
    return g_byte_array_free_to_bytes(saved);
}

void rdp_memory_restore(rdp_memory *m, GBytes *saved) {
    const uint8_t *stale = g_bytes_get_data(saved, NULL);
    const uint8_t *next = stale + sizeof m->stale;
    for (size_t page = 0; page < RDP_PAGES; page++) {
        if (!stale[page])
            continue;
        memcpy(m->live + page * RDP_PAGE_SIZE, next, RDP_PAGE_SIZE);
        next += RDP_PAGE_SIZE;
        touch(m, page);
    }
}

rdp_cell rdp_memory_cell(const rdp_memory *m, uint32_t address) {
    address &= GP_RDRAM_ADDRESSES - 4;
    if (address >= RDP_RDRAM_LIMIT)
        return (rdp_cell){0};
    uint32_t bytes;
    memcpy(&bytes, m->live + address, sizeof bytes);
    const uint8_t *hidden = m->live + RDP_HIDDEN_BASE + address / 2;
    return (rdp_cell){GUINT32_FROM_BE(bytes), (uint8_t)(hidden[0] << 2 | hidden[1])};
}

rdp_cell rdp_cell_pixel(rdp_cell cell, uint32_t address, uint32_t size) {
    uint32_t after = 4 - size - (address & (4 - size));
    return (rdp_cell){cell.bytes >> 8 * after & UINT32_MAX >> 8 * (4 - size),
                      (uint8_t)(cell.hidden >> after & ((1 << size) - 1))};
}
