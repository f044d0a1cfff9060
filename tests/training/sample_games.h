/* Quick self-play for tests, in the scratch folder. */
#pragma once

#include "tests/support/scratch.h"
#include "tools/train/games.h"

/* Adds to one file, and returns its path. */
ScratchPath sample_games_play(int count, int branches);

/* Returns how many games a file has, or -1 if it is refused. Leaves the last in `game`. */
int sample_games_read(char *path, PlayedGame *game, Error *error);
