/* The KFEN string: a position on one line. docs/formats.md has the grammar. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

/* Reads any of the forms, also with rows on lines of their own. The actions of the 23-part form
 * become the game's steps. The caller destroys the game; NULL on failure. */
Game *kfen_read(Span text, Rules rules, Error *error);

/* Reads 20 rows and nothing more, for North to move in turn 1. */
bool kfen_read_rows(Span text, Rules rules, Setup *setup, Error *error);

/* Appends the position's string. */
void kfen_write(Text *text, const Position *position);
