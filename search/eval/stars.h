/* A Star around each unit of an army, ring by ring, so that all are worked on at once. */
#pragma once

#include "search/tactics/reach.h"
#include "src/game/army.h"

typedef struct {
    Lanes ring[STAR_RINGS];
} Stars;

#define FOR_EACH_RING(ring, rings)                                                                 \
    UNROLLED                                                                                       \
    for (int(ring) = 0; (ring) < (rings); (ring)++)

LANES_INLINE Stars stars_empty(void) {
    Lanes none = lanes_splat(0);
    return (Stars){{none, none, none, none}};
}

LANES_INLINE Stars stars_load(const uint8_t rings[STAR_RINGS][MAX_UNITS]) {
    return (Stars){
        {lanes_load(rings[0]), lanes_load(rings[1]), lanes_load(rings[2]), lanes_load(rings[3])}};
}

LANES_INLINE Stars stars_and(Stars a, Stars b) {
    FOR_EACH_RING (ring, STAR_RINGS)
        a.ring[ring] = lanes_and(a.ring[ring], b.ring[ring]);
    return a;
}

LANES_INLINE Stars stars_or(Stars a, Stars b) {
    FOR_EACH_RING (ring, STAR_RINGS)
        a.ring[ring] = lanes_or(a.ring[ring], b.ring[ring]);
    return a;
}

LANES_INLINE Stars stars_without(Stars a, Stars b) {
    FOR_EACH_RING (ring, STAR_RINGS)
        a.ring[ring] = lanes_without(a.ring[ring], b.ring[ring]);
    return a;
}

/* Empties the stars of the lanes that pass the test. */
LANES_INLINE Stars stars_unless(Stars stars, Lanes test) {
    return stars_without(stars, (Stars){{test, test, test, test}});
}

LANES_INLINE Stars stars_shadow(Stars blockers) {
    Stars shadow = stars_empty();
    FOR_EACH_RING (ring, STAR_RINGS - 1)
        shadow.ring[ring + 1] = lanes_or(shadow.ring[ring], blockers.ring[ring]);
    return shadow;
}

/* Tests for having no cell in the first rings. */
LANES_INLINE Lanes stars_lack(Stars stars, int rings) {
    Lanes cells = lanes_splat(0);
    FOR_EACH_RING (ring, rings)
        cells = lanes_or(cells, stars.ring[ring]);
    return lanes_is_zero(cells);
}

/* A square's offsets from each unit of an army, as indices into an AxisReach. */
LANES_INLINE Offsets stars_indices(const Army *centres, int row, int column) {
    Lanes last = lanes_splat(REACH_ENTRIES - 1);
    Lanes rows = lanes_subtract(lanes_splat(row + REACH_CENTRE), lanes_load(centres->row));
    Lanes columns = lanes_subtract(lanes_splat(column + REACH_CENTRE), lanes_load(centres->column));
    return (Offsets){lanes_min_unsigned(rows, last), lanes_min_unsigned(columns, last)};
}

/* How many steps a unit can take along one axis. */
typedef struct {
    int backwards, forwards;
} Steps;

/* One ring of an AxisReach, for each lane's index. */
LANES_INLINE Lanes axis_directions(Lanes indices, bool by_row, Steps steps, int ring) {
#if LANES_LOOKUP_IS_FAST
    const AxisReach *reach =
        &(by_row ? reach_by_row : reach_by_column)[steps.backwards][steps.forwards];
    return lanes_lookup(reach->directions[ring], indices);
#else
    /* The directions that go backwards along the axis, across it, and forwards. */
    static const uint8_t groups[2][3] = {{0x29, 0x42, 0x94}, {0x07, 0x18, 0xe0}};
    Lanes first = lanes_subtract(indices, lanes_splat(steps.backwards + 1));
    Lanes last = lanes_add(indices, lanes_splat(steps.forwards + 1));
    bool stands = __builtin_constant_p(steps.forwards) && !steps.backwards && !steps.forwards;
    Lanes directions = lanes_splat(0);
    UNROLLED
    for (int sign = -1; sign <= 1; sign++) {
        Lanes place = lanes_splat(REACH_CENTRE + sign * (ring + 1));
        Lanes reached = !stands ? lanes_and(lanes_greater(place, first), lanes_greater(last, place))
                                : lanes_equal(place, indices);
        directions =
            lanes_or(directions, lanes_and(reached, lanes_splat(groups[by_row][sign + 1])));
    }
    return directions;
#endif
}

/* The cells of the first rings that a unit at those offsets can reach. */
LANES_INLINE Stars stars_reached(Offsets indices, Steps rows, Steps columns, int rings) {
    Stars stars = stars_empty();
    FOR_EACH_RING (ring, rings)
        stars.ring[ring] = lanes_and(axis_directions(indices.rows, true, rows, ring),
                                     axis_directions(indices.columns, false, columns, ring));
    return stars;
}

/* The cell that it stands on. */
LANES_INLINE Stars stars_held(Offsets indices, int rings) {
    return stars_reached(indices, (Steps){0, 0}, (Steps){0, 0}, rings);
}
