#include "tests/reference/board.h"

static bool can_enter(const Reference *game, Square from, Square to) {
    if (to == NO_SQUARE || is_mountain(game, to) || cell_at(game, to).occupied)
        return false;
    Side side = cell_at(game, from).side;
    bool raids = has_troop(game, side, from) && has_arsenal(game, opponent(side), to);
    return !(raids && game->setup.turn.attack_spent);
}

static bool can_cross(const Reference *game, Side side, Square square) {
    if (square == NO_SQUARE || is_mountain(game, square))
        return false;
    if (!is_on(game, RULE_RIDE_THROUGH_COVER))
        return !cell_at(game, square).occupied;
    return !has_unit(game, opponent(side), square) && reference_is_covered(game, side, square);
}

static bool is_among(const Square *squares, int count, Square wanted) {
    for (int index = 0; index < count; index++)
        if (squares[index] == wanted)
            return true;
    return false;
}

/* Two diagonal steps that come back to the row or the column where they began. */
static bool is_zigzag(Square from, Square middle, Square to) {
    bool diagonal = from / COLUMNS != middle / COLUMNS && from % COLUMNS != middle % COLUMNS;
    return diagonal && square_distance(from, to) == 2 &&
           (from / COLUMNS == to / COLUMNS || from % COLUMNS == to % COLUMNS);
}

/* Adds the squares next to `centre` that the unit on `from` can enter; returns the new count. */
static int add_steps(const Reference *game, Square from, Square centre, Square *found, int count) {
    for (int heading = 0; heading < HEADINGS; heading++) {
        Square to = step(centre, COMPASS[heading]);
        if (can_enter(game, from, to) && !is_among(found, count, to) &&
            (is_on(game, RULE_RIDES_ZIGZAG) || !is_zigzag(from, centre, to)))
            found[count++] = to;
    }
    return count;
}

int reference_destinations(const Reference *game, Square from, Square found[MAX_DESTINATIONS]) {
    Cell unit = cell_at(game, from);
    int count = add_steps(game, from, from, found, 0);
    if (FIGURES[unit.kind].speed == 1)
        return count;
    for (int heading = 0; heading < HEADINGS; heading++) {
        Square middle = step(from, COMPASS[heading]);
        if (can_cross(game, unit.side, middle))
            count = add_steps(game, from, middle, found, count);
    }
    return count;
}

static bool may_move(const Reference *game, Square square) {
    const TurnState *turn = &game->setup.turn;
    if (turn->must_retreat != NO_SQUARE)
        return square == turn->must_retreat;
    if (turn->battle || !has_active_unit(game, turn->side, square))
        return false;
    for (int index = 0; index < turn->move_count; index++)
        if (turn->moves[index].to == square)
            return false;
    return true;
}

static bool may_attack(const Reference *game, Square square) {
    const TurnState *turn = &game->setup.turn;
    return turn->must_retreat == NO_SQUARE && !turn->attack_spent &&
           has_unit(game, opponent(turn->side), square);
}

static bool attack_succeeds(const Reference *game, Square target) {
    ReferenceCombat combat;
    reference_combat(game, target, &combat);
    return combat.attack > combat.defense;
}

void reference_list_actions(const Reference *game, ActionList *list) {
    list->count = 0;
    if (reference_outcome(game).condition != END_NONE)
        return;
    for (Square square = 0; square < (Square)SQUARES; square++) {
        if (!cell_at(game, square).occupied)
            continue;
        Square found[MAX_DESTINATIONS];
        int count = may_move(game, square) ? reference_destinations(game, square, found) : 0;
        for (int index = 0; index < count; index++)
            list->actions[list->count++] = action_move(square, found[index]);
        if (may_attack(game, square) && attack_succeeds(game, square))
            list->actions[list->count++] = action_attack(square);
    }
    if (game->setup.turn.must_retreat == NO_SQUARE)
        list->actions[list->count++] = action_plain(ACTION_PASS);
}

bool reference_allows(const Reference *game, Action action) {
    if (reference_outcome(game).condition != END_NONE)
        return false;
    Square found[MAX_DESTINATIONS];
    const TurnState *turn = &game->setup.turn;
    switch (action.kind) {
    case ACTION_MOVE:
        return may_move(game, action.from) &&
               is_among(found, reference_destinations(game, action.from, found), action.to);
    case ACTION_ATTACK:
        return may_attack(game, action.to);
    case ACTION_PASS:
        return turn->must_retreat == NO_SQUARE;
    case ACTION_ENTER_BATTLE:
        return turn->must_retreat == NO_SQUARE && !turn->battle;
    default:
        return false;
    }
}
