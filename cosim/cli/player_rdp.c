#include "base/system.h"
#include "cli/driver.h"
#include "cli/from_frame.h"
#include "engine/loader.h"
#include "files/png_file.h"
#include "files/rdp_file.h"
#include "files/rsp_file.h"
#include "sockets/rdp/describe.h"
#include "sockets/rdp/inquest.h"
#include "sockets/rdp/midpoint.h"
#include "sockets/rdp/pace.h"

enum { COORDINATE_LIMIT = 4095 };

static bool recognises(const options *o, GBytes *input) {
    g_autofree char *name = g_ascii_strdown(o->inputs->pdata[0], -1);
    return is_rdp_dump(input) ||
           (g_str_has_suffix(name, ".rdp") && !nes_player.recognises(o, input) && !is_elf(input));
}

static bool parse_pixel(const char *text, guint64 xy[2]) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    return g_strv_length(parts) == 2 &&
           parse_number(g_strstrip(parts[0]), COORDINATE_LIMIT, &xy[0]) &&
           parse_number(g_strstrip(parts[1]), COORDINATE_LIMIT, &xy[1]);
}

bool setup_rdp_conditions(bench *b, const options *o, GError **error) {
    b->rdp_conditions = (rdp_conditions){(uint32_t)o->stalls.value, o->list_at.given,
                                         (uint32_t)o->list_at.value, (uint32_t)o->meddle.value};
    uint32_t last = b->rdp->rdram_size - RDP_PIECE_SIZE;
    if (o->list_at.value % 8 || o->list_at.value > last)
        return FAIL(error, EXIT_BAD_INPUT,
                    "--list-at takes a multiple of 8 up to 0x%" PRIX32 ", not 0x%" PRIX64, last,
                    o->list_at.value);
    return true;
}

static void free_program(void *program) {
    rdp_program_free(program);
}

static bool load(setup *s, const options *o, GBytes *input, GError **error) {
    if (o->pixel && !parse_pixel(o->pixel, (guint64[2]){0}))
        return FAIL(error, EXIT_BAD_INPUT, "--pixel takes X,Y, each from 0 to %d, not '%s'",
                    COORDINATE_LIMIT, o->pixel);
    s->socket = &rdp_socket;
    s->limit = (run_limit){s->limit.cycles, o->frames.given ? s->limit.frames : UINT32_MAX, true};
    s->bench.rdp = s->program = rdp_file_parse(o->inputs->pdata[0], input, error);
    s->free_program = free_program;
    return s->program && setup_rdp_conditions(&s->bench, o, error);
}

static bool find_midpoint(setup *s, const chosen_core *chosen, G_GNUC_UNUSED const side *core_side,
                          uint32_t frame, side_progress *reached, GError **error) {
    if (!loader_exists(chosen->abi, "rdp"))
        return from_frame_refuse(chosen, error);
    side *model = rdp_midpoint_find(&s->bench, frame, &s->limit);
    s->midpoint = model;
    s->free_midpoint = (GDestroyNotify)side_free;
    *reached = *model->progress;
    if (reached->verdict == VERDICT_NONE)
        return true;
    return FAIL(error, EXIT_BAD_INPUT,
                "nothing was compared: the list %s in frame %" PRIu32
                ", before lockstep could begin; give a smaller --from-frame",
                reached->verdict == VERDICT_HUNG ? "hangs the RDP" : "ends", reached->frame);
}

static uint64_t count(const side *model) {
    return rdp_model_commands((const rdp_model *)model);
}

static void show_touch(void *context, const rdp_touch *touch) {
    result *out = context;
    g_autoptr(GString) text = g_string_new(NULL);
    rdp_describe_touch(text, touch);
    g_string_append_printf(out->text, "\n%s", text->str);
    rdp_cell pixel = rdp_cell_pixel(touch->color, touch->address,
                                    rdp_color_image(&touch->chip.settings).pixel_bytes);
    json_array_append_new(json_object_get(out->json, "pixel"),
                          json_pack("{sI ss sb sI sI ss}", "command", (json_int_t)touch->command,
                                    "name", rdp_command_name(gp_rdp_op_of(touch->chip.command[0])),
                                    "written", touch->written, "address",
                                    (json_int_t)touch->address, "value", (json_int_t)pixel.bytes,
                                    "text", text->str));
}

