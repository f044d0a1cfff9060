#!/bin/sh
# The Windows programs under Wine, in a folder whose name is outside ASCII and any one code page.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require_web gcc-mingw-w64-x86-64-posix wine wine64 curl
build WERROR=1 CROSS=windows all

! x86_64-w64-mingw32-objdump -p build/windows/*.exe | grep 'DLL Name' |
    grep -Eiv ' (advapi32|bcrypt|kernel32|msvcrt|shell32|ws2_32)\.dll$' ||
    fail "a program needs a DLL that Windows lacks"

export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX="$root/build/windows/wine" \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Debian's wrapper complains of the missing 32-bit Wine at every start.
[ ! -x /usr/lib/wine/wine64 ] || wine=/usr/lib/wine/wine64
wine=${wine:-wine}
folder="$work/Zoë 戦争"
mkdir "$folder"
cp build/windows/*.exe "$folder"
cd "$folder"
"$wine" wineboot --init >/dev/null 2>&1

expect_bench "$(native_path)" "$wine" marengo.exe
printf 'setoption name Threads value 2\ngo nodes 2000\n' | "$wine" marengo.exe |
    grep -q '^bestmove [0-9]' || fail "two threads found no move"

printf 'play 6I6J\nsave игра.kfen\nsave игра.kfen\n' | "$wine" marengo.exe
printf 'position kfen игра.kfen\nhistory\n' | "$wine" marengo.exe | grep -q 6I6J ||
    fail "a saved game did not load"

match() {
    "$wine" marengo-match.exe marengo.exe marengo.exe -each nodes=100 -rounds 10 -repeat \
        -maxmoves 20 -concurrency 2 -quiet -results file=итоги.jsonl "$@" >report
    grep '^Endings: turn_limit 20$' report || fail "the match went wrong: $(cat report)"
}
match -pgnout file=партии.pgn
"$wine" marengo-record.exe check партии.pgn | grep '20 games' || fail "the PGN lacks games"
# As if it had been killed while it wrote the last game.
truncate -s -20 итоги.jsonl
match

printf '[White "Zoë"]\r\n\r\n1. 6I6J pass *\r\n' | iconv -f UTF-8 -t UTF-16 >wide.pgn
"$wine" marengo-record.exe annotate wide.pgn --nodes 100 --quiet --output разбор.pgn
grep -Fq '[White "Zoë"]' разбор.pgn || fail "UTF-16 was misread"
"$wine" marengo-record.exe convert разбор.pgn --tag Event=Again --output разбор.pgn
grep -Fq Again разбор.pgn || fail "the input was not replaced"
"$wine" marengo-compare.exe perft marengo.exe marengo.exe startpos 2
expect_board "$wine" marengo-web.exe
[ -z "$(find . -iname '*.tmp')" ] || fail "a temporary file was left"

expect_conformance "$wine marengo.exe"
