/* usage: rdp_timing RESULTS
 * Repeats on the model each measurement in the sample_results.txt of Thar0/RDP-Timing-Tests: the
 * time that a console takes over a 320 by 240 rectangle, by its own counters. */
#include "files/text.h"
#include "support/rdp_machine.h"

#include <stdio.h>

enum { CYCLES_PER_MS = 62500, CASES_WITH_VI_OFF = 60, TOLERANCE_PERCENT = 5 };
enum { HEIGHT = 240, FARTHEST = 0x7FFF, Z_IN_OTHER_BANK = 0x400000, DEEPEST_HEADING = 8 };
enum { BUF, PIPE, COUNTERS };

typedef struct {
    uint32_t cases;
    double worst, sum;
} tally;

static bool has(const char *headings, const char *words) {
    return strstr(headings, words) != NULL;
}

static gp_rdp_settings settings_for(const char *headings) {
    gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
    gp_rdp_modes *m = &set.modes;
    m->cycle_type = has(headings, "2-cycle") ? GP_RDP_TWO_CYCLE : GP_RDP_ONE_CYCLE;
    m->image_read = has(headings, "image_read on");
    m->z_compare = has(headings, "ZB Read") || has(headings, "z_compare on");
    m->z_update = has(headings, "Write");
    m->alpha_compare = has(headings, "Alpha Compare");
    m->prim_depth = true;
    bool shares_bank = has(headings, "FB + ZB same") || has(headings, "FB + ZB + VI same");
    set.z_address = shares_bank ? COLOR_AT + 2 * IMAGE_WIDTH * HEIGHT : Z_IN_OTHER_BANK;
    set.blend_color[GP_RDP_ALPHA] = 128;
    set.prim_color[GP_RDP_ALPHA] = m->alpha_compare ? 96 : 255;
    set.prim_z = FARTHEST;
    return set;
}

static void count(rdp_machine *m, double *cycles, const uint64_t *words, size_t length) {
    put_words(m->memory.bytes + LIST, words, length);
    gp_rdp_write(&m->rdp, GP_DPC_STATUS, GP_DP_CLEAR_CMD_COUNT | GP_DP_CLEAR_PIPE_COUNT);
    machine_begin(m, LIST, length);
    machine_run_to(m, UINT64_MAX);
    cycles[BUF] = gp_rdp_read(&m->rdp, GP_DPC_CMD_BUSY);
    cycles[PIPE] = gp_rdp_read(&m->rdp, GP_DPC_PIPE_BUSY);
}

/* As the test does: each run is nearer than the last, and a lone Sync Full and 1 are taken off. */
static void measure(const char *headings, double *cycles) {
    enum { RUNS_TO_SETTLE = 3 };
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = settings_for(headings);
    if (!has(headings, "Z Fail"))
        memset(m->memory.bytes + set.z_address, 0xFF, (size_t)2 * IMAGE_WIDTH * HEIGHT);
    machine_set(m, &set);

    uint64_t rectangle[GP_RDP_LONGEST_COMMAND], sync = rdp_encode_op(GP_RDP_SYNC_FULL);
    rdp_shape shape = {GP_RDP_FILL_RECTANGLE, .corners = {{0, 0}, {4 * IMAGE_WIDTH, 4 * HEIGHT}}};
    rdp_encode_shape(&shape, rectangle);
    double lone_sync[COUNTERS];
    count(m, lone_sync, &sync, 1);
    for (uint32_t run = 0; run < RUNS_TO_SETTLE; run++, set.prim_z--)
        count(m, cycles, WORDS(*rectangle, rdp_encode_setting(&set, GP_RDP_SET_PRIM_DEPTH), sync));
    for (uint32_t i = 0; i < COUNTERS; i++)
        cycles[i] -= lone_sync[i] + 1;
}

static void compare(const char *headings, const double *console, tally *t) {
    double model[COUNTERS];
    measure(headings, model);
    for (uint32_t i = 0; i < COUNTERS; i++) {
        double error = 100 * (model[i] / console[i] - 1);
        printf("%+7.2f%% ", error);
        t->worst = MAX(t->worst, ABS(error));
        t->sum += ABS(error);
    }
    printf(" %s\n", headings);
    t->cases++;
}

/* A line gives the least, the mean and the most. */
static double mean_cycles(const char *line) {
    const char *comma = strchr(line, ',');
    return comma ? g_ascii_strtod(comma + 1, NULL) * CYCLES_PER_MS : 0;
}

/* A result's configuration is in the headings above it, each indented by two more spaces. */
static void compare_all(char **lines, tally *by_vi) {
    char *path[DEEPEST_HEADING + 1] = {0};
    double console[COUNTERS] = {0};
    for (; *lines; lines++) {
        size_t depth = strspn(*lines, " ") / 2;
        char *line = g_strstrip(*lines);
        if (g_str_has_prefix(line, "Buf:")) {
            console[BUF] = mean_cycles(line);
        } else if (g_str_has_prefix(line, "Pipe:")) {
            console[PIPE] = mean_cycles(line);
            g_autofree char *headings = g_strjoinv("; ", path);
            if (console[BUF] > 0 && console[PIPE] > 0)
                compare(headings, console, &by_vi[has(headings, "VI") && !has(headings, "No VI")]);
            console[BUF] = 0;
        } else if (*line && depth < DEEPEST_HEADING) {
            path[depth] = line;
            path[depth + 1] = NULL;
        }
    }
}

static void print_tally(const char *name, const tally *t, const char *end) {
    printf("%s: %" PRIu32 " cases, worst %.2f%%, mean %.2f%%%s", name, t->cases, t->worst,
           t->sum / MAX(t->cases * COUNTERS, 1), end);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = argc == 2 ? read_text(argv[1], &error) : NULL;
    if (!text) {
        g_printerr("%s\n", error ? error->message : "usage: rdp_timing RESULTS");
        return EXIT_BAD_INPUT;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    tally by_vi[2] = {0};
    printf("%8s %8s\n", "BUFBUSY", "PIPEBUSY");
    compare_all(lines, by_vi);
    print_tally("VI off", &by_vi[false], "; ");
    print_tally("VI on", &by_vi[true], "\n");
    if (by_vi[false].cases == CASES_WITH_VI_OFF && by_vi[false].worst <= TOLERANCE_PERCENT)
        return EXIT_AGREED;
    printf("There must be %d cases with the VI off, all within %d%%\n", CASES_WITH_VI_OFF,
           TOLERANCE_PERCENT);
    return EXIT_DIFFERED;
}
