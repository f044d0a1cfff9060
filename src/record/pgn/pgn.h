/* A game that was played, with what is known about it, as a record. */
#pragma once

#include "src/record/legacy.h"

typedef struct {
    const char *name; /* letters, digits and underscores; anything else is written as `_` */
    const char *value;
} PgnTag;

/* Any text may be NULL, and may hold anything. */
typedef struct {
    const char *event, *site, *round;
    const char *date; /* 2026.01.31 */
    const char *north, *south;
    GameResult result;
    RuleChoice rules;   /* the game's */
    const PgnTag *tags; /* further ones, such as TimeControl, TurnLimit and Termination */
    size_t tag_count;
    const Game *game;     /* gives the first position and the turns; the last may be partial */
    const PgnNote *notes; /* one for each of the first `note_count` turns */
    size_t note_count;
    const char *last_comment; /* such as how the game ended */
} PgnGame;

/* Appends one game and the blank line after it. */
void pgn_write(Text *text, const PgnGame *game);
