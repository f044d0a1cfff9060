/* Small staged games for the rule tests: some pieces, some actions, then one question. */
#pragma once

#include "tests/game/lockstep.h"
#include "tests/support/pieces.h"

/* An arsenal with a guard on it, in opposite corners, to keep a game open. */
#define NORTH_HOME " A1A I1A "
#define SOUTH_HOME " a25T i25T "
#define HOMES NORTH_HOME SOUTH_HOME

/* The subject is a square or an action, where the question needs one. */
typedef int Question(const Lockstep *game, const char *subject);

typedef struct {
    const char *pieces; /* for pieces_setup */
    const char *actions;
    Question *question;
    const char *subject;
} Example;

int example_answer(const Example *example, Rules rules, const char *label);

/* Besides the actions' own tokens, these two read `battle`. */
Action example_action(const char *token);
void example_play(Lockstep *game, const char *actions);

Question is_online, is_lit_by_north, is_occupied, owes_retreat, terrain_on, destination_count;
Question attack_on, defense_on, is_allowed, is_listed;
Question turn_number, is_battle, ending, winner;
