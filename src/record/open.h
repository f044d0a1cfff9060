/* A game from whatever a user names. On failure `loaded` holds nothing to destroy. */
#pragma once

#include "src/record/document/document.h"

/* `source` is the path of a file or, if there is no such file, a KFEN string. */
bool load_game(const char *source, LoadOptions options, LoadedGame *loaded, Error *error);

/* Whether load_game would take the source for a KFEN string, whose game never changes. */
bool load_is_kfen_string(const char *source);

/* The contents of a file: a KFEN document or a KFEN string. */
bool load_game_from_text(Span text, LoadOptions options, LoadedGame *loaded, Error *error);
