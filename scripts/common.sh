# shellcheck shell=sh
# What the scripts share. Set `root` to the checkout, then source this file. Nothing here reads
# standard input or writes to standard output, which may be a frontend's pipes to the engine.

: "${root:?}"

processors() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1
}

# Whether the machine has what a Debian package provides, from that package or from elsewhere.
has_package() {
    # shellcheck disable=SC2086 # CC may be several words, as it may for make
    case $1 in
    gcc) command -v ${CC:-cc} ;;
    libc6-dev) echo '#include <stdio.h>' | ${CC:-cc} -E - ;;
    libpcre2-dev) pkg-config --exists libpcre2-8 ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libncurses-dev) pkg-config --exists ncursesw ;;
    libclang-rt-dev) find "$(clang -print-resource-dir)" -name 'libclang_rt.fuzzer*' | grep . ;;
    dpkg-dev) command -v dpkg-shlibdeps ;;
    qemu-user) command -v qemu-x86_64 ;;
    *-aarch64-linux-gnu | *-arm64-cross) echo '#include <stdio.h>' | aarch64-linux-gnu-gcc -E - ;;
    check) pkg-config --exists check ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@"
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
    command -v apt-get >/dev/null && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }
}

lacking() {
    for package; do
        has_package "$package" || printf ' %s' "$package"
    done
}

# usage: require [PACKAGE...]
# Installs what is missing of these and of the packages that every build needs, or else exits.
require() {
    set -- gcc libc6-dev make pkg-config libpcre2-dev libjansson-dev "$@"
    missing=$(lacking "$@")
    if [ -n "$missing" ] && can_install; then
        echo "Installing:$missing"
        # The lists at hand may still serve if one source cannot be reached.
        apt_get update || true
        # shellcheck disable=SC2086 # one word for each package
        apt_get install -y --no-install-recommends $missing || true
        missing=$(lacking "$@")
    fi
    if [ -n "$missing" ]; then
        echo "Marengo needs these packages (by their Debian names). Install them and try again:"
        echo " $missing"
        exit 1
    fi
} </dev/null >&2

# usage: build [MAKE_ARGUMENT...]
# A match starts several engines at once, so builds take turns where flock exists.
build() {
    set -- make -C "$root" --no-print-directory -s -j "${JOBS:-$(processors)}" "$@"
    if command -v flock >/dev/null; then flock "$root/Makefile" "$@"; else "$@"; fi
} </dev/null >&2
