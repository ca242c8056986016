/* What the parts of the reader share. */
#ifndef WAVE_READER_SOURCE_H
#define WAVE_READER_SOURCE_H

#include "wave/reader.h"
#include "wave/reader/codes.h"

enum { MAX_JOINED_BITS = 1 << 24 }; /* each takes a wave_bit */

struct wave_source {
    token_stream in;
    code_table codes;
    /* The file's own. Any beyond them were added later, each in memory of its own. */
    uint32_t net_count, signal_count;
    GStringChunk *names;
    char *bits;      /* the values of all NET_BITS */
    bool *is_listed; /* for each net, whether it is in `changed` */

    uint64_t next_time;
    bool has_time;      /* a time stamp has been read */
    bool is_past_start; /* a time has been given */
    bool repeats_times;
    bool is_in_dump; /* between $dumpvars, or one of its like, and $end */
    bool lists_all;  /* the present time has had one of those */
    bool is_sigrok;
    bool has_ended;
};

/* Reads up to the end of $enddefinitions, and fills in the nets and the signals. */
bool read_declarations(wave_reader *wave);

/* Takes the range off a variable's name, and returns the signal without its name and net. */
wave_signal split_range(GString *name, uint32_t bits);
/* Spells indices in one way, and drops escapes. */
void normalize_name(GString *name);
/* Makes one signal of those that are slices of one bus, and gives every signal its own name.
 * Returns false, with no signals left, if such buses have more than MAX_JOINED_BITS. */
bool join_buses(GArray *signals, GStringChunk *names);

#endif
