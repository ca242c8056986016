#include "lint/findings.h"

#include "report/causes.h"

typedef struct {
    const char *rule;
    uint32_t key;
    uint64_t count;
    char *where, *message;
    json_t *place;
} finding;

struct findings {
    GPtrArray *in_order;
    GHashTable *known;
};

static guint hash_finding(const void *f) {
    return ((const finding *)f)->key;
}

static gboolean same_finding(const void *left, const void *right) {
    const finding *a = left;
    const finding *b = right;
    return a->key == b->key && g_str_equal(a->rule, b->rule);
}

static void free_finding(void *data) {
    finding *f = data;
    g_free(f->where);
    g_free(f->message);
    json_decref(f->place);
    g_free(f);
}

findings *findings_new(void) {
    findings *list = g_new(findings, 1);
    list->in_order = g_ptr_array_new_with_free_func(free_finding);
    list->known = g_hash_table_new(hash_finding, same_finding);
    return list;
}

void findings_free(findings *list) {
    g_hash_table_unref(list->known);
    g_ptr_array_unref(list->in_order);
    g_free(list);
}

bool findings_fold(findings *list, const char *rule, uint32_t key) {
    finding *f = g_hash_table_lookup(list->known, &(finding){.rule = rule, .key = key});
    if (f)
        f->count++;
    return f != NULL;
}

void findings_add(findings *list, const char *rule, uint32_t key, const char *where, json_t *place,
                  const char *message) {
    finding *f = g_new(finding, 1);
    *f = (finding){rule, key, 1, g_strdup(where), g_strdup(message), place};
    g_ptr_array_add(list->in_order, f);
    g_hash_table_add(list->known, f);
}

uint32_t findings_count(const findings *list) {
    return list->in_order->len;
}

uint32_t findings_report(const findings *list, GString *text, json_t *json) {
    json_t *all = json_array();
    for (guint i = 0; i < list->in_order->len; i++) {
        const finding *f = list->in_order->pdata[i];
        g_string_append_printf(text, "%s at %s", f->rule, f->where);
        if (f->count > 1)
            g_string_append_printf(text, "; %" PRIu64 " times", f->count);
        g_string_append_printf(text, "\n    %s\n", f->message);

        json_t *one = json_pack("{ss}", "rule", f->rule);
        json_object_update(one, f->place);
        json_object_set_new(one, "count", json_integer((json_int_t)f->count));
        json_object_set_new(one, "message", json_text(f->message));
        json_array_append_new(all, one);
    }
    json_object_set_new(json, "findings", all);
    return list->in_order->len;
}
