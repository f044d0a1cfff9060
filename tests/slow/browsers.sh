#!/bin/sh
# A short run of the board in Firefox and in WebKit, on a screen of their own: from marengo-web, then
# as the static site.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require_web firefox-esr webkit2gtk-driver xvfb xauth
PATH=$PATH:$root/build/geckodriver/bin
require_conda geckodriver geckodriver
for site in '' 1; do
    xvfb-run -a -s '-screen 0 1400x900x24' make -s MODE=debug SITE=$site web-browsers
done
