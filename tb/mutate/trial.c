/* Runs `verify`'s battery on a core that holds mutants, as far as the first case that fails.
 *
 * It takes verify's options, and prints the groups' names and an empty line. Each line of input is
 * then a mutant's number and the groups to try. The answer is `agreed`, or the group and the case.
 */
#include "base/system.h"
#include "cli/verify.h"
#include "engine/progress.h"
#include "verify/group.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define SELECTOR "GOLDPIN_MUTANT"

/* In memory that outlives a child, which a mutant may crash. */
typedef struct {
    uint32_t group;
    char name[CASE_NAME_SIZE];
} position;

typedef struct {
    const verify_plan *plan;
    rig_pair rigs;
    position *at;
} trial;

static bool try_case(void *context, const test_case *c) {
    trial *t = context;
    if (c->only_on_bus && t->plan->how.level != LEVEL_BUS)
        return true;
    rig *r = rig_for(&t->rigs, t->plan, c);
    g_strlcpy(t->at->name, c->name, sizeof t->at->name);
    g_auto(survey) s = survey_new(t->plan->waivers);
    if (rig_run(r, c, t->plan->how.level, &s, ANY_CAUSE) != RUN_AGREED || s.causes->len)
        _exit(EXIT_DIFFERED);
    return true;
}

static void try_groups(const verify_result *listed, char **groups, position *at) {
    trial t = {.plan = listed->plan, .at = at};
    case_sink sink = {.run = try_case, .context = &t};
    for (; *groups; groups++) {
        at->group = (uint32_t)strtoul(*groups, NULL, 10);
        group_feed(listed, at->group, &sink);
    }
}

static bool answer(const verify_result *listed, char *request, position *at, GError **error) {
    g_auto(GStrv) words = g_strsplit(g_strchomp(request), " ", -1);
    g_setenv(SELECTOR, words[0], true);
    pid_t child = fork();
    if (child == 0) {
        try_groups(listed, words + 1, at);
        _exit(EXIT_AGREED);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return FAIL(error, EXIT_BAD_INPUT, "cannot start a process");
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal && signal != SIGABRT && signal != SIGSEGV && signal != SIGFPE)
        return FAIL(error, EXIT_BAD_INPUT, "stopped from outside: %s", g_strsignal(signal));
    if (status == 0)
        puts("agreed");
    else
        printf("%" PRIu32 " %s%s\n", at->group, at->name, signal ? " (a crash)" : "");
    return true;
}

static bool serve(int argc, char **argv, GError **error) {
    g_auto(options) o = {0};
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    verify_plan plan;
    if (!options_parse(&o, CMD_VERIFY, argc, argv, error) ||
        !plan_verify(&plan, &given, &chosen, &o, error))
        return false;
    g_autoptr(verify_result) listed = verify_prepare(&plan, error);
    if (!listed)
        return false;
    for (uint32_t i = 0; i < listed->group_count; i++)
        puts(listed->groups[i].name);
    puts("");
    position *at =
        mmap(NULL, sizeof *at, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_autofree char *line = NULL;
    size_t size = 0;
    while (fflush(stdout) == 0 && getline(&line, &size, stdin) > 1) {
        if (!answer(listed, line, at, error))
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_setenv(SELECTOR, "0", true);
    progress_silence();
    if (serve(argc, argv, &error))
        return EXIT_AGREED;
    fprintf(stderr, "%s\n", error->message);
    return (int)exit_code_of(error);
}
