#include "cli/campaign.h"

bool command_report(const options *o, result *out, GError **error) {
    g_auto(gathering) shards = {0};
    if (!gather_shards(&shards, o->inputs, error))
        return false;
    const json_t *identity = shards.whole->identity;
    if (!g_str_equal(record_text(identity, PROGRAM_KEY), source_digest))
        return FAIL(error, EXIT_BAD_INPUT, "%s comes from another " PROGRAM_KEY " than this one",
                    gathered_owner(&shards, 0)->path);
    verify_plan plan = {.socket = socket_find(record_text(identity, "socket"), error),
                        .out_folder = out_folder(o)};
    if (!plan.socket)
        return false;
    while (plan.how.level < LEVEL_RESULT &&
           !g_str_equal(level_names[plan.how.level], record_text(identity, "level")))
        plan.how.level++;
    bool is_fuzz = g_str_equal(record_text(identity, "command"), "fuzz");
    return (is_fuzz ? merge_fuzz : merge_verify)(&plan, &shards, out, error);
}
