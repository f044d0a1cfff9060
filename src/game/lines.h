/* The eight lines of one relay or arsenal. */
#pragma once

#include "src/game/army.h"
#include "src/game/bearing.h"

/* A length for each direction, in a register: writing single bytes would stall the next load. */
typedef uint8_t Lengths __attribute__((vector_size(LOOKUP_SIZE)));

/* Whether a square is the source's own, on one of its lines, or within `slack` of a line's end. */
static inline bool source_reaches(const Source *source, int row, int column, int slack) {
    Bearing bearing =
        bearing_between(bearing_place(source->row, source->column), bearing_place(row, column));
    return (bearing.distance <= source->length[bearing.direction] + slack) &
           (source->square != NO_SQUARE);
}

LANES_INLINE Lengths lengths_load(const uint8_t bytes[DIRECTIONS]) {
    typedef uint64_t Words __attribute__((vector_size(LOOKUP_SIZE)));
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return (Lengths)(Words){word, 0};
}

/* Ends a line short of a square, unless it ends sooner. */
LANES_INLINE Lengths lengths_cut(Lengths lengths, Bearing cut) {
    const Lengths directions = {0, 1, 2, 3, 4, 5, 6, 7};
    uint8_t most = (uint8_t)(cut.distance - 1);
    Lengths too_long = (Lengths)((directions == cut.direction) & (lengths > most));
    return lengths ^ ((lengths ^ most) & too_long);
}

LANES_INLINE UnitSet units_on_lines(const Army *army, int row, int column, Lengths lengths) {
    Offsets offsets = army_offsets(army, row, column);
    Lanes row_sign = lanes_min(lanes_max(offsets.rows, lanes_splat(-1)), lanes_splat(1));
    Lanes column_sign = lanes_min(lanes_max(offsets.columns, lanes_splat(-1)), lanes_splat(1));
    /* Directions number the 3 by 3 signs row by row, leaving out the centre. */
    Lanes from_centre = lanes_add(lanes_add(row_sign, row_sign), lanes_add(row_sign, column_sign));
    Lanes direction = lanes_add(lanes_add(from_centre, lanes_splat(4)),
                                lanes_greater(from_centre, lanes_splat(0)));
    Lanes beyond = lanes_greater(offsets_distance(offsets), lanes_lookup(&lengths, direction));
    return lanes_to_bits(lanes_without(offsets_in_line(offsets), beyond));
}

/* Works out how far a source's lines go and whom they light. */
LANES_INLINE void trace_lines(const Position *position, Side side, Source *source) {
    const Army *enemy = &position->armies[side_other(side)];
    int row = (uint8_t)source->row;
    int column = (uint8_t)source->column;
    Lengths lengths = lengths_load(position->map->sight[source->square]);
    FOR_EACH_BIT (unit, army_in_line(enemy, row, column, COLUMNS) & enemy->troops)
        lengths =
            lengths_cut(lengths, bearing_of(enemy->row[unit] - row, enemy->column[unit] - column));
    source->lights = units_on_lines(&position->armies[side], row, column, lengths);
    memcpy(source->length, &lengths, DIRECTIONS);
}
