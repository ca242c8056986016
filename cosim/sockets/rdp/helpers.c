#include "sockets/rdp/helpers.h"

/* In microseconds. Work mostly comes again sooner than a thread would wake. */
enum { PATIENCE = 200, NAP = 50 };
enum { WAITS_BEFORE_YIELDING = 2000, WAITS_BEFORE_NAPPING = WAITS_BEFORE_YIELDING + 200 };

struct rdp_helpers {
    gp_rdp_team *team;
    GPtrArray *threads;
    GMutex lock;
    GCond woken;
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

/* A long wait means that the helper has lost its core, perhaps to this thread. */
static void wait_for_helper(G_GNUC_UNUSED void *context, uint32_t times) {
    if (times >= WAITS_BEFORE_NAPPING)
        g_usleep(NAP);
    else if (times >= WAITS_BEFORE_YIELDING)
        g_thread_yield();
}

static void *help(void *context) {
    rdp_helpers *h = context;
    uint32_t member = 1 + (uint32_t)g_atomic_int_add(&h->numbered, 1);
    for (gint64 give_up = 0; !g_atomic_int_get(&h->quitting);) {
        if (gp_rdp_team_help(h->team, member)) {
            give_up = 0;
        } else if (!give_up) {
            give_up = g_get_monotonic_time() + PATIENCE;
        } else if (g_get_monotonic_time() > give_up) {
            sleep_until_woken(h);
            give_up = 0;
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
