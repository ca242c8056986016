#include "sockets/rdp/program.h"

#include <sys/mman.h>

/* Its arrays are only views, which GLib's functions must not be given. */
typedef struct {
    rdp_program program;
    GArray records;
    GByteArray data;
    GMappedFile *files[2];
} mapped_program;

rdp_program *rdp_program_new(uint32_t rdram_size) {
    rdp_program *program = g_atomic_rc_box_new(rdp_program);
    *program = (rdp_program){rdram_size, g_array_new(false, false, sizeof(rdp_record)),
                             g_byte_array_new(), false};
    return program;
}

rdp_program *rdp_program_map(uint32_t rdram_size, int records, int data, GError **error) {
    g_autoptr(GMappedFile) list = g_mapped_file_new_from_fd(records, false, error);
    GMappedFile *bytes = list ? g_mapped_file_new_from_fd(data, false, error) : NULL;
    if (!bytes)
        return NULL;
    mapped_program *m = g_atomic_rc_box_new(mapped_program);
    *m = (mapped_program){
        {rdram_size, &m->records, &m->data, true},
        {g_mapped_file_get_contents(list), g_mapped_file_get_length(list) / sizeof(rdp_record)},
        {(guint8 *)g_mapped_file_get_contents(bytes), g_mapped_file_get_length(bytes)},
        {g_mapped_file_ref(list), bytes}};
    return &m->program;
}

void rdp_program_page_out(const rdp_program *program) {
    if (!program->is_mapped)
        return;
    madvise(program->records->data, program->records->len * sizeof(rdp_record), MADV_DONTNEED);
    madvise(program->data->data, program->data->len, MADV_DONTNEED);
}

static void clear(void *box) {
    rdp_program *program = box;
    if (program->is_mapped) {
        g_mapped_file_unref(((mapped_program *)box)->files[0]);
        g_mapped_file_unref(((mapped_program *)box)->files[1]);
        return;
    }
    g_array_unref(program->records);
    g_byte_array_unref(program->data);
}

rdp_program *rdp_program_share(rdp_program *program) {
    return g_atomic_rc_box_acquire(program);
}

void rdp_program_free(rdp_program *program) {
    g_atomic_rc_box_release_full(program, clear);
}

void rdp_program_add(rdp_program *program, rdp_record_type type, uint32_t address, uint32_t size,
                     const uint8_t *data) {
    rdp_record record = {type, address, size, program->data->len};
    g_array_append_val(program->records, record);
    if (data)
        g_byte_array_append(program->data, data, size);
}

void rdp_program_add_command(rdp_program *program, const uint64_t *words) {
    uint64_t big_endian[GP_RDP_LONGEST_COMMAND];
    uint32_t length = gp_rdp_command_length(gp_rdp_op_of(words[0]));
    for (uint32_t i = 0; i < length; i++)
        big_endian[i] = GUINT64_TO_BE(words[i]);
    rdp_program_add(program, RDP_COMMAND, 0, length * 8, (const uint8_t *)big_endian);
}

uint64_t rdp_record_word(const rdp_program *program, const rdp_record *r, uint32_t index) {
    uint64_t word;
    memcpy(&word, rdp_record_data(program, r) + (size_t)index * 8, sizeof word);
    return GUINT64_FROM_BE(word);
}
