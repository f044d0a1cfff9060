#!/bin/sh
# From an x86-64 machine, under qemu-user: the engine runs on Arm, and on x86 processors without
# AVX-512 and without AVX2.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require qemu-user
require_zig
arm=build/aarch64-linux-musl/marengo
build build/marengo
build CROSS=aarch64-linux-musl "$arm"

expect_bench neon qemu-aarch64 "$arm"
expect_bench portable qemu-x86_64 -cpu qemu64 build/marengo
expect_bench avx2 qemu-x86_64 -cpu max,-avx512f build/marengo
[ "$(echo 'go perft 3' | qemu-aarch64 "$arm" | grep -v '^info')" = \
    "$(echo 'go perft 3' | build/marengo | grep -v '^info')" ] || fail "perft differs on Arm"
