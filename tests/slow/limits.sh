#!/bin/sh
# Under a cap of 512 MiB, each program refuses what is past a limit and names the limit, and a large
# PGN file streams. Each writer leaves the old file whole when it cannot write.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require libncurses-dev
build all

cp build/marengo build/marengo-* "$work"
cd "$work"
PATH=$work:$PATH
export XDG_STATE_HOME="$work/state"
failures=0

# usage: expect STATUS PART COMMAND
# The shell command ends with that status, having written PART to one of its outputs.
expect() {
    status=0 began=$(date +%s%N)
    timeout 60 sh -c "ulimit -v ${cap:-524288}; $3" >output 2>&1 </dev/null || status=$?
    if [ "$status" = "$1" ] && grep -Fq -- "$2" output; then
        printf 'ok   %5d ms  %s\n' $((($(date +%s%N) - began) / 1000000)) "$3"
    else
        printf 'FAIL %s\n  wanted status %s and "%s", but got %s and:\n' "$3" "$1" "$2" "$status"
        tail -n 3 output | cut -c 1-300
        failures=$((failures + 1))
    fi
}

# usage: repeat COUNT TEXT
repeat() {
    yes -- "$2" | head -n "$1"
}

joined() {
    repeat "$@" | tr -d '\n'
}

echo '== past the limits'
head -c 140M /dev/zero | tr '\0' x >long-line
head -c 17M long-line | sed 's/^/{"/' >large.kfen
{ printf '{"version":1,"x":[' && joined 5000000 '{},' && echo '{}]}'; } >wide.jsonl
sed 's/"version":1/"kfen_version":"1.0"/' wide.jsonl >wide.kfen
{ printf '{"kfen_version":' && joined 1000000 '[' | head -c 900000; } >deep.kfen
{ echo '1. pass' && repeat 100000 '(pass'; } >deep.pgn
{ echo '[Event "?"]' && repeat 1100000 pass; } >long.pgn
{ echo '1. pass {' && repeat 70000 "$(joined 1000 x)"; } >comment.pgn
seq 2000 | sed 's/.*/[Tag& "x"]/' >tags.pgn
repeat 1100000 pass >long.txt
repeat 30000 pass >page.txt

expect 0 'the limit is 4 MiB' 'marengo <long-line'
expect 0 'larger than 16 MiB' 'echo position kfen large.kfen | marengo'
expect 0 '1,000,000 values' 'echo position kfen wide.kfen | marengo'
expect 0 'depth' 'echo position kfen deep.kfen | marengo'
expect 0 'Hash stays 64' "printf 'setoption name Hash value 4096\ngo nodes 100\n' | marengo"
expect 0 'bestmove' "printf 'setoption name Hash value 4096\ngo nodes 100\n' | marengo"
expect 0 'bestmove' "printf 'setoption name Threads value 256\ngo nodes 9000\n' | marengo"
expect 2 'larger than 16 MiB' 'marengo-play --load large.kfen'
expect 2 '1,000,000 values' 'marengo-play --load wide.kfen'
expect 2 'longer than 32 MiB' 'marengo-record check long-line'
expect 1 'larger than 16 MiB' 'marengo-record check large.kfen'
expect 1 '1,000,000 values' 'marengo-record check wide.kfen'
expect 1 '1,000,000 values' 'marengo-record check wide.jsonl'
expect 1 '255' 'marengo-record check deep.pgn'
expect 1 '1000000' 'marengo-record check long.pgn'
expect 1 '64 MiB' 'marengo-record check comment.pgn'
expect 1 '1000 tags' 'marengo-record check tags.pgn'
expect 1 '1000000' 'marengo-record check long.txt'
expect 2 '20000' 'marengo-record html page.txt'
expect 2 'longer than 32 MiB' 'marengo-match report long-line'
expect 2 '1,000,000 values' 'marengo-match report wide.jsonl'
expect 2 'longer than 32 MiB' 'marengo-match marengo marengo -openings file=long-line'
expect 2 'longer than 32 MiB' 'marengo-compare moves marengo marengo - <long-line'
expect 2 '1,000,000 values' 'marengo-compare moves marengo marengo wide.jsonl'
expect 2 '1,000,000 values' 'marengo-compare moves marengo marengo wide.kfen'

echo '== 10,000 games in 32 MiB'
marengo-match marengo marengo -each nodes=20 -rounds 5 -repeat -maxmoves 100 -quiet \
    -pgnout file=ten.pgn -results file=ten.jsonl >/dev/null
repeat 1000 ten.pgn | xargs cat >many.pgn
cap=32768 expect 0 '10000 games' 'marengo-record check many.pgn'
cap=32768 expect 0 '10000' "marengo-record convert many.pgn --to pgn | grep -c '^.Event'"
repeat 1000 ten.jsonl | xargs cat >many.jsonl
cap=32768 expect 0 '10000' 'marengo-record convert many.jsonl --to moves -q | wc -l'
cap=32768 expect 0 '<svg' 'marengo-record svg many.pgn --game 10000'
cap=32768 expect 0 'Units' 'marengo-play --side both --game 10000 many.pgn </dev/null'

# usage: keeps FILE STATUS PART COMMAND
keeps() {
    cp -p "$1" before
    file=$1
    shift
    expect "$@"
    if ! cmp -s "$file" before || [ -n "$(find . -name '.marengo-*')" ]; then
        echo "FAIL $file has changed, or a temporary file is left"
        failures=$((failures + 1))
    fi
}

# usage: try_writers PART PREFIX STATUS
# Each writer, with PREFIX before its command, fails with PART in its message, a match with STATUS.
try_writers() {
    match='marengo-match marengo marengo -each nodes=20 -maxmoves 100 -quiet'
    keeps out/old 0 "$1" "echo overwrite out/old | $2 marengo"
    keeps out/old 0 "$1" "echo overwrite out/old | $2 marengo-play | tail -n 9"
    keeps "$kept_game" 0 "$1" \
        "printf 'resume\\npass\\n' | XDG_STATE_HOME=$work/out $2 marengo-play 2>&1 | cat"
    keeps out/old 2 "$1" "$2 marengo-record convert ten.pgn --overwrite --output out/old"
    keeps out/old 1 "$1" "$2 marengo-train --generations 0 out/old"
    keeps out/old "$3" "$1" "$2 $match -pgnout file=out/old"
    keeps out/half "$3" "$1" "$2 $match -results file=out/half"
}

kept_game=out/marengo/games/0123456789abcdef.pgn
mkdir -p out/marengo/games
touch out/marengo/games/.lock
echo 'my notes' >out/old
head -n 1 ten.jsonl >out/half
echo "save $kept_game" | marengo

echo '== no room'
try_writers 'File too large' 'prlimit --fsize=700' 1
expect 0 'the log ends here: log: File too large' \
    'prlimit --fsize=700 marengo-match marengo marengo -each nodes=1 -maxmoves 2 -log file=log 2>&1 | cat'
for program in 'marengo perft 1:1' 'marengo-record svg startpos:2' 'marengo-match report ten.jsonl:1' \
    'marengo-compare perft marengo marengo startpos 1:2'; do
    expect "${program#*:}" 'output' "${program%:*} >/dev/full"
done

echo '== no permission'
chmod -R a-w out
chmod a+rX . out
# Root may write anywhere, unless it gives that up.
[ "$(id -u)" != 0 ] || humble='setpriv --bounding-set=-dac_override'
try_writers 'Permission denied' "${humble-}" 2

[ "$failures" = 0 ]
