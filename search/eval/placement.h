/* How squares lie to the two armies and their lines, for 32 squares at once. The value net asks
 * about the squares that units stand on, and the policy about those that they could move to. */
#pragma once

#include "src/game/bearing.h"
#include "src/game/position.h"

/* Distances, in king steps over any terrain. */
typedef enum {
    PLACEMENT_CENTRE,       /* to the centre of the side's fighters */
    PLACEMENT_ENEMY_CENTRE, /* and of the enemy's */
    PLACEMENT_ENEMY_RELAY,  /* to the nearest */
    PLACEMENT_LINE,         /* to a line of its own sources, were nothing in its way */
    PLACEMENT_FEED,         /* to a line that feeds an enemy unit */
    PLACEMENTS
} Placement;

enum { FAR_AWAY = 60, MAX_FEEDS = 32 };

/* The stretch of a line between its source and the first unit on it. */
typedef struct {
    int8_t row, column;
    uint8_t direction, length;
} Feed;

/* One army, as far as placements depend on it. */
typedef struct {
    int row, column; /* of its centre */
    Square middle;   /* where the fighter nearest to that stands */
    int feed_count;
    Feed feeds[MAX_FEEDS];
} Outline;

static inline void outline_add_feeds(Outline *outline, const Army *army, const Source *source) {
    uint8_t lengths[DIRECTIONS];
    uint32_t directions = 0;
    memset(lengths, OFF_THE_LINES, sizeof lengths);
    FOR_EACH_BIT (unit, source->lights & ~army_within(army, source->row, source->column, 1)) {
        Bearing bearing =
            bearing_of(army->row[unit] - source->row, army->column[unit] - source->column);
        lengths[bearing.direction] = (uint8_t)int_min(lengths[bearing.direction], bearing.distance);
        directions |= bit(bearing.direction);
    }
    FOR_EACH_BIT (direction, directions)
        if (outline->feed_count < MAX_FEEDS)
            outline->feeds[outline->feed_count++] = (Feed){
                source->row, source->column, (uint8_t)direction, (uint8_t)(lengths[direction] - 1)};
}

/* The side must have a unit. */
LANES_INLINE void outline_init(Outline *outline, const Position *position, Side side) {
    const Army *army = &position->armies[side];
    UnitSet fighters = army->alive & ~army->relays;
    UnitSet counted = fighters ? fighters : army->alive;
    int count = bits_count(counted);
    Lanes mask = lanes_from_bits(counted);
    outline->row = (lanes_sum(lanes_and(lanes_load(army->row), mask)) + count / 2) / count;
    outline->column = (lanes_sum(lanes_and(lanes_load(army->column), mask)) + count / 2) / count;
    Lanes away =
        lanes_select(mask, offsets_distance(army_offsets(army, outline->row, outline->column)),
                     lanes_splat(FAR_AWAY));
    outline->middle = SQUARES;
    FOR_EACH_BIT (unit, lanes_to_bits(lanes_equal(away, lanes_splat(lanes_least(away)))))
        outline->middle = (Square)int_min(outline->middle, army_square(army, unit));
    outline->feed_count = 0;
    for (uint64_t rest = army_sources(army); rest; rest &= rest - 1)
        outline_add_feeds(outline, army, &position->sources[__builtin_ctzll(rest)][side]);
}

LANES_INLINE Lanes lanes_half_up(Lanes lanes) {
    return lanes_shift_down(lanes_add(lanes, lanes_splat(1)), 1);
}

/* How far the offsets lie outside the span from 0 to `end`. */
LANES_INLINE Lanes steps_outside(Lanes offsets, int end) {
    Lanes nearest =
        lanes_min(lanes_max(offsets, lanes_splat(int_min(end, 0))), lanes_splat(int_max(end, 0)));
    return lanes_abs(lanes_subtract(offsets, nearest));
}

LANES_INLINE Lanes steps_to_feed(const Army *squares, Feed feed) {
    Offsets offsets = army_offsets(squares, feed.row, feed.column);
    int rows = direction_rows(feed.direction);
    int columns = direction_columns(feed.direction);
    Lanes steps = lanes_max(steps_outside(offsets.rows, rows * feed.length),
                            steps_outside(offsets.columns, columns * feed.length));
    if (!rows || !columns)
        return steps;
    Lanes across = rows == columns ? lanes_subtract(offsets.rows, offsets.columns)
                                   : lanes_add(offsets.rows, offsets.columns);
    return lanes_max(steps, lanes_half_up(lanes_abs(across)));
}

LANES_INLINE Lanes steps_to_lines(const Army *squares, int row, int column) {
    Offsets offsets = army_offsets(squares, row, column);
    Lanes rows = lanes_abs(offsets.rows);
    Lanes columns = lanes_abs(offsets.columns);
    return lanes_min(lanes_min(rows, columns),
                     lanes_half_up(lanes_abs(lanes_subtract(rows, columns))));
}

LANES_INLINE Lanes steps_to_nearest(const Army *squares, const Army *army, UnitSet units) {
    Lanes steps = lanes_splat(FAR_AWAY);
    FOR_EACH_BIT (unit, units)
        steps = lanes_min(
            steps, offsets_distance(army_offsets(squares, army->row[unit], army->column[unit])));
    return steps;
}

/* Only the rows and columns of `squares` are read. The lines of the `ignored` relays don't count.
 */
LANES_INLINE void placements_measure(const Position *position, const Outline outlines[SIDES],
                                     Side side, const Army *squares, UnitSet ignored,
                                     Lanes steps[PLACEMENTS]) {
    const Army *enemy = &position->armies[side_other(side)];
    const Outline *own = &outlines[side];
    const Outline *other = &outlines[side_other(side)];
    steps[PLACEMENT_CENTRE] = offsets_distance(army_offsets(squares, own->row, own->column));
    steps[PLACEMENT_ENEMY_CENTRE] =
        offsets_distance(army_offsets(squares, other->row, other->column));
    steps[PLACEMENT_ENEMY_RELAY] = steps_to_nearest(squares, enemy, enemy->alive & enemy->relays);

    Lanes line = lanes_splat(FAR_AWAY);
    for (uint64_t rest = army_sources(&position->armies[side]) & ~(uint64_t)ignored; rest;
         rest &= rest - 1) {
        const Source *source = &position->sources[__builtin_ctzll(rest)][side];
        line = lanes_min(line, steps_to_lines(squares, source->row, source->column));
    }
    steps[PLACEMENT_LINE] = line;

    Lanes feed = lanes_splat(FAR_AWAY);
    for (int index = 0; index < other->feed_count; index++)
        feed = lanes_min_unsigned(feed, steps_to_feed(squares, other->feeds[index]));
    steps[PLACEMENT_FEED] = feed;
}
