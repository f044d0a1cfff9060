#!/bin/sh
# The files of `make release` match their checksums, and the static Linux programs work.
# tests/slow/windows.sh runs those of the zip.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require curl unzip
build release
(cd build/release && sha256sum -c SHA256SUMS)
unzip -l "build/release/marengo-$version-windows-x86_64.zip" | grep -q '/marengo-web.exe$' ||
    fail "the zip lacks the board"

tar -xzf "build/release/marengo-$version-linux-x86_64.tar.gz" -C "$work"
folder=$work/marengo-$version-linux-x86_64
! readelf -d "$folder"/marengo* | grep NEEDED || fail "the Linux programs are not static"
expect_bench "$(native_path)" "$folder/marengo"
expect_programs "$folder" "$folder/data/openings.txt"
expect_conformance "$folder/marengo"
