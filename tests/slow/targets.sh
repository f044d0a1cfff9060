#!/bin/sh
# Every program compiles and links for the systems that cannot be run here.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require_web libncurses-dev
require_zig
for target in ${TARGETS:-aarch64-macos x86_64-macos x86_64-freebsd x86_64-netbsd}; do
    build WERROR=1 MODE=debug CFLAGS=-O0 "CROSS=$target" all
    echo "$target: compiled"
done
