/* Plays one game between two engines, under the rules and the clocks. */
#pragma once

#include "src/record/results/results.h"
#include "tools/match/game/player.h"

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
