/* What goldpin/state.h is made of, for a program that stores structs of its own beside a console.
 * A table names each field of a struct, and one call either saves or loads them all.
 *
 *   static GP_STATE_TABLE(pad_table, gp_pad, VALUE(held_cycle), VALUE(shift), UP_TO(bit, 1));
 *   gp_state_transfer(&stream, "pads", pad_table(), pads, 2);
 */
#ifndef GOLDPIN_STATE_TABLE_H
#define GOLDPIN_STATE_TABLE_H

#include "goldpin/state.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gp_state_table gp_state_table;

typedef enum { GP_STATE_STORED, GP_STATE_DERIVED, GP_STATE_APART } gp_state_role;

typedef struct {
    const char *name;
    size_t offset, size, count; /* of an array's elements, in all its dimensions */
    gp_state_role role;
    uint64_t most, bits;
    const gp_state_table *(*table)(void); /* NULL for numbers */
    bool (*applies)(const gp_rom *rom);   /* for a member of a union */
} gp_state_field;

struct gp_state_table {
    size_t size;
    const gp_state_field *fields; /* ends with a NULL name */
    /* Optional, after a load: rebuilds what is derived. Returns whether the fields fit together. */
    bool (*settle)(void *object, const gp_rom *rom);
};

/* A stream is a run of records, each a name and an array of little-endian numbers. */
typedef struct {
    const uint8_t *source;           /* NULL when saving */
    uint8_t *target;                 /* NULL when loading, or only measuring */
    size_t size, at;                 /* a save goes on counting past `size` */
    const gp_rom *rom;               /* for an NES's cartridge */
    char error[GP_STATE_ERROR_SIZE]; /* the first; a load does nothing after it */
} gp_state_stream;

typedef struct {
    const char *name; /* not terminated */
    size_t name_length, width, count;
    const uint8_t *values;
} gp_state_record;

enum { GP_STATE_NAME_SIZE = 128 };

/* A load that fails may leave the objects half loaded. */
void gp_state_transfer(gp_state_stream *s, const char *name, const gp_state_table *table,
                       void *objects, size_t count);

/* The same for a record of bytes. To find one, `size` says how many it must have, or is SIZE_MAX
 * and gets that. */
void gp_state_put_bytes(gp_state_stream *s, const char *name, const void *bytes, size_t size);
const uint8_t *gp_state_find_bytes(gp_state_stream *s, const char *name, size_t *size);

/* Returns false at the end, and at a record that is cut short. */
bool gp_state_next_record(gp_state_stream *s, gp_state_record *record);

/* The error becomes "NAME WHAT". */
void gp_state_fail(gp_state_stream *s, const char *name, const char *what);

const gp_state_table *gp_nes_table(void), *gp_cpu_table(void), *gp_cart_table(void);
const gp_state_table *gp_n64_table(void), *gp_rsp_table(void), *gp_rsp_transfer_table(void);
const gp_state_table *gp_rdp_table(void), *gp_rdp_settings_table(void), *gp_rdram_port_table(void);

/* ---- Writing a table ---- */

/* Defines `const gp_state_table *function(void)`. */
#define GP_STATE_TABLE(function, type, ...)                                                        \
    GP_STATE_SETTLED_TABLE(function, type, NULL, __VA_ARGS__)
#define GP_STATE_SETTLED_TABLE(function, type, settle, ...)                                        \
    const gp_state_table *function(void) {                                                         \
        typedef type subject;                                                                      \
        static const gp_state_field fields[] = {__VA_ARGS__, {0}};                                 \
        static const gp_state_table table = {sizeof(subject), fields, settle};                     \
        return &table;                                                                             \
    }                                                                                              \
    struct gp_state_table

/* An array's first element, or anything else itself. 5 is the class of what decays to a pointer. */
#define GP_STATE_INNER(x) (*__builtin_choose_expr(__builtin_classify_type(x) == 5, (x), &(x)))
#define GP_STATE_MEMBER(member) (((subject *)0)->member)
#define GP_STATE_ELEMENT(member) GP_STATE_INNER(GP_STATE_INNER(GP_STATE_MEMBER(member)))
#define GP_STATE_PLACE(member)                                                                     \
    .name = #member, .offset = offsetof(subject, member),                                          \
    .size = sizeof(__typeof__(GP_STATE_ELEMENT(member))),                                          \
    .count = sizeof(__typeof__(GP_STATE_MEMBER(member))) /                                         \
             sizeof(char[sizeof(__typeof__(GP_STATE_ELEMENT(member)))])
#define GP_STATE_WHOLE(member)                                                                     \
    .name = #member, .offset = offsetof(subject, member),                                          \
    .size = sizeof(__typeof__(GP_STATE_MEMBER(member))), .count = 1

/* clang-format off */
/* A number or an array of them, in up to two dimensions: any; at most so much; with no other bits. */
#define VALUE(member) UP_TO(member, _Generic(GP_STATE_ELEMENT(member), bool: 1, default: UINT64_MAX))
#define UP_TO(member, limit) {GP_STATE_PLACE(member), .most = (limit), .bits = UINT64_MAX}
#define MASKED(member, mask) {GP_STATE_PLACE(member), .most = (mask), .bits = (mask)}
/* A struct or an array of them; a member of a union. */
#define PART(member, its_table) {GP_STATE_PLACE(member), .table = (its_table)}
#define PART_IF(member, its_table, test) {GP_STATE_PLACE(member), .table = (its_table), .applies = (test)}
/* Not stored: a load zeroes the first kind before `settle`, and leaves the second alone. */
#define DERIVED(member) {GP_STATE_WHOLE(member), .role = GP_STATE_DERIVED}
#define APART(member) {GP_STATE_WHOLE(member), .role = GP_STATE_APART}
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
