/* Positions for the search's tests, and a check of what it plays in them. */
#pragma once

#include "search/searcher.h"
#include "src/base/random.h"

/* It points into itself, so it is not to be copied. */
typedef struct {
    Map map;
    Position position;
} Stage;

/* From a list as for pieces_setup, under the standard rules. */
const Position *stage_pieces(Stage *stage, const char *pieces);

/* Puts the stage's position under other rules. */
const Position *stage_rules(Stage *stage, Preset preset);

/* An opening of the book. */
const Position *stage_opening(Stage *stage, int index);

/* A random game that is not over, under any rules. */
const Position *stage_random(Stage *stage, Random *random);

/* Fails the test unless the actions are legal and make up the whole rest of the turn. */
void play_checked(Position *position, const Turn *turn);

/* The same for each turn of a line, of which there must be one at least. */
void check_line(const Position *position, const Line *line);

/* Full strength on one thread of the best path. */
SearchSettings usual_settings(void);

SearchReport search_with(Searcher *searcher, const Position *position, SearchLimits limits,
                         SearchSettings settings);

/* On a new Searcher. */
SearchReport search_afresh(const Position *position, SearchLimits limits, SearchSettings settings);

bool same_turn(const Turn *a, const Turn *b);
