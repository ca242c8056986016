#include "campaign/ledger.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

static void release(void *json) {
    json_decref(json);
}

ledger *ledger_new(shard part) {
    ledger *l = g_new(ledger, 1);
    *l = (ledger){.part = part,
                  .units = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, release),
                  .file = -1};
    return l;
}

void ledger_free(ledger *l) {
    if (l->file >= 0)
        close(l->file);
    json_decref(l->identity);
    g_hash_table_unref(l->units);
    g_clear_error(&l->failure);
    g_free(l->path);
    g_free(l->partial);
    g_free(l);
}

ledger *ledger_begin(const char *stem, shard part) {
    ledger *l = ledger_new(part);
    if (part.count) {
        l->path = g_strdup_printf("%s-%" PRIu32 "-of-%" PRIu32 SHARD_SUFFIX, stem, part.index,
                                  part.count);
        g_remove(l->path);
    }
    l->partial = g_strconcat(l->path ? l->path : stem, PARTIAL_SUFFIX, NULL);
    return l;
}

const char *identity_difference(json_t *one, json_t *other) {
    json_t *const both[] = {one, other};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        for (void *at = json_object_iter(both[i]); at; at = json_object_iter_next(both[i], at)) {
            const char *key = json_object_iter_key(at);
            if (!json_equal(json_object_get(one, key), json_object_get(other, key)))
                return key;
        }
    }
    return NULL;
}

G_GNUC_PRINTF(1, 2) static void tell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(text);
    fprintf(stderr, "goldpin: %s\n", safe);
}

/* With errno EWOULDBLOCK, another run has it. A file system that has no locks goes without. */
static int open_locked(const char *path, int flags) {
    for (;;) {
        int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW | flags, 0666);
        if (file < 0)
            return -1;
        bool taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        struct stat status;
        /* Its last owner may have finished, and removed it, since it was opened. */
        if (!taken && (fstat(file, &status) != 0 || status.st_nlink > 0))
            return file;
        close(file);
        errno = EWOULDBLOCK;
        if (taken)
            return -1;
    }
}

static bool give_up_file(ledger *l, GError **error) {
    if (!l->failure) {
        set_error(&l->failure, EXIT_BAD_INPUT, "cannot write %s: %s", l->partial,
                  g_strerror(errno));
        if (!l->part.count)
            tell("%s; going on without keeping further results", l->failure->message);
    }
    return !l->part.count || FAIL(error, EXIT_BAD_INPUT, "%s", l->failure->message);
}

static bool append(ledger *l, const char *text, size_t size, GError **error) {
    while (size && l->file >= 0) {
        ssize_t written = l->failure ? -1 : write(l->file, text, size);
        if (written < 0)
            return give_up_file(l, error);
        text += written;
        size -= (size_t)written;
    }
    return true;
}

static json_t *heading(const ledger *l) {
    return json_pack("{sO sI sI}", "identity", l->identity, "shard", (json_int_t)l->part.index,
                     "of", (json_int_t)l->part.count);
}

static void keep(ledger *l, json_t *result) {
    uint64_t unit = record_number(result, "unit");
    g_hash_table_insert(l->units, g_memdup2(&unit, sizeof unit), result);
}

/* Returns the part of the file that stays. */
static GString *take_up(ledger *l) {
    size_t bad_line = 0;
    json_auto_t *records = records_read(l->partial, &bad_line, NULL);
    json_t *earlier = json_object_get(json_array_get(records, 0), "identity");
    const char *changed = earlier ? identity_difference(l->identity, earlier) : NULL;
    if (changed)
        tell("starting afresh: the interrupted run had another %s", changed);
    if (!earlier || changed)
        json_array_clear(records);
    GString *text = records_start(&l->crc);
    for (size_t i = 0; i < json_array_size(records); i++) {
        records_append(text, &l->crc, json_array_get(records, i));
        if (i > 0)
            keep(l, json_incref(json_array_get(records, i)));
    }
    if (g_hash_table_size(l->units))
        tell("resuming an interrupted run, with %u finished results from %s%s",
             g_hash_table_size(l->units), l->partial,
             bad_line ? "; the rest of it is damaged, and runs again" : "");
    return json_array_size(records) ? text : g_string_truncate(text, 0);
}

bool ledger_open(ledger *l, GError **error) {
    g_autofree char *folder = g_path_get_dirname(l->partial);
    if (make_folder(folder, NULL))
        l->file = open_locked(l->partial, O_CREAT);
    /* The same command is running already, and keeps the same results. */
    if (l->file < 0)
        return errno == EWOULDBLOCK || give_up_file(l, error);
    g_autoptr(GString) kept = take_up(l);
    if (ftruncate(l->file, (off_t)kept->len) != 0)
        return give_up_file(l, error);
    if (kept->len)
        return true;
    g_autoptr(GString) text = records_start(&l->crc);
    json_auto_t *first = heading(l);
    records_append(text, &l->crc, first);
    return append(l, text->str, text->len, error);
}

json_t *ledger_get(const ledger *l, uint64_t unit) {
    return g_hash_table_lookup(l->units, &unit);
}

bool ledger_put(ledger *l, uint64_t unit, json_t *result, GError **error) {
    json_object_set_new(result, "unit", json_integer((json_int_t)unit));
    keep(l, result);
    if (l->file < 0)
        return true;
    g_autoptr(GString) line = g_string_new(NULL);
    records_append(line, &l->crc, result);
    return append(l, line->str, line->len, error);
}

static gint by_unit(gconstpointer one, gconstpointer other) {
    return record_number(one, "unit") < record_number(other, "unit") ? -1 : 1;
}

bool ledger_save_shard(ledger *l, json_t *ending, GError **error) {
    uint32_t crc;
    g_autoptr(GString) text = records_start(&crc);
    json_auto_t *first = heading(l);
    json_auto_t *last = json_pack("{so}", "ending", ending);
    g_autoptr(GList) results = g_list_sort(g_hash_table_get_values(l->units), by_unit);
    records_append(text, &crc, first);
    for (const GList *result = results; result; result = result->next)
        records_append(text, &crc, result->data);
    records_append(text, &crc, last);
    return write_file(l->path, text->str, text->len, error);
}

void ledger_finish(ledger *l) {
    /* The run that had the file at first may have been interrupted since. */
    if (l->file < 0 && l->partial)
        l->file = open_locked(l->partial, 0);
    if (l->file >= 0)
        g_remove(l->partial);
}
