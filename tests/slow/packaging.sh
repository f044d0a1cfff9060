#!/bin/sh
# Installs Marengo from a `make dist` archive, from a clone and from the Debian package, and runs
# each with its sources gone. The clone has the last commit; the others have the files as they are.
set -eu
root=$PWD
# shellcheck source=scripts/common.sh
. "$root/scripts/common.sh"
require libncurses-dev git dpkg-dev

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(make -s print-VERSION)

fail() {
    echo "packaging: $*" >&2
    exit 1
}

# usage: try ROUTE PREFIX
try() (
    PATH=$2/bin:$PATH
    mkdir "$work/$1" && cd "$work/$1"
    for program in marengo marengo-compare marengo-match marengo-play marengo-record marengo-train; do
        "$2/bin/$program" --version | grep -Fq " $version" || fail "$1: $program has no version"
        ls "$2/share/man/man1/$program".1* >/dev/null
    done
    echo 'go nodes 2000' | marengo | grep -q '^bestmove [0-9]' || fail "$1: no best move"
    marengo-match marengo marengo -each nodes=200 -rounds 1 -repeat -maxmoves 20 -quiet \
        -openings "file=$2/share/doc/marengo/data/openings.txt" -pgnout file=games.pgn >report
    grep -q '^Endings: turn_limit 2$' report || fail "$1: $(cat report)"
    # These two have to find the engine beside them.
    PATH=/nowhere "$2/bin/marengo-record" annotate games.pgn --nodes 100 --quiet >annotated.pgn
    echo pass | XDG_STATE_HOME=$PWD PATH=/nowhere "$2/bin/marengo-play" --level 0 >frames
    grep -q 'urn 3' frames || fail "$1: the engine did not play"
    echo "$1: installed, searched and played"
)

# usage: install_from ROUTE SOURCES
install_from() {
    set -- "$1" "$2" "DESTDIR=$work/stage d" "PREFIX=/it's $1"
    make -s -C "$2" -j "$(processors)" install "$3" "$4" >/dev/null
    rm -rf "$2"
    try "$1" "$work/stage d/it's $1"
    make -s uninstall "$3" "$4" >/dev/null
    [ -z "$(find "$work/stage d" -type f)" ] || fail "$1: uninstall left files"
}

build dist deb
mkdir "$work/my sources"
tar -xzf "build/marengo-$version.tar.gz" -C "$work/my sources"
install_from archive "$work/my sources/marengo-$version"

git clone -q "file://$root" "$work/my clone"
install_from clone "$work/my clone"

package=build/marengo_${version}_$(dpkg --print-architecture).deb
dpkg-deb --field "$package" Depends | grep -q libjansson || fail "the package lacks its libraries"
dpkg-deb --extract "$package" "$work/unpacked"
try package "$work/unpacked/usr"
