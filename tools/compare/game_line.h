/* A position as the `position` command gives it. Its actions are well formed, but need not be
 * legal: that is for the engines to say. */
#pragma once

#include "src/record/io/reader.h"

typedef struct {
    const char *kfen; /* the first position, or NULL for startpos */
    Span moves;       /* parted by spaces */
} GameLine;

/* How files are read: nothing is replayed. `rules` only helps to read; it sets no engine's. */
ReadOptions game_line_read_options(RuleChoice rules);

/* Replaces both texts with a record's first position, left empty for startpos, and its actions. */
bool game_line_of_record(const GameRecord *record, Text *kfen, Text *moves, Error *error);

static inline GameLine game_line_of(const Text *kfen, const Text *moves) {
    return (GameLine){kfen->length ? kfen->bytes : NULL, text_span(moves)};
}
