#include "tests/support/pieces.h"

#include "src/notation/notation.h"

#include <check.h>

Square pieces_square(Span token) {
    Square square = NO_SQUARE;
    Error error;
    ck_assert_msg(notation_read_square(token, &square, &error), "%s", error.message);
    return square;
}

static void put_piece(Cell *cell, char letter) {
    static const char terrains[] = "_mpfAa";
    static const char units[] = "ICKWRXickwrx";
    const char *terrain = strchr(terrains, letter);
    const char *unit = strchr(units, letter);
    ck_assert_msg(terrain || unit, "no piece is called %c", letter);
    if (terrain)
        cell->terrain = (uint8_t)(terrain - terrains);
    else
        *cell = (Cell){cell->terrain, true, (uint8_t)((unit - units) / UNIT_KINDS),
                       (uint8_t)((unit - units) % UNIT_KINDS)};
}

void pieces_setup(const char *pieces, Setup *setup) {
    *setup = (Setup){.turn = turn_state_begin(NORTH, 1)};
    Span rest = span_of(pieces);
    for (Span word; span_next_word(&rest, " ", &word);)
        put_piece(&setup->cells[pieces_square(span_after(word, 1))], word.start[0]);
}
