#include "base/system.h"
#include "campaign/moved.h"
#include "cli/campaign.h"
#include "cli/driver.h"

static void report_program(const campaign *c, const char *path, const GPtrArray *listing,
                           result *out) {
    enum { LINES_SHOWN = 40 };
    json_t *lines = json_array();
    g_string_append_printf(out->text,
                           "seed %" PRIu64 ", round %" PRIu64 ", program %" PRIu64 "\n"
                           "shrunk:  to %u %s, in",
                           c->seed, c->rounds - 1, c->total.programs - 1, listing->len,
                           c->fuzzer->unit);
    append_shell_word(out->text, path);
    g_string_append(out->text, listing->len > LINES_SHOWN ? "; the last are\n" : "\n");
    for (guint i = 0; i < listing->len; i++) {
        json_array_append_new(lines, json_string(listing->pdata[i]));
        if (i + LINES_SHOWN >= listing->len)
            g_string_append_printf(out->text, "  %s\n", (char *)listing->pdata[i]);
    }
    json_object_set_new(out->json, "input", json_text(path));
    json_object_set_new(out->json, "shrunk",
                        json_pack("{sI ss so}", "length", (json_int_t)listing->len, "unit",
                                  c->fuzzer->unit, "listing", lines));
}

/* Lets `cosim` tell what goes wrong, from the very words that its replay line will give. */
static bool report_failure(const campaign *c, const options *o, result *out, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) listing = g_ptr_array_new_with_free_func(g_free);
    if (!campaign_save_failure(c, words, listing, error))
        return false;
    const char *path = words->pdata[0];
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, "cosim");
    g_ptr_array_extend(argv, words, NULL, NULL);
    g_ptr_array_extend(argv, o->replay_words, NULL, NULL);
    g_ptr_array_add(argv, NULL);
    g_auto(options) again = {0};
    if (!options_parse(&again, CMD_COSIM, (int)argv->len - 1, (char **)argv->pdata, error))
        return false;
    again.out = o->out;
    report_program(c, path, listing, out);
    if (!command_cosim(&again, out, error))
        return false;
    return out->code != EXIT_AGREED ||
           FAIL(error, EXIT_DIFFERED,
                "%s differed once and then agreed; the core does not repeat itself", path);
}

static void report_agreement(const campaign *c, result *out) {
    json_int_t covered = 0;
    json_int_t forms = 0;
    for (uint32_t form = 0; form < FUZZ_BINS; form++) {
        bool is_tried = c->fuzzer->is_bin(c, form);
        forms += is_tried;
        covered += is_tried && tally_has(&c->total, form);
    }
    const char *level_name = level_names[c->plan.how.level];
    g_string_append_printf(out->text,
                           "AGREED on %" PRIu64 " %s in %" PRIu64 " programs at level %s\n"
                           "covered: %lld of %lld %s\n",
                           c->total.amount, c->fuzzer->unit, c->total.programs, level_name, covered,
                           forms, c->fuzzer->bin_name);
    json_object_update_new(out->json, json_pack("{ss ss ss sI sI sI sI sI}", "result", "agreed",
                                                "socket", c->plan.socket->name, "level", level_name,
                                                c->fuzzer->unit, (json_int_t)c->total.amount,
                                                "compared", (json_int_t)c->total.cycles, "programs",
                                                (json_int_t)c->total.programs, "covered", covered,
                                                "forms", forms));
    json_object_set_new(out->json, "waived", json_integer((json_int_t)c->total.waived));
    if (c->total.waived)
        g_string_append_printf(out->text, "waived:  %" PRIu64 " differences\n", c->total.waived);
}

#define AMOUNT_KEY "setting of --instructions"

