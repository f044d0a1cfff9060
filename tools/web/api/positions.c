/* The requests that ask the rules. */
#include "src/book/deployment.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"
#include "tools/record/page/game_json.h"
#include "tools/web/api/handlers.h"

static json_t *kinds_json(void) {
    json_t *kinds = json_object();
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++) {
        const UnitType *type = unit_type(kind);
        json_put(kinds, (char[]){type->letter, '\0'},
                 json_pack("{si si si si si}", "attack", type->attack, "defense", type->defense,
                           "speed", type->speed, "range",
                           rules_range(rules_of_preset(PRESET_STANDARD), kind), "count",
                           deployment_count_of(kind)));
    }
    return kinds;
}

json_t *positions_rules(Request *request, Error *error) {
    (void)request, (void)error;
    json_t *presets = json_object();
    for (Preset preset = 0; preset < PRESETS; preset++) {
        json_t *on = json_array();
        for (RuleSwitch rule = 0; rule < RULE_SWITCHES; rule++)
            if (rules_have(rules_of_preset(preset), rule))
                json_add(on, json_string(rules_switch_name(rule)));
        json_put(presets, rules_preset_name(preset), on);
    }
    json_t *switches = json_object();
    for (RuleSwitch rule = 0; rule < RULE_SWITCHES; rule++)
        json_put(switches, rules_switch_name(rule),
                 json_pack("{ss ss}", "on", rules_switch_meaning(rule, true), "off",
                           rules_switch_meaning(rule, false)));
    json_t *deployments = json_array();
    for (int index = 0; index < deployment_count(); index++)
        json_add(deployments, json_string(deployment_name(index)));
    return json_pack("{so so so so}", "presets", presets, "switches", switches, "kinds",
                     kinds_json(), "deployments", deployments);
}

static json_t *shares_json(const CombatShares *shares) {
    json_t *values = json_object();
    for (int index = 0; index < shares->count; index++)
        json_put(values, notation_square(shares->units[index].square).text,
                 json_integer(shares->units[index].value));
    return values;
}

static json_t *combats_json(const Position *position) {
    UnitInfo units[SIDES * MAX_UNITS];
    int count = position_units(position, units);
    json_t *combats = json_object();
    for (int index = 0; index < count; index++) {
        CombatReport combat = position_combat(position, units[index].square);
        json_put(combats, notation_square(units[index].square).text,
                 json_pack("{ss si si si so so}", "outcome", effect_name(combat.result), "attack",
                           combat.attack, "defense", combat.defense, "terrain", combat.terrain,
                           "attackers", shares_json(&combat.attackers), "defenders",
                           shares_json(&combat.defenders)));
    }
    return combats;
}

static json_t *legal_json(const GameRecord *record, const Position *position) {
    ActionList list = {0};
    if (record_result_at(record, position) == RESULT_UNFINISHED)
        position_legal_actions(position, &list);
    json_t *legal = json_object();
    for (int index = 0; index < list.count; index++)
        json_put(legal, notation_action(list.actions[index]).text,
                 game_json_effect(position, list.actions[index]));
    return legal;
}

json_t *positions_view(Request *request, Error *error) {
    (void)error;
    const GameRecord *record = &request->record;
    const Position *position = game_position(record->game);
    return json_pack("{so so so}", "game", game_json_record(record, true), "legal",
                     legal_json(record, position), "combats", combats_json(position));
}

static bool check_open(const Setup *setup, const Position *position, Error *error) {
    static const char *const lacks[] = {[END_UNIT_ELIMINATION] = "no troops",
                                        [END_ARSENAL_DESTRUCTION] = "no arsenal",
                                        [END_NETWORK_COLLAPSE] =
                                            "neither a relay nor an online unit"};
    Outcome outcome = position->outcome;
    if (position->turn.must_retreat != setup->turn.must_retreat)
        return error_set(error, "the unit on %s owes a retreat that it cannot make",
                         notation_square(setup->turn.must_retreat).text);
    if (outcome_is_win(outcome))
        return error_set(error, "%s has %s, and so has already lost",
                         side_title(side_other(outcome.winner)), lacks[outcome.condition]);
    return !outcome_is_over(outcome) ||
           error_set(error, "each side needs an arsenal, and troops that are online or a relay");
}

/* A position that the rules cannot hold has no frame, and one that is not legal has a problem. */
json_t *positions_setup(Request *request, Error *error) {
    GameRecord *record = &request->record;
    Rules rules = rules_of_choice(record->rules);
    Setup setup;
    if (!request_read_setup(request->body, &setup, error))
        return NULL;
    Square fault = kfen_board_find_fault(&setup, rules, error);
    if (fault != NO_SQUARE) {
        error_prefix(error, "on %s, ", notation_square(fault).text);
        return json_pack("{sn ss}", "frame", "problem", error->message);
    }
    record_restart(record, &setup, record->rules);
    const Position *position = record_first_position(record);
    bool legal = json_is_true(json_object_get(request->body, "deploying"))
                     ? deployment_check(&setup, &setup, setup.turn.side, rules, error)
                     : check_open(&setup, position, error);
    return json_pack("{so ss?}", "frame", game_json_frame(record, position, true), "problem",
                     legal ? NULL : error->message);
}

json_t *positions_deployment(Request *request, Error *error) {
    GameRecord *record = &request->record;
    const char *name = json_span(json_object_get(request->body, "name")).start;
    int index = *name ? deployment_find(name) : deployment_of_startpos(record->rules.preset);
    if (index < 0) {
        error_set(error, "no deployment is called %s", quote(name).text);
        return NULL;
    }
    Setup setup;
    deployment_setup(index, &setup);
    record_restart(record, &setup, record->rules);
    return game_json_record(record, true);
}
