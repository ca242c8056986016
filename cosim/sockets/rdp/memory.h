/* RDRAM and its hidden bits, with a dump's staging copy of both. Pages are tracked, so that each
 * operation costs what has changed and not 12 MiB. */
#ifndef SOCKETS_RDP_MEMORY_H
#define SOCKETS_RDP_MEMORY_H

#include "sockets/rdp/program.h"

/* The hidden bits come after the bytes, in one range. */
enum {
    RDP_HIDDEN_BASE = RDP_RDRAM_LIMIT,
    RDP_MEMORY_SIZE = RDP_HIDDEN_BASE + RDP_HIDDEN_SIZE,
    RDP_PAGE_SIZE = 4096,
    RDP_PAGES = RDP_MEMORY_SIZE / RDP_PAGE_SIZE,
    RDP_BYTE_PAGES = RDP_RDRAM_LIMIT / RDP_PAGE_SIZE,
};

typedef struct {
    uint8_t *live, *staged;
    bool used[RDP_PAGES];       /* either copy may hold something */
    bool stale[RDP_PAGES];      /* the two may differ */
    bool drawn[RDP_BYTE_PAGES]; /* since the last full sync */
} rdp_memory;

void rdp_memory_init(rdp_memory *m);
void rdp_memory_clear(rdp_memory *m);
void rdp_memory_zero(rdp_memory *m);

/* Notes that the RDP may have written there. Addresses wrap as its own do. */
void rdp_memory_note(rdp_memory *m, uint32_t address, uint32_t size);

/* Finds the pages that were written with no such note. */
void rdp_memory_note_unseen(rdp_memory *m);

/* `to` must be all zeros. */
void rdp_memory_copy(rdp_memory *to, const rdp_memory *from);

/* Carries out a record that stages or flushes, and ignores any other. */
void rdp_memory_apply(rdp_memory *m, const rdp_program *program, const rdp_record *r);

/* The live pages that the records so far would not give back. */
GBytes *rdp_memory_save(const rdp_memory *m);
void rdp_memory_restore(rdp_memory *m, GBytes *saved);

/* An aligned four bytes, which hold any pixel, with their four hidden bits. */
typedef struct {
    uint32_t bytes;
    uint8_t hidden;
} rdp_cell;

/* Beyond RDRAM it is 0. */
rdp_cell rdp_memory_cell(const rdp_memory *m, uint32_t address);

/* The part of a cell that is a pixel of `size` bytes at that address. */
rdp_cell rdp_cell_pixel(rdp_cell cell, uint32_t address, uint32_t size);

/* A byte, with the hidden bits that are written along with it above. */
static inline uint32_t rdp_memory_value(const rdp_memory *m, uint32_t address) {
    return m->live[address] | (address & 1) * m->live[RDP_HIDDEN_BASE + address / 2] << 8;
}

#endif
