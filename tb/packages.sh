#!/bin/sh
# Installs the Debian or Ubuntu packages of one group, if any is missing. Elsewhere it lists them.
set -eu

case $1 in
make) packages="make" ;;
compiler) packages="gcc libc6-dev" ;;
build) packages="gcc libc6-dev g++ pkg-config libglib2.0-dev libjansson-dev libpng-dev libyaml-dev
    libarchive-dev libsndfile1-dev zlib1g-dev verilator gtkwave cc65 ghdl iverilog binutils-mips-linux-gnu" ;;
test) packages="libgtest-dev libsystemc-dev ccache python3 xvfb xauth sigrok-cli" ;;
sanitize) packages="clang libclang-rt-dev llvm" ;;
lint) packages="clang-format clang-tidy yosys shellcheck mypy black" ;;
fpga) packages="yosys nextpnr-ice40 python3" ;;
formal) packages="yosys z3 python3" ;;
libretro) packages="retroarch-dev libxxhash-dev" ;;
mutate) packages="python3" ;;
campaigns) packages="parallel" ;;
bench) packages="libretro-nestopia retroarch-dev time" ;;
deb) packages="dpkg-dev" ;;
installed) packages="lintian mandoc clang" ;;
*) echo "no package group is named $1" >&2 && exit 2 ;;
esac

# Make asks for several groups at once, and apt takes one at a time.
exec 9<"$0"
if command -v flock >/dev/null; then flock 9; fi

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    # shellcheck disable=SC2086 # one line of words
    echo "This needs the equivalents of these Debian packages:" $packages
    exit 0
fi

missing=
for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        command -v "$package" >/dev/null || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get update -qq || echo "Could not refresh the package lists; trying with the old ones."
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing \
    >/dev/null 9<&-
