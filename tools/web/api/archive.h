/* All the saved games as one PGN, and the way back. Both also count the games that they left out as
 * `unreadable`. */
#pragma once

#include "tools/web/api/app.h"

/* The `text` of the games, oldest first, each with the tag that leads back to it. */
Handler archive_write;

/* The PGN of each game in a file's bytes, as `texts`. */
json_t *archive_split(Span bytes, Error *error);
