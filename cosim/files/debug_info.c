/* Each line is a kind and its fields: sym id=3,name="nmi",scope=0,val=0xC05A,seg=0,type=lab */
#include "files/debug_info.h"

#include "files/text.h"
#include "goldpin/cart.h"

#include <stdio.h>
#include <string.h>

typedef enum { FILES, LINES, SEGMENTS, SPANS, SCOPES, SYMBOLS, KINDS } record_kind;
static const char *const kind_names[KINDS] = {"file", "line", "seg", "span", "scope", "sym"};

typedef enum { ID, START, SIZE, OOFFS, SEG, VAL, SCOPE, PARENT, FILE_ID, LINE, NUMBERS } field;
static const char *const field_names[NUMBERS] = {"id",  "start", "size",   "ooffs", "seg",
                                                 "val", "scope", "parent", "file",  "line"};

enum { ABSENT = -1, TRAINER_SIZE = 512, DEEPEST_SCOPE = 32 };

typedef struct {
    int64_t number[NUMBERS];
    const char *name, *type, *spans;
} record;

struct debug_info {
    GStringChunk *texts;
    GPtrArray *records[KINDS];
    GHashTable *by_id[KINDS];
};

static const record *record_by_id(const debug_info *info, record_kind kind, int64_t id) {
    return g_hash_table_lookup(info->by_id[kind], &id);
}

/* ---- Reading ---- */

static bool set_field(debug_info *info, record *r, const char *key, const char *value) {
    if (g_str_equal(key, "name"))
        r->name = g_string_chunk_insert_const(info->texts, value);
    else if (g_str_equal(key, "type"))
        r->type = g_string_chunk_insert_const(info->texts, value);
    else if (g_str_equal(key, "span"))
        r->spans = g_string_chunk_insert(info->texts, value);
    for (field f = 0; f < NUMBERS; f++) {
        if (!g_str_equal(key, field_names[f]))
            continue;
        char *end;
        r->number[f] = (uint32_t)g_ascii_strtoull(value, &end, 0);
        return end != value && !*end;
    }
    return true;
}

/* ld65 escapes nothing, so a text ends at a quote that a comma or the line's end follows. */
static bool read_fields(debug_info *info, record *r, char *rest) {
    while (*rest) {
        char *key = rest;
        char *value = strchr(key, '=');
        if (!value)
            return false;
        *value++ = '\0';
        bool quoted = *value == '"';
        value += quoted;
        char *end = strstr(value, quoted ? "\"," : ",");
        rest = end ? end + 1 + quoted : value + strlen(value);
        if (!end && quoted && !g_str_has_suffix(value, "\""))
            return false;
        *(end ? end : rest - quoted) = '\0';
        if (!set_field(info, r, g_strstrip(key), value))
            return false;
    }
    return r->number[ID] != ABSENT;
}

static bool read_line(debug_info *info, char *line) {
    size_t length = strcspn(line, " \t");
    for (record_kind kind = 0; kind < KINDS; kind++) {
        if (strlen(kind_names[kind]) != length || strncmp(line, kind_names[kind], length) != 0)
            continue;
        record *r = g_new(record, 1);
        *r = (record){.name = "", .type = "", .spans = ""};
        for (field f = 0; f < NUMBERS; f++)
            r->number[f] = ABSENT;
        g_ptr_array_add(info->records[kind], r);
        if (!read_fields(info, r, line + length))
            return false;
        g_hash_table_replace(info->by_id[kind], &r->number[ID], r);
    }
    return true;
}

debug_info *debug_info_load(const char *path, GError **error) {
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(debug_info) info = g_new(debug_info, 1);
    info->texts = g_string_chunk_new(BUFSIZ);
    for (record_kind kind = 0; kind < KINDS; kind++) {
        info->records[kind] = g_ptr_array_new_with_free_func(g_free);
        info->by_id[kind] = g_hash_table_new(g_int64_hash, g_int64_equal);
    }
    char *rest = text;
    for (uint32_t i = 0; rest; i++) {
        if (!read_line(info, g_strstrip(strsep(&rest, "\n")))) {
            set_error(error, EXIT_BAD_INPUT, "%s:%" PRIu32 ": ld65 would not write this line", path,
                      i + 1);
            return NULL;
        }
    }
    if (!info->records[SEGMENTS]->len)
        set_error(error, EXIT_BAD_INPUT, "%s lists no segments, so it is not from ld65 --dbgfile",
                  path);
    else if (!info->records[SYMBOLS]->len && !info->records[SPANS]->len)
        set_error(error, EXIT_BAD_INPUT, "%s has no labels; assemble with ca65 -g", path);
    else
        return g_steal_pointer(&info);
    return NULL;
}

void debug_info_free(debug_info *info) {
    for (record_kind kind = 0; kind < KINDS; kind++) {
        g_hash_table_unref(info->by_id[kind]);
        g_ptr_array_unref(info->records[kind]);
    }
    g_string_chunk_free(info->texts);
    g_free(info);
}

