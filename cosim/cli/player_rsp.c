#include "cli/driver.h"
#include "files/rsp_file.h"
#include "sockets/rsp/sides.h"

#include <stdio.h>

enum { CYCLE_LIMIT = 10000000 };

/* A raw image has no mark of its own. */
static bool recognises(const options *o, GBytes *input) {
    g_autofree char *name = g_ascii_strdown(o->inputs->pdata[0], -1);
    return !nes_player.recognises(o, input) &&
           (is_elf(input) || g_str_has_suffix(name, ".rsp") || o->dmem ||
            g_strcmp0(o->socket, rsp_socket.name) == 0);
}

static bool load(setup *s, const options *o, GBytes *input, GError **error) {
    s->socket = &rsp_socket;
    s->bench.rsp = s->program = g_new(rsp_program, 1);
    s->free_program = g_free;
    s->limit = (run_limit){o->cycles.given ? o->cycles.value : CYCLE_LIMIT, UINT32_MAX, true};
    return rsp_file_parse(s->program, o->inputs->pdata[0], input, error) &&
           (!o->dmem || rsp_file_load_dmem(s->program, o->dmem, error));
}

static uint64_t count(const side *model) {
    return rsp_model_chip(model)->instructions;
}

static void print_instruction(uint64_t cycle, uint32_t pc, uint32_t word) {
    char assembly[GP_RSP_TEXT_SIZE];
    gp_rsp_disassemble(word, pc, assembly);
    printf("%8" PRIu64 "  %03" PRIX32 "  %s\n", cycle, pc, assembly);
}

static void print_cycle(void *model, uint64_t cycle, G_GNUC_UNUSED const sample *s) {
    const gp_rsp_pins *pins = rsp_model_pins(model);
    g_autofree char *reason = rsp_idle_reason(pins->activity, pins->awaited);
    if (reason && pins->activity != GP_RSP_HALTED)
        printf("%8" PRIu64 "         %s\n", cycle, reason);
    if (pins->vu.valid && pins->vector_first)
        print_instruction(cycle, pins->vu.pc, pins->vu.word);
    if (pins->su.valid)
        print_instruction(cycle, pins->su.pc, pins->su.word);
    if (pins->vu.valid && !pins->vector_first)
        print_instruction(cycle, pins->vu.pc, pins->vu.word);
}

/* A program that runs into the limit has hung, unless the user set that. */
static void report_no_break(const options *o, const setup *s, const side *model, result *out) {
    if (model->progress->verdict == VERDICT_HALTED)
        return;
    g_autofree char *text =
        g_strdup_printf("no BREAK within the limit of %" PRIu64 " cycles; PC is at $%03X",
                        s->limit.cycles, rsp_model_chip(model)->pc);
    g_string_append_printf(out->text, "program: running: %s%s\n", text,
                           o->cycles.given ? "" : ". --cycles sets another limit");
    json_object_set_new(out->json, "program",
                        json_pack("{ss ss}", "verdict", "running", "text", text));
    if (!o->cycles.given) {
        out->code = EXIT_HUNG;
        json_object_set_new(out->json, "result", json_string("hung"));
    }
}

static const char *const taken[] = {"dmem", "trace", NULL};

const player rsp_player = {.options = taken,
                           .recognises = recognises,
                           .load = load,
                           .unit = "instructions",
                           .count = count,
                           .trace = print_cycle,
                           .report_end = report_no_break};
