#include "cores/yaml_file.h"

#include "cores/yaml_limits.h"
#include "files/text.h"

#include <errno.h>
#include <string.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_document_t, yaml_document_delete)

static field field_of(yaml_file *file, const char *key, yaml_node_t *node) {
    return (field){file, key, node, {file->path, node ? (uint32_t)node->start_mark.line + 1 : 1}};
}

static field child(field parent, const char *key, yaml_node_item_t index) {
    return field_of(parent.file, key, yaml_document_get_node(&parent.file->document, index));
}

static bool syntax_error(const yaml_parser_t *parser, const char *path, const char *text,
                         GError **error) {
    place at = {path, (uint32_t)parser->problem_mark.line + 1};
    /* For a character that YAML forbids, libyaml gives only an offset. */
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++)
        at.line += text[i] == '\n';
    if (!parser->context)
        return FAIL_AT(error, at, "not valid YAML: %s", parser->problem);
    return FAIL_AT(error, at, "not valid YAML: %s, %s from line %zu", parser->problem,
                   parser->context, parser->context_mark.line + 1);
}

bool yaml_file_load(yaml_file *file, const char *path, field *root, GError **error) {
    g_autofree char *text = read_text_within(path, YAML_SIZE_LIMIT, error);
    if (!text || !is_yaml_within_limits(path, text, error))
        return false;
    g_auto(yaml_parser_t) parser;
    g_auto(yaml_document_t) next = {0};
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const yaml_char_t *)text, strlen(text));
    file->path = path;
    if (!yaml_parser_load(&parser, &file->document) || !yaml_parser_load(&parser, &next))
        return syntax_error(&parser, path, text, error);
    field second = field_of(file, NULL, yaml_document_get_root_node(&next));
    if (!field_is_empty(second))
        return FAIL_AT(error, second.at, "a second YAML document starts here; there must be one");
    *root = field_of(file, "the file", yaml_document_get_root_node(&file->document));
    return true;
}

void yaml_file_clear(yaml_file *file) {
    yaml_document_delete(&file->document);
}

static const char *scalar(field f) {
    return f.node && f.node->type == YAML_SCALAR_NODE ? (char *)f.node->data.scalar.value : NULL;
}

bool field_is_map(field f) {
    return f.node && f.node->type == YAML_MAPPING_NODE;
}

bool field_is_empty(field f) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    return !f.node || (scalar(f) && f.node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                       g_strv_contains(nulls, scalar(f)));
}

static bool wrong_value(field f, const char *wanted, GError **error) {
    if (field_is_empty(f))
        return FAIL_AT(error, f.at, "%s must be %s, and is empty", f.key, wanted);
    if (scalar(f))
        return FAIL_AT(error, f.at, "%s must be %s, not '%.80s'", f.key, wanted, scalar(f));
    return FAIL_AT(error, f.at, "%s must be %s, not a %s", f.key, wanted,
                   field_is_map(f) ? "map" : "list");
}

GArray *field_items(field f) {
    GArray *items = g_array_new(false, false, sizeof(field));
    if (field_is_empty(f))
        return items;
    if (f.node->type != YAML_SEQUENCE_NODE)
        return g_array_append_val(items, f);
    for (yaml_node_item_t *index = f.node->data.sequence.items.start;
         index < f.node->data.sequence.items.top; index++) {
        field item = child(f, f.key, *index);
        g_array_append_val(items, item);
    }
    return items;
}

static bool add_entries(field f, GArray *entries, GError **error) {
    if (!field_is_map(f))
        return wrong_value(f, "a map of `key: value`", error);
    for (yaml_node_pair_t *pair = f.node->data.mapping.pairs.start;
         pair < f.node->data.mapping.pairs.top; pair++) {
        field key = child(f, "a key", pair->key);
        field entry = child(f, field_text(key, error), pair->value);
        if (!entry.key)
            return false;
        entry.at = key.at;
        for (guint i = 0; i < entries->len; i++) {
            field other = g_array_index(entries, field, i);
            if (g_str_equal(other.key, entry.key))
                return FAIL_AT(error, key.at, "duplicate key '%s'; it is also on line %" PRIu32,
                               entry.key, other.at.line);
        }
        g_array_append_val(entries, entry);
    }
    return true;
}

GArray *field_entries(field f, GError **error) {
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(field));
    return field_is_empty(f) || add_entries(f, entries, error) ? g_steal_pointer(&entries) : NULL;
}

bool field_record(field f, const char *const *keys, field *values, GError **error) {
    g_autoptr(GArray) entries = field_entries(f, error);
    if (!entries)
        return false;
    for (size_t k = 0; keys[k]; k++)
        values[k] = (field){f.file, keys[k], NULL, f.at};
    for (guint i = 0; i < entries->len; i++) {
        field entry = g_array_index(entries, field, i);
        size_t k = 0;
        while (keys[k] && !g_str_equal(keys[k], entry.key))
            k++;
        if (!keys[k]) {
            g_autofree char *valid = g_strjoinv(", ", (char **)keys);
            return FAIL_AT(error, entry.at, "unknown key '%s' in %s; the keys are %s", entry.key,
                           f.key, valid);
        }
        values[k] = entry;
    }
    return true;
}

const char *field_text(field f, GError **error) {
    if (!f.node)
        set_error_at(error, f.at, "the key '%s' is missing", f.key);
    else if (field_is_empty(f) || !scalar(f) || !*scalar(f))
        wrong_value(f, "text", error);
    else
        return scalar(f);
    return NULL;
}

bool field_bool(field f, bool *value, GError **error) {
    const char *text = scalar(f) ? scalar(f) : "";
    *value = g_regex_match_simple("^(true|yes|on|1)$", text, G_REGEX_CASELESS, 0);
    return *value || g_regex_match_simple("^(false|no|off|0)$", text, G_REGEX_CASELESS, 0) ||
           wrong_value(f, "true or false", error);
}

bool number_from_text(const char *text, int64_t *value) {
    bool is_hex = *text == '$';
    char *end;
    errno = 0;
    *value = g_ascii_strtoll(text + is_hex, &end, is_hex ? 16 : 0);
    return end != text + is_hex && !*end && errno == 0;
}

bool field_number(field f, int64_t least, int64_t most, int64_t *value, GError **error) {
    if (scalar(f) && number_from_text(scalar(f), value) && *value >= least && *value <= most)
        return true;
    g_autofree char *wanted = g_strdup_printf("a number from %" PRId64 " to %" PRId64, least, most);
    wrong_value(f, wanted, error);
    return false;
}
