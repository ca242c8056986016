/* Runs that end badly: signals, crashes, full disks. */
#include "support/support.h"
#include "wave/fst_check.h"

#include <signal.h>

#define PROGRAM project("build/goldpin")
#define MISHAP "--core", project("tb/cores/mishap/core.yaml")

/* As in mishap.sv. */
typedef enum {
    FINISH = 1,
    STOP,
    FATAL,
    OSCILLATE,
    BAD_ADDRESS,
    DIVIDE,
    ABORT,
    OVERFLOW,
    EXIT,
    WRONG_ADDRESS
} mishap;

static void plan_mishap(mishap what, uint32_t clock) {
    g_autofree char *plan = g_strdup_printf("%x %" PRIx32 "\n", what, clock);
    save_text("mishap.hex", plan);
    test_context("mishap %d on clock %" PRIu32, what, clock);
}

static void check_files(const char *folder, const char *names) {
    const outcome *o = RUN("sh", "-c", "cd \"$0\" && echo $(LC_ALL=C ls -A)", folder);
    test_check(g_str_equal(g_strchomp(o->out), names), __FILE__, __LINE__, o->out);
}

static void check_text(const char *path, const char *text) {
    CHECK_EQ(strcmp(RUN("cat", path)->out, text), 0);
}

TEST(Ending, ACoreThatStopsHasHungAndKeepsItsWave) {
    static const char *const reasons[] = {[FINISH] = "$finish at mishap.sv",
                                          [STOP] = "$stop",
                                          [FATAL] = "failed assertion",
                                          [OSCILLATE] = "converge"};
    for (mishap what = FINISH; what <= OSCILLATE; what++) {
        plan_mishap(what, what % 2 ? 0 : 200);
        const outcome *o =
            GOLDPIN("cosim", DEMO_ROM, MISHAP, "--json", "--out", "stops", "--wave", "stops.fst");
        CHECK_EQ(o->code, EXIT_HUNG);
        CHECK_HAS(json_text_at(o, "hung.reason"), reasons[what]);
        CHECK(!json_at(o->json, "error"));
    }
}

TEST(Ending, AStopOnTheLastEdgeIsNoPass) {
    plan_mishap(FINISH, 200);
    const outcome *o = GOLDPIN("cosim", DEMO_ROM, MISHAP, "--json", "--out", "edge");
    int64_t cycle = json_number_at(o, "hung.cycle");
    g_autofree char *up_to_it = g_strdup_printf("--cycles=%" PRId64, cycle);
    g_autofree char *short_of_it = g_strdup_printf("--cycles=%" PRId64, cycle - 1);
    CHECK_EQ(GOLDPIN("cosim", DEMO_ROM, MISHAP, "--out", "edge", up_to_it)->code, EXIT_HUNG);
    CHECK_EQ(GOLDPIN("cosim", DEMO_ROM, MISHAP, short_of_it)->code, EXIT_AGREED);
}

TEST(Ending, DoctorTellsOfAStopInMidTrial) {
    plan_mishap(FINISH, 500);
    const outcome *o = GOLDPIN("doctor", MISHAP);
    CHECK(o->code != EXIT_AGREED);
    CHECK_HAS(o->out, "$finish at mishap.sv");
}

TEST(Ending, ACrashOnAnyThreadIsToldAndLeavesNothing) {
    static const char *const causes[] = {[BAD_ADDRESS] = "SIGSEGV",
                                         [DIVIDE] = "SIGFPE",
                                         [ABORT] = "SIGABRT",
                                         [OVERFLOW] = "stack overflow",
                                         [EXIT] = "exit()"};
    save_text("crash/old.fst", "old");
    for (mishap what = BAD_ADDRESS; what <= EXIT; what++) {
        plan_mishap(what, what == ABORT ? 0 : 200);
        const outcome *o =
            what == OVERFLOW
                ? GOLDPIN("fuzz", MISHAP, "--json", "--out", "crash-fuzz")
                : GOLDPIN("cosim", DEMO_ROM, MISHAP, "--json", "--wave", "crash/old.fst");
        CHECK_EQ(o->code, EXIT_HUNG);
        CHECK_HAS(json_text_at(o, "error"), "the core's simulation crashed");
        CHECK_HAS(o->err, causes[what]);
    }
    check_files("crash", "old.fst");
    check_text("crash/old.fst", "old");
}

