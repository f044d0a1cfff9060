/* Tells the titles and other prose around games from lines that hold data. */
#pragma once

#include "src/base/span.h"

/* For a regular expression: the tags that are recognized without PGN's punctuation. */
#define PGN_KNOWN_TAGS                                                                             \
    "Event|Site|Date|Round|White|Black|North|South|Result|Variant|Rule ?set|Rules|House ?Rules|"   \
    "Turn ?Limit|SetUp|K?FEN|Annotator|TimeControl|Termination|Opening"

/* What a line that is not understood seems to hold, such as "a tag", or NULL. */
const char *pgn_seeming_data(Span line);

/* Reads a line such as "White: Ney". */
bool pgn_read_plain_tag(Span line, Span *name, Span *value);
