#include "search/turns/history.h"

#include "search/base/params.h"
#include "src/base/integer.h"
#include "src/game/army.h"

/* The records of the moves that one plan has and the other lacks. */
typedef struct {
    int count, sum;
    int16_t *gains[MOVES_PER_TURN];
} Difference;

static inline void only_in(History *history, Side side, const Plan *plan, const Plan *other,
                           Difference *difference) {
    difference->count = difference->sum = 0;
    for (int index = 0; index < plan->count; index++)
        if (!plan_has(other, plan->moves[index])) {
            int16_t *gain = history_of(history, side, plan->moves[index]);
            difference->gains[difference->count++] = gain;
            difference->sum += *gain;
        }
}

static void share_out(const Difference *difference, int amount) {
    int limit = 2 * CHANGE_LIMIT * GAIN_SCALE;
    for (int index = 0; index < difference->count; index++) {
        int16_t *gain = difference->gains[index];
        *gain = (int16_t)int_clamp(*gain + amount / difference->count, -limit, limit);
    }
}

/* Takes a plan's score to be the sum of its moves' gains. What that did not predict goes mostly to
 * the moves that came in, since those that went out have been tried more. */
void history_learn(History *history, Side side, const Plan *before, const Plan *after, int change) {
    Difference added;
    Difference removed;
    only_in(history, side, after, before, &added);
    only_in(history, side, before, after, &removed);
    int surprise =
        GAIN_SCALE * int_clamp(change, -CHANGE_LIMIT, CHANGE_LIMIT) - (added.sum - removed.sum);
    share_out(&added, surprise / ADDED_PART);
    share_out(&removed, -surprise / REMOVED_PART);
}

void history_discourage(History *history, Side side, Move move) {
    int16_t *gain = history_of(history, side, move);
    *gain = (int16_t)(*gain - (CHANGE_LIMIT * GAIN_SCALE + *gain) / ILLEGAL_PART);
}

void history_note_policy(History *history, const Position *position, const Extensions *extensions) {
    Side side = position->turn.side;
    int best = INT32_MIN;
    for (int index = 0; index < extensions->count; index++)
        best = int_max(best, extensions->logits[index]);
    for (int index = 0; index < extensions->count;) {
        Square from = extensions->moves[index].from;
        int16_t *priors = history->prior[side][army_unit_at(&position->armies[side], from)];
        for (int cell = 0; cell < WINDOW_CELLS; cell++)
            priors[cell] = (int16_t)UNLISTED_PRIOR;
        for (; index < extensions->count && extensions->moves[index].from == from; index++)
            priors[window_cell_of(from, extensions->moves[index].to)] =
                (int16_t)int_max(extensions->logits[index] - best, LEAST_PRIOR);
    }
}

void history_pool(History *one, History *other, const Position *position) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        FOR_EACH_BIT (unit, army->alive) {
            int16_t *a = one->gain[side][army_square(army, unit)];
            int16_t *b = other->gain[side][army_square(army, unit)];
            for (int cell = 0; cell < WINDOW_CELLS; cell++)
                a[cell] = b[cell] = (int16_t)((a[cell] + b[cell]) / (a[cell] && b[cell] ? 2 : 1));
        }
    }
}
