/* usage: nes_suites model|lockstep TABLE ROMS [PATTERN]
 * Runs each ROM of nes-suites.tsv that reports a verdict, by the protocol that its row names. */
#include "base/system.h"
#include "base/threads.h"
#include "support/rom_trial.h"

#include <stdio.h>
#include <string.h>

enum { ROM, REGION = 2, PROTOCOL, FRAMES, MESEN = 8, NESTOPIA, NOTE = 12, COLUMNS };

/* The table's counts for the status protocol are exact on another emulator. */
enum { SPARE_FRAMES = 120 };

typedef struct {
    trial_plan plan;
    gint next, passed, failed, skipped;
} session;

/* The others are judged by eye or ear. */
static bool is_scorable(char **row) {
    return g_str_equal(row[MESEN], "pass") || g_str_equal(row[NESTOPIA], "pass");
}

static bool by_status(rom_trial *trial, uint32_t frames, GError **error) {
    for (uint32_t frame = 1; frame <= frames + SPARE_FRAMES; frame++) {
        if (!trial_run_to(trial, frame, error))
            return false;
        verdict now = trial->model->progress->verdict;
        if (now == VERDICT_PASSED)
            return true;
        if (now == VERDICT_FAILED)
            break;
    }
    g_autofree char *text = operator_verdict_text(trial->model);
    return FAIL(error, EXIT_DIFFERED, "%s%s",
                trial->model->progress->verdict == VERDICT_FAILED ? "" : "no verdict: ", text);
}

static bool by_zero_page(const side *s, uint32_t addr, GError **error) {
    uint8_t code = board_peek(s, addr);
    return code == 1 || FAIL(error, EXIT_DIFFERED, "the result byte is %d", code);
}

/* These ROMs' tile numbers are ASCII. */
static char *screen_text(side *s) {
    enum { COLUMNS_SHOWN = 32, TILES = 30 * COLUMNS_SHOWN };
    const uint8_t *tiles = board_of(s)->state->nes.cart.nametable_ram;
    GString *text = g_string_new(" ");
    for (uint32_t i = 0; i < TILES; i++) {
        if (g_ascii_isgraph(tiles[i]))
            g_string_append_c(text, (char)tiles[i]);
        bool gap = !g_ascii_isgraph(tiles[i]) || i % COLUMNS_SHOWN == COLUMNS_SHOWN - 1;
        if (gap && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
    }
    return g_strstrip(g_string_free(text, false));
}

/* Where consoles differ, a ROM prints only a checksum, and the note lists the right ones. */
static bool by_screen(side *s, const char *note, GError **error) {
    static const char marker[] = "accepted CRCs ";
    g_autofree char *text = screen_text(s);
    const char *checksums = strstr(note, marker);
    g_autofree char *success = checksums
                                   ? g_strdelimit(g_strdup(checksums + strlen(marker)), " ", '|')
                                   : g_strdup("passed|all tests complete");
    return (g_regex_match_simple(success, text, G_REGEX_CASELESS, 0) &&
            !g_regex_match_simple("fail|error", text, G_REGEX_CASELESS, 0)) ||
           FAIL(error, EXIT_DIFFERED, "the screen says: %s", text);
}

static bool open_rom(rom_trial *trial, const trial_plan *plan, const char *path, char **row,
                     GError **error) {
    if (!trial_open(trial, plan, path, error))
        return false;
    if (g_str_equal(row[REGION], "pal"))
        trial->bench.config.region = GP_PAL;
    if (g_regex_match_simple("^old (MMC3 revision|IRQ behaviour)", row[NOTE], 0, 0))
        trial->file.rom.submapper = GP_SUBMAPPER_MMC3_OLD;
    return true;
}

/* The table's count is generous and the RTL is slow, so it skips the frames at the end in which the
 * model's RAM and screen no longer change. */
static uint32_t frames_until_idle(const trial_plan *plan, const char *path, char **row,
                                  uint32_t frames) {
    g_auto(rom_trial) trial = {0};
    g_autofree gp_nes *before = g_new0(gp_nes, 1);
    uint32_t last_change = frames;
    if (!open_rom(&trial, &(trial_plan){.roms = plan->roms}, path, row, NULL))
        return frames;
    for (uint32_t frame = 1; frame <= frames && trial_run_to(&trial, frame, NULL); frame++) {
        const gp_nes *now = &board_of(trial.model)->state->nes;
        if (memcmp(now->ram, before->ram, sizeof now->ram) != 0 ||
            memcmp(now->cart.nametable_ram, before->cart.nametable_ram,
                   sizeof now->cart.nametable_ram) != 0) {
            last_change = frame;
            *before = *now;
        }
    }
    return MIN(last_change + 1, frames);
}

static bool try_rom(const trial_plan *plan, const char *path, char **row, GError **error) {
    g_auto(rom_trial) trial = {0};
    if (!open_rom(&trial, plan, path, row, error))
        return false;
    uint32_t frames = (uint32_t)strtoul(row[FRAMES], NULL, 10);
    if (g_str_equal(row[PROTOCOL], "6000"))
        return by_status(&trial, frames, error);
    if (plan->core)
        frames = frames_until_idle(plan, path, row, frames);
    if (!trial_run_to(&trial, frames, error))
        return false;
    if (g_str_has_prefix(row[PROTOCOL], "zp:"))
        return by_zero_page(trial.model, (uint32_t)strtoul(row[PROTOCOL] + 3, NULL, 16), error);
    if (g_str_equal(row[PROTOCOL], "screen"))
        return by_screen(trial.model, row[NOTE], error);
    return FAIL(error, EXIT_BAD_INPUT, "unknown protocol '%s'", row[PROTOCOL]);
}

static void *work(void *context) {
    session *s = context;
    for (guint i; (i = (guint)g_atomic_int_add(&s->next, 1)) < s->plan.rows->len;) {
        char **row = s->plan.rows->pdata[i];
        if (!is_scorable(row))
            continue;
        g_autofree char *path = g_build_filename(s->plan.roms, row[ROM], NULL);
        g_autoptr(GError) error = NULL;
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            printf("skip  %s\n", row[ROM]);
            g_atomic_int_inc(&s->skipped);
        } else if (try_rom(&s->plan, path, row, &error)) {
            printf("pass  %s\n", row[ROM]);
            g_atomic_int_inc(&s->passed);
        } else {
            printf("FAIL  %s: %s\n", row[ROM], error->message);
            g_atomic_int_inc(&s->failed);
        }
        fflush(stdout);
    }
    return NULL;
}

int main(int argc, char **argv) {
    session s = {.plan = trial_plan_read(argc, argv, COLUMNS)};
    run_in_threads(g_get_num_processors(), work, &s);
    printf("%d passed, %d failed, %d skipped\n", s.passed, s.failed, s.skipped);
    return s.failed ? EXIT_DIFFERED : s.passed ? EXIT_AGREED : EXIT_SKIPPED;
}