static void report_pixel(const options *o, const setup *s, result *out) {
    guint64 xy[2] = {0};
    parse_pixel(o->pixel, xy);
    json_t *touches = json_array();
    json_object_set_new(out->json, "pixel", touches);
    rdp_follow_pixel(&s->bench, &s->limit, (uint32_t)xy[0], (uint32_t)xy[1], show_touch, out);
    size_t reached = json_array_size(touches);
    g_string_append_printf(out->text,
                           "\npixel:   %zu command%s reached x %" PRIu64 ", y %" PRIu64 "\n",
                           reached, reached == 1 ? "" : "s", xy[0], xy[1]);
}

static void report_counters(const rdp_model *m, result *out) {
    static const char *const names[] = {"clock", "cmd_busy", "pipe_busy", "tmem_busy"};
    json_t *counters = json_object();
    g_string_append(out->text, "DPC:    ");
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        uint32_t value = gp_rdp_read(&m->chip, GP_DPC_CLOCK + i);
        g_string_append_printf(out->text, "%s %s %" PRIu32, i ? "," : "", names[i], value);
        json_object_set_new(counters, names[i], json_integer(value));
    }
    g_string_append_c(out->text, '\n');
    json_object_set_new(out->json, "dpc", counters);
}

static void report_syncs(const rdp_pace *pace, result *out) {
    g_string_append_printf(
        out->text, "memory:  agrees at %" PRIu64 " full sync%s, with %" PRIu64 " bytes drawn\n",
        pace->syncs, pace->syncs == 1 ? "" : "s", pace->sure_bytes);
    if (pace->doubted_bytes)
        g_string_append_printf(
            out->text, "skipped: %" PRIu64 " more that depend on noise or on a stale input\n",
            pace->doubted_bytes);
    json_object_update_new(out->json, json_pack("{sI sI sI}", "syncs", (json_int_t)pace->syncs,
                                                "bytes_compared", (json_int_t)pace->sure_bytes,
                                                "bytes_skipped", (json_int_t)pace->doubted_bytes));
}

void report_rdp_hang(const gp_rdp *chip, uint64_t command, result *out) {
    g_autoptr(GString) text = g_string_new(NULL);
    rdp_explain_hang(chip, command, text);
    g_string_append_printf(out->text, "HUNG: %s", text->str);
    json_object_update_new(out->json, json_pack("{ss s{sI sI ss}}", "result", "hung", "hung",
                                                "cycle", (json_int_t)chip->cycle, "command",
                                                (json_int_t)command, "reason", text->str));
    out->code = EXIT_HUNG;
}

static void report_end(const options *o, const setup *s, const side *model, result *out) {
    const rdp_model *m = (const rdp_model *)model;
    json_object_set_new(out->json, "frames", json_integer(model->progress->frame));
    json_object_set_new(out->json, "cycles", json_integer((json_int_t)model->progress->cycle));
    if (!m->pace)
        report_counters(m, out);
    if (model->progress->verdict == VERDICT_HUNG) {
        report_rdp_hang(&m->chip, count(model) - 1, out);
    } else if (m->pace) {
        report_syncs(m->pace, out);
    }
    if (o->pixel)
        report_pixel(o, s, out);
}

static bool report_difference(const options *o, const side *model, result *out, GError **error) {
    static const char *const names[RDP_PICTURES] = {"model", "core", "difference"};
    const rdp_inquest *q = ((const rdp_model *)model)->inquest;
    if (!q || !q->has_suspect)
        return true;
    json_t *first = json_object_get(out->json, "first");
    json_object_set_new(first, "address", json_integer(q->suspect.address));
    if (q->in_image)
        json_object_update_new(
            first, json_pack("{si si si}", "x", q->x, "y", q->y, "pixels", q->wrong_pixels));
    if (q->has_touch)
        json_object_set_new(first, "command", json_integer((json_int_t)q->touch.command));
    if (!q->pictures[MODEL])
        return true;
    g_autofree char *base = claim_name(out_folder(o), "diverge", ".model.png", error);
    json_t *paths = json_object();
    json_object_set_new(out->json, "pictures", paths);
    for (uint32_t i = 0; i < RDP_PICTURES; i++) {
        g_autofree char *path = base ? g_strdup_printf("%s.%s.png", base, names[i]) : NULL;
        if (!path || !png_write(path, q->pictures[i], error))
            return false;
        g_string_append_printf(out->text, "%-9s%s\n", i ? "" : "images:", path);
        json_object_set_new(paths, names[i], json_text(path));
    }
    return true;
}

static const char *const taken[] = {"png",    "vi-filter", "frames", "stalls", "list-at",
                                    "meddle", "pixel",     "wild",   NULL};

const player rdp_player = {.options = taken,
                           .recognises = recognises,
                           .load = load,
                           .unit = "commands",
                           .count = count,
                           .find_midpoint = find_midpoint,
                           .report_end = report_end,
                           .report_difference = report_difference};
