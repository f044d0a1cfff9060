/* Self-play games, and the files that hold them. docs/training.md has the format. */
#pragma once

#include "src/base/text.h"
#include "src/game/plan.h"
#include "src/game/rules.h"

#include <math.h>

enum { GAMES_VERSION = 2, MAX_GAME_TURNS = 300, MAX_GAME_BYTES = 8192 };

/* Scores are stored in this unit, whichever net gave them. */
enum { STORED_SCORE_PER_LOGIT = 700, RESIGNING_SCORE = 1500 };

typedef struct {
    Plan plan;
    int16_t score; /* the search's, for the mover */
    bool explored; /* the plan is not the one that the search chose */
    bool pressing; /* the mover was also trying to bring a capture about soon */
} PlayedTurn;

typedef enum {
    GAME_FROM_OPENING,
    GAME_BRANCH, /* it starts from the middle of another game, and is short */
    GAME_SIEGE,  /* one side mostly stands still */
    GAME_KINDS
} GameKind;

/* It ends where the rules end it, or where it was broken off. */
typedef struct {
    Setup start;
    Rules rules;
    GameKind kind;
    int count;
    PlayedTurn turns[MAX_GAME_TURNS];
} PlayedGame;

/* The expected result at a score, from -1 to 1. */
static inline float games_value(int score, int score_per_logit) {
    return tanhf((float)score / (float)(2 * score_per_logit));
}

/* 1 if the side has won, -1 if it has lost, or 0, going by the last search's score. */
static inline int games_result(const PlayedGame *game, Side side) {
    int score = game->count ? game->turns[game->count - 1].score : 0;
    int sign = (game->start.turn.side + game->count - 1) % SIDES == side ? 1 : -1;
    return abs(score) < RESIGNING_SCORE ? 0 : score > 0 ? sign : -sign;
}

/* Appends one record. A file is any number of them, so files can be joined with `cat`. */
void games_write(Text *bytes, const PlayedGame *game);

/* Whether the bytes begin as a record does. */
bool games_begin(Span bytes);

typedef enum { GAME_READ, GAME_DAMAGED, GAME_NEWER } GameStatus;

/* Takes the first record off `rest`, which holds MAX_GAME_BYTES or all that is left of a file. If
 * that is damaged, as by a kill while it was written, it takes all up to the next. Each plan's
 * moves are in the order played. Unless they end the turn, its attack or a pass follows. */
GameStatus games_take(Span *rest, PlayedGame *game);
