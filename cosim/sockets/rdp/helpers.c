#include "sockets/rdp/helpers.h"

/* In microseconds. Work mostly comes sooner than a thread would wake, so one that waits first
 * spins, then offers its core, in case the other thread needs just that one, and only then sleeps.
 */
enum { SPIN = 10, PATIENCE = 200, NAP = 50 };

struct rdp_helpers {
    gp_rdp_team *team;
    GPtrArray *threads;
    GMutex lock;
    GCond woken;
    gint64 waiting_since; /* the RDP's thread */
    gint numbered, sleepers, quitting;
};

/* A helper that falls asleep just then misses its call, and the RDP draws until the next. */
static void wake(void *context) {
    rdp_helpers *h = context;
    if (!g_atomic_int_get(&h->sleepers))
        return;
    g_mutex_lock(&h->lock);
    g_atomic_int_set(&h->sleepers, 0);
    g_mutex_unlock(&h->lock);
    g_cond_broadcast(&h->woken);
}

static void sleep_until_woken(rdp_helpers *h) {
    g_mutex_lock(&h->lock);
    g_atomic_int_inc(&h->sleepers);
    if (!g_atomic_int_get(&h->quitting))
        g_cond_wait(&h->woken, &h->lock);
    g_mutex_unlock(&h->lock);
}

static bool is_still_patient(gint64 *since, uint32_t times) {
    gint64 now = g_get_monotonic_time();
    if (times == 0)
        *since = now;
    if (now - *since > SPIN)
        g_thread_yield();
    return now - *since < PATIENCE;
}

static void wait_for_helper(void *context, uint32_t times) {
    if (!is_still_patient(&((rdp_helpers *)context)->waiting_since, times))
        g_usleep(NAP);
}

static void *help(void *context) {
    rdp_helpers *h = context;
    uint32_t member = 1 + (uint32_t)g_atomic_int_add(&h->numbered, 1);
    gint64 since = 0;
    for (uint32_t times = 0; !g_atomic_int_get(&h->quitting);) {
        if (gp_rdp_team_help(h->team, member)) {
            times = 0;
        } else if (!is_still_patient(&since, times++)) {
            sleep_until_woken(h);
            times = 0;
        }
    }
    return NULL;
}

rdp_helpers *rdp_helpers_new(uint32_t threads) {
    uint32_t members = MIN(threads, GP_RDP_LARGEST_TEAM);
    if (members < 2)
        return NULL;
    rdp_helpers *h = g_new0(rdp_helpers, 1);
    g_mutex_init(&h->lock);
    g_cond_init(&h->woken);
    h->team = gp_rdp_team_init(g_aligned_alloc(1, gp_rdp_team_size(members), GP_RDP_TEAM_ALIGNMENT),
                               members, (gp_rdp_team_calls){wake, wait_for_helper, h});
    h->threads = g_ptr_array_new();
    while (h->threads->len + 1 < members)
        g_ptr_array_add(h->threads, g_thread_new("rdp", help, h));
    return h;
}

void rdp_helpers_free(rdp_helpers *h) {
    g_mutex_lock(&h->lock);
    g_atomic_int_set(&h->quitting, true);
    g_cond_broadcast(&h->woken);
    g_mutex_unlock(&h->lock);
    for (guint i = 0; i < h->threads->len; i++)
        g_thread_join(h->threads->pdata[i]);
    g_ptr_array_unref(h->threads);
    g_cond_clear(&h->woken);
    g_mutex_clear(&h->lock);
    g_aligned_free(h->team);
    g_free(h);
}

gp_rdp_team *rdp_helpers_team(const rdp_helpers *h) {
    return h ? h->team : NULL;
}
