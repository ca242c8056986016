#include "cli/run_facts.h"

#include "base/system.h"
#include "cores/digest.h"
#include "files/zip_file.h"

#include <string.h>

enum { DIFFERENCES_NAMED = 4 };

#define DIGEST_MARK "sha256:"

static void add_digest(json_t *facts, const char *name, const void *bytes, size_t size) {
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, size);
    json_object_set_new(facts, name, json_sprintf(DIGEST_MARK "%s", digest));
}

/* Any other option counts, so one that is added later does too. */
static void add_options(json_t *facts, const options *o) {
    static const char *const known_otherwise[] = {"core",  "socket", "top",  "rtl", "level",
                                                  "allow", "input",  "dmem", NULL};
    static const char *const free_to_differ[] = {"frames",    "cycles", "save", "resume", "png",
                                                 "vi-filter", "wav",    "wave", "dump",   "out",
                                                 "threads",   "json",   NULL};
    for (guint i = 0; i < o->said->len; i += 2) {
        const char *name = o->said->pdata[i], *value = o->said->pdata[i + 1];
        if (g_strv_contains(known_otherwise, name) || g_strv_contains(free_to_differ, name))
            continue;
        g_autofree char *option = g_strconcat("--", name, NULL);
        uint64_t number;
        json_object_set_new(facts, option,
                            !*value || value == o->battery ? json_string("given")
                            : parse_number(value, UINT64_MAX, &number)
                                ? json_sprintf("%" PRIu64, number)
                                : json_text(value));
    }
}

static void add_settings(json_t *facts, const manifest *m) {
#define SETTING(member)                                                                            \
    { "the manifest's " #member, m->member }
    const struct {
        const char *name;
        setting setting;
    } all[] = {SETTING(reset_clocks),       SETTING(decimal),
               SETTING(registers.a),        SETTING(registers.x),
               SETTING(registers.y),        SETTING(registers.s),
               SETTING(registers.p),        SETTING(latency.read),
               SETTING(latency.pixel),      SETTING(latency.vram),
               SETTING(power_on.alignment), SETTING(power_on.line),
               SETTING(power_on.dot),       SETTING(power_on.odd_frame),
               SETTING(power_on.dma_put)};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (all[i].setting.given)
            json_object_set_new(facts, all[i].name, json_sprintf("%" PRId32, all[i].setting.value));
    }
}

static void add_waivers(json_t *facts, const GArray *waivers) {
    for (guint i = 0; i < waivers->len; i++) {
        const waiver *w = &g_array_index(waivers, waiver, i);
        g_autofree char *plain = printable(w->name);
        g_autofree char *name = g_strconcat("the waiver ", plain, NULL);
        if (w->kind) {
            json_object_set_new(facts, name, json_string("given"));
            continue;
        }
        /* Rules may share a name. */
        g_autoptr(GString) rule = g_string_new(json_string_value(json_object_get(facts, name)));
        g_string_append_printf(rule, "%" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 " ",
                               w->first_cycle, w->last_cycle, w->first_address, w->last_address);
        for (uint32_t opcode = 0; w->opcodes && opcode < OPCODES; opcode++)
            g_string_append_c(rule, w->opcodes[opcode] ? '1' : '0');
        add_digest(facts, name, rule->str, rule->len);
    }
}

static void add_movie(json_t *facts, const bench *b) {
    g_autoptr(GByteArray) frames = g_byte_array_new();
    for (const frame_input *in = b->inputs; in < b->inputs + b->input_count; in++)
        g_byte_array_append(frames, (uint8_t[]){in->buttons[0], in->buttons[1], in->reset}, 3);
    add_digest(facts, "the movie", frames->data, frames->len);
}

static bool add_file(json_t *facts, const char *name, GBytes *read) {
    g_autoptr(GBytes) bytes = read;
    if (bytes)
        add_digest(facts, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes;
}

static bool add_core(json_t *facts, const chosen_core *chosen, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *recipe = core_parts(chosen->manifest, chosen->abi, files, error);
    g_autoptr(GPtrArray) command = command_new("verilator");
    command_add(command, "--version");
    g_autofree char *version = NULL;
    if (!recipe || !command_run(command, NULL, &version, EXIT_NOT_BUILT, error))
        return false;
    g_auto(GStrv) words = g_strsplit(version, " ", 3);
    json_object_set_new(facts, "Verilator's version",
                        json_text(words[0] && words[1] ? g_strchomp(words[1]) : version));
    json_object_set_new(facts, "the core's top module", json_text(chosen->manifest->top));
    json_object_set_new(facts, "the core's list of sources, defines, parameters and flags",
                        json_sprintf(DIGEST_MARK "%s", recipe));
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *line = printable(files->pdata[i]);
        char *space = strrchr(line, ' ');
        *space = '\0';
        g_autofree char *name = g_strconcat("the core's file ", line, NULL);
        const char *namesake = json_string_value(json_object_get(facts, name));
        if (!namesake || !strstr(namesake, space + 1))
            json_object_set_new(facts, name,
                                json_sprintf("%s%s", namesake ? namesake : DIGEST_MARK, space + 1));
    }
    return true;
}

json_t *run_facts(const session_plan *plan, GError **error) {
    const options *o = plan->options;
    const bench *b = &plan->given->bench;
    json_auto_t *facts = json_object();
    json_object_set_new(facts, "the socket", json_string(plan->chosen->socket->name));
    if (!add_file(facts, b->rom || b->n64 ? "the ROM" : "the program",
                  (o->flat.given ? read_file : read_unzipped)(o->inputs->pdata[0], error)) ||
        (o->dmem && !add_file(facts, "the file of --dmem", read_file(o->dmem, error))))
        return NULL;
    if (o->movie)
        add_movie(facts, b);
    if (b->rom)
        json_object_set_new(facts, "the region", json_string(gp_timings[b->config.region].name));
    json_object_set_new(facts, "the level", json_string(level_names[plan->chosen->how.level]));
    add_options(facts, o);
    if (b->rom)
        json_object_del(facts, "--region");
    add_waivers(facts, plan->chosen->waivers);
    add_settings(facts, plan->chosen->manifest);
    return add_core(facts, plan->chosen, error) ? json_incref(facts) : NULL;
}

static void name_difference(GPtrArray *list, const char *name, const json_t *then,
                            const json_t *now) {
    const char *was = json_string_value(then), *is = json_string_value(now);
    if (g_strcmp0(was, is) == 0)
        return;
    if (!was || !is)
        command_add(list, "%s %s", name, was ? "is missing now" : "is new");
    else if (g_str_has_prefix(was, DIGEST_MARK) || g_str_has_prefix(is, DIGEST_MARK))
        command_add(list, "%s differs", name);
    else
        command_add(list, "%s was %s, and is now %s", name, was, is);
}

bool run_facts_match(json_t *then, json_t *now, const char *path, GError **error) {
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_free);
    json_auto_t *all = json_copy(now);
    json_object_update(all, then);
    const char *name;
    const json_t *value;
    json_object_foreach(all, name, value)
        name_difference(list, name, json_object_get(then, name), json_object_get(now, name));
    if (list->len == 0)
        return true;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(list->len, DIFFERENCES_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "", (char *)list->pdata[i]);
    if (list->len > DIFFERENCES_NAMED)
        g_string_append_printf(text, "; and %u more", list->len - DIFFERENCES_NAMED);
    return FAIL(error, EXIT_BAD_INPUT, "%s is a checkpoint of another run: %s", path, text->str);
}
