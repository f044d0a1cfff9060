/* Reads a document's turn_history backwards. It is only a log, and keeps actions that were undone,
 * so the board decides which ones stand. What is malformed in it counts as not being there. */
#pragma once

#include "src/game/rules.h"
#include "src/game/setup.h"
#include "src/record/document/document_json.h"

/* A run of entries: from `first` up to, but without, `end`. */
typedef struct {
    const json_t *entries;
    size_t first, end;
} Log;

typedef struct {
    Square target; /* NO_SQUARE if there was no attack */
    AttackOutcome outcome;
} LoggedAttack;

/* The moves of a turn that stand, in the order in which they were played. */
typedef struct {
    int count;
    Move moves[MOVES_PER_TURN];
    bool took_arsenal[MOVES_PER_TURN];
    bool first_is_retreat;
} LoggedMoves;

/* `turn_history` may be any value, or NULL. */
Log log_open(const json_t *turn_history);

static inline bool log_is_empty(Log log) {
    return log.first == log.end;
}

/* Takes a turn's entries off the end of the log, with the undone turns among and after them. The
 * answer ends with the turn's last entry, and is empty if there is none. */
Log log_take_turn(Log *log, int64_t number);

/* The functions below take one turn's entries. */

/* The attack in the last entry. */
LoggedAttack log_attack(Log turn);

/* Finds the attack that ended the side's turn and puts back a unit that it destroyed. False if the
 * log does not tell what that unit was. */
bool log_take_back_attack(Log turn, Side side, Setup *board, Square *target);

/* The side's moves, as far as the board after them shows them. */
LoggedMoves log_moves(Log turn, Side side, const Setup *board, Rules rules);

/* Takes one of those moves off the board, and puts back an arsenal that it destroyed. */
void log_take_back_move(const LoggedMoves *moves, int index, Side side, Setup *board, Rules rules);
