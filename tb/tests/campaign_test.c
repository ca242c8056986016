#include "campaign/gather.h"
#include "campaign/work.h"
#include "support/support.h"

#include <fcntl.h>
#include <unistd.h>

enum { UNITS = 40, STRIKE_LIMIT = 3 };

static gint units_run;

/* The context says how often a unit has a strike, if ever. */
static json_t *square(const void *context, G_GNUC_UNUSED void **tools, uint64_t unit) {
    const uint32_t *period = context;
    g_atomic_int_inc(&units_run);
    return json_pack("{sI si}", "square", (json_int_t)unit * (json_int_t)unit, "strikes",
                     period && unit % *period == *period - 1);
}

static workload squares(uint64_t count, const uint32_t *strike_period) {
    return (workload){"squares", count, STRIKE_LIMIT, 3, strike_period, square, g_free};
}

/* Leaves the campaign open, and `units_run` at how many it had to run. */
static ledger *run_squares(const char *stem, shard part, const char *core_name, workload work) {
    ledger *l = ledger_begin(scratch(stem), part);
    l->identity = json_pack("{ss}", "core", core_name);
    units_run = 0;
    CHECK(ledger_open(l, NULL) && work_run(&work, l, NULL));
    return l;
}

static const char *finish(ledger *l) {
    g_autoptr(ledger) owned = l;
    CHECK(ledger_save_shard(l, json_object(), NULL));
    ledger_finish(l);
    return g_intern_string(l->path);
}

static void check_squares(const ledger *l, workload work, uint32_t count) {
    g_autoptr(GPtrArray) results = work_results(&work, l, NULL);
    if (!CHECK(results) || !CHECK_EQ(results->len, count))
        return;
    for (guint i = 0; i < count; i++)
        CHECK_EQ(record_number(results->pdata[i], "square"), i * i);
}

static bool gather_folder(gathering *g, const char *folder) {
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    g_ptr_array_add(places, (void *)scratch(folder));
    return gather_shards(g, places, NULL);
}

TEST(Campaign, ShardsAreDisjointWholeAndBalanced) {
    for (uint32_t count = 1; count <= 17; count++) {
        uint32_t owners[300] = {0};
        for (uint32_t index = 1; index <= count; index++) {
            uint32_t owned = 0;
            for (uint32_t unit = 0; unit < G_N_ELEMENTS(owners); unit++) {
                owned += shard_owns((shard){index, count}, unit);
                owners[unit] += shard_owns((shard){index, count}, unit);
            }
            CHECK(owned - G_N_ELEMENTS(owners) / count <= 1);
        }
        for (uint32_t unit = 0; unit < G_N_ELEMENTS(owners); unit++)
            CHECK_EQ(owners[unit], 1);
    }
}

TEST(Campaign, StrikesEndItAtTheSameUnitOnAnyNumberOfShards) {
    workload work = squares(UNITS, &(uint32_t){7});
    for (uint32_t count = 1; count <= 4; count++) {
        g_autofree char *folder = g_strdup_printf("strikes-%" PRIu32, count);
        g_autofree char *stem = g_build_filename(folder, "s", NULL);
        for (uint32_t index = 1; index <= count; index++)
            finish(run_squares(stem, (shard){index, count}, "a", work));
        g_auto(gathering) g = {0};
        if (CHECK(gather_folder(&g, folder)))
            check_squares(g.whole, work, 7 * STRIKE_LIMIT);
    }
}

TEST(Campaign, OnlyAnUnfinishedRunOfTheSameThingIsResumed) {
    ledger_free(run_squares("resumed/s", (shard){0}, "a", squares(10, NULL)));
    ledger_free(run_squares("resumed/s", (shard){0}, "b", squares(15, NULL)));
    CHECK_EQ(units_run, 15);
    ledger *l = run_squares("resumed/s", (shard){0}, "b", squares(UNITS, NULL));
    CHECK_EQ(units_run, UNITS - 15);
    check_squares(l, squares(UNITS, NULL), UNITS);
    ledger_finish(l);
    ledger_free(l);
    ledger_free(run_squares("resumed/s", (shard){0}, "b", squares(UNITS, NULL)));
    CHECK_EQ(units_run, UNITS);
}

TEST(Campaign, ATornResultRunsAgainAndIsThenKept) {
    ledger_free(run_squares("torn/s", (shard){0}, "a", squares(10, NULL)));
    RUN("truncate", "-s", "-1", "torn/s.partial");
    ledger_free(run_squares("torn/s", (shard){0}, "a", squares(10, NULL)));
    CHECK_EQ(units_run, 1);
    ledger_free(run_squares("torn/s", (shard){0}, "a", squares(10, NULL)));
    CHECK_EQ(units_run, 0);
}

