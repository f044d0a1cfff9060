/* Plays one game between two engines, under the rules and the clocks. */
#pragma once

#include "src/record/record.h"
#include "src/record/results/results.h"
#include "tools/match/game/player.h"
#include "tools/match/settings/settings.h"

/* Ends games early on the engines' own scores. Set the rules and leave the rest 0. */
typedef struct {
    DrawRule draw;
    ResignRule resign;
    int turns;
    int level_turns;                               /* in a row, of both sides */
    int losing_turns[SIDES], winning_turns[SIDES]; /* in a row, of that side */
} Adjudicator;

/* Takes the note on a turn that has just ended. RESULT_UNFINISHED if the game goes on. */
GameResult adjudicator_judge(Adjudicator *adjudicator, Side mover, TurnNote note);

typedef struct {
    /* The caller sets these, and leaves the rest 0. */
    const Settings *settings;
    Player *players[SIDES];
    const atomic_bool *abandon;
    MatchInfo info; /* with its seed; playing adds the ending and its detail */

    GameRecord record; /* the caller destroys it */
    Error detail;
} MatchGame;

/* An engine at fault loses, and is stopped. False if the game was abandoned, or else with the error
 * for trouble that is no engine's doing. */
bool match_game_play(MatchGame *game, const Position *opening, Error *error);
