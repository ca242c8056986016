#!/bin/bash
# usage: install.sh install|uninstall PART...
# Both verbs walk the one list below. Make sets BUILD, VERSION, SONAME, PREFIX, LIBDIR and DESTDIR.
set -euo pipefail
shopt -s globstar extglob nullglob
umask 022
verb=$1
shift

for folder in "$PREFIX" "$LIBDIR"; do
    [[ $folder = /* ]] || { echo "PREFIX and LIBDIR must start with /, and '$folder' does not." >&2 && exit 2; }
done

# put MODE FOLDER FILE...
put() {
    local mode=$1 folder=$DESTDIR$2 names
    shift 2
    if [ "$verb" = install ]; then
        install -D -m "$mode" -t "$folder" -- "$@"
    else
        names=("${@##*/}")
        rm -f -- "${names[@]/#/"$folder"/}"
    fi
}

# put_tree FOLDER TREE SUFFIXES: the tree's files of those kinds, in its subfolders.
put_tree() {
    local from files
    for from in "$2"/**/; do
        files=("$from"*.@($3))
        [ ${#files[@]} = 0 ] || put 644 "$1${from#"$2"}" "${files[@]}"
    done
}

# put_built FOLDER SOURCES SUFFIX: what is built from each source, whether or not it is there.
put_built() {
    local sources=("$2"/*.s) built
    built=("${sources[@]/%.s/.$3}")
    put 644 "$1/$2" "${built[@]/#/"$BUILD"/}"
}

pkg_config_file() {
    cat <<END
prefix=${PREFIX//#/\\#}
libdir=${1//#/\\#}
includedir=\${prefix}/include
datadir=\${prefix}/share/goldpin

Name: goldpin
Description: Cycle-exact models of the NES and of the N64's RSP and RDP
Version: $VERSION
Cflags: "-I\${includedir}"
Libs: "-L\${libdir}" -lgoldpin
END
}

library() {
    local link=$DESTDIR$LIBDIR/libgoldpin.so pc=$DESTDIR$LIBDIR/pkgconfig/goldpin.pc
    put 644 "$PREFIX/include/goldpin" cmodel/include/goldpin/*.h
    put 644 "$PREFIX/include/goldpin/systemc" cosim/bridges/systemc/*.h
    put 644 "$LIBDIR" "$BUILD/libgoldpin.a" "$BUILD/$SONAME"
    rm -f -- "$link" "$pc"
    if [ "$verb" = install ]; then
        ln -s "$SONAME" "$link"
        mkdir -p -- "${pc%/*}"
        pkg_config_file "${LIBDIR/#"$PREFIX"\//\$\{prefix\}/}" >"$pc"
    fi
}

# The data folder mirrors a checkout, so that bundled_path() and the docs name a file alike in both.
program() {
    local data=$PREFIX/share/goldpin docs=$PREFIX/share/doc/goldpin kind
    put 755 "$PREFIX/bin" "$BUILD/goldpin"
    put 644 "$PREFIX/share/man/man1" "$BUILD/goldpin.1"
    put 644 "$PREFIX/share/bash-completion/completions" cosim/package/completion/goldpin
    put 644 "$docs" README.md CHANGELOG.md
    put_tree "$docs/docs" docs 'md|png'

    put 644 "$data/cosim/cores" cosim/cores/{adapter.cpp,data_files.cpp,data_files.h}
    put 644 "$data/cosim/cores/vhdl" cosim/cores/vhdl/bench.vhd
    put 644 "$data/cosim/engine" cosim/engine/core_abi.h
    put_tree "$data/rtl" rtl 'sv|svh|v|vhd|yaml'
    for kind in early-address divided-clock vhdl-active-low slow-rsp own-rdp; do
        put_tree "$data/tb/cores/$kind" "tb/cores/$kind" 'sv|vhd|yaml'
    done

    put_tree "$data/sw" sw 's|inc|cfg|ld'
    for kind in {nes,nes/broken}:{nes,dbg} n64:{elf,rsp} n64/{samples,broken}:z64; do
        put_built "$data" "sw/${kind%:*}" "${kind#*:}"
    done

    put 644 "$PREFIX/lib/goldpin" "$BUILD/libgoldpin-dpi.so"
    put 644 "$data/dpi" cosim/bridges/dpi/*.{sv,svh}
    if [ "$verb" = uninstall ] || [ -e "$BUILD/goldpin_libretro.so" ]; then
        put 644 "$LIBDIR/libretro" "$BUILD/goldpin_libretro.so"
        put 644 "$PREFIX/share/libretro/info" "$BUILD/goldpin_libretro.info"
    else
        echo "The libretro core is not built. To add it: make libretro install"
    fi
}

for part in "$@"; do
    "$part"
done

if [ "$verb" = uninstall ]; then
    for folder in "$DESTDIR$PREFIX"/{include,lib,share,share/doc}/goldpin; do
        [ ! -d "$folder" ] || (cd "${folder%/*}" && find goldpin -type d -empty -delete)
    done
fi

# The loader finds a library in /usr/local/lib only through its cache.
if [ -z "$DESTDIR" ] && [ "$(id -u)" = 0 ] && [[ $LIBDIR = /usr/* ]]; then
    PATH=$PATH:/sbin ldconfig
fi
