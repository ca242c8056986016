#!/bin/bash
# Writes the source tarball. Make sets BUILD and VERSION.
set -euo pipefail
name=goldpin-$VERSION
tarball=$BUILD/$name.tar.gz
mkdir -p "$BUILD"
trap 'rm -f "$tarball.part"' EXIT

# In a checkout, only what git tracks: people keep ROMs and cores of their own there.
if [ -e .git ]; then
    git ls-files -z
else
    find .ci .clang-* .gitignore Makefile README.md CHANGELOG.md cmodel cosim docs rtl sw tb ! -type d -print0
fi | LC_ALL=C sort -z |
    tar -czf "$tarball.part" --owner=0 --group=0 --numeric-owner --mode=u+w,go=u-w \
        --transform "s,^,$name/,S" --null -T -
mv "$tarball.part" "$tarball"
echo "$tarball"
