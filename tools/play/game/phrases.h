/* Units, scores and results in a player's words. */
#pragma once

#include "src/notation/notation.h"
#include "tools/common/reply.h"

/* A unit's letter and square, such as I6G. The square must hold a unit. */
Token phrase_unit(const Position *position, Square square);

/* "South's infantry on 15K". The square must hold a unit. */
void phrase_occupant(Text *text, const Position *position, Square square);

/* "<verb> North's I6G C7H." and a newline, if the side has any units on those squares. */
void phrase_units(Text *text, const char *verb, const Position *position, Side side,
                  Bitboard squares);

/* "South +1.3", in infantry, or "South is winning". There must be a score. */
void phrase_score(Text *text, const SearchInfo *info, Side mover);

/* A sentence on a game that is over. */
void phrase_outcome(Text *text, Outcome outcome);

/* Takes a line of at most `width` characters off `rest`, breaking at a space where it can. */
bool wrap_line(Span *rest, int width, Span *line);
