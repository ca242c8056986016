#!/bin/bash
# usage: run.sh [CHECK...]
# What `make install`, `dist` and `deb` give. Nothing is installed outside a temporary folder.
set -u
unset MAKEFLAGS MAKELEVEL DESTDIR
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
prefix="$work/it's a #1 prefix"
version=$(build/goldpin --version) version=${version#goldpin }
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

# Unlike `!`, this stops a check.
not() {
    if "$@"; then echo "should have failed: $*" && return 1; fi
}

files_in() {
    (cd "$1" && find . ! -type d | sort)
}

staging_gives_the_same_files() {
    local stage="$work/a stage"
    (umask 077 && make -s install DESTDIR="$stage" PREFIX="$prefix")
    diff -r "$stage$prefix" "$prefix"
    diff -r -x build.mk rtl "$prefix/share/goldpin/rtl"
    diff -r docs "$prefix/share/doc/goldpin/docs"
    diff /dev/null <(find "$stage" ! -perm -o=r -o -type d ! -perm -o=x)
    not grep -rIlF "$checkout/" "$stage"
    not make -s install DESTDIR="$stage/" PREFIX=relative
}

uninstall_leaves_only_the_users_files() {
    local stage="$work/another stage"
    make -s install DESTDIR="$stage" LIBDIR="/usr/lib 64"
    touch "$stage/usr/local/share/goldpin/rtl/mine.sv"
    make -s uninstall DESTDIR="$stage" LIBDIR="/usr/lib 64"
    diff <(files_in "$stage") - <<<./usr/local/share/goldpin/rtl/mine.sv
    [ ! -e "$stage/usr/local/include/goldpin" ]
}

each_header_compiles_alone() {
    local flags=(-Wall -Wextra -Werror -fsyntax-only "-I$prefix/include") header
    mkdir "$work/headers"
    for header in "$prefix"/include/goldpin/*.h; do
        printf '#include <goldpin/%s>\nextern int unit;\n' "${header##*/}" >"$work/headers/${header##*/}.c"
    done
    gcc -std=c11 -pedantic "${flags[@]}" "$work"/headers/*.c
    g++ -std=c++11 -pedantic -xc++ "${flags[@]}" "$work"/headers/*.c
}

# From C++, so that a header without extern "C" fails too.
all_that_is_declared_links_and_no_more() {
    cd "$work"
    cat headers/*.c >all.c
    gcc "-I$prefix/include" -fsyntax-only -aux-info declared all.c
    {
        sed -nE 's/.*goldpin.*\*\/ extern [^(]*\b(gp_\w+) \(.*/\1/p' declared
        gcc "-I$prefix/include" -E all.c | tr -d '\n' | grep -oP 'extern const [^;]*;' | grep -oP 'gp_\w+(?=[[,;])'
    } | sort >names
    nm -D --defined-only -j "$prefix/lib/libgoldpin.so" | sort | diff names -
    diff /dev/null <(nm -g --defined-only -j "$prefix/lib/libgoldpin.a" | grep -v '^gp_')
    sed 's/.*/auto *use_& = \&&;/' names | cat all.c - <(echo 'int main() {}') >all.cpp
    eval "g++ all.cpp $(pkg-config --cflags --libs goldpin) -o shared"
    LD_LIBRARY_PATH=$prefix/lib ./shared
    readelf -d shared | grep -F "[libgoldpin.so.${version%.*}]"
    diff /dev/null <(readelf -d "$prefix/lib/libgoldpin.so" | grep NEEDED | grep -v 'libc\.so\|ld-linux')
    [ "$(pkg-config --modversion goldpin)" = "$version" ]
    [ "$(pkg-config --variable=datadir goldpin)" = "$prefix/share/goldpin" ]
}

the_library_needs_only_a_compiler() {
    local tool
    mkdir "$work/tools"
    for tool in sh make sed find nproc uname clang; do ln -s "$(command -v $tool)" "$work/tools"; done
    PATH=$work/tools make -n install-lib CC=clang BUILD="$work/lib" >"$work/plan" 2>"$work/errors"
    diff /dev/null "$work/errors"
    not grep -E 'packages|glib' "$work/plan"
    # Each of those compilations, without the time that code takes.
    sed -n 's/^clang \(.*\) -MMD -MP -c \([^ ]*\) .*/clang \1 -Werror -fsyntax-only \2/p' "$work/plan" >"$work/parse"
    [ "$(wc -l <"$work/parse")" = "$(find cmodel -name '*.c' | wc -l)" ]
    sh -e "$work/parse"
}

table_options() {
    sed -nE 's/^    \{"([a-z0-9-]+)", .*FIELD.*/--\1/p' cosim/cli/options.c | sort
}

the_man_page_has_each_option() {
    local page=$prefix/share/man/man1/goldpin.1
    mandoc -Tlint -Wwarning "$page"
    mandoc -Tascii "$page" | sed 's/.\x08//g' >"$work/page"
    grep -oP '^ {7}\K--[^ ]+' "$work/page" | sort -u | diff <(table_options) -
    grep -A1 -F -e '--dump SPACE:ADDR:LEN=FILE' "$work/page" | grep 'write memory at the end'
    grep "goldpin $version" "$work/page"
}

