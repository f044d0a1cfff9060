#include "tests/reference/board.h"

typedef bool SquareTest(const Reference *game, Side side, Square square);

static bool anywhere(const Reference *game, SquareTest *test, Side side) {
    for (Square square = 0; square < (Square)SQUARES; square++)
        if (test(game, side, square))
            return true;
    return false;
}

static EndCondition why_lost(const Reference *game, Side side) {
    const TurnState *turn = &game->setup.turn;
    if (!anywhere(game, has_troop, side))
        return END_UNIT_ELIMINATION;
    if (is_on(game, RULE_NETWORKS) && !anywhere(game, has_arsenal, side))
        return END_ARSENAL_DESTRUCTION;
    if (is_on(game, RULE_COLLAPSE_LOSES) && turn->move_count == 0 && !turn->battle &&
        !anywhere(game, has_active_unit, side))
        return END_NETWORK_COLLAPSE;
    return END_NONE;
}

Outcome reference_outcome(const Reference *game) {
    EndCondition north = why_lost(game, NORTH);
    EndCondition south = why_lost(game, SOUTH);
    if (north != END_NONE && south != END_NONE)
        return (Outcome){.condition = END_MUTUAL_DEFEAT};
    if (north != END_NONE)
        return (Outcome){(uint8_t)north, SOUTH};
    return (Outcome){(uint8_t)south, NORTH};
}

static void lift_unit(Reference *game, Square square) {
    game->setup.cells[square] = (Cell){.terrain = cell_at(game, square).terrain};
}

static void destroy_unit(Reference *game, Square square) {
    lift_unit(game, square);
    reference_trace_networks(game);
}

/* The mover's unit on the square owes a retreat, or is destroyed if it cannot make one. */
static void demand_retreat(Reference *game, Square square) {
    Square found[MAX_DESTINATIONS];
    bool able =
        has_active_unit(game, game->setup.turn.side, square) || is_on(game, RULE_OFFLINE_RETREATS);
    if (able && reference_destinations(game, square, found) > 0) {
        game->setup.turn.must_retreat = square;
    } else {
        game->setup.turn.must_retreat = NO_SQUARE;
        destroy_unit(game, square);
    }
}

void reference_init(Reference *game, const Setup *setup, Rules rules) {
    game->setup = *setup;
    game->rules = rules;
    if (setup->turn.move_count == MOVES_PER_TURN)
        game->setup.turn.battle = true;
    reference_trace_networks(game);
    if (setup->turn.must_retreat != NO_SQUARE)
        demand_retreat(game, setup->turn.must_retreat);
}

static void end_turn(Reference *game) {
    TurnState *turn = &game->setup.turn;
    *turn = (TurnState){.number = turn->number + 1,
                        .side = opponent(turn->side),
                        .must_retreat = NO_SQUARE,
                        .retreated = NO_SQUARE};
}

static void move(Reference *game, Square from, Square to) {
    TurnState *turn = &game->setup.turn;
    Side enemy = opponent(turn->side);
    bool raids = has_troop(game, turn->side, from) && has_arsenal(game, enemy, to);
    Cell arrival = cell_at(game, from);
    arrival.terrain = raids ? TERRAIN_PLAIN : cell_at(game, to).terrain;
    game->setup.cells[to] = arrival;
    lift_unit(game, from);
    reference_trace_networks(game);

    turn->moves[turn->move_count++] = (Move){from, to};
    if (turn->move_count == MOVES_PER_TURN)
        turn->battle = true;
    if (turn->must_retreat == from && !is_on(game, RULE_RETREATER_ATTACKS))
        turn->retreated = to;
    turn->must_retreat = NO_SQUARE;
    if (!raids)
        return;
    turn->attack_spent = true;
    if (is_on(game, RULE_ARSENAL_ENDS_TURN) || !anywhere(game, has_arsenal, enemy))
        end_turn(game);
}

static void attack(Reference *game, Square target) {
    ReferenceCombat combat;
    reference_combat(game, target, &combat);
    end_turn(game);
    if (combat.attack >= combat.defense + 2)
        destroy_unit(game, target);
    else if (combat.attack == combat.defense + 1)
        demand_retreat(game, target);
}

void reference_play(Reference *game, Action action) {
    if (action.kind == ACTION_MOVE)
        move(game, action.from, action.to);
    else if (action.kind == ACTION_ATTACK)
        attack(game, action.to);
    else if (action.kind == ACTION_ENTER_BATTLE)
        game->setup.turn.battle = true;
    else
        end_turn(game);
}

uint64_t reference_perft(const Reference *game, int depth) {
    if (depth == 0)
        return 1;
    ActionList list;
    reference_list_actions(game, &list);
    /* As in src/game, the last actions are counted and not played, so that the times compare. */
    if (depth == 1)
        return (uint64_t)list.count;
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++) {
        Reference next = *game;
        reference_play(&next, list.actions[index]);
        total += reference_perft(&next, depth - 1);
    }
    return total;
}
