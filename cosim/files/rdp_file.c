#include "files/rdp_file.h"

#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define MAGIC "RDPDUMP2"
#define TOO_LARGE "a dump must be smaller than 2 GiB"

enum { MAGIC_SIZE = sizeof MAGIC - 1, HEADER_SIZE = MAGIC_SIZE + 8 };

typedef struct {
    const uint8_t *bytes;
    size_t size, at;
} reader;

bool is_rdp_dump(GBytes *file) {
    const void *start = g_bytes_get_region(file, MAGIC_SIZE - 1, 0, 1);
    return start && memcmp(start, MAGIC, MAGIC_SIZE - 1) == 0;
}

static bool has_room(const reader *r, size_t size, GError **error) {
    return size <= r->size - r->at || FAIL(error, EXIT_BAD_INPUT, "the file is cut short");
}

static uint32_t take_word(reader *r) {
    uint32_t word;
    memcpy(&word, r->bytes + r->at, sizeof word);
    r->at += sizeof word;
    return GUINT32_FROM_LE(word);
}

/* Between the file's little-endian words and the console's order, either way. */
static void append_swapped(GByteArray *to, const uint8_t *from, uint32_t size) {
    guint start = to->len;
    uint8_t *bytes = g_byte_array_set_size(to, start + size)->data;
    for (uint32_t i = 0; i < size; i += 4) {
        uint32_t word;
        memcpy(&word, from + i, sizeof word);
        word = GUINT32_SWAP_LE_BE(word);
        memcpy(bytes + start + i, &word, sizeof word);
    }
}

/* A byte outside a whole word moves to address ^ 3, and so takes a record of its own. */
static uint32_t next_run(uint32_t address, uint32_t end) {
    return address % 4 || end - address < 4 ? 1 : (end - address) & ~3U;
}

static void add_words(rdp_program *program, rdp_record_type type, uint32_t address,
                      const uint8_t *data, uint32_t size) {
    rdp_program_add(program, type, address, size, NULL);
    append_swapped(program->data, data, size);
}

static bool read_staging(rdp_program *program, reader *r, rdp_record_type type, GError **error) {
    bool is_hidden = type == RDP_STAGE_HIDDEN;
    uint32_t address = take_word(r);
    uint32_t size = take_word(r);
    uint32_t limit = is_hidden ? RDP_HIDDEN_SIZE : program->rdram_size;
    if ((uint64_t)address + size > limit)
        return FAIL(error, EXIT_BAD_INPUT,
                    "%" PRIu32 " bytes at $%" PRIX32 " run past the %" PRIu32 " MiB of %s", size,
                    address, limit >> 20, is_hidden ? "hidden memory" : "RDRAM");
    if (!has_room(r, size, error))
        return false;
    for (uint32_t end = address + size, run; address < end; address += run, r->at += run) {
        run = is_hidden ? size : next_run(address, end);
        if (is_hidden || run == 1)
            rdp_program_add(program, type, is_hidden ? address : address ^ 3, run,
                            r->bytes + r->at);
        else
            add_words(program, type, address, r->bytes + r->at, run);
    }
    for (uint32_t i = 0; is_hidden && i < size; i++)
        program->data->data[program->data->len - 1 - i] &= 3;
    return true;
}

static bool read_command(rdp_program *program, reader *r, GError **error) {
    uint32_t id = take_word(r);
    uint32_t count = take_word(r);
    if (id > 0x3F)
        return FAIL(error, EXIT_BAD_INPUT, "no command has the id $%" PRIX32, id);
    if (count != 2 * gp_rdp_command_length(id))
        return FAIL(error, EXIT_BAD_INPUT,
                    "command $%02" PRIX32 " takes %" PRIu32 " 32-bit words, not %" PRIu32, id,
                    2 * gp_rdp_command_length(id), count);
    if (!has_room(r, (size_t)4 * count, error))
        return false;
    uint32_t op = r->bytes[r->at + 3] & 0x3FU;
    if (op != id)
        return FAIL(error, EXIT_BAD_INPUT,
                    "the id is $%02" PRIX32 ", but the command is $%02" PRIX32, id, op);
    add_words(program, RDP_COMMAND, 0, r->bytes + r->at, 4 * count);
    r->at += (size_t)4 * count;
    return true;
}

static bool read_record(rdp_program *program, reader *r, uint32_t *type, GError **error) {
    if (r->at == r->size)
        return FAIL(error, EXIT_BAD_INPUT, "the file is cut short: it has no end record");
    if (!has_room(r, 4, error))
        return false;
    *type = take_word(r);
    if (*type < RDP_STAGE_BYTES || *type > RDP_FLUSH_HIDDEN)
        return FAIL(error, EXIT_BAD_INPUT, "no record has the type %" PRIu32, *type);
    if (*type == RDP_COMMAND)
        return has_room(r, 8, error) && read_command(program, r, error);
    if (*type == RDP_STAGE_BYTES || *type == RDP_STAGE_HIDDEN)
        return has_room(r, 8, error) && read_staging(program, r, *type, error);
    if (*type == RDP_SET_VI && !has_room(r, 8, error))
        return false;
    uint32_t index = *type == RDP_SET_VI ? take_word(r) : 0;
    rdp_program_add(program, *type, index, *type == RDP_SET_VI ? take_word(r) : 0, NULL);
    return true;
}

