/* What the sorts of input to `test` share. */
#ifndef CLI_TEST_H
#define CLI_TEST_H

#include "cli/commands.h"
#include "cli/setup.h"

typedef struct {
    const options *options;
    result *out;
    setup setup;
    bool on_core, core_hung;
    chosen_core rom_core, vector_core, scene_core; /* each loaded when first needed */
    uint64_t passed, failed;
    json_t *inputs;
} test_run;

/* `failures` has a line or more for each case that failed. */
void test_record(test_run *run, const char *path, uint64_t passed, const GPtrArray *failures,
                 const char *remark);

/* The side under test. */
side *test_make_side(test_run *run, chosen_core *chosen, const socket_type *usual, bench *b,
                     GError **error);

/* test_scenes.c */
bool test_scenes(test_run *run, const char *path, GBytes *bytes, GError **error);

#endif
