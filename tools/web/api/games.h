/* The requests that keep, open and write out games. */
#pragma once

#include "tools/web/api/app.h"

enum { GAMES_PER_LISTING = 24, MAX_LISTED_GAMES = 5000 };

/* The saved games. */
Handler games_list;      /* a page of it, or of those of its games that `ids` names */
Handler games_summaries; /* all, without their positions */
Handler games_revision;
Handler games_load;
Handler games_save;
Handler games_delete;

/* A game with the position after each turn. */
Handler games_replay;

/* A game as the text of a file. */
Handler games_export;

/* The game with that number in a file's bytes. For 0, its only game, or else a list of them. */
json_t *games_open(Span bytes, int64_t number, Error *error);

/* The same for the file on the command line. */
Handler games_open_argument;
