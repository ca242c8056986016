#!/bin/bash
# usage: diff.sh BUILD [MEGABYTES]
# Times `goldpin diff` on two VCDs of that size, and vcd2fst on the same two, once each.
set -eu
# shellcheck source=tb/bench/timing.sh
. "$(dirname "$0")/timing.sh"
build=$1 size=${2:-100}
folder=$(mktemp -d "$build/bench/diff.XXXXXX")
trap 'rm -rf "$folder"' EXIT

# Sets `took`, in ms of processor time, and `peak`, in MB, for a command that must exit with $1.
measure() {
    local code=0 user system
    command time -q -o "$folder/time" -f '%U %S %M' "${@:2}" >/dev/null || code=$?
    [ "$code" = "$1" ] || { echo "${*:2} exited with $code" >&2 && exit 1; }
    read -r user system peak <"$folder/time"
    took=$(((10#${user/./} + 10#${system/./}) * 10)) peak=$((peak * 1024 / 1000000))
}

row() { printf '%-28s %14s %14s %7s %14s\n' "$@"; }
row "Two VCDs of $size MB, ms" "goldpin diff" vcd2fst ratio "peak MB"
"$build/bench/vcd_scene" "$size" same >"$folder/a.vcd"
measure 0 vcd2fst "$folder/a.vcd" "$folder/a.fst"
for_a=$took
for kind in same:0:"the same" once:1:"differ once, near the end" always:1:"differ everywhere"; do
    IFS=: read -r scene code label <<<"$kind"
    "$build/bench/vcd_scene" "$size" "$scene" >"$folder/b.vcd"
    measure 0 vcd2fst "$folder/b.vcd" "$folder/b.fst"
    theirs=$((for_a + took))
    measure "$code" "$build/goldpin" diff "$folder/a.vcd" "$folder/b.vcd" --out "$folder"
    row "$label" "$took" "$theirs" "$(ratio $theirs $((took > 0 ? took : 1)))" "$peak"
done
