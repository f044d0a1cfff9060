/* Writes games as PGN; docs/pgn.md defines the format. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

typedef enum { PGN_UNFINISHED, PGN_NORTH_WINS, PGN_SOUTH_WINS, PGN_DRAW } PgnResult;

typedef struct {
    const char *name; /* letters, digits and underscores; anything else is written as `_` */
    const char *value;
} PgnTag;

typedef enum { PGN_NO_SCORE, PGN_CENTI, PGN_MATE } PgnScoreKind;

/* What is known of how a turn was chosen. All zeros is nothing. */
typedef struct {
    PgnScoreKind score_kind;
    int score; /* the mover's: hundredths of an infantry, or turns to a win (negative: a loss) */
    int depth; /* written only with a score; 0 if unknown */
    bool timed;
    int64_t milliseconds;
} PgnNote;

/* Any text may be NULL, and may hold anything. */
typedef struct {
    const char *event, *site, *round;
    const char *date; /* 2026.01.31 */
    const char *north, *south;
    PgnResult result;
    RuleChoice rules;
    const PgnTag *tags; /* further ones, such as TimeControl, TurnLimit and Termination */
    size_t tag_count;
    const Game *game;     /* gives the first position and the turns; the last may be partial */
    const PgnNote *notes; /* one for each of the first `note_count` turns */
    size_t note_count;
    const char *last_comment; /* such as how the game ended */
} PgnGame;

/* Appends one game and the blank line after it. */
void pgn_write(Text *text, const PgnGame *game);
