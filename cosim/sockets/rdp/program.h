/* A command list, with the memory that it works on. */
#ifndef SOCKETS_RDP_PROGRAM_H
#define SOCKETS_RDP_PROGRAM_H

#include "goldpin/rdp.h"

#include <glib.h>

/* These are RDPDUMP2's own numbers. */
typedef enum {
    RDP_STAGE_BYTES = 1,
    RDP_COMMAND,
    RDP_SET_VI,
    RDP_END_FRAME,
    RDP_COMPLETION,
    RDP_END_FILE,
    RDP_FLUSH_BYTES, /* all of RDRAM becomes what has been staged so far */
    RDP_STAGE_HIDDEN,
    RDP_FLUSH_HIDDEN,
} rdp_record_type;

typedef struct {
    rdp_record_type type;
    uint32_t address; /* or the VI's register */
    uint32_t size;    /* in bytes; or that register's value */
    size_t data;      /* an offset into the program's */
} rdp_record;

typedef struct {
    uint32_t rdram_size;
    GArray *records;  /* of rdp_record */
    GByteArray *data; /* in the console's byte order, commands too */
    bool is_mapped;   /* from files, and so not to be added to */
} rdp_program;

rdp_program *rdp_program_new(uint32_t rdram_size);
/* One that stays on disk: two files that hold its records and its data, as they are in memory. */
rdp_program *rdp_program_map(uint32_t rdram_size, int records, int data, GError **error);
/* Lets go of the memory that reading such a one has taken so far. */
void rdp_program_page_out(const rdp_program *program);
/* It lasts until each holder has freed it. */
rdp_program *rdp_program_share(rdp_program *program);
void rdp_program_free(rdp_program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rdp_program, rdp_program_free)

/* `data` is NULL for a record without any. */
void rdp_program_add(rdp_program *program, rdp_record_type type, uint32_t address, uint32_t size,
                     const uint8_t *data);

/* Takes as many words as the first calls for. */
void rdp_program_add_command(rdp_program *program, const uint64_t *words);

static inline const rdp_record *rdp_record_at(const rdp_program *program, size_t index) {
    return &g_array_index(program->records, rdp_record, index);
}

static inline const uint8_t *rdp_record_data(const rdp_program *program, const rdp_record *r) {
    return program->data->data + r->data;
}

uint64_t rdp_record_word(const rdp_program *program, const rdp_record *r, uint32_t index);

static inline uint32_t rdp_record_op(const rdp_program *program, const rdp_record *r) {
    return *rdp_record_data(program, r) & 0x3F;
}

static inline bool rdp_op_draws(uint32_t op) {
    return gp_rdp_is_triangle(op) || op == GP_RDP_FILL_RECTANGLE ||
           op == GP_RDP_TEXTURE_RECTANGLE || op == GP_RDP_TEXTURE_RECTANGLE_FLIP;
}

static inline bool rdp_op_loads(uint32_t op) {
    return op == GP_RDP_LOAD_TLUT || op == GP_RDP_LOAD_BLOCK || op == GP_RDP_LOAD_TILE;
}

enum { RDP_RDRAM_LIMIT = 8 << 20, RDP_HIDDEN_SIZE = RDP_RDRAM_LIMIT / 2, RDP_PIECE_SIZE = 4096 };

/* How a program is run. */
typedef struct {
    uint32_t stall_seed;
    bool through_rdram; /* or else the commands go through DMEM */
    uint32_t list_address;
    uint32_t meddle_seed; /* 0 for a host that only feeds the list */
} rdp_conditions;

#endif
