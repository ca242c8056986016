#include "lint/n64/rules.h"
#include "sockets/rdp/describe.h"

n64_rules *n64_rules_new(findings *found) {
    n64_rules *r = g_new0(n64_rules, 1);
    r->found = found;
    gp_rdp_power(&r->rdp);
    return r;
}

static void put(json_t *place, const char *key, uint64_t value) {
    json_object_set_new(place, key, json_integer((json_int_t)value));
}

static void describe_instruction(const n64_place *at, GString *where, json_t *place) {
    bool by_cpu = at->origin == BY_CPU;
    g_string_append_printf(where, "%s PC $%0*" PRIX32, by_cpu ? "CPU" : "RSP", by_cpu ? 8 : 3,
                           at->address);
    json_object_set_new(place, "processor", json_string(by_cpu ? "cpu" : "rsp"));
    put(place, "pc", at->address);
}

static void describe_command(const n64_place *at, GString *where, json_t *place) {
    g_string_append_printf(where, "command %" PRIu64 ", %s", at->command, rdp_command_name(at->op));
    put(place, "command", at->command);
    json_object_set_new(place, "name", json_string(rdp_command_name(at->op)));
    if (at->origin == IN_DUMP)
        return;
    bool in_dmem = at->origin == IN_DMEM;
    g_string_append_printf(where, ", from %s $%0*" PRIX32, in_dmem ? "DMEM" : "RDRAM",
                           in_dmem ? 3 : 6, at->address);
    json_object_set_new(place, "memory", json_string(in_dmem ? "dmem" : "rdram"));
    put(place, "address", at->address);
}

void n64_report(n64_rules *r, const char *rule, uint32_t key, const n64_place *at,
                const char *format, ...) {
    if (findings_fold(r->found, rule, key))
        return;
    g_autoptr(GString) where = g_string_new(NULL);
    json_t *place = json_object();
    if (at->origin != BY_LONE_RSP) {
        g_string_append_printf(where, "frame %" PRIu32 ": ", at->frame);
        put(place, "frame", at->frame);
    }
    (at->origin < IN_RDRAM ? describe_instruction : describe_command)(at, where, place);
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    findings_add(r->found, rule, key, where->str, place, message);
}
