#!/bin/bash
# Runs the GNU parallel recipe of docs/campaigns.md, and interrupts campaigns. Each must end in the
# report of one unbroken run.
set -u -m
shopt -s nullglob
build=$(realpath "$1")
passing=$PWD/rtl/cores/cpu6502.yaml failing=$build/faults/two-habits/cores/cpu6502.yaml
# shellcheck disable=SC2016 # the fences of a code block
recipe=$(sed -n '/^## GNU parallel/,/^```$/p' docs/campaigns.md | sed '1,/^```sh$/d;$d')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export PATH=$build:$PATH PARALLEL_HOME=$work CORE
passed=0 failed=0

check() {
    if "${@:2}"; then passed=$((passed + 1)); else failed=$((failed + 1)) && echo "FAILED: $1"; fi
}

# Leaves a command's output and exit code in NAME.txt, and its messages in NAME.err.
record() {
    "${@:2}" >"$1.txt" 2>"$1.err"
    echo "exit $?" >>"$1.txt"
}

# All forms of the report in folder NAME, without that name or the number that sets a file apart.
report_of() {
    cat "$1.txt" "$1"/*.{json,xml,html} | sed -E "s#$1/([a-z0-9-]*[a-z])(-[0-9]+)?\.#\1.#g"
}

same_report() {
    grep -q 'exit [01]' "$2.txt" &&
        diff <(report_of "$1") <(report_of "$2") | cut -c1-200 | { ! grep -m 10 .; }
}

kept() {
    cat /dev/null "$1"/*.partial 2>/dev/null | wc -l
}

# Sends SIGNAL to the command and its children once it has kept some more results in FOLDER.
interrupt() {
    local signal=$1 folder=$2 wanted
    wanted=$(($(kept "$folder") + 8))
    # A background job starts with SIGINT ignored, and so would this script as one.
    env --default-signal=INT "${@:3}" >/dev/null 2>&1 &
    while kill -0 $! && [ "$(kept "$folder")" -lt $wanted ]; do sleep 0.02; done
    kill -s "$signal" -- -$!
    wait $!
    [ "$(kept "$folder")" -gt 2 ]
} 2>/dev/null

# The disk is full after so many KiB of a file.
with_room() (
    trap '' XFSZ
    ulimit -f "$1" && exec "${@:2}"
)

verify() {
    goldpin verify --core "$CORE" "$@"
}

CORE=$passing
record right verify --out right
record campaign bash -c "$recipe"
check "a right core passes" grep -qx 'exit 0' campaign.txt
check "the recipe reports on a right core as one run does" same_report right campaign
rm -r campaign

CORE=$failing
record wrong verify --out wrong
check "the recipe can be interrupted" interrupt TERM campaign bash -c "$recipe"
record early goldpin report campaign
check "an unfinished campaign is refused" grep -q 'is unfinished' early.err
record campaign bash -c "$recipe"
check "the recipe resumes" grep -q resuming campaign.err
check "a wrong core fails" grep -qx 'exit 1' campaign.txt
check "the recipe reports on a wrong core as one run does" same_report wrong campaign

mv campaign moved
record moved env PATH=/nowhere "$build/goldpin" report moved --out merged
check "a report needs no Verilator" grep -qx 'exit 1' moved.txt
check "a report finds waves that have moved" test -f "$(sed -n 's/.*waves: gtkwave //p;T;q' moved.txt)"

for signal in INT TERM KILL; do
    check "SIG$signal keeps results" interrupt $signal broken goldpin verify --core "$CORE" --threads 1 --out broken
done
record broken verify --out broken
check "a run says that it resumes" grep -q resuming broken.err
check "a resumed run reports as an unbroken one does" same_report wrong broken
check "a finished run keeps nothing to resume" test "$(kept broken)" = 0

record full with_room 6 goldpin verify --core "$CORE" --shard 1/1 --out full
check "a full disk stops a shard" grep -qx 'exit 2' full.txt
record twin verify --shard 1/1 --out full &
record other verify --shard 1/1 --out full
wait
check "the results before a torn one are reused" grep -q 'resuming.*damaged' twin.err other.err
record full goldpin report full --out full
check "two commands at once, after a full disk, report as one run does" same_report wrong full

# Fuzzes in one run and in three shards, which are merged after they have moved.
same_fuzzing() {
    local fuzz=(goldpin fuzz --core "$1" --seed 5 --instructions 90000)
    rm -rf whole parts gathered
    record whole "${fuzz[@]}" --out whole
    "${fuzz[@]}" --out whole --json >fuzz.json
    for part in 1 2 3; do "${fuzz[@]}" --shard $part/3 --out parts >/dev/null; done
    mv parts gathered && mkdir -p whole && mv fuzz.json whole
    record gathered goldpin report gathered
    goldpin report gathered --json >gathered/fuzz.json
    grep -qx "exit $2" gathered.txt && same_report whole gathered
}
check "fuzzing a right core in shards" same_fuzzing "$passing" 0
check "fuzzing a wrong core in shards" same_fuzzing "$failing" 1
goldpin fuzz --core "$failing" --seed 6 --instructions 90000 --shard 2/3 --out reseeded >/dev/null
record mixed goldpin report gathered/*-[13]-of-3.shard reseeded
check "a shard of another seed is refused" grep -q 'reseeded/.* comes from another seed' mixed.err

echo "$passed passed, $failed failed"
[ $failed = 0 ]
