/* The KFEN document: a game as a JSON file that pykrieg reads and writes too. */
#pragma once

#include "src/record/record.h"

enum {
    DOCUMENT_SIZE_LIMIT = 16 * MEBIBYTE,
    MAX_LOGGED_TURNS = 2000 /* keeps turn_history small; Marengo's own key holds every step */
};

/* Fills an empty record. `rules` serve if the document names none. If the history does not go back
 * to the game's start, `loss` is set to a constant phrase that says why. */
bool document_read_record(Span json, RuleChoice rules, GameRecord *record, const char **loss,
                          Error *error);

/* Appends the document. It fails for one that would be too large to load. */
bool document_write_record(Text *text, const GameRecord *record, Error *error);

/* The tag that stands for game_name, event, north or south, in any case; NULL for another key. */
const char *document_tag_of_key(Span key);

/* Whether a document keeps what a tag of this name says. */
bool document_keeps_tag(Span name);