/* A failure is told as its shard told it, since that takes the core. */
bool merge_fuzz(verify_plan *plan, const gathering *shards, result *out, GError **error) {
    const json_t *identity = shards->whole->identity;
    campaign c = {.plan = *plan,
                  .fuzzer = driver_of(plan->socket)->fuzzer,
                  .seed = record_number(identity, "seed"),
                  .wanted = record_number(identity, AMOUNT_KEY),
                  .wild = json_object_get(identity, "setting of --wild")};
    if (!campaign_add_rounds(&c, shards->whole, error))
        return false;
    json_object_set_new(out->json, "seed", json_integer((json_int_t)c.seed));
    if (!c.total.failed) {
        report_agreement(&c, out);
        return true;
    }
    const shard_file *owner = gathered_owner(shards, c.rounds - 1);
    uint64_t code = record_number(owner->ending, "code");
    if (code != EXIT_DIFFERED && code != EXIT_HUNG)
        return FAIL(error, EXIT_BAD_INPUT, "%s has a round that failed, and no report of it",
                    owner->path);
    json_t *json = json_object_get(owner->ending, "json");
    g_autofree char *was = g_strdup(record_text(owner->ending, "folder"));
    g_autofree char *is = g_path_get_dirname(owner->path);
    follow_moved_files(owner->ending, was, is);
    follow_moved_files(json, was, is);
    g_string_append(out->text, record_text(owner->ending, "text"));
    json_object_update(out->json, json);
    out->code = (exit_code)code;
    return true;
}

static bool run_campaign(campaign *c, ledger *l, const options *o, result *out, GError **error) {
    if (!campaign_run(c, l, error))
        return false;
    json_object_set_new(out->json, "seed", json_integer((json_int_t)c->seed));
    if (!c->total.failed)
        report_agreement(c, out);
    else if (!report_failure(c, o, out, error))
        return fail_campaign(l, out, *error);
    if (l->part.count)
        return finish_shard(l,
                            json_pack("{so so si so}", "text", json_text(out->text->str), "json",
                                      json_deep_copy(out->json), "code", (int)out->code, "folder",
                                      json_text(c->plan.out_folder)),
                            out, error);
    ledger_finish(l);
    return true;
}

bool command_fuzz(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (o->inputs->len)
        return FAIL(error, EXIT_BAD_INPUT,
                    "fuzz makes its own programs; name the core with --core");
    g_autoptr(ledger) l = begin_ledger("fuzz", o, error);
    if (!l || !setup_init(&given, o, error) || !choose_core(&chosen, o, &rsp_socket, error))
        return false;
    const driver *d = driver_of(chosen.socket);
    if (chosen.socket == &cpu6502_socket && chosen.how.level == LEVEL_RESULT)
        return FAIL(
            error, EXIT_BAD_INPUT,
            "a lone CPU's random programs draw nothing for level result; use --level instr");
    if (!player_check_options(chosen.socket, o, error))
        return false;
    if (o->wild && chosen.how.level != LEVEL_BUS)
        return FAIL(error, EXIT_BAD_INPUT,
                    "--wild needs --level bus: a right core may run such programs otherwise");
    g_autoptr(side) attached = attach_core(&chosen, o, &given.bench, error);
    if (!attached)
        return false;
    campaign c = {.plan = {.socket = chosen.socket,
                           .battery = d->battery,
                           .abi = chosen.abi,
                           .bench = given.bench,
                           .every_alignment = tries_every_alignment(&chosen, attached, o),
                           .how = chosen.how,
                           .waivers = chosen.waivers,
                           .threads = thread_count(o),
                           .out_folder = out_folder(o)},
                  .fuzzer = d->fuzzer,
                  .wild = o->wild,
                  .unguided = o->unguided,
                  .seed = o->seed.given ? o->seed.value : 1,
                  .wanted = o->instructions.given
                                ? o->instructions.value
                                : d->fuzzer->round_amount * d->fuzzer->usual_rounds};
    json_t *own =
        json_pack("{sI sI}", "seed", (json_int_t)c.seed, AMOUNT_KEY, (json_int_t)c.wanted);
    return open_ledger(l, o, &chosen, own, error) && run_campaign(&c, l, o, out, error);
}
