/* A bench position as bytes, so that the program which searches it needs no reader of formats and
 * none of their libraries. The layout is the same on x86-64 and on 64-bit Arm. */
#pragma once

#include "src/game/rules.h"
#include "src/game/setup.h"

typedef struct {
    Setup setup;
    Rules rules;
} Case;
