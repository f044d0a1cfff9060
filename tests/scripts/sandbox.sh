#!/bin/sh
# usage: tests/scripts/sandbox.sh COMMAND
# Runs a shell command next to "my checkout", which has the real scripts and a toy Makefile. PATH
# holds only basic tools and mocks, among them apt-get, which "installs" by making a file. The
# mocks read their input and write to their output, as the real ones may.
set -eu
box=$(mktemp -d)
trap 'rm -rf "$box"' EXIT
checkout="$box/my checkout"
mkdir -p "$box/bin" "$checkout/tests/toy"
cp -R scripts "$checkout"
cd "$box"

for tool in cat chmod cp dirname env find flock grep ln make mkdir readlink rm sed sh sort tail \
    touch xargs; do
    if real=$(command -v "$tool"); then ln -s "$real" bin; fi
done

mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

mock bin/cc 'cat'
for tool in parallel node npm; do mock "bin/$tool" ':'; done
mock bin/id 'echo 1000'
mock bin/sudo 'echo "sudo was used"; "$@"'
mock bin/apt-get "cat; echo \"apt-get \$*\"; case \$* in *install*) cd '$box'; touch jansson ncursesw; cp bin/node bin/npm ;; esac"
mock bin/pkg-config "case \$2 in jansson | ncursesw) [ -f '$box/'\$2 ] ;; esac"
touch jansson ncursesw

# A source is a script, and building it is copying it, unless it is called broken.
mock "$checkout/marengo.c" 'printf "<%s>" "$@"; cat; cat note 2>/dev/null; exit 7'
report='echo "0%: Checks: 3, Failures'
mock "$checkout/tests/toy/test_passes.c" "$report: 0, Errors: 0\""
mock "$checkout/tests/toy/test_fails.c" "$report: 1, Errors: 1\"; exit 1"
mock "$checkout/tests/toy/test_leaks.c" "$report: 0, Errors: 0\"; exit 23"
mock "$checkout/tests/toy/test_crashes.c" 'kill -9 $$'
mock "$checkout/tests/toy/test_silent.c" ':'
mock "$checkout/tests/toy/test_broken.c" "$report: 0, Errors: 0\""
cat >"$checkout/Makefile" <<'END'
all: build/marengo
build/marengo: marengo.c ; cat; echo compiling; mkdir -p build; cp $< $@
build/marengo-%: build/marengo ; echo 'printf $*; exec "$${0%-$*}" "$$@"' >$@; chmod +x $@
build/debug/tests/toy/test_broken: tests/toy/test_broken.c ; false
build/debug/%: %.c ; mkdir -p $(@D); cp $< $@
END

env -i PATH="$box/bin" sh -c "$1"
