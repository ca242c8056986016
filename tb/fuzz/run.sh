#!/bin/bash
# Fuzzes the bundled RTL, guided and not, and then faults of tb/faults, which must shrink to ten.
# With a second argument, only a sample: one round on each core, and faults that `make test` builds.
set -u
build=$1 sample=${2:-}
out=$build/fuzz-out
rm -rf "$out"
passed=0 failed=0

check() {
    if "${@:2}"; then passed=$((passed + 1)); else failed=$((failed + 1)) && echo "FAILED: $1"; fi
}

agrees() {
    local report
    report=$("$build/goldpin" fuzz --out "$out" --socket "$@") && echo "$*: ${report##*covered: }"
}

shrinks() {
    local report
    report=$("$build/goldpin" fuzz --out "$out" --core "$build/faults/$1/cores/$2.yaml")
    [ $? = 1 ] && [[ $report =~ shrunk:\ +to\ ([0-9]+)\ ([a-z]+) ]] &&
        echo "$1: ${BASH_REMATCH[1]} ${BASH_REMATCH[2]}" && [ "${BASH_REMATCH[1]}" -le 10 ]
}

faults=(irq-edge:cpu6502 two-habits:cpu6502 sbc-no-borrow:nes rsp-round-clamp:rsp)
if [ "$sample" ]; then
    check cpu6502 agrees cpu6502
    check ppu2c02 agrees ppu2c02 --instructions 120000
    check nes agrees nes --instructions 120000
else
    for socket in cpu6502 ppu2c02 nes rsp rdp rcp; do
        check $socket agrees $socket
        check "$socket, unguided" agrees $socket --unguided
    done
    faults+=(nmi-late:cpu6502 hit-any-sprite:ppu2c02 sprite-priority:ppu2c02 no-suppression:ppu2c02
        rsp-stale-high:rsp rdp-magic-square:rdp)
fi
for fault in "${faults[@]}"; do
    check "$fault" shrinks "${fault%:*}" "${fault#*:}"
done

echo "$passed passed, $failed failed"
[ $failed = 0 ]
