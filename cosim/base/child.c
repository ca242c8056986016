#include "base/child.h"

#include "base/litter.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static GSList *running; /* under the litter's lock */

static void set_up(G_GNUC_UNUSED void *unused) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Verilator recurses deeply, and its own script would do the same. */
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0)
        setrlimit(RLIMIT_STACK, &(struct rlimit){stack.rlim_max, stack.rlim_max});
}

GPid child_start(char **argv, const char *folder, int *const pipes[3], GError **error) {
    g_auto(GStrv) environment = g_get_environ();
    /* Not by its name, which Icarus would put on a shell's command line. */
    if (folder)
        environment = g_environ_setenv(g_environ_unsetenv(environment, "TMP"), "TMPDIR", ".", true);
    for (; g_regex_match_simple("^[A-Z_]+=", *argv, G_REGEX_RAW, 0); argv++) {
        g_auto(GStrv) setting = g_strsplit(*argv, "=", 2);
        environment = g_environ_setenv(environment, setting[0], setting[1], true);
    }
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        (pipes[STDOUT_FILENO] ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL) |
                        (pipes[STDERR_FILENO] ? 0 : G_SPAWN_STDERR_TO_DEV_NULL);
    GPid child;
    HOLD_LITTER;
    if (!g_spawn_async_with_pipes(folder, argv, environment, flags, set_up, NULL, &child,
                                  pipes[STDIN_FILENO], pipes[STDOUT_FILENO], pipes[STDERR_FILENO],
                                  error))
        return 0;
    running = g_slist_prepend(running, GINT_TO_POINTER(child));
    return child;
}

int child_wait(GPid child) {
    /* Its number stays taken for as long as it is on the list. */
    siginfo_t ignored;
    while (waitid(P_PID, (id_t)child, &ignored, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    HOLD_LITTER;
    running = g_slist_remove(running, GINT_TO_POINTER(child));
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

void child_kill(GPid child) {
    kill(-child, SIGKILL);
    child_wait(child);
}

static void read_both(struct pollfd pipes[2], GString *const texts[2]) {
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        bool is_ready = poll(pipes, 2, -1) > 0;
        for (size_t i = 0; is_ready && i < 2; i++) {
            if (!pipes[i].revents)
                continue;
            char piece[1 << 14];
            ssize_t size = read(pipes[i].fd, piece, sizeof piece);
            if (size > 0) {
                g_string_append_len(texts[i], piece, size);
            } else {
                close(pipes[i].fd);
                pipes[i].fd = -1;
            }
        }
    }
}

bool child_run(GPtrArray *command, const char *folder, char **out, char **messages) {
    g_autofree char **argv = g_new0(char *, command->len + 1);
    for (guint i = 0; i < command->len; i++)
        argv[i] = command->pdata[i];
    g_autoptr(GError) failure = NULL;
    struct pollfd pipes[] = {{.events = POLLIN}, {.events = POLLIN}};
    GPid child = child_start(argv, folder, (int *[]){NULL, &pipes[0].fd, &pipes[1].fd}, &failure);
    GString *const texts[] = {g_string_new(NULL), g_string_new(child ? "" : failure->message)};
    if (child)
        read_both(pipes, texts);
    int status = child ? child_wait(child) : 0;
    if (WIFSIGNALED(status))
        g_string_append_printf(texts[1], "%s\n", g_strsignal(WTERMSIG(status)));
    char *printed = g_string_free(texts[0], !out);
    if (out)
        *out = printed;
    *messages = g_string_free(texts[1], false);
    return child && status == 0;
}

void children_kill(void) {
    HOLD_LITTER;
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* to wait for a compiler whose driver has died first */
    for (const GSList *child = running; child; child = child->next) {
        pid_t group = -GPOINTER_TO_INT(child->data);
        kill(group, SIGKILL);
        while (waitpid(group, NULL, 0) > 0) {
        }
    }
}
