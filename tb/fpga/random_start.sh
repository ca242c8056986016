#!/bin/bash
# random_start.sh SEEDS COMMAND...: runs a goldpin command from each random start, up to one that fails.
set -u
seeds=$1
shift
for seed in $(seq "$seeds"); do
    report=$("$@" --random-start "$seed") && continue
    status=$?
    echo "with seed $seed, $report"
    exit $status
done
echo "$seeds seeds agree"
