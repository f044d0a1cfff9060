/* A place where games are played one after another, with engine processes of its own. */
#pragma once

#include "tools/match/director.h"

/* Plays the director's games until there are no more. Each thread of a match runs this. */
void board_run(Director *director);