completed() {
    COMP_WORDS=("$prefix/bin/goldpin" "$@") COMP_CWORD=$#
    _goldpin "${COMP_WORDS[0]}" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}" || true
    echo "${COMPREPLY[*]}"
}

completion_has_each_option() {
    local command
    # shellcheck source=/dev/null
    . "$prefix/share/bash-completion/completions/goldpin"
    # shellcheck disable=SC2317 # the real one works only at a prompt
    compopt() { COMPREPLY=("$2"); }
    for command in $(completed ''); do
        [[ $command = -* ]] || completed "$command" -
    done | tr ' ' '\n' | sort -u | diff <(table_options) -
    [ "$(completed d)" = "diff doctor" ]
    [ "$(completed run --json --fr)" = --frames ]
    [ "$(completed verify --socket r)" = "rsp rdp rcp" ]
    [ "$(completed cosim --level = '')" = "bus effects instr result" ]
    [ "$(completed run --region '')" = "ntsc pal dendy" ]
    [ "$(completed run --frames '')" = "" ]
    [ "$(completed cosim --core '')$(completed cosim --json '')" = defaultdefault ]
    [ "$(completed cosim --out '')" = dirnames ]
}

the_tarball_has_all_that_the_build_needs() {
    tar -C "$work" -xf "$(make -s dist)"
    cd "$work/goldpin-$version"
    [ ! -e build ]
    make -n test installed lint >/dev/null
    diff <(tar -tf "$(make -s dist)") <(tar -tf "$checkout/build/goldpin-$version.tar.gz")
}

the_package_is_well_formed() {
    local package tool
    package=$(make -s deb)
    dpkg-deb -x "$package" "$work/un packed"
    diff /dev/null <(dpkg-deb -c "$package" | grep -v ' root/root ')
    [ "$(dpkg-deb -f "$package" Version)" = "$version" ]
    for tool in libglib verilator g++ gtkwave ghdl iverilog; do
        dpkg-deb -f "$package" Depends | grep -F "$tool"
    done
    # The address is whatever the machine that builds it has.
    lintian --allow-root --fail-on error --suppress-tags bogus-mail-host,bogus-mail-host-in-debian-changelog "$package"
}

as_user() {
    local drop=()
    [ "$(id -u)" != 0 ] || drop=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    "${drop[@]}" env -i HOME="$work/a home" PATH="$work/un packed/usr/bin:/usr/bin:/bin" "$@"
}

a_user_checks_a_core_with_the_package() {
    local data="$work/un packed/usr/share/goldpin" status=0
    mkdir -m 777 "$work/a home" "$work/my core"
    cd "$work/my core"
    cp "$data"/rtl/templates/cpu6502/* "$data"/rtl/nes/cpu/* .
    sed -i 's/# - your core.*/- cpu.sv/' core.yaml
    sed -i -E '/ (sync|a, x)/s|// ,|,|; s/^endmodule/assign cyc = 1;\
        cpu core(.clk_i(clk), .rst_i(rst), .soft_rst_i(0), .ce_i(1), .nmi_i(nmi), .irq_i(irq),\
        .rdy_i(rdy), .din_i(din), .addr_o(addr), .dout_o(dout), .we_o(we),\
        .sync_o(sync), .a_o(a), .x_o(x), .y_o(y), .s_o(s), .p_o(p));\n&/' wrapper.sv
    as_user goldpin run "$data/sw/n64/samples/triangle.z64" --frames 3 --png triangle.png
    as_user goldpin cosim "$data/sw/nes/bounce.nes" --core core.yaml --frames 4 | grep AGREED
    as_user goldpin verify --core core.yaml
    echo 'registers: {a: 1}' >>core.yaml
    as_user goldpin cosim "$data/sw/nes/bounce.nes" --core core.yaml --frames 4 || status=$?
    [ $status = 1 ]
    [ -s goldpin-out/diverge.fst ]
    not grep -rIlF "$checkout/" "$work/a home/.cache/goldpin"
}

[ $# != 0 ] || set -- staging_gives_the_same_files uninstall_leaves_only_the_users_files \
    each_header_compiles_alone all_that_is_declared_links_and_no_more \
    the_library_needs_only_a_compiler the_man_page_has_each_option completion_has_each_option \
    the_tarball_has_all_that_the_build_needs the_package_is_well_formed \
    a_user_checks_a_core_with_the_package
make -s install PREFIX="$prefix" || exit
passed=0 failed=0
for check in "$@"; do
    # Not as the condition itself, where bash would ignore -e.
    (set -ex && "$check") >"$work/log" 2>&1
    status=$?
    if [ $status = 0 ]; then
        echo "ok      ${check//_/ }" && passed=$((passed + 1))
    else
        echo "FAILED  ${check//_/ }" && tail -n 25 "$work/log" && failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ $failed = 0 ]
