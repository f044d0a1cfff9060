/* What answers each request. */
#pragma once

#include "tools/web/api/request.h"

enum { GAMES_PER_LISTING = 24, MAX_LISTED_GAMES = 5000, MAX_MESSAGE_SIZE = 65536 };

/* Returns a new value, or NULL with the reason. */
typedef json_t *Handler(Request *request, Error *error);

/* The rules. */
Handler positions_rules; /* the rule sets, their switches, the kinds of unit and the deployments */
Handler positions_view;  /* the turns that the actions make, and all that can be done after them */
Handler positions_setup; /* an edited position with its network, and why it is not legal */
Handler positions_deployment; /* a published deployment, as a game without turns */

/* What an engine answers at once. */
Handler queries_engine;  /* its name, and which of the options that the page uses it has */
Handler queries_threats; /* what a side threatens */
Handler queries_deploy;  /* an army for a side, placed on the position's map */

/* The saved games. */
Handler games_list;      /* a page of them, or of those that `ids` names */
Handler games_summaries; /* all, without their positions */
Handler games_revision, games_load, games_save, games_delete;

/* All of them as the `text` of one PGN, oldest first, each with the tag that leads back to it; and
 * the PGN of each game in a file's bytes, as `texts`. Both count what they left out as
 * `unreadable`. */
Handler games_archive;
json_t *games_split(Span bytes, Error *error);

Handler games_replay; /* a game with the position after each turn */
Handler games_export; /* a game as the text of a file */

/* The game with that number in a file's bytes. For 0, its only game, or else a list of them. */
json_t *games_open(Span bytes, int64_t number, Error *error);
Handler games_open_argument;                   /* the same for the file on the command line */
bool games_can_open(Span bytes, Error *error); /* for 0, without reading every game */

/* Finds the turns in a `text`, such as a letter with a greeting and a quoted reply: its `turns`,
 * each with its `number` or 0 and its `text` for typed.h, and the `result` that it declares.
 * Whether they fit a game is for the caller to ask. */
Handler message_read;
