/* The finished games of a match, each counted once, in the little that reports need. */
#pragma once

#include "src/record/results/result_line.h"
#include "tools/match/event/plan.h"

typedef struct {
    bool played;
    uint8_t engines[SIDES];
    uint8_t half_points[SIDES];
    uint8_t ending; /* an Ending */
    int turns;
    uint64_t course; /* a hash of the opening and the actions */
} Entry;

typedef struct {
    int wins, draws, losses;
} Score;

typedef struct {
    const Plan *plan;
    Entry *entries; /* by game number */
    int size;       /* no game from this number on has been played */
    size_t capacity;
    int played;
    Score scores[MAX_ENGINES][MAX_ENGINES]; /* of the first against the second */
    Tally tally; /* of engine 0, in a match of two; a pair counts once it is whole */
} Ledger;

/* The plan must outlive the ledger. */
void ledger_init(Ledger *ledger, const Plan *plan);
void ledger_destroy(Ledger *ledger);

/* A game that is already there stays as it is. Refuses a game that the plan does not have. */
bool ledger_add(Ledger *ledger, const ResultLine *line, Error *error);

/* NULL if the game has not been played. */
const Entry *ledger_entry(const Ledger *ledger, int game);

/* An engine's games against all others. */
Score ledger_score(const Ledger *ledger, int engine);

/* Whether every game of the round has been played. */
bool ledger_has_round(const Ledger *ledger, int round);

/* SPRT_CONTINUE also where the plan has no test. */
SprtVerdict ledger_verdict(const Ledger *ledger);

/* How many games repeat an earlier one, action for action; -1 when out of memory. */
int ledger_count_identical(const Ledger *ledger);

static inline int score_games(Score score) {
    return score.wins + score.draws + score.losses;
}

static inline double score_points(Score score) {
    return score.wins + score.draws / 2.0;
}

/* From 0 to 1; a half if there are no games. */
static inline double score_share(Score score) {
    return score_games(score) ? score_points(score) / score_games(score) : 0.5;
}
