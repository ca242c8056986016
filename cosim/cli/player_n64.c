#include "cli/driver.h"
#include "cli/from_frame.h"
#include "engine/loader.h"
#include "files/n64_file.h"
#include "files/rdp_file.h"
#include "sockets/n64/recorder.h"
#include "sockets/n64/soundtrack.h"
#include "sockets/rcp/follow.h"
#include "sockets/rcp/midpoint.h"
#include "sockets/rdp/images.h"

/* By its name only if nothing else would have it, so that the refusal speaks of the N64. */
static bool recognises(const options *o, GBytes *input) {
    if (o->flat.given)
        return false;
    return is_n64_rom(input) ||
           (g_regex_match_simple("\\.([znv]64|ndd)$", o->inputs->pdata[0],
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
            !is_nes_rom(input) && !is_rdp_dump(input) && !rsp_player.recognises(o, input));
}

static bool check_boot(const bench *b, GError **error) {
    g_autoptr(side) model = rcp_model_side(b);
    const char *refusal = n64_machine_power((n64_machine *)model);
    return !refusal || FAIL(error, EXIT_BAD_INPUT, "%s", refusal);
}

static bool check_movie(const options *o, const bench *b, GError **error) {
    for (size_t frame = 0; frame < b->input_count; frame++) {
        if (b->inputs[frame].reset)
            return FAIL(error, EXIT_BAD_INPUT,
                        "%s presses reset in frame %zu, and the N64's button is not modelled",
                        o->movie, frame);
    }
    return true;
}

static void free_rom(void *rom) {
    g_bytes_unref(rom);
}

static bool load(setup *s, const options *o, GBytes *input, GError **error) {
    s->socket = &rcp_socket;
    s->limit.until_verdict = true;
    s->bench.n64 = s->program = n64_file_parse(input, error);
    s->free_program = free_rom;
    s->bench.forgets_printed = !o->json;
    if (s->program && check_boot(&s->bench, error))
        return check_movie(o, &s->bench, error);
    g_prefix_error(error, "%s: ", (char *)o->inputs->pdata[0]);
    return false;
}

static bool find_midpoint(setup *s, const chosen_core *chosen, const side *core_side,
                          uint32_t frame, side_progress *reached, GError **error) {
    rcp_chips chips = ((const rcp_core *)core_side)->chips;
    if ((chips & RCP_RSP && !loader_exists(chosen->abi, "rsp")) ||
        (chips & RCP_RDP && !loader_exists(chosen->abi, "rdp")))
        return from_frame_refuse(chosen, error);
    rcp_midpoint *point = rcp_midpoint_find(
        &s->bench, chips, &(run_limit){UINT64_MAX, frame, false}, &s->limit, error);
    if (!point)
        return false;
    s->midpoint = point;
    s->free_midpoint = (GDestroyNotify)rcp_midpoint_free;
    *reached = point->model->progress;
    if (reached->verdict == VERDICT_NONE)
        return true;
    return FAIL(error, EXIT_BAD_INPUT,
                "nothing was compared: the ROM has %s by frame %" PRIu32
                ", before lockstep could begin; `run` says why",
                reached->verdict == VERDICT_HUNG ? "hung the RDP" : "crashed", reached->frame);
}

static bool start(const options *o, side *s, G_GNUC_UNUSED GError **error) {
    n64_machine *m = (n64_machine *)s;
    m->echoes = !o->json;
    const rcp_midpoint *point = m->bench->midpoint;
    m->soundtrack = o->wav ? n64_soundtrack_new(point ? point->model->progress.cycle : 0) : NULL;
    return true;
}

static bool save_sound(const side *s, const char *path, GError **error) {
    const n64_machine *m = (const n64_machine *)s;
    return n64_soundtrack_save(m->soundtrack, s->progress->cycle, path, error);
}

static void begin_sound_at(side *s, uint64_t cycle) {
    n64_soundtrack_begin_at(((n64_machine *)s)->soundtrack, cycle);
}

static bool write_part(void *writer, const rdp_program *part, GError **error) {
    return rdp_writer_add(writer, part, error);
}

bool record_rom(const options *o, const setup *s, GError **error) {
    g_autoptr(rdp_writer) writer = rdp_writer_new(GP_N64_RDRAM_SIZE, error);
    return writer && n64_record_to(&s->bench, &s->limit, write_part, writer, error) &&
           rdp_writer_save(writer, o->record, error);
}

void add_n64_note(result *out, const char *text) {
    g_string_append_printf(out->text, "note:    %s\n", text);
    json_array_append_new(json_object_get(out->json, "notes"), json_string(text));
}

static const char *why_blank(const uint32_t *vi) {
    rdp_image shown = rdp_vi_image(vi);
    if (rdp_image_size(&shown))
        return NULL;
    if (!vi[GP_VI_CONTROL] && !vi[GP_VI_ORIGIN] && !vi[GP_VI_WIDTH])
        return "the screen is blank: the program has not set up the VI";
    return vi[GP_VI_CONTROL] & GP_VI_SHOWS
               ? "the screen is blank: VI_WIDTH, VI_V_VIDEO or VI_Y_SCALE leaves no pixels"
               : "the screen is blank: VI_CONTROL has turned it off";
}

static bool is_black(const side *s) {
    g_autofree picture *p = n64_machine_picture(s);
    for (size_t i = 0; i < (size_t)3 * p->width * p->height; i++) {
        if (p->rgb[i])
            return false;
    }
    return true;
}

/* Many programs look for devices that they do well without, so that is told only if it may be why
 * there is nothing to see. */
void report_n64_lacks(const side *model, result *out) {
    const n64_machine *m = (const n64_machine *)model;
    json_object_set_new(out->json, "notes", json_array());
    const gp_n64_board *board = m->board;
    bool tells_probes = board->lacks && is_black(&m->side);
    for (gp_n64_lack lack = 0; lack < GP_N64_LACKS; lack++) {
        if (!(board->lacks >> lack & 1) || (gp_n64_lack_is_probe(lack) && !tells_probes))
            continue;
        g_autofree char *text = g_strdup_printf(
            "%s (address $%08" PRIX32 ", PC $%08" PRIX32 ")", gp_n64_lack_text(lack),
            board->first_lack[lack].addr, board->first_lack[lack].pc);
        if (gp_n64_lack_is_fatal(lack) && !out->fault)
            set_error(&out->fault, EXIT_BAD_INPUT, "%s", text);
        else
            add_n64_note(out, text);
    }
}

static void report_usage(const rcp_model *m, result *out) {
    g_string_append_printf(out->text,
                           "checked: %" PRIu64 " RSP instructions, %" PRIu64 " RDP command words\n",
                           m->used.instructions, m->used.command_words);
    json_object_update_new(out->json,
                           json_pack("{sI sI}", "instructions", (json_int_t)m->used.instructions,
                                     "command_words", (json_int_t)m->used.command_words));
    if (!m->follower)
        return;
    const rcp_findings *found = rcp_follower_findings(m->follower);
    if (found->syncs)
        g_string_append_printf(out->text, "memory:  agrees at %" PRIu64 " full sync%s\n",
                               found->syncs, found->syncs == 1 ? "" : "s");
    if (found->unchecked_words)
        g_string_append_printf(out->text,
                               "left:    %" PRIu64
                               " command words after the last, whose pixels are unchecked\n",
                               found->unchecked_words);
    if (found->raced_loads)
        g_string_append_printf(out->text,
                               "taken:   %" PRIu64 " loads from the core, as they met a write\n",
                               found->raced_loads);
    json_object_update_new(out->json,
                           json_pack("{sI sI sI}", "syncs", (json_int_t)found->syncs,
                                     "words_unchecked", (json_int_t)found->unchecked_words,
                                     "loads_taken", (json_int_t)found->raced_loads));
}

static void report_end(G_GNUC_UNUSED const options *o, G_GNUC_UNUSED const setup *s,
                       const side *model, result *out) {
    const rcp_model *m = (const rcp_model *)model;
    const gp_rdp *rdp = &m->n64.rcp.rdp;
    json_object_set_new(out->json, "printed", json_text(m->machine.printed->str));
    if (model->run)
        report_usage(m, out);
    report_n64_lacks(model, out);
    const char *blank = why_blank(m->n64.board.vi.registers);
    if (blank)
        add_n64_note(out, blank);
    if (rdp->hang)
        report_rdp_hang(rdp, rdp->commands - 1, out);
}

static const char *const taken[] = {"png",       "wav",    "input",   "frames",
                                    "vi-filter", "record", "no-skip", NULL};

const player n64_player = {.options = taken,
                           .recognises = recognises,
                           .load = load,
                           .unit = "frames",
                           .count = count_frames,
                           .find_midpoint = find_midpoint,
                           .start = start,
                           .save_sound = save_sound,
                           .begin_sound_at = begin_sound_at,
                           .report_end = report_end};
