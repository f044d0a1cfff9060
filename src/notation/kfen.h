/* The KFEN string: a position on one line. docs/formats.md has the grammar. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

/* Well within the integers that every JSON library holds exactly. */
#define MAX_TURN_NUMBER INT64_C(1000000000000000)

/* Reads any of the forms, also with rows on lines of their own. The actions of the 23-part form
 * become the game's steps. The caller destroys the game; NULL on failure. */
Game *kfen_read(Span text, Rules rules, Error *error);

/* For a regular expression: enough of a row to tell it from a title or a file's name, even if it
 * has a fault. */
#define KFEN_ROW_START                                                                             \
    "(?-i:[_mpfAaICKWRXickwrx()[\\]{}]{20}|(?=[^\\s/,;:=\"|]{0,30}?_{5})(?:[^\\s/"                 \
    ",;:=\"|]{20}|[^\\s/]*+/))"

/* Whether a KFEN that is spread over lines goes on with this line, or for NULL with any. */
bool kfen_may_go_on(Span text, const Span *line);

/* Reads 20 rows and nothing more, for North to move in turn 1. */
bool kfen_read_rows(Span text, Rules rules, Setup *setup, Error *error);

/* Returned by value, like a Token. */
typedef struct {
    char text[1024];
} Kfen;

Kfen kfen_of(const Position *position);

/* Appends the same. */
void kfen_write(Text *text, const Position *position);
