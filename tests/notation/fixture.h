/* Small positions and games for the tests of the formats. */
#pragma once

#include "src/base/random.h"
#include "src/base/text.h"
#include "src/game/game.h"

/* North's cavalry on 10J forces 11J to retreat, and captures it with the infantry on 9J. */
#define SKIRMISH "1J=A 8J=I 10J=C 11J=i 25J=a 24J=i"

/* North's infantry can take an arsenal on 8I, and South has another. */
#define RAID "1J=A 7J=I 6J=C 8I=a 25J=a 24J=i"

/* Returned by value, so that tests have nothing to free. */
typedef struct {
    char text[2048];
} Line;

/* Plain rows but for squares such as "1J=A 7H=[i]", and then the suffix. Any text, or none, may
 * stand for a square. */
Line fixture_board(const char *squares, const char *suffix);

Line fixture_kfen(const Position *position);
Line fixture_steps(const Game *game);

/* The game's position has these squares and fields, and these steps lead to it. */
void fixture_expect(const Game *game, const char *squares, const char *fields, const char *steps);

/* Both games have the same first position, steps, last position and outcome. */
void fixture_expect_same(const Game *game, const Game *expected);

/* Up to that many random actions from a random scene. */
Game *fixture_random_game(Random *random, Rules rules, int actions);
