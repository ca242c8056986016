#!/bin/bash
# usage: systemtest.sh GOLDPIN run|cosim ROM [OPTION...]
# Runs n64-systemtest, which must reach its own count of its tests with none failed.
frames=500 # it ends in about 420, and then only shows its results
output=$("$@" --frames "$frames" 2>&1)
status=$?

grep -a "^Test '.* failed" <<<"$output" | sed 's/^/FAIL  /'
if [ "$status" != 0 ] || ! [[ $output =~ Base:\ Failed\ ([0-9]+)\ of\ ([0-9]+)\ tests ]]; then
    echo "It did not end well within $frames frames (exit code $status). The last lines were:"
    tail -n 20 <<<"$output"
    exit 1
fi
failed=${BASH_REMATCH[1]} total=${BASH_REMATCH[2]}
echo "$((total - failed)) passed, $failed failed"
[ "$failed" = 0 ] && ! grep -aq "^Test '.* failed" <<<"$output"
