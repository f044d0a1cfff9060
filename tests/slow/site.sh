#!/bin/sh
# The board's tests in Chromium, on the static site.
# shellcheck source=tests/support/slow.sh
. tests/support/slow.sh
require_web chromium-headless-shell
make -s MODE=debug SITE=1 web-test
