/* Which of the games in the loop's folder a generation's fit reads. */
#pragma once

#include "tools/train/corpus.h"
#include "tools/train/state.h"

#define GAMES_SUFFIX ".games"

typedef struct {
    int files; /* the latest so many, whoever wrote them */
    int reuse; /* how often a game is read in all, over the generations */
} GameWindow;

/* Takes each game that no fit has read, and a draw of the others in which the later are likelier.
 * Notes in the state what has now been read, and adds the files' turns to `total`. A file that is
 * spoilt is named on standard error, and skipped. */
bool window_read(GameWindow window, State *state, Random *random, Corpus *corpus, Inventory *total,
                 Error *error);
