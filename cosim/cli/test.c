#include "cli/test.h"
#include "base/system.h"
#include "cli/driver.h"
#include "files/n64_file.h"
#include "files/rdp_file.h"
#include "files/scene_index.h"
#include "files/vector_file.h"
#include "files/zip_file.h"

enum { FAILURES_SHOWN_PER_FILE = 5 };

void test_record(test_run *run, const char *path, uint64_t passed, const GPtrArray *failures,
                 const char *remark) {
    run->passed += passed;
    run->failed += failures->len;
    g_string_append_printf(run->out->text, "%s  %s%s\n", failures->len ? "FAIL" : "pass", path,
                           remark);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(failures->len, FAILURES_SHOWN_PER_FILE); i++) {
        g_string_append_printf(run->out->text, "      %s\n", (char *)failures->pdata[i]);
        json_array_append_new(list, json_text(failures->pdata[i]));
    }
    json_array_append_new(run->inputs, json_pack("{so sI sI so}", "input", json_text(path),
                                                 "passed", (json_int_t)passed, "failed",
                                                 (json_int_t)failures->len, "failures", list));
}

side *test_make_side(test_run *run, chosen_core *chosen, const socket_type *usual, bench *b,
                     GError **error) {
    if (!run->on_core)
        return usual->model_side(b);
    if (!chosen->abi && !choose_core(chosen, run->options, usual, error))
        return NULL;
    return attach_core(chosen, run->options, b, error);
}

static bool test_vectors(test_run *run, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(GPtrArray) vectors = vector_file_parse(path, bytes, error);
    g_autofree flat_program *program = g_new0(flat_program, 1);
    bench b = run->setup.bench;
    b.rom = NULL;
    b.flat = program;
    g_autoptr(side) s =
        vectors ? test_make_side(run, &run->vector_core, &cpu6502_socket, &b, error) : NULL;
    if (!s)
        return false;
    if (!vector_side_starts(program, s, error)) {
        g_prefix_error(error, "%s: the core stopped at cycle 0: ", path);
        return false;
    }
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < vectors->len; i++) {
        const cpu_vector *vector = vectors->pdata[i];
        g_autofree char *fault = vector_run(vector, program, s);
        if (fault)
            g_ptr_array_add(failures, g_strdup_printf("%s: %s", vector->name, fault));
    }
    g_autofree char *remark =
        g_strdup_printf(" (%u of %u)", vectors->len - failures->len, vectors->len);
    test_record(run, path, vectors->len - failures->len, failures, remark);
    return true;
}

static char *rom_failure(const options *o, const side *s) {
    if (o->result_byte.given) {
        uint8_t code = s->ops->peek(s, (uint32_t)o->result_byte.value);
        return code == 1 ? NULL : g_strdup_printf("the result byte is %d", code);
    }
    switch (s->progress->verdict) {
    case VERDICT_PASSED: return NULL;
    case VERDICT_FAILED: return s->ops->verdict_text(s);
    case VERDICT_PENDING:
        return g_strdup_printf("still running after %" PRIu32 " frames", s->progress->frame);
    default:
        return g_strdup_printf("no status at $6000 in %" PRIu32 " frames; if the ROM reports "
                               "elsewhere, use --result-byte and --frames",
                               s->progress->frame);
    }
}

static bool test_rom(test_run *run, const char *path, GBytes *bytes, GError **error) {
    setup *rom = &run->setup;
    if (!setup_use_rom(rom, path, bytes, error))
        return false;
    g_autoptr(side) s = test_make_side(run, &run->rom_core, &nes_socket, &rom->bench, error);
    if (!s)
        return false;
    if (!s->ops->power_on(s, error) || !side_run(s, &rom->limit, NULL, NULL, error)) {
        g_prefix_error(error, "%s: the core stopped at cycle %" PRIu64 ": ", path,
                       s->progress->cycle);
        return false;
    }
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    char *failure = rom_failure(run->options, s);
    if (failure)
        g_ptr_array_add(failures, failure);
    test_record(run, path, !failure, failures, "");
    return true;
}

static bool test_input(test_run *run, const char *path, GBytes *bytes, GError **error) {
    if (is_rdp_dump(bytes) ||
        (!nes_player.recognises(run->options, bytes) && is_scene_index(path, bytes)))
        return test_scenes(run, path, bytes, error);
    if (is_n64_rom(bytes))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s: an N64 ROM gives no verdict; `goldpin run` shows what it prints", path);
    return player_check_options(&nes_socket, run->options, error) &&
           (looks_like_json(bytes) ? test_vectors : test_rom)(run, path, bytes, error);
}

static bool test_all(test_run *run, GError **error) {
    const options *o = run->options;
    if (o->inputs->len == 0)
        return FAIL(error, EXIT_BAD_INPUT,
                    "name one or more ROMs, CPU vector files or indexes of RDP scenes");
    if (o->on && !g_str_equal(o->on, "model") && !g_str_equal(o->on, "rtl"))
        return FAIL(error, EXIT_BAD_INPUT, "--on takes model or rtl, not '%s'", o->on);
    bool names_core = o->core || o->top || o->rtl->len || o->random_start.given;
    run->on_core = o->on ? g_str_equal(o->on, "rtl") : names_core;
    if (names_core && !run->on_core)
        return FAIL(error, EXIT_BAD_INPUT, "--on model would leave the named core untested");
    if (o->result_byte.given && !o->frames.given)
        return FAIL(
            error, EXIT_BAD_INPUT,
            "--result-byte needs --frames, as the byte can read 1 before the ROM has ended");
    if (!setup_init(&run->setup, o, error))
        return false;
    for (guint i = 0; i < o->inputs->len; i++) {
        const char *path = o->inputs->pdata[i];
        g_autoptr(GBytes) bytes = read_unzipped(path, error);
        if (!bytes || !test_input(run, path, bytes, error))
            return false;
    }
    return true;
}

bool command_test(const options *o, result *out, GError **error) {
    test_run run = {.options = o, .out = out, .inputs = json_array()};
    json_object_set_new(out->json, "inputs", run.inputs);
    bool finished = test_all(&run, error);
    setup_clear(&run.setup);
    chosen_core_clear(&run.rom_core);
    chosen_core_clear(&run.vector_core);
    chosen_core_clear(&run.scene_core);
    if (!finished)
        return false;
    g_string_append_printf(out->text, "%" PRIu64 " passed, %" PRIu64 " failed\n", run.passed,
                           run.failed);
    json_object_set_new(out->json, "passed", json_integer((json_int_t)run.passed));
    json_object_set_new(out->json, "failed", json_integer((json_int_t)run.failed));
    out->code = run.core_hung ? EXIT_HUNG : run.failed ? EXIT_DIFFERED : EXIT_AGREED;
    return true;
}
