#!/bin/bash
# usage: rdp.sh BUILD [DATA [PEER]]
# Times whole processes on each dump, in turn, and keeps the best of five for each.
# PEER is a program that replays the dump that is its argument.
set -eu
# shellcheck source=tb/bench/timing.sh
. "$(dirname "$0")/timing.sh"
build=$1 data=${2:-} peer=${3:-}

if [ -n "$peer" ] && ! command -v "$peer" >/dev/null; then
    echo "RDP_PEER is not a program: $peer" >&2 && exit 2
fi
if [ -z "$data" ]; then
    dumps=("$build/bench/triangles.rdp")
    "$build/bench/rdp_scene" "${dumps[0]}"
else
    dumps=("$data"/rdp-bench/*.rdp)
    [ -e "${dumps[0]}" ] || { echo "There are no dumps in $data/rdp-bench" >&2 && exit 2; }
fi

row() { printf '%-28s %14s %14s %7s %14s\n' "$@"; }
row "RDP, ms" goldpin "the peer" ratio "M cycles/s"
for dump in "${dumps[@]}"; do
    model=("$build/goldpin" run "$dump")
    cycles=$("${model[@]}" | sed -n 's/^ran .* \([0-9]*\) cycles.*/\1/p')
    ours=$((1 << 62)) theirs=$((1 << 62)) compared=(skipped "")
    for _ in 1 2 3 4 5; do
        took=$(nanoseconds "${model[@]}")
        ours=$((took < ours ? took : ours))
        [ -n "$peer" ] || continue
        took=$(nanoseconds "$peer" "$dump") || { echo "$peer failed on $dump" >&2 && exit 1; }
        theirs=$((took < theirs ? took : theirs))
        compared=($((theirs / 1000000)) "$(ratio $theirs $ours)")
    done
    row "$(basename "$dump" .rdp)" $((ours / 1000000)) "${compared[@]}" $((cycles * 1000 / ours))
done
