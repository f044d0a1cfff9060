/* How much worse a turn is than the best one, and the glyph that this earns. */
#pragma once

#include "src/record/record.h"

/* The score of a turn for its mover, from the opponent's score in the position after it. */
TurnNote judgement_before_reply(TurnNote reply);

/* A score in hundredths of an infantry, within what still makes a difference to the result. */
int judgement_value(TurnNote score);

enum { DECISIVE_VALUE = 600 };

/* GLYPH_DUBIOUS, GLYPH_MISTAKE or GLYPH_BLUNDER, or 0 for a sound turn. */
int judgement_glyph(TurnNote best, TurnNote played);
