/* The KFEN string: a position on one line. docs/formats.md has the grammar. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

/* Reads any of the forms, also with rows on lines of their own. The actions of the 23-part form
 * become the game's steps. The caller destroys the game; NULL on failure. */
Game *kfen_read(Span text, Rules rules, Error *error);

/* The first half of kfen_read: what to create the game from, and the actions to play on it. */
bool kfen_read_setup(Span text, Rules rules, Setup *setup, Turn *actions, Error *error);

/* Appends the position's string. */
void kfen_write(Text *text, const Position *position);
