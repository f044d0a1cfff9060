/* Squares and actions as text: 7H, 6G7H, x7H, pass. Any case is read. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

/* Returned by value, for use within one expression: puts(notation_square(square).text). */
typedef struct {
    char text[16];
} Token;

Token notation_square(Square square);

/* The steps that are not actions are battle, surrender-north, surrender-south and draw. */
Token notation_action(Action action);

typedef struct {
    char text[(MOVES_PER_TURN + 1) * sizeof(Token)];
} TurnText;

TurnText notation_turn(const Turn *turn, char separator);
void notation_write_actions(Text *text, const Action *actions, size_t count, char separator);

/* On failure the message is the reason alone, without the token. */
bool notation_read_square(Span token, Square *square, Error *error);
bool notation_read_action(Span token, Action *action, Error *error);

/* The length of the action with which a text starts, whatever follows it; 0 if there is none. */
size_t notation_scan_action(Span text, Action *action);

/* Says how a token that is no action should have been written. Returns false. */
bool notation_explain_form(Span token, Error *error);

/* Writes " moves" and the actions, as `position` takes them, or nothing if there are none. Steps
 * such as a surrender have no token there, and are left out. */
void notation_write_moves(Text *text, const Action *steps, size_t count);

/* A list of any length. `Actions actions = {0};` is an empty one. */
typedef struct {
    Action *items;
    size_t count, capacity;
} Actions;

void actions_destroy(Actions *actions);
#define RELEASE_Actions actions_destroy
void actions_append(Actions *actions, Action action);

/* The lists below have commas or white space between tokens, and may be empty. They fail with
 * "Invalid move: <token> (action <n>: <reason>)". */

/* One to six actions, as many as a turn can have. They need not be legal. */
bool notation_read_turn(Span list, Turn *turn, Error *error);

/* Plays all the actions or none. */
bool notation_play(Game *game, Span list, Error *error);

/* The same for a stored history, which may also hold the steps that are not actions. */
bool notation_play_steps(Game *game, Span list, Error *error);

/* The message for a list that was read, but that game_play refused. Returns false. */
bool notation_explain_refusal(Span list, Refusal refusal, Error *error);
