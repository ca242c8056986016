/* A checkpoint's image of a run, edited, in each socket with the bundled RTL. What loads is
 * compared for some cycles, and a difference is explained. */
#include "base/system.h"
#include "cli/setup.h"
#include "engine/archive_run.h"
#include "parsers/edits.h"
#include "parsers/harness.h"
#include "report/causes.h"

static const struct scene {
    const char *words; /* a program in the seeds' folder, and options */
    uint32_t cycles;
} scenes[] = {
    {"game.nes --socket cpu6502 --level instr --interrupts follow", 60000},
    {"game.nes --socket ppu2c02", 33000},
    {"game.nes --socket nes", 5000},
    {"program.elf --level bus", 100},
    {"program.elf --level instr", 100},
    {"list.rdp --level bus", 700},
    {"list.rdp --level instr", 700},
    {"link.z64 --level bus", 3000},
    {"link.z64 --level instr", 3000},
    {"link.z64 --socket rsp --level instr", 3000},
};

typedef struct {
    GStrv words;
    options o;
    setup given;
    chosen_core chosen;
    lockstep *run;
    GBytes *image;
} healthy_run;

static void make_healthy(healthy_run *h, const struct scene *scene) {
    g_autofree char *line = g_strconcat("cosim ", scene->words, NULL);
    g_autofree char *folder = built_path("parsers/seeds/programs");
    h->words = g_strsplit(line, " ", -1);
    g_autofree char *name = h->words[1];
    h->words[1] = g_build_filename(folder, name, NULL);
    GError *error = NULL;
    side *core_side = NULL;
    if (!options_parse(&h->o, CMD_COSIM, (int)g_strv_length(h->words), h->words, &error) ||
        !setup_single_input(&h->given, &h->o, &error) ||
        !choose_core(&h->chosen, &h->o, h->given.socket, &error) ||
        !(core_side = attach_core(&h->chosen, &h->o, &h->given.bench, &error)))
        g_error("%s: %s", scene->words, error->message);
    const socket_type *socket = h->chosen.socket;
    h->run = lockstep_new(socket->judge, socket->model_side(&h->given.bench), core_side);
    lockstep_start(h->run, h->chosen.how);
    h->run->pause_at = scene->cycles;
    g_auto(survey) s = survey_new(NULL);
    difference found = {0};
    if (survey_next(&s, h->run, &h->given.limit, &found) != RUN_PAUSED)
        g_error("%s ends at cycle %" PRIu64, scene->words, h->run->cycle);
    found.kind = socket->judge->kinds;
    found.signal = "signal";
    g_array_append_vals(s.causes, &(cause){.name = "cause", .first = found}, 1);
    g_auto(archive) a = archive_for_storing();
    archive_run(&a, h->run, &s);
    h->image = g_byte_array_free_to_bytes(g_steal_pointer(&a.stored));
    g_auto(archive) unedited = archive_for_loading(h->image);
    archive_run(&unedited, h->run, &s);
    if (archive_has_failed(&unedited))
        g_error("%s: %s", scene->words, unedited.stream.error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static healthy_run healthy[G_N_ELEMENTS(scenes)];
    if (size == 0)
        return 0;
    healthy_run *h = &healthy[*data % G_N_ELEMENTS(scenes)];
    if (!h->image)
        make_healthy(h, &scenes[h - healthy]);
    lockstep *run = h->run;
    g_autoptr(GBytes) image = edit_records(h->image, "core.verilator", data + 1, size - 1);
    g_auto(archive) a = archive_for_loading(image);
    g_auto(survey) s = survey_new(NULL);
    g_clear_error(&run->core_failure);
    archive_run(&a, run, &s);
    if (archive_has_failed(&a))
        return 0;
    run->pause_at = 0;
    difference found;
    run_limit limit = {.cycles = run->cycle + 200, .frames = UINT32_MAX};
    g_autoptr(GString) text = g_string_new(NULL);
    run_outcome outcome = survey_next(&s, run, &limit, &found);
    if (outcome == RUN_DIFFERED)
        append_difference(text, run, &found);
    else if (outcome == RUN_HUNG)
        run->judge->locate(run, run->cycle, text);
    for (guint i = 0; i < s.causes->len; i++)
        append_mnemonics(text, run->judge, g_array_index(s.causes, cause, i).opcodes);
    const side *shown = run->sides[CORE];
    if (*data >= 0xC0 && shown->ops->last_picture)
        g_free(shown->ops->last_picture(shown));
    return 0;
}
