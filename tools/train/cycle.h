/* The whole loop: play, fit, test. */
#pragma once

#include "tools/train/fit.h"
#include "tools/train/selfplay.h"
#include "tools/train/window.h"

typedef struct {
    SelfPlay play;   /* without its nets */
    FitSettings fit; /* `is_new` is for the first net */
    GameWindow window;
    int generations; /* to finish in this run */
    const char *folder;
    const char *output; /* gets each net that is proven better */
    const Net *anchor;  /* NULL keeps the folder's, which at first is the output's net */
} Cycle;

/* Goes on from where the folder's loop stands. `first` is the net to start from if there is none.
 */
bool cycle_run(const Cycle *cycle, const Net *first, Team *team, Error *error);
