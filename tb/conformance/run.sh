#!/bin/bash
# usage: run.sh BUILD DATA ROMS [sample]
# Runs the outside evidence. A check whose files are absent is skipped. With `sample`, only
# a minute's worth of the NES ROMs run in lockstep, and no N64 ROM.
build=$1 data=$2 roms=$3 sample=$4
goldpin=$build/goldpin
passed=0 failed=0 skipped=0
absent=77 # the exit code of a tool that found none of its files

# check NAME NEEDS COMMAND...
check() {
    local name=$1 needs=$2 output status=$absent
    shift 2
    if [ -e "$needs" ]; then
        output=$("$@" 2>&1)
        status=$?
    fi
    if [ "$status" = "$absent" ]; then
        echo "skip  $name"
        skipped=$((skipped + 1))
    elif [ "$status" = 0 ]; then
        echo "pass  $name: ${output##*$'\n'}"
        grep -E '^(FAIL|skip) ' <<<"$output" | sed 's/^/      /'
        passed=$((passed + 1))
    else
        echo "FAIL  $name"
        grep -v '^pass' <<<"$output" | head -n 40
        failed=$((failed + 1))
    fi
}

# shellcheck disable=SC2317 # called through check
lockstep_to_verdict() {
    "$goldpin" cosim "$@" --out "$build/conformance-out" >"$build/conformance.log"
    tr '\n' ' ' <"$build/conformance.log"
    grep -q '^program: passed' "$build/conformance.log"
}

# shellcheck disable=SC2317 # called through check
checked_log() {
    "$goldpin" check "$@" --socket cpu6502 --out "$build/conformance-out"
}

# shellcheck disable=SC2317 # called through check
functional_test() {
    "$goldpin" run "$1" --flat 0x400 --decimal | grep -F "parked: at \$3469"
}

# shellcheck disable=SC2317 # called through check
scenes_in_lockstep() {
    local seed=0 dump
    for dump in "$@"; do
        seed=$((seed + 1))
        "$goldpin" cosim "$dump" --level bus --stalls "$seed" --out "$build/conformance-out" \
            >"$build/conformance.log" || { cat "$build/conformance.log" && return 1; }
    done
    echo "$seed scenes agree"
}

# Holds Right, B and A for 16 frames in every 40: it steers, overloads and asks for an upload.
# shellcheck disable=SC2317 # called through check
play_in_lockstep() {
    local movie=$build/conformance.fm2 frame buttons
    echo "version 3" >"$movie"
    for ((frame = 0; frame < $2; frame++)); do
        ((frame % 40 >= 5 && frame % 40 < 21)) && buttons=R.....BA || buttons=........
        echo "|0|$buttons|........||"
    done >>"$movie"
    "$goldpin" cosim "$1" --input "$movie" --frames "$2" --out "$build/conformance-out"
}

# These samples have the VI read 237 of their 240 rows.
# shellcheck disable=SC2317 # called through check
draws_as_expected() {
    "$goldpin" "$1" "$2" --frames 10 --png "$build/conformance.png" --out "$build/conformance-out" &&
        "$build/conform-same_pictures" "$build/conformance.png" "$3" 237
}

# usage: trace_differs FILE FIRST CYCLES KIND AGREES_AT [DIFFERS_AT]
# shellcheck disable=SC2317 # called through check
trace_differs() {
    local run=("$goldpin" check "$1" --socket cpu6502 --out "$build/conformance-out") survey
    survey=$("${run[@]}" --survey)
    echo "$survey"
    grep -q "^DIVERGED at cycle $2:" <<<"$survey" && grep -q "^differs: on $3 cycles" <<<"$survey" &&
        [ "$(sed '1,/^cause  /d; s/ .*//' <<<"$survey")" = "$4" ] &&
        { [ -z "$6" ] || "${run[@]}" --level "$6" | grep -q ^DIVERGED; } &&
        "${run[@]}" --level "$5" && "${run[@]}" --allow "$4"
}

for folder in "$data" "$roms"; do
    [ -z "$folder" ] || [ -d "$folder" ] || { echo "There is no folder $folder" >&2 && exit 2; }
done
data=${data:-/nonexistent} roms=${roms:-/nonexistent}

