/* What the picture and the page share: users' text made safe, and the words that describe a game.
 */
#pragma once

#include "src/record/record.h"

/* Appends text that stays text in XML and in HTML, in an element or a quoted attribute. */
void markup_text(Text *text, const char *value);

/* The same for at most that many characters, with an ellipsis for the rest. */
void markup_short_text(Text *text, const char *value, size_t limit);

/* "Ney – Soult", or the game's name, or "A Game of War". Each name is cut to `limit`. */
void markup_title(Text *text, const GameRecord *record, size_t limit);

/* "Turn 7, North to move", or how the game ended. */
void markup_status(Text *text, const GameRecord *record, const Position *position);
