/* Two searchers that play one game after another. */
#pragma once

#include "search/searcher.h"
#include "src/base/random.h"
#include "tools/train/replay.h"

typedef struct {
    Net besieger; /* room for a net that is varied for one game */
    Replay replay;
    Searcher *searchers[SIDES];
    Random random;
} Players;

/* A pair for each thread. */
Players *players_create(int count);
void players_destroy(Players *players, int count);

/* Gives a side its net, and the other side its own. They forget all earlier games. */
void players_seat(Players *players, Side side, const Net *net, const Net *opponent);

/* Both fill in the game's turns from its start, rules and kind, with so many nodes for each. */

/* For training: varied, and at times weak on purpose. */
void players_practise(Players *players, PlayedGame *game, int nodes);

/* For a test: as the engine would play. */
void players_compete(Players *players, PlayedGame *game, int nodes);
