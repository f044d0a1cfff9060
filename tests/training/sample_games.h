/* Quick self-play for tests, in the scratch folder. */
#pragma once

#include "tests/support/scratch.h"
#include "tools/train/corpus.h"

/* Adds to one file, and returns its path. */
ScratchPath sample_games_play(int count, int branches);

/* The file must be one that can be read. The caller destroys the corpus. */
Corpus sample_games_read(const char *path);
