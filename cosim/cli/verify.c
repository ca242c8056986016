#include "cli/verify.h"

#include "base/system.h"
#include "cli/campaign.h"
#include "cli/driver.h"
#include "report/verdict.h"
#include "sockets/rsp/host.h"

#include <string.h>

static bool write_report(const char *base, const char *suffix, char *content, result *out,
                         GError **error) {
    g_autofree char *owned = content;
    g_autofree char *path = g_strconcat(base, suffix, NULL);
    bool written = write_file(path, owned, strlen(owned), error);
    if (written)
        append_shell_word(out->text, path);
    return written;
}

static bool write_reports(const verify_result *found, result *out, GError **error) {
    g_autofree char *base =
        claim_name(found->plan->out_folder, "verify", ".html .xml .json", error);
    if (!base)
        return false;
    g_autofree char *page = g_strconcat(base, ".html", NULL);
    json_object_set_new(out->json, "page", json_text(page));
    g_string_append(out->text, "reports:");
    bool written = write_report(base, ".html", verdict_as_html(found), out, error) &&
                   write_report(base, ".xml", verdict_as_junit(found), out, error) &&
                   write_report(base, ".json", json_dumps(out->json, JSON_INDENT(1)), out, error);
    g_string_append_c(out->text, '\n');
    return written;
}

static bool has_compared(const verify_result *found, GError **error) {
    const verify_plan *plan = found->plan;
    return found->total.cases[plan->how.level] || found->cut_short ||
           FAIL(error, EXIT_BAD_INPUT,
                "nothing was compared: the %s socket has no case for level %s", plan->socket->name,
                level_names[plan->how.level]);
}

static void tell_verdict(const verify_result *found, result *out) {
    out->code = verdict_code(found);
    verdict_as_text(found, out->text);
    verdict_as_json(found, out->json);
}

bool merge_verify(verify_plan *plan, const gathering *shards, result *out, GError **error) {
    g_autoptr(verify_result) found = verify_merge(plan, shards, error);
    if (!found || !has_compared(found, error))
        return false;
    tell_verdict(found, out);
    return write_reports(found, out, error);
}

static bool conclude(const verify_result *found, ledger *l, result *out, GError **error) {
    if (found->is_part) {
        tell_verdict(found, out);
        return finish_shard(l, verify_ending(found), out, error);
    }
    bool compared = has_compared(found, error);
    if (compared) {
        tell_verdict(found, out);
        if (!write_reports(found, out, error))
            return false;
    }
    ledger_finish(l);
    return compared;
}

bool plan_verify(verify_plan *plan, setup *given, chosen_core *chosen, const options *o,
                 GError **error) {
    if (!setup_init(given, o, error) || !choose_core(chosen, o, &cpu6502_socket, error) ||
        !player_check_options(chosen->socket, o, error))
        return false;
    g_autoptr(side) attached = attach_core(chosen, o, &given->bench, error);
    if (!attached)
        return false;

    *plan = (verify_plan){
        .name = chosen->manifest->top,
        .socket = chosen->socket,
        .battery = driver_of(chosen->socket)->battery,
        .abi = chosen->abi,
        .bench = given->bench,
        .every_alignment = tries_every_alignment(chosen, attached, o),
        .every_region = !o->region && core_find_pin(attached->core, "region") >= 0,
        .has_reset_button = core_find_pin(attached->core, "soft_rst") >= 0,
        .corners = o->corners,
        .how = chosen->how,
        .strictest =
            MAX(attached->strictest, MIN(chosen->how.level, chosen->socket->chip->usual_level)),
        .fits_console = rsp_fits_console(attached->core),
        .waivers = chosen->waivers,
        .threads = thread_count(o),
        .out_folder = out_folder(o),
    };
    return true;
}

bool command_verify(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    verify_plan plan;
    if (o->inputs->len)
        return FAIL(error, EXIT_BAD_INPUT,
                    "verify brings its own programs; name the core with --core");
    g_autoptr(ledger) l = begin_ledger("verify", o, error);
    if (!l || !plan_verify(&plan, &given, &chosen, o, error) || !make_folder(out_folder(o), error))
        return false;
    g_autoptr(verify_result) found = verify_prepare(&plan, error);
    if (!found)
        return false;
    g_autofree char *battery_content = verify_battery_digest(found);
    return open_ledger(l, o, &chosen, json_pack("{ss}", "battery", battery_content), error) &&
           verify_run(found, l, error) && conclude(found, l, out, error);
}
