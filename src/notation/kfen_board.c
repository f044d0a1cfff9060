#include "src/notation/kfen_board.h"

#include "src/base/pattern.h"
#include "src/base/utf8.h"
#include "src/notation/notation.h"

enum { TERRAINS = TERRAIN_SOUTH_ARSENAL + 1 };

/* How each terrain looks when empty, and around a unit's letter. */
static const struct {
    char empty;
    const char *before, *after;
} FORMS[TERRAINS] = {
    [TERRAIN_PLAIN] = {'_', "", ""},
    [TERRAIN_MOUNTAIN] = {'m', "", ""},
    [TERRAIN_PASS] = {'p', "(", ")"},
    [TERRAIN_FORTRESS] = {'f', "[", "]"},
    [TERRAIN_NORTH_ARSENAL] = {'A', "A{", "}"},
    [TERRAIN_SOUTH_ARSENAL] = {'a', "a{", "}"},
};

#define UNIT "([ICKWRXickwrx])"

static uint8_t terrain_starting_with(char first) {
    for (int terrain = 0; terrain < TERRAINS; terrain++)
        if (first == FORMS[terrain].empty || first == FORMS[terrain].before[0])
            return (uint8_t)terrain;
    return TERRAIN_PLAIN;
}

static bool take_cell(Span *rest, Cell *cell) {
    static Pattern form = {.source = "^(?|" UNIT "|\\(" UNIT "\\)|\\[" UNIT "\\]|[Aa]\\{" UNIT
                                     "\\}|[_mpf]|[Aa](?!\\{))"};
    if (rest->start[0] == FORMS[TERRAIN_PLAIN].empty) { /* nine in ten are */
        *cell = (Cell){0};
        *rest = span_after(*rest, 1);
        return true;
    }
    Match match;
    if (!pattern_take(&form, rest, &match))
        return false;
    *cell = (Cell){.terrain = terrain_starting_with(match.groups[0].start[0])};
    const char *letter = match.groups[1].start;
    if (letter) {
        cell->occupied = true;
        cell->side = *letter >= 'a' ? SOUTH : NORTH;
        while (unit_letter(cell->side, cell->kind) != *letter)
            cell->kind++;
    }
    return true;
}

static bool refuse_cell(Span rest, int row, int column, Error *error) {
    static Pattern bracketed = {.source = "^(?:[([]|[Aa]\\{)[[:graph:]]{0,2}"};
    Match match;
    if (pattern_match(&bracketed, rest, &match)) {
        error_set(error, "'%s' is not a unit in brackets, such as (I), [I] or A{I}",
                  quote_span(match.groups[0]).text);
    } else {
        Span after = rest;
        int32_t code = utf8_next(&after);
        rest.length -= after.length;
        if (code > ' ' && code <= '~')
            error_set(error, "unknown letter '%s'", quote_span(rest).text);
        else if (code == UTF8_INVALID)
            error_set(error, "unknown byte 0x%02X", (unsigned char)rest.start[0]);
        else
            error_set(error, "unknown character U+%04X", (unsigned)code);
    }
    return error_prefix(error, "row %c, column %d: ", 'A' + row, column + 1);
}

static bool read_row(Span rest, int row, Setup *setup, Error *error) {
    for (int column = 0; column < COLUMNS; column++) {
        if (!rest.length)
            return error_set(error, "row %c has %d squares, not %d", 'A' + row, column, COLUMNS);
        if (!take_cell(&rest, &setup->cells[square_at(row, column)]))
            return refuse_cell(rest, row, column, error);
    }
    return !rest.length || error_set(error, "row %c has more than %d squares: '%s' is left over",
                                     'A' + row, COLUMNS, quote_span(rest).text);
}

static Square find_fault(const Setup *setup, Side side, Rules rules, Error *error) {
    const char *name = side_title(side);
    int units = 0;
    int arsenals = 0;
    for (int square = 0; square < SQUARES; square++) {
        Cell cell = setup->cells[square];
        bool own = cell.occupied && cell.side == side;
        units += own;
        arsenals += cell.terrain == terrain_arsenal(side);
        if (units > MAX_UNITS)
            error_set(error, "%s has more than %d units", name, MAX_UNITS);
        else if (arsenals > MAX_ARSENALS)
            error_set(error, "%s has more than %d arsenals", name, MAX_ARSENALS);
        else if (own && cell.terrain == terrain_arsenal(side_other(side)) &&
                 rules_is_troop(rules, cell.kind))
            error_set(error, "a troop stands on an enemy arsenal, which it would have destroyed");
        else
            continue;
        return (Square)square;
    }
    return NO_SQUARE;
}

