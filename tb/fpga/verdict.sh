#!/bin/bash
# verdict.sh FILE STATUS TITLE COMMAND...: a check that passes if COMMAND ends with STATUS. FILE gets
# the verdict and the command's first line, or at a failure, more of them.
set -u
file=$1 wanted=$2 title=$3
shift 3
mkdir -p "$(dirname "$file")"
"$@" >"$file.log" 2>"$file.errors"
status=$?
[ "$wanted" = 0 ] || title+=" must fail"
if [ $status = "$wanted" ]; then
    echo "ok   $title: $(head -n 1 "$file.log")"
else
    echo "FAIL $title: exit code $status"
    cat "$file.log" "$file.errors" | head -n 20 | sed 's/^/       /'
fi >"$file"
