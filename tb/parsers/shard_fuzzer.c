/* A campaign's shard, through `report`. Its lines are also tried with right CRCs. */
#include "parsers/command.h"

#include "cli/campaign.h"
#include "verify/fuzz.h"

/* What a fuzzer could not guess, a seed has by name. */
static void put_zeros(GString *text, const char *name, size_t size) {
    g_autofree void *zeros = g_malloc0(size);
    json_auto_t *packed = record_pack(zeros, size);
    g_string_replace(text, name, json_string_value(packed), 0);
}

WITHOUT_LEAK_CHECK

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RUN_COMMAND(CMD_REPORT, command_report, input_file("raw.shard", data, size), NO_WAVES);

    g_autoptr(GString) lines = g_string_new_len((const char *)data, (gssize)size);
    g_string_replace(lines, "DIGEST", source_digest, 0);
    put_zeros(lines, "TALLY", sizeof(fuzz_tally));
    put_zeros(lines, "WINDOW", sizeof((finding){0}.window));
    put_zeros(lines, "PIXEL", 3);
    uint32_t crc;
    g_autoptr(GString) text = records_start(&crc);
    for (char *rest = lines->str; rest;) {
        json_auto_t *record = json_loads(strsep(&rest, "\n"), 0, NULL);
        if (record)
            records_append(text, &crc, record);
    }
    const char *path = text_file("signed.shard", text->str);
    g_autofree char *folder = g_path_get_dirname(path);
    RUN_COMMAND(CMD_REPORT, command_report, path, "--out", folder);
    return 0;
}
