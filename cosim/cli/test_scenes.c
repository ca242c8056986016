/* `test` on an index of RDP scenes. */
#include "base/system.h"
#include "base/threads.h"
#include "cli/driver.h"
#include "cli/test.h"
#include "engine/progress.h"
#include "files/rdp_file.h"
#include "files/scene_index.h"
#include "sockets/rdp/stretch.h"

typedef struct {
    const char *suffix;
    uint32_t start, size; /* in a side's memory */
    uint32_t per_pixel;   /* in half-bytes, or 0 if unknown */
} expectation;

static void check(const expectation *e, const char *base, const scene_row *row, const rdp_memory *m,
                  GPtrArray *failures) {
    g_autofree char *path = g_strconcat(base, e->suffix, NULL);
    g_autoptr(GError) error = NULL;
    if (e->size == 0)
        return;
    g_autoptr(GBytes) file = read_file(path, &error);
    if (!file || g_bytes_get_size(file) != e->size) {
        g_ptr_array_add(failures,
                        file ? g_strdup_printf("%s has %zu bytes, and the index says %" PRIu32,
                                               path, g_bytes_get_size(file), e->size)
                             : g_strdup(error->message));
        return;
    }
    const uint8_t *wanted = g_bytes_get_data(file, NULL);
    const uint8_t *got = m->live + e->start;
    uint32_t wrong = 0;
    uint32_t first = 0;
    for (uint32_t i = 0; i < e->size; i++) {
        if (got[i] != wanted[i] && wrong++ == 0)
            first = i;
    }
    if (!wrong)
        return;
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "%s: %" PRIu32 " of %" PRIu32 " bytes differ; byte %" PRIu32 " is %02X, not %02X",
        e->suffix + 1, wrong, e->size, first, got[first], wanted[first]);
    uint32_t pixel = e->per_pixel ? 2 * first / e->per_pixel : 0;
    if (e->per_pixel && row->width)
        g_string_append_printf(text, ", in pixel %" PRIu32 ",%" PRIu32, pixel % row->width,
                               pixel / row->width);
    g_ptr_array_add(failures, g_string_free(text, false));
}

/* The model goes first, to bound the core's time and to find a list that hangs. Returns the fault.
 */
static char *play(rdp_model *model, rdp_side *tested, bool *core_hung) {
    side *s = &model->base.side;
    g_autoptr(GError) error = NULL;
    s->ops->power_on(s, NULL);
    if (!tested->side.core)
        side_run(s, &(run_limit){UINT64_MAX, UINT32_MAX, true}, NULL, NULL, NULL);
    else
        tested->side.ops->power_on(&tested->side, &error);
    while (!error && s->progress->verdict == VERDICT_NONE) {
        rdp_effort needed = rdp_model_run_stretch(model, NULL, NULL);
        if (s->progress->verdict != VERDICT_HUNG)
            rdp_core_run_stretch(tested, needed, NULL, NULL, &error);
    }
    *core_hung |= error != NULL;
    if (error)
        return g_strdup_printf("the core hung at cycle %" PRIu64 ": %s",
                               tested->host.progress.cycle, error->message);
    if (s->progress->verdict != VERDICT_HUNG)
        return NULL;
    GString *text = g_string_new(NULL);
    rdp_explain_hang(&model->chip, rdp_model_commands(model) - 1, text);
    g_string_replace(g_string_truncate(text, text->len - 1), "\n", "\n      ", 0);
    return g_string_free(text, false);
}

typedef struct {
    bench bench;
    side *tested;
    bool core_hung;
} station;

/* Each thread takes a station, and then scene after scene. */
typedef struct {
    const options *options;
    const char *folder;
    const GArray *rows;
    station *stations;
    char **faults; /* for each row; empty if it passes */
    gint next_station, next_row;
} batch;

static void test_scene(const batch *all, station *at, const scene_row *row, GPtrArray *failures) {
    bench *b = &at->bench;
    side *tested = at->tested;
    g_autofree char *base = g_build_filename(all->folder, row->name, NULL);
    g_autofree char *path = g_strconcat(base, ".rdp", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = read_file(path, &error);
    g_autoptr(rdp_program) program = file ? rdp_file_parse(path, file, &error) : NULL;
    b->rdp = program;
    if (!program || !setup_rdp_conditions(b, all->options, &error)) {
        g_ptr_array_add(failures, g_strdup(error->message));
        return;
    }
    g_autoptr(side) guide = tested->core ? rdp_model_side(b) : NULL;
    char *fault = play((rdp_model *)(guide ? guide : tested), (rdp_side *)tested, &at->core_hung);
    if (fault) {
        g_ptr_array_add(failures, fault);
        return;
    }
    const expectation expectations[] = {
        {".color", row->color_addr, row->color_bytes, row->bpp / 4},
        {".z", row->z_addr, row->z_bytes, 4},
        {".hidden", RDP_HIDDEN_BASE + row->color_addr / 2, row->color_bytes / 2, row->bpp / 8}};
    for (size_t i = 0; i < G_N_ELEMENTS(expectations); i++)
        check(&expectations[i], base, row, &((rdp_side *)tested)->memory, failures);
}

static void *work(void *context) {
    batch *all = context;
    station *own = &all->stations[g_atomic_int_add(&all->next_station, 1)];
    for (guint i; (i = (guint)g_atomic_int_add(&all->next_row, 1)) < all->rows->len;) {
        g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
        test_scene(all, own, &g_array_index(all->rows, scene_row, i), faults);
        g_ptr_array_add(faults, NULL);
        all->faults[i] = g_strjoinv("\n      ", (char **)faults->pdata);
    }
    return NULL;
}

static bool test_rows(test_run *run, const char *folder, const GArray *rows, GError **error) {
    uint32_t threads = MIN(thread_count(run->options), rows->len);
    g_autofree station *stations = g_new0(station, threads);
    g_auto(GStrv) faults = g_new0(char *, rows->len + 1);
    bool ready = true;
    for (station *s = stations; ready && s < stations + threads; s++) {
        s->bench = run->setup.bench;
        s->tested = test_make_side(run, &run->scene_core, &rdp_socket, &s->bench, error);
        ready = s->tested != NULL;
    }
    progress_silence();
    if (ready)
        run_in_threads(threads, work, &(batch){run->options, folder, rows, stations, faults, 0, 0});
    for (guint i = 0; ready && i < rows->len; i++) {
        g_autoptr(GPtrArray) failures = g_ptr_array_new();
        if (*faults[i])
            g_ptr_array_add(failures, faults[i]);
        test_record(run, g_array_index(rows, scene_row, i).name, !*faults[i], failures, "");
    }
    for (uint32_t i = 0; i < threads; i++) {
        run->core_hung |= stations[i].core_hung;
        g_clear_pointer(&stations[i].tested, side_free);
    }
    return ready;
}

bool test_scenes(test_run *run, const char *path, GBytes *bytes, GError **error) {
    if (is_rdp_dump(bytes))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s holds no expected result; name an index.tsv, or use `goldpin cosim`", path);
    if (!player_check_options(&rdp_socket, run->options, error))
        return false;
    if (run->options->frames.given)
        return FAIL(error, EXIT_BAD_INPUT,
                    "a scene is checked at its end, so --frames cannot stop it");
    g_autoptr(GArray) rows = scene_index_parse(path, bytes, error);
    g_autofree char *folder = g_path_get_dirname(path);
    return rows && test_rows(run, folder, rows, error);
}
