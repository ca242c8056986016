#!/bin/bash
# Runs one fuzzer, and leaves its verdict, its log and any input that failed in BUILD/parsers/NAME.
# Usage: run.sh BUILD NAME SECONDS RUNS FLAGS SEED...
set -eu
name=$2 seconds=$3 runs=$4 fuzzer=$1/$2_fuzzer out=$1/parsers/$2
read -ra flags <<<"$5"
shift 5

# A timed run goes on from what earlier ones found. A counted run always starts alike.
if [ -n "$seconds" ]; then
    corpus=$out/corpus flags+=("-max_total_time=$seconds")
else
    corpus=$out/fresh flags+=(-seed=1 "-runs=$runs")
    rm -rf "$corpus"
fi
mkdir -p "$corpus"
number=0
for seed; do cp -R "$seed" "$corpus/seed-$((++number))"; done

if G_SLICE=always-malloc G_DEBUG=fatal-criticals UBSAN_OPTIONS=print_stacktrace=1 "$fuzzer" \
    -timeout=30 -malloc_limit_mb=600 -reload=0 -print_final_stats=1 "-artifact_prefix=$out/" \
    "${flags[@]}" "$corpus" >"$out/log" 2>&1; then
    awk -v name="$name" '$2 == "DONE" { print "ok", name ":", substr($1, 2), "inputs,", $4, "edges" }' \
        "$out/log" | grep . >"$out/verdict"
else
    grep -v '^#[0-9]' "$out/log" | head -n 60
    echo "FAILED $name: $out/log names the input, and $fuzzer runs it again" >"$out/verdict"
fi
cat "$out/verdict"