for on in model rtl; do
    for set in cpu-opcodes cpu-interrupts; do
        check "$set on the $on" "$data/$set" "$goldpin" test --on "$on" "$data/$set"/*.json
    done
done
check "ppu-vblank.tsv" "$data/ppu-vblank.tsv" "$build/conform-vblank" "$data/ppu-vblank.tsv"
check "nestest.log, from its own bytes" "$data/nestest.log" \
    checked_log "$data/nestest.log"
check "nestest.log, from the ROM" "$roms/other" \
    checked_log "$roms/other/nestest.log" --rom "$roms/other/nestest.nes"

trace=$data/traces/t65.csv
check "T65's trace" "$trace" trace_differs "$trace" 26 121 branch-dummy-addr effects
trace=$data/traces/fpganes.csv
check "fpganes's trace" "$trace" trace_differs "$trace" 16 987 jsr-early-push instr effects

# check_roms NAME TOOL TABLE SAMPLE
check_roms() {
    local tool=$build/conform-$2 table=$data/$3 needs=$roms
    [ -e "$table" ] || needs=$table
    check "$1 on the model" "$needs" "$tool" model "$table" "$roms"
    check "$1 in lockstep${sample:+, a sample}" "$needs" "$tool" lockstep "$table" "$roms" "${sample:+$4}"
}
check_roms "the NES suites" nes_suites nes-suites.tsv \
    '4015_cleared|cli_latency|dmc_basics|MMC3_alt|pal.*08|dma_4016'
check_roms AccuracyCoin accuracycoin accuracycoin.tsv '^Open Bus'
rom=$roms/ppu_vbl_nmi/ppu_vbl_nmi.nes
check "ppu_vbl_nmi on the lone CPU" "$rom" lockstep_to_verdict "$rom" --socket cpu6502
[ -n "$sample" ] && frames=10 || frames=160
for rom in "$build"/sw/nes/*.nes; do
    check "${rom##*/} in lockstep" "$rom" play_in_lockstep "$rom" "$frames"
done
image=$roms/6502_functional_test.bin
check "6502 functional test" "$image" functional_test "$image"

vectors=$data/rsp-console
for on in model rtl/cores/rsp.yaml; do
    check "rsp-console on ${on%%/*}, with our programs" "$vectors" \
        "$build/conform-rsp_console" "$on" "$vectors"
    [ -e "$vectors" ] && programs=$roms/gengolden || programs=$vectors
    check "rsp-console on ${on%%/*}, with upstream's programs" "$programs" \
        "$build/conform-rsp_console" "$on" "$vectors" "$programs"
done

rom=$roms/n64-systemtest.z64
check "n64-systemtest on the model" "$rom" bash tb/conformance/systemtest.sh "$goldpin" run "$rom"
[ -n "$sample" ] || check "n64-systemtest in lockstep" "$rom" \
    bash tb/conformance/systemtest.sh "$goldpin" cosim "$rom" --out "$build/conformance-out"

for set in rdp rdp-bench; do
    for on in model rtl; do
        check "$set on the $on" "$data/$set" "$goldpin" test --on "$on" "$data/$set/index.tsv"
    done
done
check "rdp in lockstep, with stalls" "$data/rdp" scenes_in_lockstep "$data/rdp"/*.rdp
check "the RDP's battery on the rtl" "$data/rdp" \
    "$goldpin" verify --socket rdp --out "$build/conformance-out"
check "wild RDP lists in lockstep" "$data/rdp" \
    "$goldpin" fuzz --socket rdp --wild --out "$build/conformance-out"
results=$data/rdp-timing/sample_results.txt
check "rdp-timing" "$results" "$build/conform-rdp_timing" "$results"

for name in no_rsp rsp_hardcoded rsp_rectangle rsp_rectangle_texture rsp_triangle; do
    rom=$roms/naken/sample_$name.z64 want=$data/n64-samples/sample_$name.png
    [ -e "$want" ] && needs=$rom || needs=$want
    check "sample_$name on the model" "$needs" draws_as_expected run "$rom" "$want"
    [ -n "$sample" ] ||
        check "sample_$name in lockstep" "$needs" draws_as_expected cosim "$rom" "$want"
done

echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
