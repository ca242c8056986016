#!/bin/bash
# usage: run.sh TESTS [OPTION...]
# Runs each test in a process of its own, from one queue, and adds up the results. The options are
# GoogleTest's, and choose the tests. With NO_CORES_IN_CHILDREN set, a test ends as left out at the
# moment that a program which it has started asks for Verilator.
set -u
TEST_RUN=$(mktemp -d) && chmod 755 "$TEST_RUN" && mkdir -m 1777 "$TEST_RUN/tmp" || exit
trap 'rm -rf "$TEST_RUN"' EXIT
export TEST_RUN TMPDIR=$TEST_RUN/tmp

# A sanitizer's report fails the test, even one from a program whose exit code the test ignores.
# shellcheck disable=SC2317 # called through xargs
run_test() {
    local log=$TEST_RUN/$2 verdict=passed reports
    export TEST_LOG=$log ASAN_OPTIONS=log_path=$log.report UBSAN_OPTIONS=log_path=$log.report:print_stacktrace=1
    { (TEST_PID=$BASHPID exec "$1" "--gtest_filter=$2"); } >"$log" 2>&1 || verdict=failed
    [ "$(tail -n 1 "$log")" = "1 passed, 0 failed" ] || verdict=failed
    [ ! -e "$log.left-out" ] || verdict=left-out
    shopt -s nullglob
    reports=("$log".report.*)
    [ ${#reports[@]} = 0 ] || verdict=failed
    case $verdict in
    passed) grep '^\[ *OK \]' "$log" ;;
    failed) printf '%s\n[  FAILED  ] %s\n' "$(cat "$log" "${reports[@]}" | grep -av '^[0-9]* passed, ')" "$2" ;;
    esac
    echo "$verdict $2" >>"$TEST_RUN/verdicts"
}
export -f run_test

verilator --version >"$TEST_RUN/version" && verilator --getenv VERILATOR_ROOT >"$TEST_RUN/root" || exit
ln -s "$(command -v verilator)" "$TEST_RUN/verilator"
cp -R "$(dirname "$0")/bin" "$TEST_RUN"
# Goldpin runs the program that is beside the script.
ln -s "$(dirname "$(realpath "$TEST_RUN/verilator")")/verilator_bin" "$TEST_RUN/bin"
PATH=$TEST_RUN/bin:$PATH

"$@" --gtest_list_tests | awk '/^[^ ]+\.$/ {suite = $1} /^  / {print suite $1}' >"$TEST_RUN/queue"
touch "$TEST_RUN/verdicts"
# One more than there are processors, because a test may be waiting for a core that another builds.
jobs=$(($(nproc) < 8 ? $(nproc) + 1 : 8))
xargs -r -n 1 -P $jobs bash -c 'run_test "$@"' run_test "$1" <"$TEST_RUN/queue"

passed=$(grep -c '^passed' "$TEST_RUN/verdicts") left_out=$(grep -c '^left-out' "$TEST_RUN/verdicts")
failed=$(($(wc -l <"$TEST_RUN/queue") - passed - left_out))
sed -n 's/^failed /FAILED: /p' "$TEST_RUN/verdicts"
[ "$left_out" = 0 ] || echo "$left_out tests that run a core in another process were left out."
echo "$passed passed, $failed failed"
[ $failed = 0 ] && [ "$passed" != 0 ]
