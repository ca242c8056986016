#include "base/system.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "engine/progress.h"
#include "files/rsp_file.h"
#include "verify/rsp_programs.h"
#include "verify/verify.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_INSTRUCTIONS = 1000000, ELEMENTS = 16 };

typedef struct {
    verify_plan plan;
    uint64_t seed, wanted;
    GMutex lock;
    uint64_t programs, instructions, cycles;
    bool covered[GP_RSP_OPS][ELEMENTS];
    uint64_t failing; /* the first program that does not agree */
} campaign;

static void make_program(const campaign *c, uint64_t index, rsp_program *program) {
    rsp_random_program(program, c->seed << 32 | index, c->plan.how.level == LEVEL_BUS);
}

static void cover(campaign *c, uint32_t word) {
    gp_rsp_op op = gp_rsp_op_of(word);
    c->covered[op][rsp_has_element(op) ? rsp_element_of(word) : 0] = true;
    c->instructions++;
}

/* Counting a program as it is handed out makes the run the same on any number of threads. */
static bool take_program(campaign *c, test_case *next, uint64_t *index, uint8_t *rdram) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&c->lock);
    if (c->instructions >= c->wanted || c->failing != UINT64_MAX)
        return false;
    *index = c->programs++;
    make_program(c, *index, &next->rsp);
    g_autofree gp_rsp *chip = g_new(gp_rsp, 1);
    gp_rsp_power(chip);
    gp_rsp_load(chip, GP_RSP_DMEM, next->rsp.memory, RSP_MEMORIES);
    gp_rsp_write(chip, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    memset(rdram, 0, RDRAM_SIZE);
    for (gp_rsp_pins pins; !gp_rsp_at_rest(chip) && chip->cycle < RSP_PROGRAM_CYCLES;) {
        gp_rsp_tick(chip, (gp_rdram){.bytes = rdram, .size = RDRAM_SIZE}, &pins);
        if (pins.su.valid)
            cover(c, pins.su.word);
        if (pins.vu.valid)
            cover(c, pins.vu.word);
    }
    c->cycles += chip->cycle;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%" PRIu64 " instructions\r", c->instructions);
    return true;
}

static void *work(void *context) {
    campaign *c = context;
    g_autoptr(rig) r = rig_new(&c->plan, false);
    g_autofree test_case *next = g_new0(test_case, 1);
    g_autofree uint8_t *rdram = g_malloc(RDRAM_SIZE);
    next->cycles = RSP_PROGRAM_CYCLES;
    for (uint64_t index; take_program(c, next, &index, rdram);) {
        g_auto(survey) s = survey_new(NULL);
        if (rig_run(r, next, c->plan.how.level, &s, NULL) == RUN_AGREED && r->run->compared)
            continue;
        g_mutex_lock(&c->lock);
        c->failing = MIN(c->failing, index);
        g_mutex_unlock(&c->lock);
    }
    return NULL;
}

/* Shrinks and saves the program, and lets `cosim` tell what goes wrong in it. */
static bool report_failure(const campaign *c, const options *o, result *out, GError **error) {
    g_autoptr(rig) r = rig_new(&c->plan, false);
    g_autofree test_case *failing = g_new0(test_case, 1);
    failing->cycles = RSP_PROGRAM_CYCLES;
    make_program(c, c->failing, &failing->rsp);
    rsp_shrink(r, failing);
    g_autofree char *base = claim_name(out_folder(o), "fuzz", ".rsp", error);

    if (!base || !rsp_file_save(&failing->rsp, base, error))
        return false;
    g_autofree char *code = g_strconcat(base, ".rsp", NULL);
    g_autofree char *data = g_strconcat(base, ".dmem", NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(GString) replay = g_string_new("goldpin cosim");
    g_ptr_array_add(inputs, code);
    append_shell_word(replay, code);
    g_string_append(replay, " --dmem");
    append_shell_word(replay, data);
    g_string_append(replay, o->replay->str + strlen("goldpin fuzz"));
    options again = *o;
    again.inputs = inputs;
    again.dmem = data;
    again.replay = replay;
    g_string_append_printf(out->text, "seed %" PRIu64 ", program %" PRIu64 "\n", c->seed,
                           c->failing);
    json_object_set_new(out->json, "input", json_text(code));
    if (!command_cosim(&again, out, error))
        return false;
    return out->code != EXIT_AGREED ||
           FAIL(error, EXIT_DIFFERED,
                "%s differed once and then agreed; the core does not repeat itself", code);
}

static void report_agreement(const campaign *c, result *out) {
    json_int_t covered = 0;
    json_int_t forms = 0;
    for (uint32_t op = 0; op < GP_RSP_OPS; op++) {
        bool is_tried = c->plan.how.level == LEVEL_BUS ? gp_rsp_operations[op].name != NULL
                                                       : rsp_is_confirmed(op);
        for (uint32_t e = 0; is_tried && e < (rsp_has_element(op) ? ELEMENTS : 1); e++, forms++)
            covered += c->covered[op][e];
    }
    const char *level_name = level_names[c->plan.how.level];
    g_string_append_printf(out->text,
                           "AGREED on %" PRIu64 " instructions in %" PRIu64
                           " programs at level %s\n"
                           "covered: %lld of %lld operations and element selectors\n",
                           c->instructions, c->programs, level_name, covered, forms);
    json_object_update_new(
        out->json, json_pack("{ss ss ss sI sI sI sI sI}", "result", "agreed", "socket", "rsp",
                             "level", level_name, "instructions", (json_int_t)c->instructions,
                             "compared", (json_int_t)c->cycles, "programs", (json_int_t)c->programs,
                             "covered", covered, "forms", forms));
}

bool command_fuzz(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (o->inputs->len)
        return FAIL(error, EXIT_BAD_INPUT,
                    "fuzz makes its own programs; name the core with --core");
    if (!setup_init(&given, o, error) || !choose_core(&chosen, o, &rsp_socket, error))
        return false;
    if (chosen.socket != &rsp_socket)
        return FAIL(error, EXIT_BAD_INPUT, "fuzz is for the rsp socket; try `goldpin verify` on %s",
                    chosen.socket->name);
    g_autoptr(side) attached = attach_core(&chosen, o, &given.bench, error);
    if (!attached)
        return false;
    campaign c = {.plan = {.socket = chosen.socket,
                           .abi = chosen.abi,
                           .bench = given.bench,
                           .how = chosen.how},
                  .seed = o->seed.given ? o->seed.value : 1,
                  .wanted = o->instructions.given ? o->instructions.value : DEFAULT_INSTRUCTIONS,
                  .failing = UINT64_MAX};
    progress_silence();
    run_in_threads(thread_count(o), work, &c);
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    json_object_set_new(out->json, "seed", json_integer((json_int_t)c.seed));
    if (c.failing != UINT64_MAX)
        return report_failure(&c, o, out, error);
    report_agreement(&c, out);
    return true;
}
