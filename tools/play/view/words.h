/* The game's things, as they are named to a player. */
#pragma once

#include "src/notation/notation.h"
#include "tools/common/reply.h"

const char *words_kind(UnitKind kind);

/* A unit's letter and square, such as I6G. */
Token words_unit(const Position *position, Side side, int unit);

/* "South's infantry on 15K". The square must hold a unit. */
void words_occupant(Text *text, const Position *position, Square square);

/* "South +1.3", in infantry, or "South is winning". There must be a score. */
void words_score(Text *text, const SearchInfo *info, Side mover);

/* A sentence on a game that is over. */
void words_outcome(Text *text, Outcome outcome);

/* Takes a line of at most `width` characters off `rest`, breaking at a space where it can. */
bool words_wrap(Span *rest, int width, Span *line);
