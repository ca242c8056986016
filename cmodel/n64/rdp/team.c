/* Drawing on several threads. A scout makes a batch of the primitives ahead. Each is cut into bands
 * of lines, a share for each member, and each share is drawn in order by whoever holds it. The RDP
 * follows through the same commands, and only adds up the time of the lines that are drawn. */
#include "scout.h"

#include <stdalign.h>
#include <stdatomic.h>

enum { CACHE_LINE = 64, BATCH_JOBS = 64, BATCH_LINES = 4 * MOST_LINES };
/* The first member has the timing to do as well. */
enum { FIRST_BAND = 14, OTHER_BAND = 18 };

typedef struct {
    alignas(GP_RDP_TEAM_ALIGNMENT) gp_rdp_settings settings;
    gp_rdp_plan plan;
    gp_rdp_primitive primitive;
    gp_rdram memory;
    int32_t first, end;
    bool begins_batch, has_tmem, avoids_simd;
    uint16_t tmem[GP_RDP_TMEM_HALFWORDS];
} job;

/* Other threads watch it, so it has a cache line to itself. */
typedef struct {
    alignas(GP_RDP_TEAM_ALIGNMENT) _Atomic uint64_t value;
} counter;

typedef struct {
    counter progress; /* twice the jobs done, and one more while it is held */
    span_trace *next_trace;
    gp_rdp rdp;
    span_trace traces[BATCH_LINES];
} share;

/* Jobs are numbered from the team's start. */
struct gp_rdp_team {
    counter posted;
    uint32_t members;
    gp_rdp_team_calls calls;
    scout scout;
    uint64_t timed;
    bool owes_tmem;
    const span_trace *untimed[GP_RDP_LARGEST_TEAM];
    job jobs[BATCH_JOBS];
    share shares[];
};

size_t gp_rdp_team_size(uint32_t members) {
    return sizeof(gp_rdp_team) + members * sizeof(share);
}

gp_rdp_team *gp_rdp_team_init(void *room, uint32_t members, gp_rdp_team_calls calls) {
    gp_rdp_team *team = room;
    team->members = members;
    team->calls = calls;
    team->timed = 0;
    team->owes_tmem = true;
    atomic_init(&team->posted.value, 0);
    for (share *s = team->shares; s < team->shares + members; s++) {
        atomic_init(&s->progress.value, 0);
        gp_rdp_power(&s->rdp);
    }
    return team;
}

static line_set lines_of(const gp_rdp_team *team, const job *j, uint32_t member) {
    return (line_set){.first = j->first,
                      .end = j->end,
                      .period = FIRST_BAND + OTHER_BAND * ((int32_t)team->members - 1),
                      .offset = member ? FIRST_BAND + OTHER_BAND * ((int32_t)member - 1) : 0,
                      .height = member ? OTHER_BAND : FIRST_BAND};
}

/* What another core wrote is slow to come, so it is all asked for at once. */
static void prefetch(const void *start, size_t size) {
    for (size_t i = 0; i < size; i += CACHE_LINE)
        __builtin_prefetch((const uint8_t *)start + i);
}

static bool draw_share(gp_rdp_team *team, uint32_t member) {
    share *s = &team->shares[member];
    uint64_t progress = atomic_load_explicit(&s->progress.value, memory_order_relaxed);
    if (progress % 2 || progress / 2 >= atomic_load(&team->posted.value) ||
        !atomic_compare_exchange_strong(&s->progress.value, &progress, progress + 1))
        return false;
    const job *j = &team->jobs[progress / 2 % BATCH_JOBS];
    if (progress / 2 + 1 < atomic_load_explicit(&team->posted.value, memory_order_relaxed))
        prefetch(&team->jobs[(progress / 2 + 1) % BATCH_JOBS], offsetof(job, tmem));
    s->rdp.settings = j->settings;
    s->rdp.plan = j->plan;
    s->rdp.primitive = j->primitive;
    s->rdp.avoids_simd = j->avoids_simd;
    if (j->has_tmem) {
        prefetch(j->tmem, sizeof j->tmem);
        memcpy(s->rdp.tmem, j->tmem, sizeof j->tmem);
    }
    /* The first member's core has read the shared traces, so each line of them is slow to write. */
    span_trace traces[MOST_LINES], *to = j->begins_batch ? s->traces : s->next_trace;
    line_set lines = lines_of(team, j, member);
    ptrdiff_t count = datapath_of(&s->rdp)->draw_lines(&s->rdp, lines, j->memory, traces) - traces;
    memcpy(to, traces, (size_t)count * sizeof *traces);
    s->next_trace = to + count;
    atomic_store_explicit(&s->progress.value, progress + 2, memory_order_release);
    return true;
}

