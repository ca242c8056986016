#!/bin/bash
# usage: n64.sh BUILD [ROMS]
# Times whole processes, and keeps the best of three. It fails if a ROM is slower than a console.
set -eu
shopt -s nullglob
# shellcheck source=tb/bench/timing.sh
. "$(dirname "$0")/timing.sh"
build=$1 roms=${2:-/nonexistent}
frames=300 nanoseconds_per_cycle=16 status=0

printf '%-36s %10s %10s\n' "N64, $frames frames" frames/s "x console"
for rom in "$build"/sw/n64/samples/*.z64 "$roms"/naken/*.z64; do
    model=("$build/goldpin" run "$rom" --frames "$frames" --wav "$build/bench/sound.wav")
    cycles=$("${model[@]}" | sed -n 's/^ran .* \([0-9]*\) cycles.*/\1/p')
    ours=$((1 << 62)) console=$((cycles * nanoseconds_per_cycle))
    for _ in 1 2 3; do
        took=$(nanoseconds "${model[@]}")
        ours=$((took < ours ? took : ours))
    done
    printf '%-36s %10d %10s\n' "${rom##*/}" $((frames * 10 ** 9 / ours)) "$(ratio $console $ours)"
    ((ours < console)) || { echo "${rom##*/} is slower than a console" >&2 && status=1; }
done
exit $status
