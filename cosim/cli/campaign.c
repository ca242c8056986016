#include "cli/campaign.h"

#include "base/system.h"
#include "cores/digest.h"

enum { NAME_DIGITS = 8 };

static const char *const without_effect[] = {"out", "threads", "json", "shard", NULL};
/* The identity has what these come to, however it was said. */
static const char *const resolved[] = {"core",  "socket", "top",          "rtl", "level",
                                       "allow", "seed",   "instructions", NULL};

ledger *begin_ledger(const char *command, const options *o, GError **error) {
    shard part = {0};
    if (o->shard && !shard_parse(o->shard, &part, error))
        return NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < o->said->len; i += 2) {
        const char *name = o->said->pdata[i];
        const char *value = o->said->pdata[i + 1];
        bool is_path = g_str_equal(name, "core") || g_str_equal(name, "rtl");
        g_autofree char *path = is_path ? g_canonicalize_filename(value, NULL) : NULL;
        if (!g_strv_contains(without_effect, name))
            g_string_append_printf(line, "%s %s\n", name, path ? path : value);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line->str, -1);
    g_autofree char *name = g_strdup_printf("%s-%.*s", command, NAME_DIGITS, digest);
    g_autofree char *stem = g_build_filename(out_folder(o), name, NULL);
    ledger *l = ledger_begin(stem, part);
    l->identity = json_pack("{ss ss}", PROGRAM_KEY, source_digest, "command", command);
    return l;
}

static json_t *settings_json(const manifest *m) {
    const setting all[] = {m->reset_clocks,       m->decimal,
                           m->registers.a,        m->registers.x,
                           m->registers.y,        m->registers.s,
                           m->registers.p,        m->latency.read,
                           m->latency.pixel,      m->latency.vram,
                           m->power_on.alignment, m->power_on.line,
                           m->power_on.dot,       m->power_on.odd_frame,
                           m->power_on.dma_put};
    json_t *list = json_array();
    for (const setting *s = all; s < all + G_N_ELEMENTS(all); s++)
        json_array_append_new(list, s->given ? json_integer(s->value) : json_null());
    return list;
}

static json_t *waivers_json(const GArray *waivers) {
    json_t *list = json_array();
    for (guint i = 0; i < waivers->len; i++) {
        const waiver *w = &g_array_index(waivers, waiver, i);
        json_array_append_new(list,
                              json_pack("[o b o? IIII]", json_text(w->name), w->kind != NULL,
                                        w->opcodes ? opcodes_json(w->opcodes) : NULL,
                                        (json_int_t)w->first_cycle, (json_int_t)w->last_cycle,
                                        (json_int_t)w->first_address, (json_int_t)w->last_address));
    }
    return list;
}

bool open_ledger(ledger *l, const options *o, const chosen_core *chosen, json_t *own,
                 GError **error) {
    json_auto_t *owned = own;
    g_autofree char *core_content = core_digest(chosen->manifest, chosen->abi, error);
    if (!core_content)
        return false;
    json_object_update_new(l->identity,
                           json_pack("{ss ss so ss so}", "socket", chosen->socket->name, "core",
                                     core_content, "manifest", settings_json(chosen->manifest),
                                     "level", level_names[chosen->how.level], "set of waivers",
                                     waivers_json(chosen->waivers)));
    for (guint i = 0; i < o->said->len; i += 2) {
        const char *name = o->said->pdata[i];
        g_autofree char *key = g_strconcat("setting of --", name, NULL);
        if (!g_strv_contains(without_effect, name) && !g_strv_contains(resolved, name))
            json_object_set_new(l->identity, key, json_text(o->said->pdata[i + 1]));
    }
    json_object_update(l->identity, owned);
    return ledger_open(l, error);
}

bool fail_campaign(ledger *l, result *out, const GError *error) {
    if (l->part.count)
        out->code = EXIT_BAD_INPUT;
    else if (exit_code_of(error) == EXIT_DIFFERED)
        ledger_finish(l);
    return false;
}

bool finish_shard(ledger *l, json_t *ending, result *out, GError **error) {
    if (!ledger_save_shard(l, ending, error))
        return fail_campaign(l, out, *error);
    ledger_finish(l);
    if (g_hash_table_size(l->units) == 0 && out->code == EXIT_AGREED) {
        g_string_assign(out->text,
                        "nothing to run: there are more shards than parts of the work\n");
        json_object_set_new(out->json, "result", json_string("empty"));
    }
    g_string_append_printf(out->text,
                           "shard %" PRIu32 "/%" PRIu32 ": this is only a part, kept in %s\n"
                           "for the verdict, give all %" PRIu32 " to `goldpin report`\n",
                           l->part.index, l->part.count, l->path, l->part.count);
    json_object_set_new(out->json, "shard",
                        json_pack("{sI sI so}", "index", (json_int_t)l->part.index, "of",
                                  (json_int_t)l->part.count, "file", json_text(l->path)));
    return true;
}