static rdp_program *read_header(reader *r, GError **error) {
    if (r->size >= MAGIC_SIZE && memcmp(r->bytes, MAGIC, MAGIC_SIZE) != 0) {
        set_error(error, EXIT_BAD_INPUT, "it does not start with " MAGIC);
        return NULL;
    }
    if (!has_room(r, HEADER_SIZE, error))
        return NULL;
    r->at = MAGIC_SIZE;
    uint32_t rdram = take_word(r);
    uint32_t hidden = take_word(r);
    if (r->size > INT32_MAX)
        set_error(error, EXIT_BAD_INPUT, TOO_LARGE);
    else if (rdram != RDP_RDRAM_LIMIT && rdram != RDP_RDRAM_LIMIT / 2)
        set_error(error, EXIT_BAD_INPUT, "RDRAM must be 4 or 8 MiB, not %" PRIu32 " bytes", rdram);
    else if (hidden != RDP_HIDDEN_SIZE)
        set_error(error, EXIT_BAD_INPUT, "hidden memory must be 4 MiB, not %" PRIu32 " bytes",
                  hidden);
    else
        return rdp_program_new(rdram);
    return NULL;
}

rdp_program *rdp_file_parse(const char *path, GBytes *file, GError **error) {
    reader r = {g_bytes_get_data(file, NULL), g_bytes_get_size(file), 0};
    g_autoptr(rdp_program) program = read_header(&r, error);
    size_t start = 0;
    if (program) {
        /* Room for all of it at once. */
        g_byte_array_set_size(g_byte_array_set_size(program->data, (guint)r.size), 0);
        uint32_t type;
        for (start = r.at; read_record(program, &r, &type, error); start = r.at) {
            if (type == RDP_END_FILE)
                return g_steal_pointer(&program);
        }
    }
    g_prefix_error(error, "%s: at offset %zu: ", path, start);
    return NULL;
}

static void put_words(GByteArray *file, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        g_byte_array_append(file, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(words[i])}, 4);
}

static void put_staged_bytes(GByteArray *file, const rdp_record *r, const uint8_t *data) {
    for (uint32_t at = r->address, end = at + r->size, run; at < end; at += run, data += run) {
        run = next_run(at, end);
        put_words(file, (uint32_t[]){r->type, run == 1 ? at ^ 3 : at, run}, 3);
        if (run == 1)
            g_byte_array_append(file, data, 1);
        else
            append_swapped(file, data, run);
    }
}

static GByteArray *begin_file(uint32_t rdram_size) {
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const uint8_t *)MAGIC, MAGIC_SIZE);
    put_words(file, (uint32_t[]){rdram_size, RDP_HIDDEN_SIZE}, 2);
    return file;
}

static void put_records(GByteArray *file, const rdp_program *program) {
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        if (r->type == RDP_END_FILE)
            break;
        if (r->type == RDP_STAGE_BYTES) {
            put_staged_bytes(file, r, rdp_record_data(program, r));
        } else if (r->type == RDP_COMMAND) {
            put_words(file, (uint32_t[]){r->type, rdp_record_op(program, r), r->size / 4}, 3);
            append_swapped(file, rdp_record_data(program, r), r->size);
        } else {
            bool has_fields = r->type == RDP_SET_VI || r->type == RDP_STAGE_HIDDEN;
            put_words(file, (uint32_t[]){r->type, r->address, r->size}, has_fields ? 3 : 1);
            if (r->type == RDP_STAGE_HIDDEN)
                g_byte_array_append(file, rdp_record_data(program, r), r->size);
        }
    }
}

bool rdp_file_save(const rdp_program *program, const char *path, GError **error) {
    g_autoptr(GByteArray) file = begin_file(program->rdram_size);
    put_records(file, program);
    put_words(file, (uint32_t[]){RDP_END_FILE}, 1);
    return write_file(path, file->data, file->len, error);
}

struct rdp_writer {
    FILE *scratch;
    GByteArray *pending;
    size_t size;
};

rdp_writer *rdp_writer_new(uint32_t rdram_size, GError **error) {
    int scratch = scratch_open(error);
    if (scratch < 0)
        return NULL;
    rdp_writer writer = {fdopen(scratch, "wb"), begin_file(rdram_size), 0};
    return g_memdup2(&writer, sizeof writer);
}

static bool write_pending(rdp_writer *writer, GError **error) {
    guint size = writer->pending->len;
    writer->size += size;
    if (writer->size > INT32_MAX)
        return FAIL(error, EXIT_BAD_INPUT, TOO_LARGE "; record fewer frames");
    if ((size && fwrite(writer->pending->data, size, 1, writer->scratch) != 1) ||
        fflush(writer->scratch) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "cannot keep the dump in %s: %s", g_get_tmp_dir(),
                    g_strerror(errno));
    g_byte_array_set_size(writer->pending, 0);
    return true;
}

bool rdp_writer_add(rdp_writer *writer, const rdp_program *part, GError **error) {
    put_records(writer->pending, part);
    return write_pending(writer, error);
}

bool rdp_writer_save(rdp_writer *writer, const char *path, GError **error) {
    put_words(writer->pending, (uint32_t[]){RDP_END_FILE}, 1);
    return write_pending(writer, error) && scratch_save(fileno(writer->scratch), path, error);
}

void rdp_writer_free(rdp_writer *writer) {
    fclose(writer->scratch);
    g_byte_array_unref(writer->pending);
    g_free(writer);
}
