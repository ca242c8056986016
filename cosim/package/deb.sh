#!/bin/bash
# Writes the Debian package. Make sets BUILD, VERSION and SONAME.
set -euo pipefail
umask 022
architecture=$(dpkg --print-architecture)
package=$BUILD/goldpin_${VERSION}_$architecture.deb
work=$(mktemp -d "$BUILD/deb.XXXXXX")
trap 'rm -rf "$work"' EXIT
root=$work/debian/goldpin
docs=$root/usr/share/doc/goldpin
libdir=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)

# The project has no address, so a package's maintainer is whoever builds it.
name=${DEBFULLNAME:-$(git config user.name 2>/dev/null || id -un)}
address=${DEBEMAIL:-$(git config user.email 2>/dev/null || echo "$(id -un)@$(uname -n)")}

DESTDIR=$root PREFIX=/usr LIBDIR=$libdir bash cosim/package/install.sh install library program
binaries=(usr/bin/goldpin ".$libdir/$SONAME" usr/lib/goldpin/libgoldpin-dpi.so
    ".$libdir/libretro/goldpin_libretro.so")
(cd "$root" && strip --strip-unneeded -R .comment -R .note "${binaries[@]}")
strip --strip-debug -D "$root$libdir/libgoldpin.a"

cat >"$docs/changelog" <<END
goldpin ($VERSION) unstable; urgency=medium

  * See CHANGELOG.md.gz in this folder.

 -- $name <$address>  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
echo "Goldpin's sources state no copyright holder and no licence." >"$docs/copyright"
gzip -9n "$docs/changelog" "$docs/CHANGELOG.md" "$root/usr/share/man/man1/goldpin.1"

install -D -m 644 cosim/package/lintian-overrides "$root/usr/share/lintian/overrides/goldpin"

mkdir "$root/DEBIAN"
echo "Maintainer: $name <$address>" | cat - cosim/package/control >"$work/debian/control"
gzip -dc "$docs/changelog.gz" >"$work/debian/changelog"
echo "libgoldpin ${SONAME#*.so.} goldpin (>= $VERSION)" >"$root/DEBIAN/shlibs"
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)
(
    cd "$work"
    dpkg-shlibdeps --warnings=0 "${binaries[@]/#/debian/goldpin/}"
    dpkg-gencontrol -Pdebian/goldpin
)
dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "$work/package.deb" >/dev/null
mv "$work/package.deb" "$package"
echo "$package"
