#include "cores/yaml_limits.h"

#include "cores/place.h"

#include <string.h>
#include <yaml.h>

enum { MOST_DEPTH = 32, MOST_VALUES = 20000 };

typedef struct {
    uint64_t values, bytes;
} extent;

typedef struct {
    extent total;        /* with each alias counted as what it stands for */
    GHashTable *anchors; /* of extent */
    uint32_t depth;
    struct {
        extent before, *anchored;
    } open[MOST_DEPTH + 1];
} tally;

static void begin_value(tally *t, const yaml_char_t *anchor) {
    /* The loader refuses a second anchor of one name. */
    bool is_new = anchor && !g_hash_table_contains(t->anchors, anchor);
    t->open[t->depth].before = t->total;
    t->open[t->depth].anchored = is_new ? g_new0(extent, 1) : NULL;
    if (is_new)
        g_hash_table_insert(t->anchors, g_strdup((const char *)anchor), t->open[t->depth].anchored);
    t->depth++;
    t->total.values++;
}

static void end_value(tally *t) {
    extent before = t->open[--t->depth].before, *anchored = t->open[t->depth].anchored;
    if (anchored)
        *anchored = (extent){t->total.values - before.values, t->total.bytes - before.bytes};
}

static void count_event(tally *t, const yaml_event_t *event) {
    const extent *aliased;
    switch (event->type) {
    case YAML_SEQUENCE_START_EVENT: begin_value(t, event->data.sequence_start.anchor); break;
    case YAML_MAPPING_START_EVENT: begin_value(t, event->data.mapping_start.anchor); break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: end_value(t); break;
    case YAML_SCALAR_EVENT:
        begin_value(t, event->data.scalar.anchor);
        t->total.bytes += event->data.scalar.length;
        end_value(t);
        break;
    case YAML_ALIAS_EVENT:
        aliased = g_hash_table_lookup(t->anchors, event->data.alias.anchor);
        t->total.values += aliased ? MAX(aliased->values, 1) : 1;
        t->total.bytes += aliased ? aliased->bytes : 0;
        break;
    default: break;
    }
}

static bool is_tally_within_limits(const tally *t, place at, GError **error) {
    if (t->depth > MOST_DEPTH)
        return FAIL_AT(error, at, "lists and maps are nested more than %d deep", MOST_DEPTH);
    if (t->total.values > MOST_VALUES)
        return FAIL_AT(error, at, "there are more than %d values, counting what aliases repeat",
                       MOST_VALUES);
    return is_size_within(at.path, t->total.bytes, YAML_SIZE_LIMIT, error);
}

bool is_yaml_within_limits(const char *path, const char *text, GError **error) {
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    tally t = {.anchors = anchors};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const yaml_char_t *)text, strlen(text));
    bool is_within = true;
    for (yaml_event_t event;
         is_within && yaml_parser_parse(&parser, &event) && event.type != YAML_NO_EVENT;) {
        count_event(&t, &event);
        is_within =
            is_tally_within_limits(&t, (place){path, (uint32_t)event.start_mark.line + 1}, error);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return is_within;
}
