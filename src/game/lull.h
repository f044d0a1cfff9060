/* How long nothing has happened in a game. No rule depends on it, but a player's patience does. */
#pragma once

#include "src/game/position.h"

enum { LONGEST_LULL = 80 }; /* turns; the counts stop there */

typedef struct {
    int quiet_turns;       /* of both sides, since anything was destroyed */
    int idle_turns[SIDES]; /* a side's own, in a row, in which it moved one unit at most */
    int pieces;
} Lull;

static inline int position_pieces(const Position *position) {
    return army_pieces(&position->armies[NORTH]) + army_pieces(&position->armies[SOUTH]);
}

/* For a position whose past is unknown, it takes the losses to have come evenly. */
static inline Lull lull_at(const Position *position) {
    enum { USUAL_PIECES = SIDES * (17 + 2) };
    int pieces = position_pieces(position);
    int64_t turns = (position->turn.number - 1) / (1 + int_max(USUAL_PIECES - pieces, 0));
    return (Lull){.quiet_turns = turns < LONGEST_LULL ? (int)turns : LONGEST_LULL,
                  .pieces = pieces};
}

/* Adds the turn that has just ended in this position, and had so many moves. */
static inline void lull_add_turn(Lull *lull, const Position *position, int moves) {
    int *idle = &lull->idle_turns[side_other(position->turn.side)];
    *idle = moves > 1 ? 0 : int_min(*idle + 1, LONGEST_LULL / SIDES);
    lull->quiet_turns =
        position_pieces(position) < lull->pieces ? 0 : int_min(lull->quiet_turns + 1, LONGEST_LULL);
    lull->pieces = position_pieces(position);
}
