/* A tournament's ranking. */
#pragma once

#include "tools/common/elo.h"
#include "tools/match/event/ledger.h"
#include "tools/match/event/tiebreak.h"

typedef struct {
    int engine;
    int rank; /* from 1; engines that nothing parts share it */
    Score score;
    int byes;
    double points;
    Estimate rating;
    double tiebreaks[TIEBREAKS];
} Standing;

/* Fills a row for each engine, best first: by points, then by the tie-breaks. A gauntlet goes by
 * the share of points instead, as its seeds play more games than the others. */
void standings_rank(const Ledger *ledger, TiebreakOrder order, Standing rows[MAX_ENGINES]);
