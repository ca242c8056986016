#!/bin/bash
# usage: shards.sh TESTS
# Shares the tests out between the cores, and adds up the closing counts.
set -u
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
shards=$(nproc) status=0 passed=0 failed=0 jobs=()
shards=$((shards < 8 ? shards : 8))
for ((i = 0; i < shards; i++)); do
    GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$i "$1" >"$logs/$i" 2>&1 &
    jobs+=($!)
done
for ((i = 0; i < shards; i++)); do
    wait "${jobs[i]}" || status=1
    if [[ $(tail -n 1 "$logs/$i") =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
        head -n -1 "$logs/$i"
        passed=$((passed + BASH_REMATCH[1])) failed=$((failed + BASH_REMATCH[2]))
    else
        cat "$logs/$i"
        echo "These tests stopped before their end."
        status=1 failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
exit $status
