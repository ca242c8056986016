#include "sockets/rdp/archive.h"

#include "sockets/rdp/pace.h"

static GP_STATE_TABLE(request_table, gp_rdram_request, VALUE(valid), VALUE(writes), VALUE(last),
                      VALUE(from_dmem), MASKED(addr, GP_RDRAM_ADDRESSES - 8), VALUE(data),
                      VALUE(hidden), VALUE(mask));

static GP_STATE_TABLE(reply_table, gp_rdram_reply, VALUE(ready), VALUE(returns), VALUE(hidden),
                      VALUE(data));

GP_STATE_TABLE(rdp_wires_table, rdp_wires, VALUE(host_writes), VALUE(host_reads),
               UP_TO(host_register, GP_DPC_TMEM_BUSY), VALUE(host_wdata), PART(reply, reply_table),
               PART(request, request_table), VALUE(irq), VALUE(takes_word), VALUE(word),
               VALUE(status), VALUE(host_rdata));

GP_STATE_TABLE(television_table, television, VALUE(fields));

static bool has_pixel_size(void *object, G_GNUC_UNUSED const gp_rom *rom) {
    const rdp_image *image = object;
    return image->pixel_bytes ? image->pixel_bytes != 3 : !image->width;
}

static GP_STATE_SETTLED_TABLE(image_table, rdp_image, has_pixel_size,
                              UP_TO(address, GP_RDRAM_ADDRESSES - 1), UP_TO(width, 1024),
                              UP_TO(height, 1024), UP_TO(pixel_bytes, 4), VALUE(is_z));

static GP_STATE_TABLE(survey_table, rdp_survey, VALUE(next), PART(settings, gp_rdp_settings_table),
                      VALUE(has_z), VALUE(noted), PART(drawn, image_table), VALUE(vi),
                      PART(tv, television_table));

static GP_STATE_TABLE(meddler_table, rdp_meddler, VALUE(dice), VALUE(start));

static GP_STATE_TABLE(host_table, rdp_host, PART(progress, progress_table),
                      PART(port, gp_rdram_port_table), VALUE(dmem), PART(survey, survey_table),
                      PART(meddler, meddler_table), VALUE(next), UP_TO(phase, HOST_IN_PRELUDE),
                      VALUE(start), VALUE(end), VALUE(has_source), VALUE(ends_in_sync),
                      VALUE(adds_sync), VALUE(last_word_read), VALUE(in_stretch), VALUE(flushed),
                      VALUE(syncs), VALUE(added_syncs), PART(wires, rdp_wires_table),
                      VALUE(shows_rdata), VALUE(irq_rose), VALUE(irq_was_high), VALUE(synced));

static GP_STATE_TABLE(memory_table, rdp_memory, APART(live), APART(staged), VALUE(used),
                      VALUE(stale), VALUE(drawn));

void rdp_memory_archive(rdp_memory *m, archive *a, const char *name) {
    archive_enter(a, name);
    archive_structs(a, "marks", memory_table(), m, 1);
    archive_memory(a, "live", m->live, RDP_MEMORY_SIZE);
    archive_memory(a, "staged", m->staged, RDP_MEMORY_SIZE);
    archive_leave(a);
}

static GP_STATE_TABLE(record_table, rdp_record, UP_TO(type, RDP_FLUSH_HIDDEN), VALUE(address),
                      VALUE(size), VALUE(data));

void rdp_program_archive(rdp_program *program, archive *a) {
    archive_array(a, "records", record_table(), program->records);
    archive_bytes(a, "data", program->data);
    bool are_commands = true;
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        are_commands &= r->type == RDP_COMMAND && r->data < program->data->len &&
                        r->size <= program->data->len - r->data &&
                        r->size == 8 * gp_rdp_command_length(rdp_record_op(program, r));
    }
    archive_require(a, "records", are_commands);
}

/* A longer recording of the same ROM has the same records up to the end of this one's last frame.
 */
static bool has_frame_to_come(const rdp_side *self) {
    const rdp_program *program = self->bench->rdp;
    for (size_t i = self->host.next; i < program->records->len; i++) {
        if (rdp_record_at(program, i)->type == RDP_END_FRAME)
            return true;
    }
    return false;
}

void rdp_side_archive(side *s, archive *a) {
    rdp_side *self = (rdp_side *)s;
    archive_structs(a, "host", host_table(), &self->host, 1);
    rdp_memory_archive(&self->memory, a, "memory");
    a->declined |= self->bench->n64 && !has_frame_to_come(self);
    archive_require(a, "host.next",
                    a->declined || self->host.next <= self->bench->rdp->records->len);
}

static GP_STATE_TABLE(taken_table, rdp_taken_word, VALUE(word), VALUE(command), MASKED(op, 0x3F));

static GP_STATE_TABLE(pace_table, rdp_pace, PART(progress, progress_table), VALUE(in_stretch),
                      APART(words), VALUE(taken), VALUE(commands), VALUE(judged_until),
                      VALUE(patience.needed.cycles), VALUE(patience.needed.silence),
                      VALUE(patience.cycles), VALUE(patience.silence), APART(doubt), VALUE(syncs),
                      VALUE(sure_bytes), VALUE(doubted_bytes));

/* Each cycle sets the segment and its pixels afresh, and each difference holds its own inquest. */
static GP_STATE_TABLE(model_table, rdp_model, APART(base), PART(chip, gp_rdp_table),
                      DERIVED(segment), VALUE(next_rdata), VALUE(ran_blind), APART(shows_pixels),
                      DERIVED(pixels), APART(pace), APART(inquest));

void rdp_model_archive(side *s, archive *a) {
    rdp_model *m = (rdp_model *)s;
    rdp_side_archive(s, a);
    archive_structs(a, "rdp", model_table(), m, 1);
    if (!m->pace)
        return;
    archive_structs(a, "pace", pace_table(), m->pace, 1);
    archive_array(a, "words", taken_table(), m->pace->words);
    rdp_doubt_archive(m->pace->doubt, a);
}
