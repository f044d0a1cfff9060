/* Ends games early on the engines' own scores, as -draw and -resign ask. */
#pragma once

#include "src/record/record.h"
#include "tools/match/settings/settings.h"

/* Set the rules and leave the rest 0. */
typedef struct {
    DrawRule draw;
    ResignRule resign;
    int turns;
    int level_turns;                               /* in a row, of both sides */
    int losing_turns[SIDES], winning_turns[SIDES]; /* in a row, of that side */
} Adjudicator;

/* Takes the note on a turn that has just ended. RESULT_UNFINISHED if the game goes on. */
GameResult adjudicator_judge(Adjudicator *adjudicator, Side mover, TurnNote note);
