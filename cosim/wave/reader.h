/* Reads a VCD or an FST as a stream, whichever its content says it is.
 *
 *   while (wave_next_time(wave, error))
 *       for (uint32_t i = 0; i < wave->changed_count; i++)
 *           ... wave->nets[wave->changed[i]].value, at wave->time ...
 */
#ifndef WAVE_READER_H
#define WAVE_READER_H

#include "base/error.h"

typedef enum { NET_BITS, NET_REAL, NET_TEXT } net_type;

/* What one code of the file carries. */
typedef struct {
    uint32_t bits;
    net_type type : 8;
    bool is_wanted; /* true at first; the changes of any other are only checked for form */
    bool is_event;  /* one bit, which starts at 0 and flips each time that the event fires */
    /* For bits, that many of '0', '1', 'x' and 'z', the leftmost first, and all 'x' until the file
     * gives one. VHDL's L and H are 0 and 1, and its U, W and - are x. Otherwise a C string. */
    char *value;
} wave_net;

typedef enum { BIT_PLAIN, BIT_INVERTED, BIT_ZERO, BIT_ONE } bit_form;

/* A bit of a net, counted from its left. Only a signal map makes any but a plain one. */
typedef struct {
    uint32_t net, place;
    bit_form form;
} wave_bit;

/* A name. A bus that was dumped bit by bit, or in slices, is one signal. */
typedef struct {
    char *name;          /* scopes and name joined by dots, with no range and no escapes */
    uint32_t bits;       /* 0 for a real or a text */
    int32_t left, right; /* its range */
    uint32_t net;        /* if `parts` is NULL, it is all of this net */
    wave_bit *parts;     /* or else one for each bit, the leftmost first */
    bool is_derived;     /* by a signal map */
} wave_signal;

typedef struct wave_source wave_source;

typedef struct {
    const char *path;
    uint64_t unit_fs;   /* one unit of its time, in femtoseconds */
    bool has_timescale; /* if not, the unit is taken to be 1 ns */
    /* More may be added with g_renew(); their values, names and parts are freed with g_free(). */
    wave_net *nets;
    wave_signal *signals;
    uint32_t net_count, signal_count;

    uint64_t time;
    uint32_t *changed; /* the wanted nets that were given a value at `time`, each once */
    uint32_t changed_count;
    bool is_dump_off; /* after $dumpoff: the x that every net shows says nothing of the design */

    /* Once the end is reached: the last time that the file names. If it was cut off, the changes
     * at that time may be incomplete, and have not been given: read no value after that. */
    uint64_t end_time;
    bool was_cut;
    bool may_be_cut; /* it lacks its last newline; unless `was_cut`, all that it holds was given */
    wave_source *source;
} wave_reader;

/* Whether a file starts as one of the two does. */
bool is_wave_file(const char *path);

/* Reads the declarations. Junk is an error with its line number, here and below. */
wave_reader *wave_read(const char *path, GError **error);
void wave_reader_free(wave_reader *wave);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wave_reader, wave_reader_free)

/* Applies all the changes of the next time that the file names, which may be none. Returns false at
 * the end, or on an error. */
bool wave_next_time(wave_reader *wave, GError **error);

static inline char wave_bit_value(const wave_reader *wave, wave_bit bit) {
    if (bit.form >= BIT_ZERO)
        return bit.form == BIT_ONE ? '1' : '0';
    char value = wave->nets[bit.net].value[bit.place];
    if (bit.form == BIT_INVERTED && (value == '0' || value == '1'))
        return value == '0' ? '1' : '0';
    return value;
}

/* A signal's present bits, not terminated. `room` takes them if they must be gathered. */
static inline const char *wave_value(const wave_reader *wave, const wave_signal *s, char *room) {
    if (!s->parts)
        return wave->nets[s->net].value;
    for (uint32_t i = 0; i < s->bits; i++)
        room[i] = wave_bit_value(wave, s->parts[i]);
    return room;
}

#endif
