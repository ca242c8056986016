#!/bin/bash
# usage: lockstep.sh BUILD [MANIFEST ROM]
# Times `goldpin cosim`, and the same Verilated core in a loop from bare/, on the same work: whole
# processes, in turn, by processor time, and the best of three for each. Both must leave the same
# memory. MANIFEST is another console's, to run bare against the bundled one in lockstep; ROM then
# stands in for the demo.
set -eu
# shellcheck source=tb/bench/timing.sh
. "$(dirname "$0")/timing.sh"
project=$(realpath "$(dirname "$0")/../..") build=$(realpath "$1") other=${2:-}
rom=$(realpath "${3:-$build/sw/nes/bounce.nes}")
work=$build/bench goldpin=$build/goldpin

processor_ms() {
    local TIMEFORMAT='%3U %3S' user system
    { time "$@" >/dev/null 2>&3; } 3>&2 2>"$work/time" || { echo "Failed: $*" >&2 && exit 1; }
    read -r user system <"$work/time"
    echo $((10#${user//[.,]/} + 10#${system//[.,]/}))
}

# Beside the program are its data files.
run_bare() (cd "${1%/*}" && "$@")

row() { printf '%-28s %14s %14s %7s\n' "$@"; }

# usage: compare TITLE MANIFEST, with the arguments of either side in `cosim` and `bare`.
compare() {
    local program cycles ours=$((1 << 62)) theirs=$((1 << 62)) took
    program=$("$work/bare_build" "$2" "$project" "$build/cmodel/n64/rdram.o")
    cycles=$("$goldpin" cosim "${cosim[@]}" | sed -n 's/^AGREED on \([0-9]*\) cycles.*/\1/p')
    [ -n "$cycles" ] || { echo "$1: lockstep did not agree" >&2 && exit 1; }
    for _ in 1 2 3; do
        took=$(processor_ms "$goldpin" cosim "${cosim[@]}")
        ours=$((took < ours ? took : ours))
        took=$(processor_ms run_bare "$program" "${bare[@]}" "$work/bare.memory")
        theirs=$((took < theirs ? took : theirs))
    done
    row "$1" "$(ratio "$cycles" $((ours * 1000)))" "$(ratio "$cycles" $((theirs * 1000)))" \
        "$(ratio $theirs $ours)"
}

same_memory() { cmp -n "$(stat -c %s "$work/cosim.memory")" "$work"/{cosim,bare}.memory; }

row "Lockstep, M cycles/s" "goldpin cosim" "a bare loop" ratio

nes_cycles=1500000
cosim=("$rom" --cycles "$nes_cycles" --dump "cpu:0:0x800=$work/cosim.memory")
bare=("$rom" "$nes_cycles")
compare "NES, ${rom##*/}" "$project/rtl/cores/nes.yaml"
same_memory
# Another console need not keep the same time, and so may leave other memory.
[ -z "$other" ] || compare "NES, against ${other##*/}" "$other"

# The word at DMEM 0 counts the passes. One cycle of the model turns the program into an image.
printf '\0\0\x08\0' >"$work/passes.dmem"
cosim=("$build/sw/n64/transform.elf" --dmem "$work/passes.dmem" --cycles 1000000000)
"$goldpin" run "${cosim[@]::3}" --cycles 1 --dump "dmem:0:4096=$work/rsp.dmem" \
    --dump "imem:0:4096=$work/rsp.imem" >/dev/null
cat "$work"/rsp.{dmem,imem} >"$work/rsp.image"
cosim+=(--dump "dmem:0:4096=$work/cosim.memory")
bare=("$work/rsp.image")
compare "RSP, transform" "$project/rtl/cores/rsp.yaml"
same_memory

"$work/rdp_scene" "$work/lockstep.rdp" 2
cosim=("$work/lockstep.rdp" --dump "rdram:0:0x240000=$work/cosim.memory")
bare=("$work/lockstep.rdp")
compare "RDP, triangles" "$project/rtl/cores/rdp.yaml"
same_memory