TEST(Campaign, ASecondRunAtOnceLeavesTheFirstAlone) {
    ledger *first = run_squares("twins/s", (shard){1, 1}, "a", squares(10, NULL));
    finish(run_squares("twins/s", (shard){1, 1}, "a", squares(UNITS, NULL)));
    CHECK_EQ(units_run, UNITS);
    ledger_free(first);
    g_auto(gathering) g = {0};
    CHECK(gather_folder(&g, "twins"));
    ledger_free(run_squares("twins/s", (shard){1, 1}, "a", squares(UNITS, NULL)));
    CHECK_EQ(units_run, UNITS - 10);
    check_refused(GOLDPIN("report", "twins"), "shard 1/1 is unfinished");
}

TEST(Campaign, EveryCutAndEveryChangedByteIsNoticed) {
    const char *path = finish(run_squares("damaged/s", (shard){1, 1}, "a", squares(2, NULL)));
    g_autoptr(GByteArray) whole = g_bytes_unref_to_array(load(path));
    int file = open(path, O_WRONLY);
    for (guint at = whole->len; at-- > 0;) {
        test_context("byte %u", at);
        g_auto(gathering) changed = {0};
        CHECK_EQ(pwrite(file, &(uint8_t){whole->data[at] ^ 1}, 1, at), 1);
        CHECK(!gather_folder(&changed, "damaged"));
        CHECK_EQ(pwrite(file, &whole->data[at], 1, at), 1);
    }
    for (guint size = whole->len + 1; size-- > 0;) {
        test_context("%u bytes", size);
        g_auto(gathering) cut = {0};
        CHECK_EQ(ftruncate(file, size), 0);
        CHECK_EQ(gather_folder(&cut, "damaged"), size == whole->len);
    }
    close(file);
}

TEST(Campaign, AReportNamesWhatIsWrongWithItsShards) {
    const char *one = finish(run_squares("odd/s", (shard){1, 3}, "a", squares(UNITS, NULL)));
    check_refused(GOLDPIN("report", "odd"), "shards 2/3, 3/3 are missing");
    check_refused(GOLDPIN("report", "odd", one), "shard 1/3 is given twice");
    finish(run_squares("odd/s", (shard){2, 3}, "a", squares(UNITS, NULL)));
    finish(run_squares("odd/s", (shard){3, 3}, "a", squares(UNITS, NULL)));
    check_refused(GOLDPIN("report", "odd"), "from another version of goldpin");
    finish(run_squares("even/s", (shard){2, 2}, "a", squares(UNITS, NULL)));
    check_refused(GOLDPIN("report", one, "even"), "2-of-2.shard comes from another number of");
    RUN("sed", "-i", "4d", one);
    check_refused(GOLDPIN("report", "odd"), "1-of-3.shard is damaged or cut short at line 4");
    RUN("sed", "-i", "1s/1/2/", one);
    check_refused(GOLDPIN("report", "odd"), "1-of-3.shard has a format that is for another");
    check_refused(GOLDPIN("report", DEMO_ROM), "is not a shard");
    check_refused(GOLDPIN("report"), "every shard is missing");
}

TEST(Campaign, ABadShardIsRefused) {
    static const char *const values[] = {"0/4", "5/4", "1/0", "2", "1/2/3", "-1/2", "a/b", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        check_refused(GOLDPIN(i % 2 ? "verify" : "fuzz", "--shard", values[i]), "I from 1 to N");
}

/* These shards are so small that they take no time. */
TEST(Campaign, ShardsOfAnotherCoreOrOptionsAreRefused) {
    const struct {
        const char *option, *value, *cause;
    } others[] = {{"--core", project("build/faults/two-habits/cores/cpu6502.yaml"), "another core"},
                  {"--level", "instr", "another level"},
                  {"--allow", "branch-dummy-addr", "another set of waivers"},
                  {"--interrupts", "follow", "another setting of --interrupts"}};
    const outcome *o = GOLDPIN("verify", "--shard", "1/9999", "--out", "first-shard");
    CHECK_HAS(o->out, "shard 1/9999: this is only a part");
    CHECK(!strstr(o->out, "<- the verdict"));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        GOLDPIN("verify", "--shard", "9999/9999", others[i].option, others[i].value, "--out",
                others[i].cause);
        check_refused(GOLDPIN("report", "first-shard", others[i].cause), others[i].cause);
    }
}