/* Its own share comes first, as those rows are in its cache. */
bool gp_rdp_team_help(gp_rdp_team *team, uint32_t member) {
    for (uint32_t i = 0; i < team->members; i++)
        if (draw_share(team, (member + i) % team->members))
            return true;
    return false;
}

static bool may_read_tmem(const gp_rdp *rdp) {
    const gp_rdp_plan *plan = &rdp->plan;
    return rdp->settings.modes.cycle_type == GP_RDP_COPY || plan->needs_texel[0] ||
           plan->needs_texel[1] || plan->needs_next_texel || plan->needs_lod;
}

static job *write_job(gp_rdp_team *team, uint64_t number) {
    const scout *s = &team->scout;
    job *j = &team->jobs[number % BATCH_JOBS];
    j->settings = s->rdp.settings;
    j->plan = s->rdp.plan;
    j->primitive = s->rdp.primitive;
    j->memory = s->memory;
    j->first = gp_rdp_first_open_line(&s->rdp);
    j->end = s->rdp.primitive.end_line;
    j->begins_batch = number == team->timed;
    j->avoids_simd = s->rdp.avoids_simd;
    /* TMEM goes with the first job that can see what has changed. */
    team->owes_tmem |= s->has_loaded;
    j->has_tmem = team->owes_tmem && may_read_tmem(&s->rdp);
    team->owes_tmem &= !j->has_tmem;
    if (j->has_tmem)
        memcpy(j->tmem, s->rdp.tmem, sizeof j->tmem);
    return j;
}

static void post(gp_rdp_team *team, uint64_t end_job) {
    if (end_job == atomic_load_explicit(&team->posted.value, memory_order_relaxed))
        return;
    atomic_store_explicit(&team->posted.value, end_job, memory_order_release);
    team->calls.has_work(team->calls.context);
}

/* A batch ends before the last line that leaves a carry, which the RDP then draws itself. So each
 * job that has such a line is held back until the next is found. */
static void make_batch(gp_rdp_team *team) {
    scout *s = &team->scout;
    uint64_t next = team->timed, held = UINT64_MAX;
    int32_t lines = 0, held_line = 0;
    do {
        const job *j = write_job(team, next);
        lines += j->end - j->first;
        int32_t carrying = gp_rdp_carrying_line(&s->rdp);
        if (carrying < j->end) {
            post(team, next);
            held = next;
            held_line = carrying;
        }
    } while (++next < team->timed + BATCH_JOBS && lines <= BATCH_LINES - MOST_LINES &&
             gp_rdp_scout_next(s));
    if (held != UINT64_MAX) {
        team->jobs[held % BATCH_JOBS].end = held_line;
        next = held + 1;
    }
    post(team, next);
    for (uint32_t member = 0; member < team->members; member++)
        team->untimed[member] = team->shares[member].traces;
}

static void await_job(gp_rdp_team *team) {
    for (share *s = team->shares; s < team->shares + team->members; s++) {
        for (uint32_t times = 0; atomic_load(&s->progress.value) / 2 <= team->timed;) {
            if (gp_rdp_team_help(team, 0))
                times = 0;
            else
                team->calls.waits(team->calls.context, times++);
        }
    }
}

static void time_job(gp_rdp_team *team, gp_rdp *rdp, gp_rdram_port *port) {
    const job *j = &team->jobs[team->timed++ % BATCH_JOBS];
    int32_t period = lines_of(team, j, 0).period;
    uint32_t cycles = 0;
    size_t lines_each = (size_t)(j->end - j->first) * OTHER_BAND / (size_t)period;
    for (uint32_t member = 1; member < team->members; member++)
        prefetch(team->untimed[member], lines_each * sizeof(span_trace));
    for (int32_t line = j->first, count; line < j->end; line += count) {
        int32_t place = line % period;
        uint32_t member = (uint32_t)(place + OTHER_BAND - FIRST_BAND) / OTHER_BAND;
        line_set band = lines_of(team, j, member);
        count = (int32_t)smaller(band.offset + band.height - place, j->end - line);
        cycles += gp_rdp_trace_cycles(rdp, port, team->untimed[member], (uint32_t)count);
        team->untimed[member] += count;
    }
    pass_lines(rdp, j->first, j->end, cycles);
}

void gp_rdp_run_lines_in_team(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory,
                              uint64_t cycles_left, gp_rdp_team *team) {
    if (team->timed == atomic_load_explicit(&team->posted.value, memory_order_relaxed)) {
        if (gp_rdp_longest_lines(rdp, port) > cycles_left ||
            !gp_rdp_lines_are_independent(rdp, memory) ||
            !gp_rdp_scout_first(&team->scout, rdp, port, memory, cycles_left))
            return;
        make_batch(team);
    }
    await_job(team);
    time_job(team, rdp, port);
}