Square kfen_board_find_fault(const Setup *setup, Rules rules, Error *error) {
    Square square = find_fault(setup, NORTH, rules, error);
    return square != NO_SQUARE ? square : find_fault(setup, SOUTH, rules, error);
}

bool kfen_board_check(const Setup *setup, Rules rules, Error *error) {
    Square square = kfen_board_find_fault(setup, rules, error);
    return square == NO_SQUARE ||
           error_prefix(error, "row %c, column %d: ", 'A' + square_row(square),
                        square_column(square) + 1);
}

bool kfen_board_read(const Span rows[ROWS], Rules rules, Setup *setup, Error *error) {
    setup->turn = turn_state_begin(NORTH, 1);
    for (int row = 0; row < ROWS; row++)
        if (!read_row(rows[row], row, setup, error))
            return false;
    return kfen_board_check(setup, rules, error);
}

void kfen_board_write(Text *text, const Setup *setup) {
    for (int square = 0; square < SQUARES; square++) {
        Cell cell = setup->cells[square];
        if (square && square % COLUMNS == 0)
            text_append_char(text, '/');
        if (cell.occupied) {
            text_append(text, FORMS[cell.terrain].before);
            text_append_char(text, unit_letter(cell.side, cell.kind));
            text_append(text, FORMS[cell.terrain].after);
        } else {
            text_append_char(text, FORMS[cell.terrain].empty);
        }
    }
}

const char *kfen_board_take_back(Setup *setup, Rules rules, Side side, Move move) {
    Cell *from = &setup->cells[move.from];
    Cell *to = &setup->cells[move.to];
    if (!setup_holds(setup, side, move.to))
        return "no unit of the side to move stands at its end";
    if (from->occupied)
        return "a unit still stands at its start";
    if (from->terrain == TERRAIN_MOUNTAIN)
        return "it starts on a mountain";
    if (from->terrain == terrain_arsenal(side_other(side)) && rules_is_troop(rules, to->kind))
        return "it starts on an enemy arsenal";
    if (square_distance(move.from, move.to) > unit_type(to->kind)->speed)
        return "it is too long for that unit";
    *from = (Cell){from->terrain, true, to->side, to->kind};
    *to = (Cell){.terrain = to->terrain};
    return NULL;
}

static bool moves_again(const TurnState *turn, int index) {
    for (int later = index + 1; later < turn->move_count; later++)
        if (turn->moves[later].from == turn->moves[index].to)
            return true;
    return false;
}

bool kfen_board_check_moves(const Setup *setup, Rules rules, Error *error) {
    const TurnState *turn = &setup->turn;
    Setup before = *setup;
    for (int index = turn->move_count - 1; index >= 0; index--) {
        Move move = turn->moves[index];
        const char *reason = moves_again(turn, index)
                                 ? "its unit moves twice"
                                 : kfen_board_take_back(&before, rules, turn->side, move);
        if (reason)
            return error_set(error, "the move (%s,%s) contradicts the board: %s",
                             notation_square(move.from).text, notation_square(move.to).text,
                             reason);
    }
    return true;
}

bool kfen_board_settle(Setup *setup, bool attack_made, Square retreat, Error *error) {
    TurnState *turn = &setup->turn;
    bool owed = retreat != NO_SQUARE;
    if (owed && !setup->cells[retreat].occupied)
        return error_set(error, "no unit stands on %s to retreat", notation_square(retreat).text);
    bool by_mover = owed && setup_holds(setup, turn->side, retreat);
    if (by_mover && (turn->move_count || turn->battle || turn->attack_spent || attack_made))
        return error_set(error, "%s cannot owe a retreat: its side %s",
                         notation_square(retreat).text,
                         turn->battle ? "is in its battle phase" : "has already moved");
    if (attack_made || (owed && !by_mover))
        *turn = turn_state_begin(side_other(turn->side), turn->number + 1);
    turn->must_retreat = retreat;
    return true;
}
