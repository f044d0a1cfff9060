#include "tools/match/game/adjudication.h"

static void extend(int *streak, bool holds) {
    *streak = holds ? *streak + 1 : 0;
}

static bool resigns(const Adjudicator *adjudicator, Side side) {
    ResignRule rule = adjudicator->resign;
    return rule.turns && adjudicator->losing_turns[side] >= rule.turns &&
           (!rule.two_sided || adjudicator->winning_turns[side_other(side)] >= rule.turns);
}

GameResult adjudicator_judge(Adjudicator *adjudicator, Side mover, TurnNote note) {
    DrawRule draw = adjudicator->draw;
    int decisive = adjudicator->resign.score;
    bool centi = note.score_kind == SCORE_CENTI;
    bool mate = note.score_kind == SCORE_MATE;
    adjudicator->turns++;
    extend(&adjudicator->level_turns,
           centi && note.score >= -draw.score && note.score <= draw.score);
    extend(&adjudicator->losing_turns[mover],
           (centi && note.score <= -decisive) || (mate && note.score < 0));
    extend(&adjudicator->winning_turns[mover],
           (centi && note.score >= decisive) || (mate && note.score > 0));

    for (Side side = NORTH; side <= SOUTH; side++)
        if (resigns(adjudicator, side))
            return game_result_of_win(side_other(side));
    bool drawn = draw.turns && adjudicator->turns >= draw.after &&
                 adjudicator->level_turns >= SIDES * draw.turns;
    return drawn ? RESULT_DRAW : RESULT_UNFINISHED;
}
