#!/bin/bash
# Prints files of verdicts, and counts them. One that has a failure is removed, to be tried again.
set -u
verdicts=$(cat "$@") || exit 2
passed=$(grep -c '^ok ' <<<"$verdicts") failed=$(grep -c '^FAIL ' <<<"$verdicts")
grep -lZ '^FAIL ' "$@" | xargs -0 rm -f
grep -vE '^[0-9]+ passed, ' <<<"$verdicts"
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
