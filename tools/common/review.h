/* Judges the turns of a game with an engine, by the winning chances that they lose, and says why a
 * bad one is bad. It works with any engine that gives scores, and uses `wdl` if that comes too. */
#pragma once

#include "src/record/record.h"
#include "tools/common/explain.h"
#include "tools/common/uci_client.h"

enum { MAX_TRIED_CAPTURES = 3 };

/* An engine's view of a position, for the side to move. */
typedef struct {
    TurnNote score;
    double chances;
    PlayLine line; /* starts with a whole turn */
    /* For the view of a turn: the mover's units and arsenals that the reply could take, and replies
     * that take the first few. */
    Bitboard hanging;
    int capture_count;
    Turn captures[MAX_TRIED_CAPTURES];
} Opinion;

/* The caller sets the first two fields, and leaves the rest 0. There is nothing to destroy. */
typedef struct {
    UciClient *client;
    GoLimits limits; /* for each position; they must end the search */

    int64_t turn_limit;
    /* The position after the last turn, so that the next turn needs one search and not two. */
    uint64_t known_key;
    int64_t known_turn;
    Opinion known;
} Reviewer;

/* Scores and chances are the mover's. Chances are the points that it can expect, from 0 to 1. */
typedef struct {
    TurnNote score; /* after the turn */
    double chances;
    int glyph; /* GLYPH_DUBIOUS, GLYPH_MISTAKE or GLYPH_BLUNDER, or 0 for a sound turn */
    Turn best; /* the engine's own turn */
    /* After that turn if there is a glyph, and else as the search before the turn had them. */
    TurnNote best_score;
    double best_chances;
    char reason[1024]; /* a few plain sentences if there is a glyph, and else "" */
} TurnReview;

/* Starts a new game on the client, and turns on its `wants_lines`. `turn_limit` is 0 for none. */
void review_begin_game(Reviewer *reviewer, RuleChoice rules, int64_t turn_limit);

/* `played` is a legal turn, whole or begun, in a position where the game is open. Turns may come in
 * any order. It blocks for one search, or up to a few for a doubtful turn. An engine that dies gets
 * one more try. */
bool review_turn(Reviewer *reviewer, const Position *before, const Turn *played, TurnReview *review,
                 Error *error);

/* The chances that a score alone stands for, as for a graph of stored scores. */
double review_chances(TurnNote score);
