/* Turns that are built up move by move on a position, and the plans that they come to. */
#pragma once

#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/plan.h"

static inline int partial_moves_left(const Position *position) {
    return position->turn.battle ? 0 : MOVES_PER_TURN - position->turn.move_count;
}

/* The units that may move now, or might have at the start. */
static inline UnitSet partial_able_units(const Position *start, const Position *position) {
    Side side = start->turn.side;
    UnitSet active = army_active(&start->armies[side]) | army_active(&position->armies[side]);
    return position->turn.battle ? 0 : active & ~position->moved;
}

/* The units that are near enough to move to a square, were they online and the way clear. */
LANES_INLINE UnitSet army_steps_to(const Army *army, Square square) {
    Offsets offsets = army_offsets_from(army, coordinates_of(square));
    return lanes_to_bits(offsets_within(offsets, 1)) |
           (lanes_to_bits(offsets_within(offsets, 2)) & army->swift);
}

/* A turn's ending is its attack, its raid on an arsenal, or neither. */
static inline Plan ending_attack(Square target) {
    return (Plan){.target = target};
}

static inline Plan ending_raid(Move move) {
    return (Plan){{move}, NO_SQUARE, 1};
}

/* The unit that has to stay ready for the ending, as a set of one or none. */
static inline UnitSet ending_units(const Position *position, const Plan *ending) {
    return ending->count ? army_at(&position->armies[position->turn.side], ending->moves[0].from)
                         : 0;
}

/* The moves that have led from `start` to `position`, and then the ending. */
static inline Plan partial_plan(const Position *start, const Position *position, Plan ending) {
    Plan plan = {.target = ending.target};
    for (int index = start->turn.move_count; index < position->turn.move_count; index++)
        plan.moves[plan.count++] = position->turn.moves[index];
    if (ending.count)
        plan.moves[plan.count++] = ending.moves[0];
    return plan;
}

/* The reverse: plays a legal plan into `position` up to its ending, and returns that. */
static inline Plan partial_play(const Position *start, Plan plan, Position *position) {
    Side side = start->turn.side;
    position_copy(position, start);
    for (int index = 0; index < plan.count; index++) {
        Move move = plan.moves[index];
        int unit = army_unit_at(&position->armies[side], move.from);
        if (index == plan.count - 1 && bits_have(position->armies[side].troops, unit) &&
            position_arsenal_at(position, side_other(side), move.to) >= 0)
            return ending_raid(move);
        make_move(position, unit, move.to);
    }
    return ending_attack(plan.target);
}
