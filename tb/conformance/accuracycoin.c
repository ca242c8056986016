/* usage: accuracycoin model|lockstep TABLE ROMS [PATTERN]
 * Runs AccuracyCoin's tests from its menu, and lists those that fail. With a pattern, it stops
 * after the last test whose name matches, and each of those must pass. */
#include "support/rom_trial.h"

#include <stdio.h>

enum { NAME, ADDRESS, COLUMNS = 5 };
enum { START_FRAME = 120, START_HELD = 5, LAST_FRAME = 6000, PASSES_REQUIRED = 135 };

/* A result byte's low bits; a code is above them. */
enum { RESULT_PASSED = 1, RESULT_FAILED = 2, RESULT_STATE = 3, RESULT_CODE_SHIFT = 2 };

static uint8_t result_of(const rom_trial *trial, char **row) {
    return board_peek(trial->model, (uint32_t)strtoul(row[ADDRESS], NULL, 16));
}

static uint32_t count_in_state(const rom_trial *trial, const GPtrArray *rows, uint8_t state) {
    uint32_t count = 0;
    for (guint i = 0; i < rows->len; i++)
        count += (result_of(trial, rows->pdata[i]) & RESULT_STATE) == state;
    return count;
}

static bool run_tests(rom_trial *trial, const GPtrArray *rows, GError **error) {
    static frame_input inputs[START_FRAME + START_HELD];
    for (uint32_t frame = START_FRAME; frame < G_N_ELEMENTS(inputs); frame++)
        inputs[frame].buttons[0] = GP_BUTTON_START;
    trial->bench.inputs = inputs;
    trial->bench.input_count = G_N_ELEMENTS(inputs);
    uint32_t finished = 0;
    for (uint32_t frame = START_FRAME; frame <= LAST_FRAME && finished < rows->len; frame++) {
        if (!trial_run_to(trial, frame, error))
            return false;
        finished =
            count_in_state(trial, rows, RESULT_PASSED) + count_in_state(trial, rows, RESULT_FAILED);
    }
    return true;
}

int main(int argc, char **argv) {
    trial_plan plan = trial_plan_read(argc, argv, COLUMNS);
    g_autofree char *path = g_build_filename(plan.roms, "AccuracyCoin.nes", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        printf("skip  %s\n0 passed, 0 failed, %u skipped\n", path, plan.rows->len);
        return EXIT_SKIPPED;
    }
    g_auto(rom_trial) trial = {0};
    g_autoptr(GError) error = NULL;
    if (!trial_open(&trial, &plan, path, &error) || !run_tests(&trial, plan.rows, &error)) {
        puts(error->message);
        return exit_code_of(error);
    }
    for (guint i = 0; i < plan.rows->len; i++) {
        char **row = plan.rows->pdata[i];
        uint8_t result = result_of(&trial, row);
        if ((result & RESULT_STATE) == RESULT_FAILED)
            printf("FAIL  %s: code %d\n", row[NAME], result >> RESULT_CODE_SHIFT);
        else if ((result & RESULT_STATE) != RESULT_PASSED)
            printf("FAIL  %s: no result\n", row[NAME]);
    }
    uint32_t passed = count_in_state(&trial, plan.rows, RESULT_PASSED);
    printf("%" PRIu32 " passed, %" PRIu32 " failed, by frame %" PRIu32 "\n", passed,
           plan.rows->len - passed, trial.model->progress->frame);
    return passed >= (plan.filtered ? plan.rows->len : PASSES_REQUIRED) ? EXIT_AGREED
                                                                        : EXIT_DIFFERED;
}
