/* A handler only notes what happened. A thread of its own does the rest, so it may use any
 * function. */
#include "cli/ending.h"

#include "base/child.h"
#include "base/litter.h"
#include "base/threads.h"
#include "cores/verilated.h"

#include <execinfo.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MOST_FRAMES = 64, SECONDS_TO_END = 10 };

/* Beside the numbers of signals. */
enum { RUNNING = 0, SETTLED = -1, CALLED_EXIT = -2 };

static const struct signal_kind {
    int number;
    bool is_crash;
    const char *name;
} kinds[] = {{SIGINT, false, "SIGINT"},
             {SIGTERM, false, "SIGTERM"},
             {SIGHUP, false, "SIGHUP"},
             {SIGQUIT, false, "SIGQUIT"},
             {SIGSEGV, true, "SIGSEGV, a bad address or a stack overflow"},
             {SIGBUS, true, "SIGBUS, a bad address"},
             {SIGFPE, true, "SIGFPE, a division that has no result"},
             {SIGABRT, true, "SIGABRT, a call of abort()"},
             {SIGILL, true, "SIGILL, an illegal instruction"},
             {SIGTRAP, true, "SIGTRAP"},
             {CALLED_EXIT, true, "a call of exit()"}};

static atomic_int cause, deferred_signal;
static atomic_bool defers, is_cores_fault;
static sem_t noted;
static void *frames[MOST_FRAMES]; /* of the thread that crashed */
static void (*teller)(const char *reason);

void die_of(int signal_number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    signal(signal_number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(signal_number);
    _exit(EXIT_SIGNALLED + signal_number); /* a container's first process does not die of it */
}

G_NORETURN static void leave(G_GNUC_UNUSED int unused) {
    if (is_cores_fault || cause == CALLED_EXIT)
        _exit(EXIT_HUNG);
    die_of(cause);
}

G_NORETURN static void await_end(void) {
    for (;;)
        pause();
}

/* The first cause counts. A crash may have left a lock taken, so the ending has a time limit. */
static bool begin(int why) {
    if (!atomic_compare_exchange_strong(&cause, &(int){RUNNING}, why))
        return false;
    if (why != SETTLED) {
        signal(SIGALRM, leave);
        alarm(SECONDS_TO_END);
    }
    return true;
}

/* `timeout` sends its signal twice. One that comes later is from a user who will not wait. */
static void on_stop(int number) {
    static atomic_long first;
    if (defers && !deferred_signal) {
        first = time(NULL);
        deferred_signal = number;
    }
    if (cause == RUNNING && defers && time(NULL) <= first + 1)
        return;
    if (begin(number))
        sem_post(&noted);
    else if (cause == SETTLED)
        die_of(number);
}

/* Walking a damaged stack may bring it here again, with the frames that were found so far. */
static void on_crash(int number) {
    static _Thread_local volatile bool is_first;
    if (begin(number)) {
        is_first = true;
        backtrace(frames, MOST_FRAMES);
    }
    if (is_first)
        sem_post(&noted);
    else if (cause == SETTLED)
        die_of(number);
    await_end();
}

static void on_exit_call(void) {
    if (cause != SETTLED)
        on_crash(CALLED_EXIT);
}

static void *end_when_noted(G_GNUC_UNUSED void *unused) {
    while (sem_wait(&noted) != 0) {
    }
    litter_hold(); /* for good, so that no other thread starts anything more */
    children_kill();
    litter_sweep();
    const struct signal_kind *kind = kinds;
    while (kind->number != cause)
        kind++;
    for (size_t i = 0; i < MOST_FRAMES && frames[i] && !is_cores_fault; i++)
        is_cores_fault = verilated_has_code_at(frames[i]);
    char reason[200];
    g_snprintf(reason, sizeof reason, "%s %s; there is no verdict",
               !kind->is_crash  ? "stopped by"
               : is_cores_fault ? "the core's simulation crashed with"
                                : "crashed outside the core's code with",
               kind->name);
    teller(reason);
    leave(0);
}

void ending_watch(void (*tell)(const char *reason)) {
    teller = tell;
    sem_init(&noted, 0, 0);
    backtrace((void *[]){NULL}, 1); /* its first call loads a library, which a handler may not */
    keep_crash_stack();
    g_thread_unref(g_thread_new("ending", end_when_noted, NULL));
    atexit(on_exit_call);
    for (const struct signal_kind *kind = kinds; kind->number != CALLED_EXIT; kind++) {
        struct sigaction action;
        sigaction(kind->number, NULL, &action);
        /* One that is ignored stays so, as under nohup; and a sanitizer keeps its own. */
        if (action.sa_handler != SIG_DFL)
            continue;
        action.sa_handler = kind->is_crash ? on_crash : on_stop;
        action.sa_flags = kind->is_crash ? SA_ONSTACK | SA_NODEFER : SA_RESTART;
        sigaction(kind->number, &action, NULL);
    }
    /* The write then fails, and can be told. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* were it ignored, no tool's status could be had */
}

void ending_defer(void) {
    defers = true;
}

int ending_signal(void) {
    return deferred_signal;
}

void ending_settle(bool obeyed) {
    litter_sweep();
    if (deferred_signal && !obeyed && begin(deferred_signal))
        sem_post(&noted);
    if (!begin(SETTLED))
        await_end();
}
