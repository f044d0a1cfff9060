#!/bin/sh
# Installs Marengo from a `make dist` archive and from the Debian package, and uses each with its
# sources gone.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require_web libncurses-dev dpkg-dev curl

# usage: try PREFIX LIBRARY_FOLDER
try() (
    expect_programs "$1/bin" "$1/share/doc/marengo/data/openings.txt"
    for program in "$1"/bin/*; do ls "$1/share/man/man1/${program##*/}".1* >/dev/null; done
    # pkg-config cannot quote every character of a path, and the tree may be moved.
    cp -a "$1" "$work/moved" && cd "$work"
    export PKG_CONFIG_PATH="$work/moved/$2/pkgconfig" LD_LIBRARY_PATH="$work/moved/$2"
    # shellcheck disable=SC2046 # the flags are several words
    cc moved/share/doc/marengo/examples/bot.c $(pkg-config --cflags --libs marengo) -o bot
    printf 'position startpos\ngo\n' | ./bot | grep -q '^bestmove ' || fail "$1: the bot is mute"
    rm -r moved
)

build dist deb
package=build/marengo_${version}_$(dpkg --print-architecture).deb
dpkg-deb --field "$package" Depends | grep -q libjansson || fail "the package lacks its libraries"
dpkg-deb --extract "$package" "$work/unpacked"
try "$work/unpacked/usr" "lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)"

mkdir "$work/my sources"
tar -xzf "build/marengo-$version.tar.gz" -C "$work/my sources"
set -- "DESTDIR=$work/stage d" "PREFIX=/it's here"
make -s -C "$work/my sources/marengo-$version" -j "$(processors)" install "$@" >/dev/null
rm -r "$work/my sources"
try "$work/stage d/it's here" lib
make -s uninstall "$@" >/dev/null
[ -z "$(find "$work/stage d" ! -type d)" ] || fail "uninstall left files"