/* Puts a script in a tool's place, and returns the setting of PATH for it. */
static const char *stand_in(const char *folder, const char *tool, const char *script) {
    g_autofree char *name = g_build_filename(folder, tool, NULL);
    RUN("chmod", "+x", save_text(name, script));
    g_autofree char *path = g_strdup_printf("PATH=%s:%s", scratch(folder), g_getenv("PATH"));
    return g_intern_string(path);
}

/* It leaves a file and a process of its own, and then has Goldpin stopped. */
static const char interrupter[] = "#!/bin/sh\n: >\"$TMPDIR/half\"\nsleep 100 &\n"
                                  "echo $! >>\"$PIDS\"\nkill -$SIGNAL $PPID\nwait\n";

static void check_stopped(const outcome *o, const char *by) {
    CHECK_EQ(o->code, -1);
    CHECK_HAS(json_text_at(o, "error"), by);
    CHECK_HAS(o->err, by);
    g_auto(GStrv) pids = g_strsplit(g_strchomp(RUN("cat", "pids")->out), "\n", -1);
    CHECK(*pids);
    for (char **pid = pids; *pid; pid++)
        CHECK(**pid && kill((pid_t)g_ascii_strtoll(*pid, NULL, 10), 0) != 0);
    RUN("rm", "pids");
}

TEST(Ending, ASignalEndsTheToolsAndLeavesNothing) {
    g_autofree char *pids = g_strconcat("PIDS=", scratch("pids"), NULL);
    save_text("signal/old.fst", "old");
    check_stopped(RUN("env", "--default-signal", stand_in("converter", "vcd2fst", interrupter),
                      pids, "SIGNAL=INT", PROGRAM, "run", DEMO_ROM, "--wave", "signal/old.fst",
                      "--json"),
                  "stopped by SIGINT");
    check_files("signal", "old.fst");
    check_text("signal/old.fst", "old");

    plan_mishap(WRONG_ADDRESS, 200);
    check_stopped(RUN("env", "--default-signal", stand_in("converter", "vcd2fst", interrupter),
                      pids, "SIGNAL=HUP", PROGRAM, "cosim", DEMO_ROM, MISHAP, "--out", "signal",
                      "--json"),
                  "stopped by SIGHUP");
    check_files("signal", "old.fst");

    save_text("tiny.v", "module tiny(input clk); endmodule\n");
    check_stopped(RUN("env", stand_in("compiler", "g++", interrupter), pids, "SIGNAL=TERM",
                      "GOLDPIN_CACHE=signal-cache", PROGRAM, "doctor", "--top", "tiny", "--rtl",
                      "tiny.v", "--socket", "cpu6502", "--json"),
                  "stopped by SIGTERM");
    CHECK_EQ(strlen(RUN("find", "signal-cache", "-mindepth", "2")->out), 0);
}

TEST(Ending, ACompilerThatFailsOnceIsNotTriedOnALesserCore) {
    const char *path = stand_in("killed", "g++",
                                "#!/bin/sh\ncase \"$*\" in *-DGOLDPIN_SAVABLE*) kill -9 $$;; esac\n"
                                "echo 'went on' >&2; exit 1\n");
    save_text("tiny.v", "module tiny(input clk); endmodule\n");
    const outcome *o = RUN("env", path, "GOLDPIN_CACHE=killed-cache", PROGRAM, "doctor", "--top",
                           "tiny", "--rtl", "tiny.v", "--socket", "cpu6502");
    CHECK_EQ(o->code, EXIT_NOT_BUILT);
    CHECK_HAS(o->err, "g++ failed:\nKilled");
}

/* A limit on a file's size stands in for a full disk. */
#define WITH_LITTLE_ROOM(...) RUN("prlimit", "--fsize=100", __VA_ARGS__)

