/* The score and the time of a turn, and their form in a comment: +0.35/7 0.102s */
#pragma once

#include "src/base/text.h"

#include <stdint.h>

typedef enum { PGN_NO_SCORE, PGN_CENTI, PGN_MATE } PgnScoreKind;

/* What is known of how a turn was chosen. All zeros is nothing. */
typedef struct {
    PgnScoreKind score_kind;
    int score; /* the mover's: hundredths of an infantry, or turns to a win (negative: a loss) */
    int depth; /* written only with a score; 0 if unknown */
    bool timed;
    int64_t milliseconds;
} PgnNote;

static inline bool pgn_note_is_empty(const PgnNote *note) {
    return note->score_kind == PGN_NO_SCORE && !(note->timed && note->milliseconds >= 0);
}

/* Without the braces. */
void pgn_note_write(Text *text, const PgnNote *note);

/* False, with nothing changed, unless the whole comment is a note. */
bool pgn_note_read(Span comment, PgnNote *note);
