#!/bin/sh
# The tests of tests/protocol/test_endurance.c at their full length.
set -eu
export ENDURANCE=full
MODE=release CK_RUN_CASE=memory scripts/test protocol/test_endurance
grep -h '^resident' build/tests/protocol/test_endurance.log

# Older sanitizer runtimes cannot cope with the wide address randomization of newer kernels.
if setarch -R true 2>/dev/null; then set -- setarch -R; fi
MODE=tsan CK_RUN_CASE=race TSAN_OPTIONS=halt_on_error=1 "$@" scripts/test protocol/test_endurance
grep -h '^sent' build/tsan/tests/protocol/test_endurance.log
