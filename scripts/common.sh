# shellcheck shell=sh
# What the scripts share. Set `root` to the checkout, then source this file. Nothing here reads
# standard input or writes to standard output, which may be a frontend's pipes to the engine.

: "${root:?}"

# Homebrew keeps its ncurses out of pkg-config's way.
if [ -n "${HOMEBREW_PREFIX-}" ]; then
    export PKG_CONFIG_PATH="${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$HOMEBREW_PREFIX/opt/ncurses/lib/pkgconfig"
fi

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
    libmicrohttpd-dev) pkg-config --exists libmicrohttpd ;;
    nodejs) command -v node ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    gcc-mingw-w64-x86-64-posix) command -v x86_64-w64-mingw32-gcc ;;
    mingw-w64-x86-64-dev) test -f /usr/x86_64-w64-mingw32/include/windows.h ;;
    black | flake8 | mypy) "$1" --version ;; # pyenv has shims for programs that it lacks
    webkit2gtk-driver) command -v WebKitWebDriver ;;
    xvfb) command -v xvfb-run ;;
    wasi-libc) test -f /usr/include/wasm32-wasi/stdio.h ;;
    wine64) command -v wine ;;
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

for_homebrew() {
    echo 'On macOS, with Homebrew:'
    for package; do
        case $package in
        gcc | libc6-dev | make | clang | libclang-rt-dev) echo '  xcode-select --install' ;;
        pkg-config) echo '  brew install pkgconf' ;;
        libmicrohttpd-dev) echo '  brew install libmicrohttpd' ;;
        lib*-dev) package=${package#lib} && echo "  brew install ${package%-dev}" ;;
        nodejs | npm) echo '  brew install node' ;;
        python3*) echo '  brew install python' ;;
        gcc-mingw*) echo '  brew install mingw-w64' ;;
        *) echo "  brew install $package" ;;
        esac
    done | sort -ru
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
        # shellcheck disable=SC2086 # one word for each package
        for_homebrew $missing
        exit 1
    fi
} </dev/null >&2

# usage: require_conda PROGRAM PACKAGE [COMMAND]
# For what Debian lacks. A command on PATH serves; otherwise micromamba puts conda-forge's package in
# build/PROGRAM.
require_conda() {
    if [ -x "$root/build/$1/bin/$1" ] || command -v "${3:-$1}" >/dev/null; then return; fi
    command -v micromamba >/dev/null || {
        echo "This needs $2 on PATH, or micromamba to install it with."
        exit 1
    }
    micromamba create -q -y -p "$root/build/$1" -c conda-forge "$2"
} </dev/null >&2

# Sets `python` to one that has NumPy and Gymnasium, which Debian 12 lacks. The python3 on PATH
# serves if it has both; otherwise micromamba puts conda-forge's in build/python.
require_python_extras() {
    for python in python3 "$root/build/python/bin/python3"; do
        if "$python" -c 'import ensurepip, gymnasium, numpy' 2>/dev/null; then return; fi
    done
    command -v micromamba >/dev/null || {
        echo 'This needs a python3 with NumPy and Gymnasium, or micromamba to install one with.'
        exit 1
    }
    micromamba create -q -y -p "$root/build/python" -c conda-forge python=3.11 numpy 'gymnasium>=1'
} </dev/null >&2

require_zig() {
    require_conda zig zig=0.15 "${ZIG:-zig}"
}

# What `make npm` and `make site` need.
require_wasm() {
    require nodejs npm
    require_zig
    require_conda wasm-opt binaryen=121 "${WASM_OPT:-wasm-opt}"
}

# `require`, with what marengo-web needs. A source archive brings the board's page ready made.
require_web() {
    [ -f "$root/tools/web/page.html" ] || set -- nodejs npm "$@"
    require libmicrohttpd-dev "$@"
}

# usage: build [MAKE_ARGUMENT...]
# A match starts several engines at once, so builds take turns where flock exists.
build() {
    set -- "$(command -v gmake || echo make)" -C "$root" --no-print-directory -s -j "${JOBS:-$(processors)}" "$@"
    if command -v flock >/dev/null; then flock "$root/Makefile" "$@"; else "$@"; fi
} </dev/null >&2
