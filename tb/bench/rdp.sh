#!/bin/bash
# usage: rdp.sh BUILD [DATA [PEER]]
# Times whole processes on each dump, in turn, and keeps the best of five for each.
# Each dump's second row is two threads against one, which must leave the same memory and counters.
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
outcome() {
    "$@" --dump "rdram:0:0x400000=$build/bench/rdram.bin" --dump "hidden:0:0x400000=$build/bench/hidden.bin"
    cat "$build/bench/rdram.bin" "$build/bench/hidden.bin" | sha256sum
}
mkdir -p "$build/bench"
row "RDP, ms" goldpin against ratio "M cycles/s"
for dump in "${dumps[@]}"; do
    model=("$build/goldpin" run "$dump")
    cycles=$("${model[@]}" | sed -n 's/^ran .* \([0-9]*\) cycles.*/\1/p')
    alone=$(outcome "${model[@]}") shared=$(outcome "${model[@]}" --threads 2)
    [ "$alone" = "$shared" ] || { echo "Two threads drew $dump differently" >&2 && exit 1; }
    ours=$((1 << 62)) threaded=$((1 << 62)) theirs=$((1 << 62)) compared=(skipped "")
    for _ in 1 2 3 4 5; do
        took=$(nanoseconds "${model[@]}")
        ours=$((took < ours ? took : ours))
        took=$(nanoseconds "${model[@]}" --threads 2)
        threaded=$((took < threaded ? took : threaded))
        [ -n "$peer" ] || continue
        took=$(nanoseconds "$peer" "$dump") || { echo "$peer failed on $dump" >&2 && exit 1; }
        theirs=$((took < theirs ? took : theirs))
        compared=($((theirs / 1000000)) "$(ratio $theirs $ours)")
    done
    row "$(basename "$dump" .rdp)" $((ours / 1000000)) "${compared[@]}" $((cycles * 1000 / ours))
    row "  --threads 2, same bytes" $((threaded / 1000000)) $((ours / 1000000)) \
        "$(ratio $ours $threaded)" $((cycles * 1000 / threaded))
done
