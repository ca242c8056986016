#!/bin/bash
# usage: rsp.sh BUILD [PLUGIN]
# Times whole processes on each loop, in turn, and keeps the best of three for each.
set -eu
# shellcheck source=tb/bench/timing.sh
. "$(dirname "$0")/timing.sh"
build=$1 plugin=${2:-}
work=$build/bench

row() { printf '%-28s %14s %14s %7s\n' "$@"; }

# The word at DMEM 0 counts the passes.
printf '\0\4\0\0' >"$work/passes.dmem"

# usage: time_loop NAME KIND
time_loop() {
    local program=$build/sw/n64/$1.elf ours=$((1 << 62)) theirs=$((1 << 62)) count took
    local model=("$build/goldpin" run "$program" --dmem "$work/passes.dmem" --cycles 4000000000
        --dump "dmem:0:4096=$work/ours.dmem")
    count=$("${model[@]}" | sed -n 's/^ran \([0-9]*\) .*/\1/p')
    for _ in 1 2 3; do
        took=$(nanoseconds "${model[@]}")
        ours=$((took < ours ? took : ours))
        [ -n "$plugin" ] || continue
        took=$(nanoseconds "$work/rsp_plugin_run" "$plugin" "$program" "$work/passes.dmem" \
            "$work/theirs.dmem" 2>"$work/plugin.log") || { cat "$work/plugin.log" && exit 1; }
        theirs=$((took < theirs ? took : theirs))
    done
    if [ -n "$plugin" ]; then
        cmp "$work/ours.dmem" "$work/theirs.dmem"
        row "$1, $2" "$(ratio $((count * 1000)) $ours)" "$(ratio $((count * 1000)) $theirs)" \
            "$(ratio $theirs $ours)"
    else
        row "$1, $2" "$(ratio $((count * 1000)) $ours)" skipped ""
    fi
}

row "RSP, M instructions/s" goldpin "the plugin" ratio
time_loop lighting vector
time_loop transform "half and half"
time_loop sort scalar
