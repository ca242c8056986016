/* Records, and the walk over a table that fills or reads them. A field inside arrays of structs is
 * one record, with the values of all those structs in a row. */
#include "goldpin/state_table.h"

#include <stdio.h>
#include <string.h>

enum { COUNT_BYTES = 4, RECORD_OVERHEAD = 2 + COUNT_BYTES };

#define IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

void gp_state_fail(gp_state_stream *s, const char *name, const char *what) {
    if (!*s->error)
        snprintf(s->error, sizeof s->error, "%.*s %s", GP_STATE_NAME_SIZE, name, what);
}

static uint64_t get_little(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static void put_little(uint8_t *bytes, size_t width, uint64_t value) {
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

/* Between the host's order and the stream's, either way. */
static void copy_numbers(uint8_t *to, const uint8_t *from, size_t width, size_t count) {
    memcpy(to, from, width * count);
    for (size_t i = 0; !IS_LITTLE_ENDIAN && i < width * count; i++)
        to[i] = from[i ^ (width - 1)];
}

/* Returns where the values go, or NULL if there is no room. */
static uint8_t *add_record(gp_state_stream *s, const char *name, size_t width, size_t count) {
    size_t length = strlen(name), start = s->at;
    s->at += RECORD_OVERHEAD + length + width * count;
    if (!s->target || s->at > s->size)
        return NULL;
    uint8_t *next = s->target + start;
    *next++ = (uint8_t)length;
    while (*name)
        *next++ = (uint8_t)*name++;
    *next++ = (uint8_t)width;
    put_little(next, COUNT_BYTES, count);
    return next + COUNT_BYTES;
}

bool gp_state_next_record(gp_state_stream *s, gp_state_record *record) {
    const uint8_t *next = s->source + s->at;
    size_t left = s->size - s->at;
    if (left == 0 || *next == 0 || left < RECORD_OVERHEAD + (size_t)*next)
        return false;
    size_t length = *next++;
    *record = (gp_state_record){(const char *)next, length, next[length],
                                get_little(next + length + 1, COUNT_BYTES),
                                next + length + 1 + COUNT_BYTES};
    left -= RECORD_OVERHEAD + length;
    if (record->width < 1 || record->width > sizeof(uint64_t) ||
        record->count > left / record->width)
        return false;
    s->at += RECORD_OVERHEAD + length + record->width * record->count;
    return true;
}

/* It is nearly always the next. */
static bool find_record(gp_state_stream *s, const char *name, size_t count,
                        gp_state_record *record) {
    size_t length = strlen(name);
    for (uint32_t pass = 0; pass < 2 && !*s->error; pass++, s->at = 0) {
        while (gp_state_next_record(s, record)) {
            if (record->name_length != length || memcmp(record->name, name, length) != 0)
                continue;
            if (count != SIZE_MAX && record->count != count)
                gp_state_fail(s, name, "has the wrong length");
            return !*s->error;
        }
    }
    gp_state_fail(s, name, "is missing");
    return false;
}

void gp_state_put_bytes(gp_state_stream *s, const char *name, const void *bytes, size_t size) {
    uint8_t *values = add_record(s, name, 1, size);
    if (values && size)
        memcpy(values, bytes, size);
}

const uint8_t *gp_state_find_bytes(gp_state_stream *s, const char *name, size_t *size) {
    gp_state_record record;
    if (!find_record(s, name, *size, &record))
        return NULL;
    *size = record.count;
    return record.values;
}

/* All the structs of one kind that a name stands for: an array in each of the outer ones. */
typedef struct structs {
    const struct structs *outer;
    uint8_t *base; /* of the outermost */
    size_t offset, size, count, total;
} structs;

static uint8_t *struct_at(const structs *all, size_t index) {
    uint8_t *place = all->base;
    for (; all; index /= all->count, all = all->outer)
        place += all->offset + index % all->count * all->size;
    return place;
}

static void save_numbers(gp_state_stream *s, const char *name, const structs *all,
                         const gp_state_field *f) {
    uint8_t *values = add_record(s, name, f->size, all->total * f->count);
    for (size_t i = 0; values && i < all->total; i++)
        copy_numbers(values + i * f->count * f->size, struct_at(all, i) + f->offset, f->size,
                     f->count);
}

/* The record's width may be another, as that of an enum or a size_t is the compiler's choice. */
static void load_numbers(gp_state_stream *s, const char *name, const structs *all,
                         const gp_state_field *f) {
    gp_state_record record;
    if (!find_record(s, name, all->total * f->count, &record))
        return;
    uint64_t bits = f->bits & UINT64_MAX >> 8 * (sizeof bits - f->size);
    for (size_t i = 0; i < all->total; i++) {
        const uint8_t *from = record.values + i * f->count * record.width;
        uint8_t *to = struct_at(all, i) + f->offset;
        if (record.width == f->size && f->most == UINT64_MAX) {
            copy_numbers(to, from, f->size, f->count);
            continue;
        }
        for (size_t n = 0; n < f->count; n++) {
            uint64_t value = get_little(from + n * record.width, record.width);
            if (value > f->most || value & ~bits) {
                gp_state_fail(s, name, "is out of range");
                return;
            }
            uint8_t little[sizeof value];
            put_little(little, f->size, value);
            copy_numbers(to + n * f->size, little, f->size, 1);
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the structs are nested */
static void walk(gp_state_stream *s, const char *name, const structs *all,
                 const gp_state_table *table) {
    size_t length = strlen(name);
    char path[2 * GP_STATE_NAME_SIZE];
    memcpy(path, name, length + 1);
    path[length] = '.';
    for (const gp_state_field *f = table->fields; f->name && !*s->error; f++) {
        memcpy(path + length + 1, f->name, strlen(f->name) + 1);
        for (size_t i = 0; s->source && f->role == GP_STATE_DERIVED && i < all->total; i++)
            memset(struct_at(all, i) + f->offset, 0, f->size);
        if (f->role != GP_STATE_STORED || (f->applies && !f->applies(s->rom)))
            continue;
        structs inner = {all, all->base, f->offset, f->size, f->count, all->total * f->count};
        if (f->table)
            walk(s, path, &inner, f->table());
        else
            (s->source ? load_numbers : save_numbers)(s, path, all, f);
    }
    for (size_t i = 0; s->source && table->settle && !*s->error && i < all->total; i++) {
        if (!table->settle(struct_at(all, i), s->rom))
            gp_state_fail(s, name, "has values that do not fit together");
    }
}

void gp_state_transfer(gp_state_stream *s, const char *name, const gp_state_table *table,
                       void *objects, size_t count) {
    walk(s, name, &(structs){NULL, objects, 0, table->size, count, count}, table);
}
