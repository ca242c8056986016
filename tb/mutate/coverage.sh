#!/bin/bash
# Verilator's line and toggle coverage of one unit under `verify`.
# usage: coverage.sh BUILD UNIT SOCKET RTL_FOLDER TOGGLE_BITS WHAT_GOLDPIN_LINKS...
set -euo pipefail
build=$1 unit=$2 socket=$3 rtl=$4 bits=$5
shift 5
work=$build/coverage/$unit
program=$build/goldpin-coverage-$unit
include=$(verilator --getenv VERILATOR_ROOT)/include
rm -rf "$work" && mkdir -p "$work"

verilator --cc --prefix Vcore --Mdir "$work" -O3 --x-assign 0 --x-initial 0 --coverage-line \
    --coverage-toggle --coverage-max-width "$bits" "-I$rtl" "rtl/cores/${socket}_core.sv"
sed -nE -e 's/VL_IN/true,/; s/VL_OUT/false,/' \
    -e 's/ *(true|false),[0-9W]*\(&(\w+),([0-9]+),0.*/PORT(\2, \3 + 1, \1)/p' "$work/Vcore.h" >"$work/ports.inc"
# There is one thread, and atomic counters would take most of its time.
sed -i -e 's/std::atomic<uint32_t>/uint32_t/' -e 's/\.fetch_add(1, std::memory_order_relaxed)/++/' "$work"/Vcore*
cat "$work"/Vcore*__Slow.cpp "$include"/verilated{,_threads,_cov}.cpp >"$work/cold.cc"
rm "$work"/Vcore*__Slow.cpp
cat "$work"/Vcore*.cpp tb/mutate/counting_core.cpp >"$work/hot.cc"
flags=(-std=gnu++17 -w -DVM_COVERAGE=1 -DVL_TIME_CONTEXT -Icosim -Itb "-I$include" "-I$include/vltstd")
g++ "${flags[@]}" -include mutate/counters.h -c "$work/cold.cc" -o "$work/cold.o"
g++ "${flags[@]}" -O1 "$work/hot.cc" "$work/cold.o" "$@" -pthread -o "$program" \
    -Wl,--wrap=verilated_load,--wrap=core_digest

"$program" verify --socket "$socket" --threads 1 --out "$work" >"$work/verify.txt" 2>"$work/points.tsv" ||
    { grep -hv '^v_' "$work/verify.txt" "$work/points.tsv"; exit 1; }

# A point counts once, however many instances its module has. Branches count with the lines.
awk -F '\t' -v unit="$unit" -v rtl="$rtl/" -v missed="$work/missed.txt" '
    index($2, rtl) == 1 && $4 !~ /^unused/ {
        reached[($1 ~ /^v_toggle/ ? "toggle" : "line") " " $2 ":" $3 " " $4] += $5
    }
    END {
        for (point in reached) {
            split(point, words, " ")
            all[words[1]]++
            if (reached[point]) hit[words[1]]++
            else print point | "sort -V >\"" missed "\""
        }
        printf "%s: lines %d of %d (%.1f%%), toggles %d of %d (%.1f%%); the rest are in %s\n", unit,
            hit["line"], all["line"], 100 * hit["line"] / all["line"],
            hit["toggle"], all["toggle"], 100 * hit["toggle"] / all["toggle"], missed
    }' "$work/points.tsv"
