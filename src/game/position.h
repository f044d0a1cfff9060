/* The state of a game at one moment, in the form that the rules and the search work on. */
#pragma once

#include "src/game/action.h"
#include "src/game/army.h"
#include "src/game/map.h"
#include "src/game/outcome.h"
#include "src/simd/quad.h"

#include <stddef.h>
#include <string.h>

enum { MAX_SOURCES = MAX_ARSENALS + MAX_UNITS, USUAL_SOURCES = 4 };

/* A relay or an arsenal, with the lines that it sends if it radiates. */
typedef struct {
    uint8_t length[DIRECTIONS]; /* in squares, up to a mountain, an enemy troop or the edge */
    UnitSet lights;             /* the friends on its square and its lines */
    int8_t row, column;
    Square square; /* NO_SQUARE for a relay that was destroyed */
} Source;

/* The lines of a side's first USUAL_SOURCES once more, to test a square against all at once. Each
 * source has a word, in the form of Coordinates. */
typedef struct {
    Quad lines;
    Quad before, after; /* the places just past each line's two ends */
} Segments;

typedef struct {
    Army armies[SIDES];
    Bitboard occupied[SIDES];
    Bitboard units; /* of both sides */
    const Map *map; /* not owned; it must outlive every copy of the position */
    TurnState turn;
    UnitSet moved;   /* this turn */
    Outcome outcome; /* without a turn limit, which is the Game's */
    Rules rules;
    uint8_t source_slots; /* how many rows of `sources` either side ever used */
    Segments segments[SIDES];
    /* A side's relays, by unit number, then its arsenals. Last, so that copies can stop early. */
    alignas(32) Source sources[MAX_SOURCES][SIDES];
} Position;

_Static_assert(offsetof(Position, sources[USUAL_SOURCES]) % LANES == 0, "whole vectors are copied");

/* Like assignment, but leaves unused sources as they were. */
static inline void position_copy(Position *copy, const Position *position) {
    if (position->source_slots > USUAL_SOURCES) {
        *copy = *position;
        return;
    }
    vectors_copy(copy, position, offsetof(Position, sources[USUAL_SOURCES]));
}

/* A source whose lines are yet to be traced. */
static inline Source source_at(Square square) {
    return (Source){.row = (int8_t)square_row(square),
                    .column = (int8_t)square_column(square),
                    .square = square};
}

static inline const Source *position_arsenal(const Position *position, Side side, int index) {
    return &position->sources[position->armies[side].relay_count + index][side];
}

/* The index of the side's arsenal on a square, or -1. */
static inline int position_arsenal_at(const Position *position, Side side, Square square) {
    for (int index = 0; index < position->armies[side].arsenal_count; index++)
        if (position_arsenal(position, side, index)->square == square)
            return index;
    return -1;
}

static inline bool position_holds(const Position *position, Side side, Square square) {
    return bitboard_has(&position->occupied[side], square);
}

void position_describe(const Position *position, Setup *setup);

/* A Zobrist hash of all that decides how play can go on, but not of the turn's number. Different
 * orders of the same moves give the same key. */
uint64_t position_key(const Position *position);

/* What a legal action adds to the key, if it is a move that only moves a unit: no retreat, no move
 * onto an arsenal and not the turn's last. For any other action it is 0. */
uint64_t position_key_change(const Position *position, Action action);
