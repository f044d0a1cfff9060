# shellcheck shell=sh
# What the checks in tests/slow share. Each has `work`, a folder that is removed at the end.
set -eu
root=$PWD
# shellcheck source=scripts/common.sh
. "$root/scripts/common.sh"
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
version=$(make -s print-VERSION)

fail() {
    echo "$0: $*" >&2
    exit 1
}

# usage: expect_bench PATH ENGINE_COMMAND...
# The engine picks that vector path by itself, and gives the signature.
expect_bench() {
    wanted="$1 $(cat "$root/tests/protocol/bench_signature.txt")"
    shift
    found=$("$@" bench | sed -n 's/^Vector path: //p; s/^Nodes searched: //p' | paste -s -d ' ' -)
    [ "$found" = "$wanted" ] || fail "$*: bench gave '$found' instead of '$wanted'"
    echo "$*: $found"
}

native_path() {
    if grep -qw avx512vl /proc/cpuinfo; then
        echo avx512
    elif grep -qw bmi2 /proc/cpuinfo; then
        echo avx2
    else
        echo portable
    fi
}

# usage: expect_conformance ENGINE_COMMAND
# The outside checks, where they lie beside the checkout.
expect_conformance() {
    check=$root/../shared/conformance/check.py
    [ ! -f "$check" ] || python3 -B "$check" "$1"
}

# usage: expect_board COMMAND...
# marengo-web serves its page at the address that it prints.
expect_board() {
    : >"$work/address"
    "$@" --port 0 --no-browser --games "$work/games" >"$work/address" 2>&1 &
    server=$!
    for _ in $(seq 120); do
        address=$(grep -o 'http://127.0.0.1:[^[:space:]]*' "$work/address") && break
        sleep 0.5
    done
    page=$(curl -fsSL --noproxy '*' -m 60 -b '' "$address") || page=
    kill "$server"
    wait "$server" || true
    case $page in *'<title>'*) ;; *) fail "$*: no page came; $(cat "$work/address")" ;; esac
}

# usage: expect_programs FOLDER OPENINGS
# Each program in the folder works, away from the sources.
expect_programs() (
    cd "$(mktemp -d "$work/try-XXXXXX")"
    for program in $(make -s -C "$root" --no-print-directory print-PROGRAM_NAMES); do
        "$1/$program" --version | grep -Fq " $version" || fail "$1/$program has no version"
    done
    "$1/marengo-match" "\"$1/marengo\"" "\"$1/marengo\"" -each nodes=200 -rounds 1 -repeat \
        -maxmoves 10 -quiet -openings "file=$2" -pgnout file=games.pgn >report
    grep -q '^Endings: turn_limit 2$' report || fail "$1: $(cat report)"
    # These have to find the engine beside them.
    PATH=/nowhere "$1/marengo-record" annotate games.pgn --nodes 100 --quiet >annotated.pgn
    echo pass | XDG_STATE_HOME=$PWD PATH=/nowhere "$1/marengo-play" --level 0 >frames
    grep -q 'urn 3' frames || fail "$1: the engine did not play"
    expect_board env PATH=/nowhere "$1/marengo-web"
    echo "$1: the programs work"
)
