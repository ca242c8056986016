/* Runs the battery on a core, and gathers what it finds by cause. */
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "campaign/gather.h"
#include "engine/survey.h"
#include "sockets/socket.h"
#include "verify/battery.h"

typedef struct battery battery;

typedef struct {
    const char *name;
    const socket_type *socket;
    const battery *battery;
    const core_abi *abi;
    bench bench; /* with the core's habits, and no program */
    bool every_alignment, every_region, has_reset_button;
    bool corners;      /* also the cases in which a right core may differ */
    comparison how;    /* its level decides the verdict */
    level strictest;   /* that the core can be judged at */
    bool fits_console; /* an RSP with the pins to run ROMs */
    const GArray *waivers;
    uint32_t threads;
    const char *out_folder;
} verify_plan;

enum { WINDOW_CYCLES = 14, WINDOW_BEFORE = 6 };

typedef struct {
    const char *name, *summary;
    bool waived;
    bool result_tried; /* some case that shows it has a result */
    uint64_t cases[LEVELS];
    bool opcodes[LEVELS][OPCODES];

    /* The first case that shows it, and what a second run of that case gave. */
    struct {
        level level;
        uint32_t group, number;
        char name[CASE_NAME_SIZE];
    } example;
    difference first; /* a report has only its cycle, signal and word */
    char *report, *waves;
    GPtrArray *input; /* the case as `cosim` takes it, its file first; or NULL */
    char *replay;     /* the same in one line */
    sample window[SIDES][WINDOW_CYCLES];
    picture *pictures[SIDES];
} finding;

typedef struct {
    char *name;
    uint64_t cases[LEVELS], failed[LEVELS];
    uint64_t skipped;
    GPtrArray *causes; /* names, of those that count at the plan's level */
} group_result;

typedef struct {
    const verify_plan *plan;
    GPtrArray *programs;
    GPtrArray *findings; /* by their first case */
    group_result *groups;
    uint32_t group_count;
    group_result total;
    json_t *illustrations; /* as a shard keeps them */
    uint64_t cycles_compared;
    bool is_part, hung;
    const char *cut_short; /* why, if the battery could not go on */
} verify_result;

/* A chip's cases, and what to do with one. */
struct battery {
    /* Appends each group's name. */
    bool (*list_groups)(verify_result *result, GPtrArray *names, GError **error);
    void (*run_group)(const verify_result *result, uint32_t group, case_sink *sink);
    /* Optional: runs group 0 before all others. Returns NULL, or why they would be in vain. */
    const char *(*run_harness)(case_sink *sink);
    /* The bench then points into the case, or into `flat`. */
    void (*load)(bench *b, flat_program *flat, const test_case *c);
    /* Appends what `cosim` must be given to run the case, its file first, if it can have one. */
    bool (*save)(const test_case *c, const char *folder, const char *name, GPtrArray *words,
                 GError **error);
    /* Optional: fills in the finding's pictures, from a run that has just shown it. */
    void (*take_pictures)(lockstep *run, finding *f);
    /* A case runs to its own end, or to its first difference, which on the bus may be one of time
     * alone. */
    bool ends_itself;
    bool has_two_levels; /* all below bus are the same, so one run does for them */
};

extern const battery cpu_battery, console_battery, rsp_battery, rdp_battery, rcp_battery;

/* A core that hangs is a finding too, by this name. */
#define HANG "hang"

/* Lists the groups, and runs nothing. */
verify_result *verify_prepare(const verify_plan *plan, GError **error);
void verify_result_free(verify_result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(verify_result, verify_result_free)

/* Of all that the battery takes from outside this program. */
char *verify_battery_digest(const verify_result *result);

/* Runs the groups of the ledger's shard that it lacks, and adds them all up. */
bool verify_run(verify_result *result, ledger *l, GError **error);

/* What a shard must keep beside its groups. */
json_t *verify_ending(const verify_result *result);

/* The result of one run, from its shards. The plan needs only its socket and level. */
verify_result *verify_merge(verify_plan *plan, const gathering *shards, GError **error);

/* finding.c */
GPtrArray *finding_list_new(void);
/* Counts `more`, which has no illustration, under its cause. Returns that if its example is new. */
finding *finding_list_add(GPtrArray *findings, const finding *more);
void finding_list_sort(GPtrArray *findings);
void finding_set_input(finding *f, GPtrArray *words);

static inline uint64_t window_start_of(const finding *f) {
    return f->first.cycle - MIN(f->first.cycle, WINDOW_BEFORE);
}

/* The strictest level from which on a finding does not count, or LEVELS if none is known. */
level agrees_from(const finding *f);

/* rig.c: a model and a core, ready for cases of one sort. */
typedef struct {
    const verify_plan *plan;
    const socket_type *socket;
    bench bench;
    flat_program flat;
    side *sides[SIDES];
    lockstep *run;
} rig;

rig *rig_new(const verify_plan *plan, bool flat);
rig *rig_new_for(const verify_plan *plan, const test_case *c);
void rig_free(rig *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rig, rig_free)

#define ANY_CAUSE ""

/* Runs a case at a level until it ends, derails for good, or shows the cause named `stop_at`. */
run_outcome rig_run(rig *r, const test_case *c, level at, survey *s, const char *stop_at);

/* How a case goes at the plan's level. `first` has no kind unless it differs. */
run_outcome rig_try(rig *r, const test_case *c, difference *first);

/* example.c: runs a finding's example again, for its report, waves and pictures. */
bool illustrate(const verify_plan *plan, const test_case *example, finding *f, GError **error);

#endif
