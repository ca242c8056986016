#include "base/system.h"
#include "cli/driver.h"

#include <string.h>

/* Lets `cosim` tell what goes wrong, from the very words that its replay line will give. */
static bool report_failure(const campaign *c, const options *o, result *out, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!campaign_save_failure(c, words, error))
        return false;
    const char *path = words->pdata[0];
    g_autoptr(GString) line = g_string_new("cosim");
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word =
            g_strconcat(i == 0 && *path == '-' ? "./" : "", words->pdata[i], NULL);
        append_shell_word(line, word);
    }
    g_string_append(line, o->replay->str + strlen("goldpin fuzz"));
    g_auto(GStrv) argv = NULL;
    g_auto(options) again = {0};
    int argc;
    if (!g_shell_parse_argv(line->str, &argc, &argv, error) ||
        !options_parse(&again, CMD_COSIM, argc, argv, error))
        return false;
    again.out = o->out;
    g_string_append_printf(out->text, "seed %" PRIu64 ", program %" PRIu64 "\n", c->seed,
                           c->total.programs - 1);
    json_object_set_new(out->json, "input", json_text(path));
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
}

bool command_fuzz(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (o->inputs->len)
        return FAIL(error, EXIT_BAD_INPUT,
                    "fuzz makes its own programs; name the core with --core");
    if (!setup_init(&given, o, error) || !choose_core(&chosen, o, &rsp_socket, error))
        return false;
    const driver *d = driver_of(chosen.socket);
    if (!d->fuzzer)
        return FAIL(error, EXIT_BAD_INPUT,
                    "fuzz is for the N64's sockets; try `goldpin verify` on %s",
                    chosen.socket->name);
    if (!player_check_options(chosen.socket, o, error))
        return false;
    if (o->wild && chosen.how.level != LEVEL_BUS)
        return FAIL(error, EXIT_BAD_INPUT,
                    "--wild needs --level bus: a right core may draw such lists otherwise");
    g_autoptr(side) attached = attach_core(&chosen, o, &given.bench, error);
    if (!attached)
        return false;
    campaign c = {.plan = {.socket = chosen.socket,
                           .battery = d->battery,
                           .abi = chosen.abi,
                           .bench = given.bench,
                           .how = chosen.how,
                           .threads = thread_count(o),
                           .out_folder = out_folder(o)},
                  .fuzzer = d->fuzzer,
                  .wild = o->wild,
                  .seed = o->seed.given ? o->seed.value : 1,
                  .wanted = o->instructions.given
                                ? o->instructions.value
                                : d->fuzzer->round_amount * d->fuzzer->usual_rounds};
    campaign_run(&c);
    json_object_set_new(out->json, "seed", json_integer((json_int_t)c.seed));
    if (c.total.failed)
        return report_failure(&c, o, out, error);
    report_agreement(&c, out);
    return true;
}
