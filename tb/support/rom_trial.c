#include "support/rom_trial.h"

#include "base/system.h"
#include "cores/verilated.h"
#include "files/text.h"
#include "report/causes.h"

#include <stdio.h>

static const core_abi *load_console(GError **error) {
    g_autofree char *path = bundled_path("rtl/cores/nes.yaml");
    g_autoptr(manifest) m = manifest_load(path, error);
    return m ? verilated_load(m, error) : NULL;
}

static bool read_plan(trial_plan *plan, int argc, char **argv, uint32_t columns, GError **error) {
    bool in_lockstep = argc > 1 && g_str_equal(argv[1], "lockstep");
    if (argc < 4 || argc > 5 || !(in_lockstep || g_str_equal(argv[1], "model")))
        return FAIL(error, EXIT_BAD_INPUT, "usage: %s model|lockstep TABLE ROMS [PATTERN]", *argv);
    plan->roms = argv[3];
    plan->filtered = argc == 5 && *argv[4];
    g_autoptr(GRegex) pattern = g_regex_new(argc == 5 ? argv[4] : "", G_REGEX_CASELESS, 0, error);
    g_autofree char *text = pattern ? read_text(argv[2], error) : NULL;
    if (!text)
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (uint32_t i = 1; lines[0] && lines[i]; i++) {
        g_auto(GStrv) row = g_strsplit(lines[i], "\t", -1);
        if (*row && g_strv_length(row) != columns)
            return FAIL(error, EXIT_BAD_INPUT, "%s:%" PRIu32 ": expected %" PRIu32 " columns",
                        argv[2], i + 1, columns);
        if (*row && g_regex_match(pattern, *row, 0, NULL))
            g_ptr_array_add(plan->rows, g_steal_pointer(&row));
    }
    if (plan->rows->len == 0)
        return FAIL(error, EXIT_BAD_INPUT, "%s: no row matches", argv[2]);
    plan->core = in_lockstep ? load_console(error) : NULL;
    return plan->core || !in_lockstep;
}

trial_plan trial_plan_read(int argc, char **argv, uint32_t columns) {
    trial_plan plan = {.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    GError *error = NULL;
    if (!read_plan(&plan, argc, argv, columns, &error)) {
        fprintf(stderr, "%s\n", error->message);
        exit(exit_code_of(error));
    }
    return plan;
}

bool trial_open(rom_trial *trial, const trial_plan *plan, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = read_file(path, error);
    trial->core = plan->core;
    trial->bench = BENCH_DEFAULTS;
    trial->bench.rom = &trial->file.rom;
    return bytes && rom_file_parse(&trial->file, path, bytes, error);
}

static bool power_on(rom_trial *trial, GError **error) {
    trial->model = nes_socket.model_side(&trial->bench);
    if (!trial->core)
        return trial->model->ops->power_on(trial->model, error);
    trial->rtl = socket_attach(&nes_socket, &trial->bench, trial->core, error);
    if (!trial->rtl)
        return false;
    trial->run = lockstep_new(nes_socket.judge, trial->model, trial->rtl);
    lockstep_start(trial->run, (comparison){0});
    return true;
}

bool trial_run_to(rom_trial *trial, uint32_t frame, GError **error) {
    run_limit limit = {.cycles = UINT64_MAX, .frames = frame};
    if (!trial->model && !power_on(trial, error))
        return false;
    if (!trial->run)
        return side_run(trial->model, &limit, NULL, NULL, error);
    difference found;
    run_outcome outcome = lockstep_next(trial->run, &limit, &found);
    if (outcome == RUN_HUNG)
        return FAIL(error, EXIT_HUNG, "the RTL hung: %s", trial->run->core_failure->message);
    if (outcome == RUN_AGREED)
        return true;
    g_autoptr(GString) report = g_string_new(NULL);
    append_difference(report, trial->run, &found);
    return FAIL(error, EXIT_DIFFERED, "%s", g_strchomp(report->str));
}

void trial_clear(rom_trial *trial) {
    g_clear_pointer(&trial->run, lockstep_free);
    g_clear_pointer(&trial->rtl, side_free);
    g_clear_pointer(&trial->model, side_free);
    rom_file_clear(&trial->file);
}
