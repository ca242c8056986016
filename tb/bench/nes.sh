#!/bin/bash
# usage: nes.sh BUILD ROM...
# Times whole processes, in turn, and keeps the best of three for each.
set -eu
# shellcheck source=tb/bench/timing.sh
. "$(dirname "$0")/timing.sh"
build=$1
shift
frames=3000
nestopia=${NESTOPIA:-$(echo /usr/lib/*/libretro/nestopia_libretro.so)}

printf '%-28s %14s %14s %7s\n' "NES, frames/s" "goldpin run" Nestopia ratio
for rom; do
    ours=$((1 << 62)) theirs=$((1 << 62))
    for _ in 1 2 3; do
        took=$(nanoseconds "$build/goldpin" run "$rom" --frames $frames --wav "$build/bench/sound.wav")
        ours=$((took < ours ? took : ours))
        took=$(nanoseconds "$build/bench/libretro_run" "$nestopia" "$rom" $frames)
        theirs=$((took < theirs ? took : theirs))
    done
    printf '%-28s %14d %14d %7s\n' "${rom##*/}" $((frames * 10 ** 9 / ours)) \
        $((frames * 10 ** 9 / theirs)) "$(ratio $theirs $ours)"
done
