/* The reference's own geometry, unit figures and questions about one square. */
#pragma once

#include "tests/reference/reference.h"

typedef struct {
    int rows, columns;
} Heading;

enum { HEADINGS = 8 };

static const Heading COMPASS[HEADINGS] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                          {1, 0},  {1, -1}, {0, -1}, {-1, -1}};

static const struct {
    int attack, defense, speed, range;
} FIGURES[UNIT_KINDS] = {
    [INFANTRY] = {4, 6, 1, 2},     [CAVALRY] = {4, 5, 2, 2}, [CANNON] = {5, 8, 1, 3},
    [SWIFT_CANNON] = {5, 8, 2, 3}, [RELAY] = {0, 1, 1, 2},   [SWIFT_RELAY] = {0, 1, 2, 2},
};

/* The next square, or NO_SQUARE at the edge. */
static inline Square step(Square from, Heading heading) {
    int row = from / COLUMNS + heading.rows;
    int column = from % COLUMNS + heading.columns;
    if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS)
        return NO_SQUARE;
    return (Square)(row * COLUMNS + column);
}

static inline Side opponent(Side side) {
    return side == NORTH ? SOUTH : NORTH;
}

static inline bool is_on(const Reference *game, RuleSwitch rule) {
    return game->rules & 1 << rule;
}

static inline Cell cell_at(const Reference *game, Square square) {
    return game->setup.cells[square];
}

static inline bool is_mountain(const Reference *game, Square square) {
    return cell_at(game, square).terrain == TERRAIN_MOUNTAIN;
}

static inline bool has_arsenal(const Reference *game, Side side, Square square) {
    Terrain arsenal = side == NORTH ? TERRAIN_NORTH_ARSENAL : TERRAIN_SOUTH_ARSENAL;
    return cell_at(game, square).terrain == arsenal;
}

static inline bool has_unit(const Reference *game, Side side, Square square) {
    return cell_at(game, square).occupied && cell_at(game, square).side == side;
}

static inline bool has_relay(const Reference *game, Side side, Square square) {
    UnitKind kind = cell_at(game, square).kind;
    return has_unit(game, side, square) && (kind == RELAY || kind == SWIFT_RELAY);
}

static inline bool has_troop(const Reference *game, Side side, Square square) {
    return has_unit(game, side, square) &&
           (!has_relay(game, side, square) || is_on(game, RULE_RELAYS_ARE_TROOPS));
}

static inline bool has_online_unit(const Reference *game, Side side, Square square) {
    return game->networks[side].online[square];
}

/* A unit that can move and defend itself. */
static inline bool has_active_unit(const Reference *game, Side side, Square square) {
    return has_online_unit(game, side, square) || has_relay(game, side, square);
}
