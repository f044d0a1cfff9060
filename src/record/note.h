/* The score and the time of a turn, and their form in a comment: +0.35/7 0.102s */
#pragma once

#include "src/base/text.h"

#include <stdint.h>

typedef enum { SCORE_NONE, SCORE_CENTI, SCORE_MATE } ScoreKind;

/* All zeros is an empty one. */
typedef struct {
    ScoreKind score_kind;
    int score; /* the mover's: hundredths of an infantry, or turns to a win (negative: a loss) */
    int depth; /* written only with a score; 0 if unknown */
    bool timed;
    int64_t milliseconds;
} TurnNote;

static inline bool note_is_empty(const TurnNote *note) {
    return note->score_kind == SCORE_NONE && !(note->timed && note->milliseconds >= 0);
}

/* Without the braces. */
void note_write(Text *text, const TurnNote *note);

/* Takes a note off the start of a comment, as cutechess, fastchess and others write it. False, with
 * nothing changed, if the comment is only prose. */
bool note_take(Span *comment, TurnNote *note);
