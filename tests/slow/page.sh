#!/bin/sh
# Steps through the page of `marengo-record html` in headless Chromium.
set -eu
root=$PWD
# shellcheck source=scripts/common.sh
. "$root/scripts/common.sh"

require chromium
mode=${MODE:-release}
record=$(make -s MODE="$mode" print-BUILD)/marengo-record
build MODE="$mode" "$record"

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

"$record" html - --output "$folder/page.html" <<'PGN'
[White "<img src=x onerror=remove()>"]
[Black "Soult"]

{Before} 1. 4H4J,3H3J,pass {+0.35/7} {</script><b>bold</b>}
2. 19K17J,pass $2 {-1.50/7} (2. pass {Quiet} 3. 6I6J,pass) (2. 15L14K,pass)
3. pass {+1.40/7} *
PGN
{
    echo '<script>'
    cat tests/slow/page.js
    echo '</script>'
} >>"$folder/page.html"

set -- --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --user-data-dir="$folder/profile"
# Chromium refuses to start as root with its sandbox.
if [ "$(id -u)" = 0 ]; then set -- "$@" --no-sandbox; fi
if ! timeout 60 chromium "$@" --window-size=1280,800 --virtual-time-budget=10000 --dump-dom \
    "file://$folder/page.html#1" >"$folder/dom" 2>"$folder/log"; then
    cat "$folder/log" >&2
    exit 1
fi
verdict=$(sed -n 's/.*data-verdict="\([^"]*\)".*/\1/p' "$folder/dom")
echo "page: ${verdict:-the checks did not finish}"
[ "${verdict#passed }" != "$verdict" ]
