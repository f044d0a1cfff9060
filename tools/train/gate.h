/* The loop's testing: a challenger plays the best net until the sequential test decides, and now
 * and then the anchor too. A test goes on over as many generations as its time requires. */
#pragma once

#include "tools/train/state.h"
#include "tools/train/trials.h"

#define CHALLENGER_FILE "challenger.net"
#define ANCHOR_FILE "anchor.net"

typedef struct {
    const char *best; /* the file that only a proven net replaces */
    int nodes;        /* for a turn */
    Team *team;
} Gate;

/* Begins the test of a net, in place of any that is under way, unless it has had one. */
bool gate_challenge(State *state, const Net *net, Error *error);

/* Goes on with the test for as long as the state's credit lasts. */
bool gate_run(const Gate *gate, State *state, Error *error);
