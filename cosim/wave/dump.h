/* The text of a VCD, which goes through vcd2fst if the path ends in .fst. */
#ifndef WAVE_DUMP_H
#define WAVE_DUMP_H

#include "wave/reader.h"
#include "wave/sink.h"

typedef struct {
    wave_sink sink;
    FILE *out;
    uint64_t time;
    bool has_time;
} wave_dump;

/* `unit_fs` is a power of ten. */
bool dump_open(wave_dump *dump, const char *path, uint64_t unit_fs, GError **error);
/* The file takes its name here. After an error or a discard, what had that name is as it was. */
bool dump_close(wave_dump *dump, GError **error);
void dump_discard(wave_dump *dump);

/* Signals are known by a number of the caller's choice. A name has no white space. */
void dump_enter_scope(wave_dump *dump, const char *name);
void dump_leave_scope(wave_dump *dump);
void dump_declare(wave_dump *dump, size_t signal, const char *name, net_type type, uint32_t bits);
void dump_end_declarations(wave_dump *dump);

void dump_move_to(wave_dump *dump, uint64_t time);
/* `value` is as in a wave_net. */
void dump_change(wave_dump *dump, size_t signal, const char *value, net_type type, uint32_t bits);

#endif
