#!/bin/bash
# usage: run.sh BUILD DATA ROMS
# Runs the outside evidence. A check whose files are absent is skipped.
build=$1 data=$2 roms=$3
goldpin=$build/goldpin
passed=0 failed=0 skipped=0

# check NAME NEEDS COMMAND...
check() {
    local name=$1 needs=$2 output
    shift 2
    if [ ! -e "$needs" ]; then
        echo "skip  $name"
        skipped=$((skipped + 1))
    elif output=$("$@" 2>&1); then
        echo "pass  $name: ${output##*$'\n'}"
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
    "$build/conform-nestest" "$data/nestest.log"
check "nestest.log, from the ROM" "$roms/other" \
    "$build/conform-nestest" "$roms/other/nestest.log" "$roms/other/nestest.nes"

for suite in ppu_vbl_nmi ppu_vbl_nmi/rom_singles instr_test-v5 instr_test-v5/rom_singles cpu_reset \
    cpu_dummy_writes oam_read oam_stress ppu_open_bus; do
    check "$suite" "$roms/$suite" "$goldpin" test "$roms/$suite"/*.nes
done
for suite in vbl_nmi_timing sprite_hit_tests_2005.10.05 sprite_overflow_tests branch_timing_tests; do
    check "$suite" "$roms/$suite" "$goldpin" test --result-byte 0xF8 --frames 400 "$roms/$suite"/*.nes
done
for rom in "$roms"/ppu_vbl_nmi/rom_singles/*.nes; do
    check "ppu_vbl_nmi/${rom##*/} in lockstep" "$rom" lockstep_to_verdict "$rom"
done
rom=$roms/ppu_vbl_nmi/ppu_vbl_nmi.nes
check "ppu_vbl_nmi on the lone CPU" "$rom" lockstep_to_verdict "$rom" --socket cpu6502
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

echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
