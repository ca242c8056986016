#!/bin/bash
# usage: prove.sh OUT NAME [CHECK...]
# Runs the checks of the proof NAME, which are bounded, induction, cover and faults, and prints a
# line for each. Models, logs and counterexamples go to the folder OUT.
set -u
out=$1 name=$2 here=$(dirname "$0")
shift 2
[ $# != 0 ] || set -- bounded induction cover faults
IFS=$'\t' read -r _ parts induction bounded cover cuts free < <(grep "^$name"$'\t' "$here/proofs.tsv") ||
    { echo "FAIL  no proof is named $name" && exit; }

# model RTL STEM [RULE]: writes STEM.smt2. With RULE, that is the only claim checked. Memories become
# registers before flattening, so that a harness can name them. The RTL's own assertions are assumed.
model() {
    local rtl=$1 stem=$2 rule=${3:-} part file how reads='' options
    options="-formal -sv $(find "$rtl" -name '*.svh' -printf '-I%h ')"
    for part in $parts; do
        while read -r file; do
            [[ " $cuts " = *" $(basename "$file" .sv) "* ]] && how=-lib || how=-defer
            reads+="read_verilog $options $how $file; "
        done < <(find "$rtl/$part" -name '*.sv' | sort)
    done
    yosys -q -p "$reads read_verilog $options -defer $here/$name.sv
        hierarchy -top $name -chparam Induction $induction; rename -top $name
        ${cuts:+cutpoint t:${cuts// / t:}}
        proc; memory_collect; memory_map; chformal -assert2assume * $name %d
        flatten; select -assert-none a:hierconn
        ${free:+cutpoint w:${free// / w:}}
        ${rule:+select -assert-count 1 c:rule_$rule; chformal -remove -assert -cover c:* c:rule_$rule %d}
        setattr -unset keep w:*; opt_clean; opt -keepdc -fast; check -assert
        dffunmap; write_smt2 $stem.smt2" >"$stem.log" 2>&1
}

# solve MODEL STEM OPTION...
solve() {
    LC_ALL=C PATH=$here/solver:$PATH timeout "${SOLVER_SECONDS:-300}" yosys-smtbmc -s z3 --unroll \
        --logic QF_BV --noprogress "${@:3}" "$1.smt2" >"$2.log" 2>&1
}

# tell STATUS WHAT STEM
tell() {
    if [ "$1" = 0 ]; then
        echo "pass  $name: $2 ($SECONDS s)"
    else
        echo "FAIL  $name: $2; see $3.log"
        grep -sE 'ERROR|Assert failed|Unreached|Status' "$3.log" | sed 's/^/      /'
    fi
    SECONDS=0
}

# fault RULE FILE SCRIPT WHAT: the rule must fail, from states in which every claim held.
fault() {
    local stem=$out/fault-$((++planted))
    mkdir -p "$stem" && cp -R rtl/. "$stem" && sed -i "$3" "$stem/$2"
    if cmp -s "rtl/$2" "$stem/$2"; then
        echo "ERROR: the fault no longer matches anything in rtl/$2" >"$stem.log"
    elif model "$stem" "$stem" "$1"; then
        solve "$stem" "$stem" -t "$induction:$((induction + 24))" --smtc "$here/deep.smtc"
    fi
    grep -q "Assert failed in $name: rule_$1\$" "$stem.log"
    tell $? "rule $1 fails if $4" "$stem"
}

rm -rf "$out" && mkdir -p "$out"
model rtl "$out/model" || { tell 1 "the harness fits the RTL" "$out/model" && exit; }
planted=0
for check in "$@"; do
    case $check in
    bounded)
        # This is induction's base, so it must be the deeper.
        [ "$bounded" -gt "$induction" ] &&
            solve "$out/model" "$out/$check" -t "$bounded" --dump-vcd "$out/$check.vcd" \
                --smtc "$here/reset.smtc"
        tell $? "holds for $bounded clocks from reset" "$out/$check"
        ;;
    induction)
        solve "$out/model" "$out/$check" -i -t "$induction" --dump-vcd "$out/$check.vcd"
        tell $? "holds by induction over $induction" "$out/$check"
        ;;
    cover)
        solve "$out/model" "$out/$check" -c -t "$cover" && grep -q 'Reached cover' "$out/$check.log"
        tell $? "reaches its $(grep -c '^; yosys-smt2-cover' "$out/model.smt2") covers" "$out/$check"
        ;;
    faults)
        while IFS=$'\t' read -r _ rule file script what; do
            fault "$rule" "$file" "$script" "$what" </dev/null
        done < <(grep "^$name"$'\t' "$here/faults.tsv")
        ;;
    *) echo "FAIL  no check is named $check" ;;
    esac
done
