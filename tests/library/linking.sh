#!/bin/sh
# usage: tests/library/linking.sh BUILD_FOLDER
# After `make library`: both libraries show only marengo_ symbols, and a program builds on each with
# pkg-config alone.
set -eu
build=$1
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT

for symbols in "$(nm -g --defined-only "$build/libmarengo.a")" \
    "$(nm -D --defined-only "$build/libmarengo.so")"; do
    names=$(echo "$symbols" | awk 'NF == 3 { print $3 }' | sort)
    [ "$names" = "$(grep -o 'marengo_[a-z_]*(' include/marengo.h | tr -d '(' | sort -u)" ] || {
        echo "linking.sh: a library's symbols are not those of marengo.h" >&2
        exit 1
    }
done

mkdir -p "$top/lib/pkgconfig" "$top/include"
cp include/marengo.h "$top/include"
cp "$build/marengo.pc" "$top/lib/pkgconfig"
export PKG_CONFIG_PATH="$top/lib/pkgconfig" LD_LIBRARY_PATH="$top/lib"
# The program is the manual's example.
awk '/^```/ { inside = $0 == "```c"; next } inside' docs/library.md >"$top/example.c"

# usage: check_example PKG_CONFIG_FLAG...
check_example() {
    # shellcheck disable=SC2046 # the flags are several words
    "${CC:-cc}" -Wall -Werror "$top/example.c" $(pkg-config "$@" --cflags marengo) -o "$top/example"
    [ "$("$top/example")" = "138 actions, 17513 replies" ]
}

cp "$build/libmarengo.a" "$top/lib"
check_example --libs --static
cp -P "$build"/libmarengo.so* "$top/lib"
check_example --libs
