/* A tournament's ratings, tie-breaks and ranking. */
#pragma once

#include "tools/common/elo.h"
#include "tools/match/event/scoreboard.h"

/* Ratings that fit all the games at once (Bradley-Terry), with a mean of 0. Each engine is credited
 * with one draw against an average opponent, so that a perfect score has a rating too. */
void ratings_fit(const Scoreboard *scoreboard, EloEstimate ratings[MAX_ENGINES]);

typedef enum {
    TIEBREAK_BUCHHOLZ,
    TIEBREAK_SONNEBORN_BERGER,
    TIEBREAK_PROGRESSIVE,
    TIEBREAK_PERFORMANCE,
    TIEBREAKS
} Tiebreak;

typedef struct {
    Tiebreak items[TIEBREAKS];
    int count;
} TiebreakOrder;

const char *tiebreak_title(Tiebreak tiebreak);

TiebreakOrder tiebreak_default_order(void);

/* Names parted by commas, or "none". */
bool tiebreak_read_order(Span list, TiebreakOrder *order, Error *error);

typedef struct {
    int engine;
    int rank; /* from 1; engines that nothing parts share it */
    WinDrawLoss score;
    int byes;
    double points;
    EloEstimate rating;
    double tiebreaks[TIEBREAKS];
} Standing;

/* Fills a row for each engine, best first: by points, then by the tie-breaks. A gauntlet goes by
 * the share of points instead, as its seeds play more games than the others. */
void standings_rank(const Scoreboard *scoreboard, TiebreakOrder order, Standing rows[MAX_ENGINES]);
