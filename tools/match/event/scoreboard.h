/* The finished games of a match, each counted once, in the little that reports need. */
#pragma once

#include "src/record/results/results.h"
#include "tools/match/event/event.h"

typedef struct {
    bool played;
    uint8_t engines[SIDES];
    uint8_t half_points[SIDES];
    uint8_t ending; /* an Ending */
    int turns;
    uint64_t hash;
} PlayedGame;

typedef struct {
    int wins, draws, losses;
} WinDrawLoss;

typedef struct {
    const Event *event;
    PlayedGame *games; /* by game number */
    int size;          /* no game from this number on has been played */
    size_t capacity;
    int played;
    WinDrawLoss scores[MAX_ENGINES][MAX_ENGINES]; /* of the first against the second */
    Tally tally; /* of engine 0, in a match of two; a pair counts once it is whole */
} Scoreboard;

/* The event must outlive the scoreboard. */
void scoreboard_init(Scoreboard *scoreboard, const Event *event);
void scoreboard_destroy(Scoreboard *scoreboard);

/* A game that is already there stays as it is. Refuses a game that the event does not have. */
bool scoreboard_add(Scoreboard *scoreboard, const GameRecord *record, const MatchInfo *info,
                    Error *error);

/* Of the first position and the actions; the same however the record was made or read. */
uint64_t scoreboard_hash_game(const GameRecord *record);

/* NULL if the game has not been played. */
const PlayedGame *scoreboard_game(const Scoreboard *scoreboard, int game);

/* An engine's games against all others. */
WinDrawLoss scoreboard_score(const Scoreboard *scoreboard, int engine);

/* Whether every game of the round has been played. */
bool scoreboard_has_round(const Scoreboard *scoreboard, int round);

/* SPRT_CONTINUE also where the event has no test. */
SprtVerdict scoreboard_verdict(const Scoreboard *scoreboard);

typedef struct {
    int endings[ENDINGS];
    int faults[MAX_ENGINES][ENDINGS];
    int north_half_points[3]; /* the games in which North scored so many */
    int64_t turns;
} Totals;

Totals scoreboard_totals(const Scoreboard *scoreboard);

/* How many games repeat an earlier one, action for action. */
int scoreboard_count_identical(const Scoreboard *scoreboard);

/* The engine that had the bye in a finished round of a Swiss, or else NOBODY. */
int scoreboard_bye(const Scoreboard *scoreboard, int round);

/* Adds what each engine scored in a round: 1 for a win, 1/2 for a draw, and for a bye as much as
 * for winning a whole encounter. */
void scoreboard_add_round_points(const Scoreboard *scoreboard, int round,
                                 double points[MAX_ENGINES]);

/* Sets an arena's points: 2 for a win and 1 for a draw, doubled after two wins in a row. */
void scoreboard_arena_points(const Scoreboard *scoreboard, double points[MAX_ENGINES]);

static inline int wdl_games(WinDrawLoss score) {
    return score.wins + score.draws + score.losses;
}

static inline double wdl_points(WinDrawLoss score) {
    return score.wins + score.draws / 2.0;
}

/* From 0 to 1; a half if there are no games. */
static inline double wdl_share(WinDrawLoss score) {
    return wdl_games(score) ? wdl_points(score) / wdl_games(score) : 0.5;
}
