/* The eight lines of one relay or arsenal. */
#pragma once

#include "src/game/position.h"

/* A length for each direction, in a register: writing single bytes would stall the next load. */
typedef uint8_t Lengths __attribute__((vector_size(LOOKUP_SIZE)));

/* Whether a square is the source's own, on one of its lines, or within `slack` of a line's end. */
static inline bool source_reaches(const Source *source, int row, int column, int slack) {
    Bearing bearing =
        bearing_between(bearing_place(source->row, source->column), bearing_place(row, column));
    return (bearing.distance <= source->length[bearing.direction] + slack) &
           (source->square != NO_SQUARE);
}

static inline void segments_set(Segments *segments, int index, Square square, Lengths lengths) {
    /* The last four directions are opposite to the first four, in reverse order. */
    Quad halves = (Quad)lengths;
    const Coordinates *at = coordinates_of(square);
    segments->lines[index] = at->lines;
    segments->before[index] = at->places - halves[0] - EACH_BYTE;
    segments->after[index] = at->places + __builtin_bswap32(halves[1]) + EACH_BYTE;
}

static inline void segments_clear(Segments *segments, int index) {
    segments->lines[index] = UINT32_MAX;
    segments->before[index] = segments->after[index] = 0;
}

/* A word that is not zero for each source that reaches a square. */
LANES_INLINE Quad segments_reach(const Segments *segments, const Coordinates *at) {
    QuadBytes place = (QuadBytes)quad_splat(at->places);
    return (Quad)(((QuadBytes)segments->lines == (QuadBytes)quad_splat(at->lines)) &
                  (place > (QuadBytes)segments->before) & ((QuadBytes)segments->after > place));
}

/* The same for a line that ends just short of the square. */
LANES_INLINE Quad segments_stop_at(const Segments *segments, const Coordinates *at) {
    QuadBytes place = (QuadBytes)quad_splat(at->places);
    return (Quad)(((QuadBytes)segments->lines == (QuadBytes)quad_splat(at->lines)) &
                  ((place == (QuadBytes)segments->before) | (place == (QuadBytes)segments->after)));
}

LANES_INLINE Lengths lengths_load(const uint8_t bytes[DIRECTIONS]) {
    typedef uint64_t Words __attribute__((vector_size(LOOKUP_SIZE)));
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return (Lengths)(Words){word, 0};
}

/* Ends a line short of a square, unless it ends sooner. */
LANES_INLINE Lengths lengths_cut(Lengths lengths, Bearing cut) {
    uint64_t most = ~((uint64_t)(uint8_t)-cut.distance << 8 * cut.direction);
    return (Lengths)quad_min_bytes((Quad)lengths, (Quad)lengths_load((const uint8_t *)&most));
}

LANES_INLINE UnitSet offsets_on_lines(Offsets offsets, Lengths lengths) {
    Lanes beyond = lanes_greater(offsets_distance(offsets),
                                 lanes_lookup(&lengths, offsets_direction(offsets)));
    return lanes_to_bits(lanes_without(offsets_in_line(offsets), beyond));
}

LANES_INLINE UnitSet units_on_lines(const Army *army, int row, int column, Lengths lengths) {
    return offsets_on_lines(army_offsets(army, row, column), lengths);
}

/* Works out how far a source's lines go and whom they light. Returns the lengths. */
LANES_INLINE Lengths trace_lines(const Position *position, Side side, Source *source) {
    const Army *enemy = &position->armies[side_other(side)];
    const Coordinates *at = coordinates_of(source->square);
    ptrdiff_t place = bearing_place(source->row, source->column);
    Lengths lengths = lengths_load(position->map->sight[source->square]);
    UnitSet in_line = lanes_to_bits(offsets_in_line(army_offsets_from(enemy, at)));
    FOR_EACH_BIT (unit, in_line & enemy->troops & enemy->alive)
        lengths = lengths_cut(
            lengths, bearing_between(place, bearing_place(enemy->row[unit], enemy->column[unit])));
    source->lights = offsets_on_lines(army_offsets_from(&position->armies[side], at), lengths);
    memcpy(source->length, &lengths, DIRECTIONS);
    return lengths;
}
