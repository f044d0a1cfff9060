/* A game: its first position, the steps played since, and the ones that were undone. */
#pragma once

#include "src/game/board.h"
#include "src/game/lull.h"

typedef struct Game Game;

/* Why a list of actions was not played. */
typedef struct {
    size_t index;       /* of the action, from 0 */
    const char *reason; /* a constant phrase */
} Refusal;

/* The setup must be as position_init asks. The game starts on the best vector path, with no turn
 * limit. */
Game *game_create(const Setup *setup, Rules rules);

/* Without the undone steps. */
Game *game_copy(const Game *game);

void game_destroy(Game *game);
void game_release(Game **game);
#define RELEASE_Game game_release

void game_set_path(Game *game, SimdPath path);

/* A game still open after this turn is a draw; 0 for no limit. */
void game_set_turn_limit(Game *game, int64_t last_turn);
int64_t game_turn_limit(const Game *game);

/* These positions, and copies of them, use the game's map: they last as long as the game. */
const Position *game_position(const Game *game);
const Position *game_first_position(const Game *game);

/* The position's outcome, or the draw by the turn limit. */
Outcome game_outcome(const Game *game);

/* The steps that lead from the first position to the current one. */
size_t game_step_count(const Game *game);
const Action *game_steps(const Game *game);

/* What the last step did. False if there is none, or it was no move, attack or pass. */
bool game_last_effect(const Game *game, ActionEffect *effect);

/* As of the start of the current turn. */
Lull game_lull(const Game *game);

/* As legality_refusal, but it also knows the turn limit. */
const char *game_refusal(const Game *game, Action step);

/* Plays all the actions or none, and on success forgets the undone steps. Once the mover has moved
 * or entered battle, a legal move of the other side implies a pass, which becomes a step too. */
bool game_play(Game *game, const Action *actions, size_t count, Refusal *refusal);

/* Plays a step that game_refusal allows. */
void game_append(Game *game, Action step);

/* False, with nothing changed, if there are not that many steps. */
bool game_undo(Game *game, size_t steps);
bool game_redo(Game *game, size_t steps);

size_t game_redo_count(const Game *game);
