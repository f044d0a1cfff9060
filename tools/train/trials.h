/* Matches between two nets, from the balanced book, and the test that a new net has to pass. */
#pragma once

#include "search/eval/net.h"
#include "tools/common/sprt.h"
#include "tools/train/team.h"

typedef struct {
    const Net *net, *opponent;
    int nodes; /* for a turn */
    uint64_t seed;
} Trial;

/* Plays more pairs of games, and adds them to a tally of pairs. Each depends on the seed and on its
 * number, which is how many came before it. Returns how many turns they had. */
int64_t trial_play(const Trial *trial, int pairs, Team *team, Tally *tally);

/* Whether the tally shows the first net to be better (H1), or not (H0), or is too short to say. */
SprtVerdict trial_verdict(const Tally *tally);

/* Such as "+31 +/- 17 Elo in 900 games". */
void trial_describe(const Tally *tally, Text *text);
