/* A game as it is handed to engines. Its actions are well formed, but need not be legal: that is
 * for the engines to say. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

typedef struct {
    Text kfen;   /* the first position; its bytes are NULL for startpos */
    Text moves;  /* parted by spaces */
    size_t line; /* where it starts in its file */
} Record;

/* Starts zeroed. */
typedef struct {
    Record *items;
    size_t count, capacity;
} Records;

void records_destroy(Records *records);

/* An empty game, good until the next is added; NULL when out of memory. */
Record *records_add(Records *records, size_t line, Error *error);

/* Takes a KFEN string that is sound under these rules or any preset. */
bool record_set_kfen(Record *record, Span kfen, RuleChoice rules, Error *error);

/* Leaves out the steps that are not actions, which no `position` command can carry. */
bool record_add_steps(Record *record, const Action *steps, size_t count, Error *error);

/* Appends a list with commas or white space between its actions. */
bool record_add_actions(Record *record, Span list, Error *error);

/* Takes a game's first position and its actions. */
bool record_set_game(Record *record, const Game *game, Error *error);
