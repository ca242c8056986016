#include "engine/archive.h"

#include <string.h>

/* Finding a record may take a pass over all of them. A run has under 2,000. */
enum { PAGE = 1024, MOST_RECORDS = 1 << 14 };

typedef struct {
    uint64_t value;
} word;

GP_STATE_TABLE(word_table, word, VALUE(value));
GP_STATE_TABLE(sample_table, sample, VALUE(valid), VALUE(words));
GP_STATE_TABLE(progress_table, side_progress, VALUE(cycle), VALUE(frame),
               UP_TO(verdict, VERDICT_HUNG));

archive archive_for_storing(void) {
    return (archive){.stored = g_byte_array_new(), .scope = g_string_new(NULL)};
}

archive archive_for_loading(GBytes *bytes) {
    archive a = {.scope = g_string_new(NULL)};
    a.stream.source = g_bytes_get_data(bytes, &a.stream.size);
    gp_state_stream pass = a.stream;
    uint32_t count = 0;
    for (gp_state_record r; count <= MOST_RECORDS && gp_state_next_record(&pass, &r);)
        count++;
    if (count > MOST_RECORDS)
        gp_state_fail(&a.stream, "it", "has more than 16384 records");
    return a;
}

void archive_clear(archive *a) {
    g_clear_pointer(&a->stored, g_byte_array_unref);
    g_string_free(a->scope, true);
}

void archive_enter(archive *a, const char *name) {
    g_string_append_printf(a->scope, "%s.", name);
}

void archive_leave(archive *a) {
    const char *dot = g_strrstr_len(a->scope->str, (gssize)a->scope->len - 1, ".");
    g_string_truncate(a->scope, dot ? (gsize)(dot + 1 - a->scope->str) : 0);
}

static char *full_name(const archive *a, const char *name) {
    return g_strconcat(a->scope->str, name, NULL);
}

void archive_require(archive *a, const char *name, bool holds) {
    g_autofree char *path = full_name(a, name);
    if (!holds && archive_loads(a))
        gp_state_fail(&a->stream, path, "is out of range");
}

/* After a dry run has counted the bytes, this makes room for them and goes back. */
static void make_room(archive *a) {
    size_t start = a->stored->len;
    g_byte_array_set_size(a->stored, (guint)a->stream.at);
    a->stream.target = a->stored->data;
    a->stream.size = a->stored->len;
    a->stream.at = start;
}

void archive_structs(archive *a, const char *name, const gp_state_table *table, void *objects,
                     size_t count) {
    g_autofree char *path = full_name(a, name);
    gp_state_transfer(&a->stream, path, table, objects, count);
    if (archive_loads(a))
        return;
    make_room(a);
    gp_state_transfer(&a->stream, path, table, objects, count);
}

void archive_number(archive *a, const char *name, uint64_t *value) {
    archive_structs(a, name, word_table(), value, 1);
}

static void put_bytes(archive *a, const char *name, const void *bytes, size_t size) {
    g_autofree char *path = full_name(a, name);
    gp_state_put_bytes(&a->stream, path, bytes, size);
    make_room(a);
    gp_state_put_bytes(&a->stream, path, bytes, size);
}

static const uint8_t *find_bytes(archive *a, const char *name, size_t *size) {
    g_autofree char *path = full_name(a, name);
    return gp_state_find_bytes(&a->stream, path, size);
}

static bool is_blank(const uint8_t *page) {
    static const uint8_t blank[PAGE];
    return memcmp(page, blank, PAGE) == 0;
}

static void store_memory(archive *a, const uint8_t *bytes, size_t pages) {
    g_autofree uint8_t *used = g_malloc(pages);
    g_autoptr(GByteArray) content = g_byte_array_new();
    for (size_t page = 0; page < pages; page++) {
        used[page] = !is_blank(bytes + page * PAGE);
        if (used[page])
            g_byte_array_append(content, bytes + page * PAGE, PAGE);
    }
    put_bytes(a, "used", used, pages);
    put_bytes(a, "pages", content->data, content->len);
}

static void load_memory(archive *a, uint8_t *bytes, size_t pages) {
    const uint8_t *used = find_bytes(a, "used", &pages);
    size_t size = 0;
    for (size_t page = 0; used && page < pages; page++)
        size += used[page] ? PAGE : 0;
    const uint8_t *next = find_bytes(a, "pages", &size);
    for (size_t page = 0; used && next && page < pages; page++, bytes += PAGE) {
        if (used[page]) {
            memcpy(bytes, next, PAGE);
            next += PAGE;
        } else if (!is_blank(bytes)) { /* or the host would have to find room for the page */
            memset(bytes, 0, PAGE);
        }
    }
}

void archive_memory(archive *a, const char *name, void *bytes, size_t size) {
    g_assert(size % PAGE == 0);
    archive_enter(a, name);
    if (archive_loads(a))
        load_memory(a, bytes, size / PAGE);
    else
        store_memory(a, bytes, size / PAGE);
    archive_leave(a);
}

void archive_bytes(archive *a, const char *name, GByteArray *bytes) {
    size_t size = SIZE_MAX;
    const uint8_t *found = archive_loads(a) ? find_bytes(a, name, &size) : NULL;
    if (found)
        g_byte_array_append(g_byte_array_set_size(bytes, 0), found, (guint)size);
    if (!archive_loads(a))
        put_bytes(a, name, bytes->data, bytes->len);
}

void archive_text(archive *a, const char *name, GString *text) {
    size_t size = SIZE_MAX;
    const uint8_t *found = archive_loads(a) ? find_bytes(a, name, &size) : NULL;
    if (found)
        g_string_append_len(g_string_truncate(text, 0), (const char *)found, (gssize)size);
    if (!archive_loads(a))
        put_bytes(a, name, text->str, text->len);
}

void archive_label(archive *a, const char *name, const char **label) {
    g_autoptr(GString) text = g_string_new(*label);
    archive_text(a, name, text);
    if (archive_loads(a))
        *label = text->len ? g_intern_string(text->str) : NULL;
}

void archive_array(archive *a, const char *name, const gp_state_table *table, GArray *structs) {
    uint64_t length = structs->len;
    archive_enter(a, name);
    archive_number(a, "length", &length);
    archive_require(a, "length", length <= a->stream.size / table->size);
    if (archive_has_failed(a))
        length = 0;
    if (archive_loads(a) && g_array_set_size(structs, (guint)length)->len)
        memset(structs->data, 0, length * table->size);
    archive_structs(a, "items", table, structs->data, length);
    archive_leave(a);
}

void archive_queue(archive *a, const char *name, const gp_state_table *table, GQueue *structs) {
    g_autoptr(GArray) row = g_array_new(false, false, (guint)table->size);
    for (const GList *item = structs->head; item; item = item->next)
        g_array_append_vals(row, item->data, 1);
    archive_array(a, name, table, row);
    if (!archive_loads(a))
        return;
    g_queue_clear_full(structs, g_free);
    for (size_t i = 0; i < row->len; i++)
        g_queue_push_tail(structs, g_memdup2(row->data + i * table->size, table->size));
}
