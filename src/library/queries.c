/* The library's questions about a game's current position. */
#include "src/library/objects.h"

bool marengo_state(const MarengoGame *game, MarengoState *state) {
    if (!game || !state)
        return false;
    const Position *position = game_position(game->game);
    Outcome outcome = game_outcome(game->game);
    *state = (MarengoState){.key = position_key(position),
                            .turn = position->turn.number,
                            .condition = outcome_condition_name(outcome.condition),
                            .side = position->turn.side,
                            .moves_made = position->turn.move_count,
                            .must_retreat = position->turn.must_retreat,
                            .winner = outcome_is_win(outcome) ? (int)outcome.winner : MARENGO_NONE,
                            .battle = position->turn.battle,
                            .attack_spent = position->turn.attack_spent,
                            .over = outcome_is_over(outcome)};
    return true;
}

int marengo_terrain(const MarengoGame *game, int square) {
    if (!game || !library_is_square(square))
        return MARENGO_NONE;
    return position_terrain(game_position(game->game), (Square)square);
}

bool marengo_unit_at(const MarengoGame *game, int square, MarengoUnit *unit) {
    UnitInfo found;
    if (!game || !unit || !library_is_square(square) ||
        !position_unit_at(game_position(game->game), (Square)square, &found))
        return false;
    *unit = (MarengoUnit){square,       found.side, found.kind, unit_letter(found.side, found.kind),
                          found.online, found.moved};
    return true;
}

int marengo_units(const MarengoGame *game, MarengoUnit units[MARENGO_MAX_UNITS]) {
    if (!game || !units)
        return MARENGO_NONE;
    int count = 0;
    FOR_EACH_SQUARE (square, &game_position(game->game)->units)
        count += marengo_unit_at(game, square, &units[count]);
    return count;
}

static int list_squares(const Bitboard *set, int *squares) {
    int count = 0;
    FOR_EACH_SQUARE (square, set)
        squares[count++] = square;
    return count;
}

int marengo_lit_squares(const MarengoGame *game, int side, int squares[MARENGO_SQUARES]) {
    if (!game || !squares || !library_is_side(side))
        return MARENGO_NONE;
    Bitboard lit = position_lit_squares(game_position(game->game), side);
    return list_squares(&lit, squares);
}

static int list_shares(const CombatShares *found, MarengoShare *shares) {
    for (int index = 0; index < found->count; index++)
        shares[index] = (MarengoShare){found->units[index].square, found->units[index].value};
    return found->count;
}

bool marengo_combat(const MarengoGame *game, int square, MarengoCombat *combat) {
    if (!combat || !marengo_unit_at(game, square, &(MarengoUnit){0}))
        return false;
    CombatReport report = position_combat(game_position(game->game), (Square)square);
    *combat = (MarengoCombat){.outcome = effect_name(report.result),
                              .attack = report.attack,
                              .defense = report.defense,
                              .terrain = report.terrain};
    combat->attacker_count = list_shares(&report.attackers, combat->attackers);
    combat->defender_count = list_shares(&report.defenders, combat->defenders);
    return true;
}

static bool describe_effect(const ActionEffect *found, MarengoEffect *effect) {
    *effect = (MarengoEffect){.outcome = effect_name(found->kind),
                              .action = library_pack(found->action),
                              .side = found->side,
                              .removed = found->removed};
    effect->offline_count = list_squares(&found->went_offline, effect->went_offline);
    effect->online_count = list_squares(&found->came_online, effect->came_online);
    return true;
}

bool marengo_preview(const MarengoGame *game, MarengoAction action, MarengoEffect *effect) {
    Action known;
    if (!effect || marengo_refusal(game, action) || !library_unpack(action, &known) ||
        known.kind > ACTION_PASS)
        return false;
    ActionEffect found = position_effect(game_position(game->game), known);
    return describe_effect(&found, effect);
}

bool marengo_last_effect(const MarengoGame *game, MarengoEffect *effect) {
    ActionEffect found;
    return game && effect && game_last_effect(game->game, &found) &&
           describe_effect(&found, effect);
}
