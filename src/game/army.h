/* An army, and questions about it and one square, each answered for all units at once. */
#pragma once

#include "src/base/bits.h"
#include "src/game/bearing.h"
#include "src/game/square.h"
#include "src/game/unit.h"
#include "src/simd/lanes.h"

#include <stdalign.h>

/* A unit keeps its number for the whole game, and has that lane of each array. */
typedef struct {
    alignas(64) UnitSet touching[MAX_UNITS]; /* the friends next to each unit */
    int8_t row[MAX_UNITS];
    int8_t column[MAX_UNITS];
    uint8_t kind[MAX_UNITS];
    UnitSet alive, online;
    UnitSet radiating;                      /* the relays that do */
    UnitSet relays, troops, cavalry, swift; /* by kind, the dead included */
    uint8_t relay_count;                    /* relays have the first numbers, the dead included */
    uint8_t arsenal_count;                  /* those that stand */
    uint8_t direct; /* of the first sources: the arsenals, and the relays in their chains */
} Army;

static inline Square army_square(const Army *army, int unit) {
    return square_at(army->row[unit], army->column[unit]);
}

/* The units that can move and defend themselves: those online, and every relay. */
static inline UnitSet army_active(const Army *army) {
    return army->online | (army->relays & army->alive);
}

/* The rows of Position.sources that send lines. */
static inline uint64_t army_sources(const Army *army) {
    return army->radiating | (uint64_t)(bit(army->arsenal_count) - 1) << army->relay_count;
}

/* Units and arsenals: all that can be destroyed. */
static inline int army_pieces(const Army *army) {
    return bits_count(army->alive) + army->arsenal_count;
}

/* Where each unit stands, seen from a square. */
typedef struct {
    Lanes rows, columns;
} Offsets;

LANES_INLINE Offsets army_offsets(const Army *army, int row, int column) {
    return (Offsets){lanes_subtract(lanes_load(army->row), lanes_splat(row)),
                     lanes_subtract(lanes_load(army->column), lanes_splat(column))};
}

LANES_INLINE Offsets army_offsets_from(const Army *army, const Coordinates *at) {
    return (Offsets){lanes_subtract(lanes_load(army->row), lanes_splat_word(at->rows)),
                     lanes_subtract(lanes_load(army->column), lanes_splat_word(at->columns))};
}

/* The same for each cell of a Window, seen from so many rows and columns off its centre. */
LANES_INLINE Offsets window_offsets(int row, int column) {
    static const int8_t rows[LANES] = {-2, -2, -2, -2, -2, -1, -1, -1, -1, -1, 0, 0, 0,
                                       0,  0,  1,  1,  1,  1,  1,  2,  2,  2,  2, 2};
    static const int8_t columns[LANES] = {-2, -1, 0,  1,  2, -2, -1, 0,  1,  2, -2, -1, 0,
                                          1,  2,  -2, -1, 0, 1,  2,  -2, -1, 0, 1,  2};
    return (Offsets){lanes_subtract(lanes_load(rows), lanes_splat(row)),
                     lanes_subtract(lanes_load(columns), lanes_splat(column))};
}

/* In king steps. The dead are further away than any square of the board. */
LANES_INLINE Lanes offsets_distance(Offsets offsets) {
    return lanes_max_unsigned(lanes_abs(offsets.rows), lanes_abs(offsets.columns));
}

/* Of the units that are in line with the square. Directions number the 3 by 3 signs of an offset
 * row by row, leaving out the centre. */
LANES_INLINE Lanes offsets_direction(Offsets offsets) {
    Lanes row_sign = lanes_sign(offsets.rows);
    Lanes from_centre =
        lanes_add(lanes_add(row_sign, row_sign), lanes_add(row_sign, lanes_sign(offsets.columns)));
    return lanes_add(lanes_add(from_centre, lanes_splat(4)),
                     lanes_greater(from_centre, lanes_splat(0)));
}

/* Tests for being on the square or one of its eight lines. */
LANES_INLINE Lanes offsets_in_line(Offsets offsets) {
    Lanes rows = lanes_abs(offsets.rows);
    Lanes columns = lanes_abs(offsets.columns);
    return lanes_or(lanes_is_zero(lanes_min_unsigned(rows, columns)), lanes_equal(rows, columns));
}

LANES_INLINE Lanes offsets_within(Offsets offsets, int distance) {
    return lanes_greater(lanes_splat(distance + 1), offsets_distance(offsets));
}

/* The most that an enemy of this kind on the square could add to an attack on each unit. */
LANES_INLINE Lanes offsets_most_fire(Offsets offsets, UnitKind kind) {
    const UnitType *type = unit_type(kind);
    bool rides = kind == CAVALRY;
    Lanes reached = lanes_and(offsets_in_line(offsets),
                              offsets_within(offsets, rides ? CHARGE_DEPTH : type->range));
    return lanes_and(reached, lanes_splat(type->attack + rides * CHARGE_BONUS));
}

/* The units at most `distance` steps from a square. */
LANES_INLINE UnitSet army_within(const Army *army, int row, int column, int distance) {
    return lanes_to_bits(offsets_within(army_offsets(army, row, column), distance));
}

/* The same, but only those on the square or its lines. */
LANES_INLINE UnitSet army_in_line(const Army *army, int row, int column, int distance) {
    Offsets offsets = army_offsets(army, row, column);
    return lanes_to_bits(lanes_and(offsets_in_line(offsets), offsets_within(offsets, distance)));
}

/* The unit on a square, as a set of one or none. */
LANES_INLINE UnitSet army_at(const Army *army, Square square) {
    Offsets offsets = army_offsets_from(army, coordinates_of(square));
    return lanes_to_bits(lanes_is_zero(lanes_or(offsets.rows, offsets.columns)));
}

/* The number of the unit on a square, or NO_UNIT. */
LANES_INLINE int army_unit_at(const Army *army, Square square) {
    UnitSet there = army_at(army, square);
    return there ? bits_first(there) : NO_UNIT;
}
