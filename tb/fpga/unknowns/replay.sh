#!/bin/bash
# replay.sh BASE SOCKET RTL FOLDER: replays BASE.rows under Icarus, on the socket's core in a copy of
# RTL that has no initial values. FOLDER, inside RTL, holds the core's modules.
set -eu
base=$1 socket=$2 rtl=$1.rtl folder=$4 here=$(dirname "$0")
rm -rf "$rtl" && cp -R "$3" "$rtl"
mapfile -t sources < <(find "$rtl/$folder" -name '*.sv' | LC_ALL=C sort)
mapfile -t includes < <(find "$rtl/$folder" -type d -printf '-I%p\n')
mapfile -t not_roms < <(printf '%s\n' "${sources[@]}" | grep -vE '/(rsp_divide|rdp_perspective)\.sv$')
sed -i -e '/^ *initial begin$/,/^  end$/d' -e '/^ *initial .*;$/d' "${not_roms[@]}"
iverilog -g2012 -o "$base.vvp" -s bench -I"$here" "${includes[@]}" -DCORE="${socket}_core" \
    -DPINS="\"$base.svh\"" -DEXEMPTIONS="\"$socket.svh\"" \
    "$here/bench.sv" "$rtl/cores/${socket}_core.sv" "${sources[@]}" 2>"$base.log" ||
    { grep -v sorry: "$base.log"; exit 2; }
# The second is how Icarus compiles a value in a declaration.
if grep -E '^[^/]*\binitial\b' "${not_roms[@]}" || grep -q ', [$]init;' "$base.vvp"; then
    echo "an initial value is left in the RTL, and might hide a missing reset"
    exit 2
fi
# A loop of no delay would never end.
ulimit -t 300
vvp -n "$base.vvp" +rows="$base.rows"
