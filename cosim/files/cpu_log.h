/* A 6502's instruction log, as a stream: one line for each instruction, with the registers as they
 * were before it. Nintendulator, Mesen and FCEUX write these, and so do people's own cores. */
#ifndef FILES_CPU_LOG_H
#define FILES_CPU_LOG_H

#include "files/lines.h"
#include "goldpin/opcodes.h"

/* What a line may have, as bits. */
typedef enum {
    LOG_PC = 1 << 0,
    LOG_A = 1 << 1,
    LOG_X = 1 << 2,
    LOG_Y = 1 << 3,
    LOG_S = 1 << 4,
    LOG_P = 1 << 5,
    LOG_COUNT = 1 << 6, /* of CPU cycles; but a lone `CYC:` may be the dot */
    LOG_DOT = 1 << 7,
    LOG_SCANLINE = 1 << 8,
    LOG_REGISTERS = LOG_COUNT - 1,
} log_column;

typedef struct {
    uint8_t bytes[3];
    uint8_t length;    /* how many are known */
    bool is_assembled; /* from text, so the opcode may be another that does the same */
} log_code;

enum { LOG_ABSENT = -1 };

typedef struct {
    uint64_t number; /* in the file, from 1 */
    uint32_t columns;
    gp_cpu_registers reg;
    int64_t count, dot, scanline;
    log_code code;
    int32_t address, value; /* of the operand before the instruction, or LOG_ABSENT */
} log_line;

typedef struct {
    const char *path;
    line_stream *lines;
    log_line last;      /* the last instruction given */
    size_t last_length; /* of its last column */
    bool was_cut;       /* the file ended within a line, which has not been given */
} cpu_log;

bool is_cpu_log(const char *path);

cpu_log *cpu_log_open(const char *path, GError **error);
void cpu_log_free(cpu_log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cpu_log, cpu_log_free)

/* Returns false at the end, or on an error. Junk is one, with its line number. */
bool cpu_log_next(cpu_log *log, log_line *line, GError **error);

static inline bool log_code_is_whole(const log_code *code) {
    return code->length >= gp_opcode_length(code->bytes[0]);
}

#endif
