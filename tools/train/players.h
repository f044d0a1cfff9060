/* Two searchers that play one game of self-play. */
#pragma once

#include "search/search.h"
#include "src/base/random.h"
#include "tools/train/replay.h"

typedef struct {
    Replay replay;
    Searcher *searchers[SIDES];
    Random random;
} Players;

/* Fills in the game's turns from its start and rules, with so many nodes for each. */
void players_play(Players *players, PlayedGame *game, int nodes);
