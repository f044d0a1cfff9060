/* A Star around each unit of an army, ring by ring, so that all are worked on at once. */
#pragma once

#include "search/tactics/reach.h"
#include "src/game/army.h"

typedef struct {
    Lanes ring[STAR_RINGS];
} Stars;

#define FOR_EACH_RING(ring, rings)                                                                 \
    _Pragma("GCC unroll 4") for (int(ring) = 0; (ring) < (rings); (ring)++)

LANES_INLINE Stars stars_empty(void) {
    Lanes none = lanes_splat(0);
    return (Stars){{none, none, none, none}};
}

LANES_INLINE Stars stars_load(const uint8_t rings[STAR_RINGS][MAX_UNITS]) {
    return (Stars){
        {lanes_load(rings[0]), lanes_load(rings[1]), lanes_load(rings[2]), lanes_load(rings[3])}};
}

LANES_INLINE Stars stars_and(Stars a, Stars b) {
    FOR_EACH_RING(ring, STAR_RINGS)
    a.ring[ring] = lanes_and(a.ring[ring], b.ring[ring]);
    return a;
}

LANES_INLINE Stars stars_or(Stars a, Stars b) {
    FOR_EACH_RING(ring, STAR_RINGS)
    a.ring[ring] = lanes_or(a.ring[ring], b.ring[ring]);
    return a;
}

LANES_INLINE Stars stars_without(Stars a, Stars b) {
    FOR_EACH_RING(ring, STAR_RINGS)
    a.ring[ring] = lanes_without(a.ring[ring], b.ring[ring]);
    return a;
}

/* Empties the stars of the lanes that pass the test. */
LANES_INLINE Stars stars_unless(Stars stars, Lanes test) {
    return stars_without(stars, (Stars){{test, test, test, test}});
}

LANES_INLINE Stars stars_shadow(Stars blockers) {
    Stars shadow = stars_empty();
    FOR_EACH_RING(ring, STAR_RINGS - 1)
    shadow.ring[ring + 1] = lanes_or(shadow.ring[ring], blockers.ring[ring]);
    return shadow;
}

/* Tests for having no cell in the first rings. */
LANES_INLINE Lanes stars_lack(Stars stars, int rings) {
    Lanes cells = lanes_splat(0);
    FOR_EACH_RING(ring, rings)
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

/* The cells of the first rings that a unit at those offsets can reach. */
LANES_INLINE Stars stars_reached(Offsets indices, const AxisReach *by_row,
                                 const AxisReach *by_column, int rings) {
    Stars stars = stars_empty();
    FOR_EACH_RING(ring, rings)
    stars.ring[ring] = lanes_and(lanes_lookup(by_row->directions[ring], indices.rows),
                                 lanes_lookup(by_column->directions[ring], indices.columns));
    return stars;
}

/* The cell that it stands on. */
LANES_INLINE Stars stars_held(Offsets indices, int rings) {
    return stars_reached(indices, &reach_by_row[0][0], &reach_by_column[0][0], rings);
}
