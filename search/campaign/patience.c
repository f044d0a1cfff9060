#include "search/campaign/patience.h"

enum { SHUNNED_RANGE = 3, MOST_IDLE_TURNS = 4 };

void patience_review(Patience *patience, const Position *position) {
    int pieces = 0;
    for (const Army *army = position->armies; army < position->armies + SIDES; army++)
        pieces += bits_count(army->alive) + army->arsenal_count;
    int64_t turns = position->turn.number - patience->turn_number;
    if (pieces != patience->pieces || turns < 0 || turns > SIDES)
        *patience = (Patience){.pieces = pieces};
}

void patience_note(Patience *patience, const Position *position, Square goal, int distance) {
    if (position->turn.number == patience->turn_number)
        return;
    patience->turn_number = position->turn.number;
    if (!patience->nearest || distance < patience->nearest) {
        patience->nearest = int_max(distance, 1);
        patience->idle_turns = 0;
    } else if (++patience->idle_turns == MOST_IDLE_TURNS) {
        patience->shunned[patience->setbacks++ % SHUNNED_GOALS] = goal;
        patience->nearest = 0;
    }
}

bool patience_shuns(const Patience *patience, Square square) {
    for (int index = 0; index < int_min(patience->setbacks, SHUNNED_GOALS); index++)
        if (square_distance(square, patience->shunned[index]) <= SHUNNED_RANGE)
            return true;
    return false;
}
