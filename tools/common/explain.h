/* What a line of play wins and loses, and why, in a player's words. It needs no engine. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

enum { MAX_LINE_TURNS = 6, MAX_LINE_ACTIONS = (MAX_LINE_TURNS + 1) * (MOVES_PER_TURN + 1) };

/* Legal actions from some position, with every pass spelled out. */
typedef struct {
    int count;
    Action actions[MAX_LINE_ACTIONS];
} PlayLine;

/* What the side to move gains in the line's first `turns` turns, less what it loses. A unit counts
 * 1 and an arsenal 2. */
int explain_material(const Position *start, const PlayLine *line, int turns);

/* Appends sentences, each with a space after it, on what `played` loses and `best` does not: the
 * unit or the arsenal, the turn that takes it, and the line of communication that was cut. Both
 * start with a turn at `start`. `hanging` has what the reply to `played` could destroy. It may find
 * nothing to say. */
void explain_mistake(Text *text, const Position *start, const PlayLine *played,
                     const PlayLine *best, const Bitboard *hanging);

/* The same for what the first turn of `best` takes and that of `played` does not. */
void explain_missed_gain(Text *text, const Position *start, const PlayLine *played,
                         const PlayLine *best);
