#!/bin/sh
# From an x86-64 machine, under qemu-user: the Arm paths give this machine's bench signature and
# perft counts, and the x86 engine runs on processors without AVX-512 and without AVX2.
set -eu
root=$(pwd)
# shellcheck source=scripts/common.sh
. "$root/scripts/common.sh"

if [ "$(uname -m)" != x86_64 ]; then
    echo "emulated: this check needs an x86-64 machine" >&2
    exit 1
fi
require qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
build build/marengo build/emulated/write_cases build/emulated/run_cases
build CC=aarch64-linux-gnu-gcc BUILD=build/arm LDFLAGS=-static build/arm/emulated/run_cases

# usage: expect WHAT FOUND WANTED
expect() {
    if [ "$2" != "$3" ]; then
        printf '%s gave\n%s\ninstead of\n%s\n' "$1" "$2" "$3" >&2
        exit 1
    fi
    printf '%s:\n%s\n' "$1" "$2"
}

# The path and the signature, from the output of `bench`.
summary() {
    sed -n 's/^Vector path: //p; s/^Nodes searched: //p' | paste -s -d ' ' -
}

cases=build/emulated/cases
build/emulated/write_cases >"$cases"
signature=$(build/marengo bench | sed -n 's/^Nodes searched: //p')
leaves=$(build/emulated/run_cases <"$cases" | sed -n 's/^portable .* //p')

expect Arm "$(qemu-aarch64 build/arm/emulated/run_cases <"$cases")" \
    "$(printf "%s $signature $leaves\n" portable neon)"
expect 'x86 with SSE3' "$(qemu-x86_64 -cpu qemu64 build/marengo bench | summary)" \
    "portable $signature"
expect 'x86 with AVX2' "$(qemu-x86_64 -cpu max,-avx512f build/marengo bench | summary)" \
    "avx2 $signature"