/* ---- Looking up ---- */

static bool covers(const record *r, int64_t position) {
    return position >= r->number[START] && position < r->number[START] + r->number[SIZE];
}

/* How well a segment fits, and where in it the code lies; 0 is not at all. */
static int32_t fit(const record *segment, uint16_t addr, int64_t prg_offset, int64_t *offset) {
    /* What precedes PRG ROM in the linker's output, which may have had its header added later. */
    static const int64_t preambles[] = {GP_INES_HEADER_SIZE, GP_INES_HEADER_SIZE + TRAINER_SIZE, 0};
    *offset = addr - segment->number[START];
    if (prg_offset == IN_RAM)
        return covers(segment, addr) ? 1 + g_str_equal(segment->type, "rw") : 0;
    int64_t in_file = segment->number[OOFFS];
    if (in_file == ABSENT)
        return 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(preambles); i++) {
        int64_t found = prg_offset + preambles[i] - in_file;
        /* A bank may be mapped elsewhere than it was linked for, as in a mirror. */
        if (found >= 0 && found < segment->number[SIZE] &&
            segment->number[START] >= GP_PRG_RAM_BASE &&
            (found - *offset) % GP_PRG_BANK_SIZE == 0) {
            int32_t score = 1 + (found == *offset);
            *offset = found;
            return score;
        }
    }
    return 0;
}

/* Cheap locals have a parent, and the labels of macros a name that is made up. */
static const record *nearest_label(const debug_info *info, const record *segment, int64_t value) {
    const record *best = NULL;
    for (guint i = 0; i < info->records[SYMBOLS]->len; i++) {
        const record *s = info->records[SYMBOLS]->pdata[i];
        if (s->number[SEG] == segment->number[ID] && g_str_equal(s->type, "lab") &&
            s->number[PARENT] == ABSENT && !strchr(s->name, '-') && s->number[VAL] <= value &&
            (!best || s->number[VAL] > best->number[VAL] ||
             (s->number[VAL] == best->number[VAL] && s->number[SCOPE] < best->number[SCOPE])))
            best = s;
    }
    return best;
}

static const char *scoped_name(const debug_info *info, const record *symbol) {
    g_autoptr(GString) name = g_string_new(symbol->name);
    const record *scope = record_by_id(info, SCOPES, symbol->number[SCOPE]);
    for (uint32_t depth = 0; scope && *scope->name && depth < DEEPEST_SCOPE; depth++) {
        g_string_prepend(g_string_prepend(name, "::"), scope->name);
        scope = record_by_id(info, SCOPES, scope->number[PARENT]);
    }
    return g_string_chunk_insert_const(info->texts, name->str);
}

/* A line of C (type 1) is preferred to its assembly, and that to a line inside a macro (type 2). */
static const record *source_line(const debug_info *info, const record *segment, int64_t offset) {
    const record *best = NULL;
    int64_t best_cost = INT64_MAX;
    for (guint i = 0; i < info->records[LINES]->len; i++) {
        const record *line = info->records[LINES]->pdata[i];
        int64_t rank = *line->type == '1' ? 0 : *line->type == '2' ? 2 : 1;
        for (const char *id = line->spans; g_ascii_isdigit(*id); id += *id == '+') {
            char *end;
            const record *span = record_by_id(info, SPANS, g_ascii_strtoll(id, &end, 10));
            id = end;
            if (!span || span->number[SEG] != segment->number[ID] || !covers(span, offset))
                continue;
            int64_t cost = rank << 32 | span->number[SIZE];
            best = cost < best_cost ? line : best;
            best_cost = MIN(cost, best_cost);
        }
    }
    return best;
}

code_name debug_info_find(const debug_info *info, uint16_t addr, int64_t prg_offset) {
    const record *segment = NULL;
    int64_t offset = 0;
    int32_t best = 0;
    for (guint i = 0; i < info->records[SEGMENTS]->len; i++) {
        int64_t found;
        int32_t score = fit(info->records[SEGMENTS]->pdata[i], addr, prg_offset, &found);
        if (score > best) {
            segment = info->records[SEGMENTS]->pdata[i];
            offset = found;
            best = score;
        }
    }
    code_name name = {0};
    if (!segment)
        return name;
    int64_t value = segment->number[START] + offset;
    const record *label = nearest_label(info, segment, value);
    if (label) {
        name.label = scoped_name(info, label);
        name.offset = (uint32_t)(value - label->number[VAL]);
    }
    const record *line = source_line(info, segment, offset);
    const record *file = line ? record_by_id(info, FILES, line->number[FILE_ID]) : NULL;
    if (file) {
        name.file = file->name;
        name.line = (uint32_t)line->number[LINE];
    }
    return name;
}