TEST(Ending, AFullDiskSparesOldFilesEvenBehindALink) {
    static const char *const options[] = {"--png=", "--wav=", "--wave=", "--dump=cpu:0:999="};
    save_text("spared/old", "old");
    RUN("ln", "-s", "old", "spared/link");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *option = g_strconcat(options[i], "spared/link", NULL);
        check_refused(WITH_LITTLE_ROOM(PROGRAM, "run", DEMO_ROM, "--frames", "1", option),
                      "cannot write spared/link");
    }
    check_files("spared", "link old");
    check_text("spared/old", "old");

    RUN("chmod", "600", "spared/old");
    CHECK_EQ(GOLDPIN("run", DEMO_ROM, "--frames", "1", "--dump=cpu:0:999=spared/link")->code, 0);
    CHECK_HAS(RUN("stat", "-c", "%a %s %F", "spared/old", "spared/link")->out,
              "600 999 regular file\n777 3 symbolic link");
}

TEST(Ending, AFullDiskLeavesADifferenceItsVerdictAndNoFiles) {
    plan_mishap(WRONG_ADDRESS, 900);
    GOLDPIN("cosim", DEMO_ROM, MISHAP, "--cycles", "1"); /* built while there is room */
    const outcome *o =
        WITH_LITTLE_ROOM(PROGRAM, "cosim", DEMO_ROM, MISHAP, "--out=no-room", "--json");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(json_text_at(o, "error"), "cannot write no-room/diverge.fst");
    check_files("no-room", "");

    save_text("tiny.v", "module tiny(input clk); endmodule\n");
    check_refused(WITH_LITTLE_ROOM("env", "GOLDPIN_CACHE=full-cache", PROGRAM, "doctor", "--top",
                                   "tiny", "--rtl", "tiny.v", "--socket", "cpu6502"),
                  "cannot build the core in");
    CHECK_EQ(strlen(RUN("find", "full-cache", "-mindepth", "2")->out), 0);
}

/* With /tmp full, vcd2fst counts more times than it has kept. The count ends the second block. */
TEST(Ending, AnFstThatHasLostItsTimesIsNotWhole) {
    GOLDPIN("run", DEMO_ROM, "--cycles=99", "--wave=times.fst");
    if (!CHECK(is_whole_fst(scratch("times.fst"))))
        return;
    gsize size;
    g_autofree uint8_t *fst = g_bytes_unref_to_data(load(scratch("times.fst")), &size);
    uint64_t end = 0, length;
    for (uint32_t block = 0; block < 2; block++) {
        memcpy(&length, fst + end + 1, sizeof length);
        end += 1 + GUINT64_FROM_BE(length);
    }
    fst[end - 2]++;
    CHECK(!is_whole_fst(save_bytes("times.fst", fst, size)));
}

TEST(Ending, OutputThatIsLostIsNoPass) {
    static const char *const scripts[] = {"\"$@\" >/dev/full", "\"$@\" --json >&-"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        check_refused(RUN("sh", "-c", scripts[i], "sh", PROGRAM, "run", DEMO_ROM, "--frames=1"),
                      "cannot write standard output");
}

TEST(Ending, AReplayLineRunsWhateverItsNames) {
    static const char name[] = "-a 'b' \"c\" $(x) `y`;#%s<&>\\\n\t\377.nes";
    g_autoptr(GBytes) rom = load(DEMO_ROM);
    save_bytes(name, g_bytes_get_data(rom, NULL), g_bytes_get_size(rom));
    plan_mishap(WRONG_ADDRESS, 200);
    const outcome *o = GOLDPIN("cosim", MISHAP, "--json", "--out=-names", "--", name);
    int64_t cycle = json_number_at(o, "first.cycle");
    CHECK_HAS(json_text_at(o, "waves"), "./-names/diverge.gtkw");
    g_autofree char *script = g_strdup_printf(
        "goldpin() { \"$0\" \"$@\" --json --out=-names; }; %s", json_text_at(o, "replay"));
    o = RUN("bash", "-c", script, PROGRAM);
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_EQ(json_number_at(o, "first.cycle"), cycle);
}
