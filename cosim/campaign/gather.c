#include "campaign/gather.h"

#include "base/system.h"

enum { MISSING_SHOWN = 20 };

static void shard_file_free(void *item) {
    shard_file *file = item;
    g_free(file->path);
    json_decref(file->records);
    g_free(file);
}

static bool add_file(GPtrArray *files, const char *path, GError **error) {
    size_t bad_line;
    json_t *records = records_read(path, &bad_line, error);
    if (!records)
        return false;
    json_t *first = json_array_get(records, 0);
    json_t *last = json_array_get(records, json_array_size(records) - 1);
    shard_file *file = g_new(shard_file, 1);
    *file = (shard_file){
        .path = g_strdup(path),
        .part = {(uint32_t)record_number(first, "shard"), (uint32_t)record_number(first, "of")},
        .records = records,
        .identity = json_object_get(first, "identity"),
        .ending = json_object_get(last, "ending")};
    g_ptr_array_add(files, file);
    bool is_partial = g_str_has_suffix(path, PARTIAL_SUFFIX);
    if (!is_partial && (bad_line || !file->ending))
        return FAIL(error, EXIT_BAD_INPUT, "%s is damaged or cut short at line %zu; run it again",
                    path, bad_line ? bad_line : json_array_size(records) + 2);
    if (file->part.index - 1 >= file->part.count || file->part.count > SHARD_LIMIT)
        return FAIL(error, EXIT_BAD_INPUT, "%s is %s", path,
                    is_partial ? "unfinished; run its command again" : "not a shard");
    return true;
}

static bool add_folder(GPtrArray *files, const char *path, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, SHARD_SUFFIX) ||
            g_str_has_suffix(name, SHARD_SUFFIX PARTIAL_SUFFIX))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(paths, compare_texts);
    for (guint i = 0; i < paths->len; i++) {
        if (!add_file(files, paths->pdata[i], error))
            return false;
    }
    return true;
}

/* Of one shard, a finished file comes first. */
static gint by_shard(gconstpointer a, gconstpointer b) {
    const shard_file *one = *(shard_file *const *)a;
    const shard_file *other = *(shard_file *const *)b;
    if (one->part.index != other->part.index)
        return one->part.index < other->part.index ? -1 : 1;
    return !one->ending - !other->ending;
}

static bool check_alike(const GPtrArray *files, GError **error) {
    const shard_file *first = files->pdata[0];
    for (guint i = 1; i < files->len; i++) {
        const shard_file *file = files->pdata[i];
        const char *key = identity_difference(first->identity, file->identity);
        if (key || file->part.count != first->part.count)
            return FAIL(error, EXIT_BAD_INPUT, "%s comes from another %s than %s", file->path,
                        key ? key : "number of shards", first->path);
    }
    return true;
}

/* Leaves one finished file for each shard that has any. */
static bool check_each_once(GPtrArray *files, GError **error) {
    const shard_file *before = NULL;
    for (guint i = 0; i < files->len;) {
        const shard_file *file = files->pdata[i];
        bool again = before && before->part.index == file->part.index;
        if (again && file->ending)
            return FAIL(error, EXIT_BAD_INPUT,
                        "shard %" PRIu32 "/%" PRIu32 " is given twice: as %s and as %s",
                        file->part.index, file->part.count, before->path, file->path);
        if (!again && !file->ending)
            return FAIL(error, EXIT_BAD_INPUT,
                        "shard %" PRIu32 "/%" PRIu32
                        " is unfinished, in %s; if it is not running, run its command again",
                        file->part.index, file->part.count, file->path);
        if (again)
            g_ptr_array_remove_index(files, i);
        else
            before = files->pdata[i++];
    }
    return true;
}

static bool check_none_missing(const GPtrArray *files, GError **error) {
    uint32_t count = ((const shard_file *)files->pdata[0])->part.count;
    g_autoptr(GString) list = g_string_new(NULL);
    uint32_t missing = 0;
    for (uint32_t index = 1, next = 0; index <= count; index++) {
        if (next < files->len && ((const shard_file *)files->pdata[next])->part.index == index)
            next++;
        else if (missing++ < MISSING_SHOWN)
            g_string_append_printf(list, "%s%" PRIu32 "/%" PRIu32, list->len ? ", " : "", index,
                                   count);
    }
    if (missing > MISSING_SHOWN)
        g_string_append_printf(list, " and %" PRIu32 " more", missing - MISSING_SHOWN);
    return !missing ||
           FAIL(error, EXIT_BAD_INPUT,
                missing == 1 ? "shard %s is missing" : "shards %s are missing", list->str);
}

bool gather_shards(gathering *g, const GPtrArray *places, GError **error) {
    *g = (gathering){g_ptr_array_new_with_free_func(shard_file_free), ledger_new((shard){0})};
    for (guint i = 0; i < places->len; i++) {
        const char *path = places->pdata[i];
        if (!(g_file_test(path, G_FILE_TEST_IS_DIR) ? add_folder : add_file)(g->shards, path,
                                                                             error))
            return false;
    }
    if (g->shards->len == 0)
        return FAIL(error, EXIT_BAD_INPUT,
                    "every shard is missing: name the --out folders of `verify --shard` or `fuzz "
                    "--shard`, or their " SHARD_SUFFIX " files");
    g_ptr_array_sort(g->shards, by_shard);
    if (!check_alike(g->shards, error) || !check_each_once(g->shards, error) ||
        !check_none_missing(g->shards, error))
        return false;
    g->whole->identity = json_incref(((shard_file *)g->shards->pdata[0])->identity);
    for (guint i = 0; i < g->shards->len; i++) {
        const shard_file *file = g->shards->pdata[i];
        for (size_t line = 1; line + 1 < json_array_size(file->records); line++) {
            json_t *result = json_array_get(file->records, line);
            ledger_put(g->whole, record_number(result, "unit"), json_incref(result), NULL);
        }
    }
    return true;
}

void gathering_clear(gathering *g) {
    g_clear_pointer(&g->shards, g_ptr_array_unref);
    g_clear_pointer(&g->whole, ledger_free);
}

const shard_file *gathered_owner(const gathering *g, uint64_t unit) {
    shard_file *const *file = (shard_file *const *)g->shards->pdata;
    while (!shard_owns((*file)->part, unit))
        file++;
    return *file;
}
