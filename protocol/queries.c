#include "protocol/queries.h"

#include "search/analysis.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"

#include <inttypes.h>

static const char *side_name(Side side) {
    return side == NORTH ? "NORTH" : "SOUTH";
}

static const char *phase_name(const TurnState *turn) {
    return turn->battle ? "battle" : "movement";
}

static bool query_status(Request *request) {
    const TurnState *turn = &session_position(request->session)->turn;
    text_printf(&request->reply, "status turn=%s phase=%s turn_number=%" PRId64 "\n",
                side_name(turn->side), phase_name(turn), turn->number);
    return true;
}

static bool query_phase(Request *request) {
    text_printf(&request->reply, "phase %s\n",
                phase_name(&session_position(request->session)->turn));
    return true;
}

static bool query_victory(Request *request) {
    Outcome outcome = game_outcome(request->session->game);
    const char *condition = outcome_condition_name(outcome.condition);
    if (outcome_is_win(outcome))
        text_printf(&request->reply, "victory true winner=%s condition=%s\n",
                    side_name(outcome.winner), condition);
    else if (outcome_is_draw(outcome))
        text_printf(&request->reply, "victory true condition=%s\n", condition);
    else
        text_append(&request->reply, "victory false ongoing\n");
    return true;
}

static bool query_retreats(Request *request) {
    Square square = session_position(request->session)->turn.must_retreat;
    text_printf(&request->reply, "retreats %s\n",
                square == NO_SQUARE ? "none" : notation_square(square).text);
    return true;
}

static bool query_legal_moves(Request *request) {
    Session *session = request->session;
    ActionList list = {0};
    if (!session_game_is_over(session))
        session_kernel(session)->list_actions(session_position(session), &list);
    text_append(&request->reply, list.count ? "legalmoves " : "legalmoves none");
    notation_write_actions(&request->reply, list.actions, (size_t)list.count, ' ');
    text_append_char(&request->reply, '\n');
    return true;
}

/* Steps such as a surrender have no token, so they are left out: `position` must take the rest. */
static bool query_history(Request *request) {
    Session *session = request->session;
    text_append(&request->reply, "history ");
    kfen_write(&request->reply, game_first_position(session->game));
    const Action *steps = game_steps(session->game);
    const char *separator = " moves ";
    for (size_t index = 0; index < game_step_count(session->game); index++) {
        if (steps[index].kind > ACTION_PASS)
            continue;
        text_append(&request->reply, separator);
        text_append(&request->reply, notation_action(steps[index]).text);
        separator = " ";
    }
    text_append_char(&request->reply, '\n');
    return true;
}

static bool query_kfen(Request *request) {
    text_append(&request->reply, "kfen ");
    kfen_write(&request->reply, session_position(request->session));
    text_append_char(&request->reply, '\n');
    return true;
}

static bool query_rules(Request *request) {
    Rules rules = session_position(request->session)->rules;
    for (RuleSwitch rule = 0; rule < RULE_SWITCHES; rule++)
        text_printf(&request->reply, "rule %s=%s\n", rules_switch_name(rule),
                    rules_have(rules, rule) ? "on" : "off");
    for (UnitKind kind = 0; kind <= SWIFT_RELAY; kind++) {
        const UnitType *type = unit_type(kind);
        text_printf(&request->reply,
                    "unit type=%s letter=%c attack=%d defense=%d speed=%d range=%d\n", type->name,
                    type->letter, type->attack, type->defense, type->speed,
                    rules_range(rules, kind));
    }
    text_append(&request->reply, "ok\n");
    return true;
}

static const char *result_name(Outcome outcome) {
    if (outcome_is_win(outcome))
        return outcome.winner == NORTH ? "p1win" : "p2win";
    return outcome_is_draw(outcome) ? "draw" : "none";
}

static bool query_ugi(Request *request) {
    Session *session = request->session;
    const char *answers[] = {[QUERY_P1_TURN] =
                                 session_position(session)->turn.side == NORTH ? "true" : "false",
                             [QUERY_GAME_OVER] = session_game_is_over(session) ? "true" : "false",
                             [QUERY_RESULT] = result_name(game_outcome(session->game))};
    text_printf(&request->reply, "response %s\n", answers[request->command->query]);
    return true;
}

/* With `values`, each square is followed by its own. */
static void write_squares(Text *text, const Bitboard *squares, const uint8_t values[SQUARES]) {
    const char *separator = "";
    for (int square = 0; square < SQUARES; square++) {
        if (!bitboard_has(squares, (Square)square))
            continue;
        text_printf(text, "%s%s", separator, notation_square((Square)square).text);
        if (values)
            text_printf(text, ":%d", values[square]);
        separator = ",";
    }
    if (!*separator)
        text_append(text, "none");
}

static void write_list_line(Text *text, const char *name, const Bitboard *squares) {
    text_printf(text, "%s ", name);
    write_squares(text, squares, NULL);
    text_append_char(text, '\n');
}

static UnitSet offline_units(const Army *army) {
    return army->alive & ~army->online;
}

static bool query_network(Request *request) {
    const Army *armies = session_position(request->session)->armies;
    text_printf(&request->reply,
                "network north_online=%d north_offline=%d south_online=%d south_offline=%d\n",
                bits_count(armies[NORTH].online), bits_count(offline_units(&armies[NORTH])),
                bits_count(armies[SOUTH].online), bits_count(offline_units(&armies[SOUTH])));
    return true;
}

static bool query_offline(Request *request) {
    Bitboard squares = {0};
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &session_position(request->session)->armies[side];
        FOR_EACH_BIT (unit, offline_units(army))
            bitboard_add(&squares, army_square(army, unit));
    }
    write_list_line(&request->reply, "offline", &squares);
    return true;
}

static bool query_lines(Request *request) {
    Session *session = request->session;
    Bitboard lit = {0};
    session_kernel(session)->lit_squares(session_position(session), request->command->side.value,
                                         &lit);
    write_list_line(&request->reply, "lines", &lit);
    return true;
}

static void write_shares(Text *text, const Army *army, const uint8_t shares[MAX_UNITS]) {
    Bitboard squares = {0};
    uint8_t values[SQUARES] = {0};
    FOR_EACH_BIT (unit, army->alive) {
        if (!shares[unit])
            continue;
        bitboard_add(&squares, army_square(army, unit));
        values[army_square(army, unit)] = shares[unit];
    }
    write_squares(text, &squares, values);
}

static const char *outcome_name(int margin) {
    if (margin >= CAPTURE_MARGIN)
        return "capture";
    return margin == RETREAT_MARGIN ? "retreat" : "fail";
}

static bool query_combat(Request *request) {
    Session *session = request->session;
    const Command *command = request->command;
    const Position *position = session_position(session);
    Token target = notation_square(command->square);
    if (!bitboard_has(&position->units, command->square))
        return error_set(&request->error, "Invalid value: %s (no unit stands there)", target.text);
    Combat combat;
    session_kernel(session)->assess_combat(position, command->square, &combat);
    Text *text = &request->reply;
    text_printf(text, "combat target=%s attack=%d defense=%d outcome=%s attackers=", target.text,
                combat.attack, combat.defense, outcome_name(combat.attack - combat.defense));
    write_shares(text, &position->armies[side_other(combat.defender)], combat.attack_share);
    text_append(text, " defenders=");
    write_shares(text, &position->armies[combat.defender], combat.defense_share);
    text_printf(text, " terrain=%d\n", combat.terrain);
    return true;
}

static int compare_targets(const void *a, const void *b) {
    return ((const Capture *)a)->target - ((const Capture *)b)->target;
}

static bool query_captures(Request *request) {
    Session *session = request->session;
    Capture captures[MAX_UNITS];
    int count = session_game_is_over(session)
                    ? 0
                    : analysis_captures(session_position(session), options_path(&session->options),
                                        captures);
    qsort(captures, (size_t)count, sizeof *captures, compare_targets);
    for (const Capture *capture = captures; capture < captures + count; capture++) {
        text_printf(&request->reply, "capture %s ", notation_square(capture->target).text);
        notation_write_actions(&request->reply, capture->turn.actions, (size_t)capture->turn.count,
                               ',');
        text_append_char(&request->reply, '\n');
    }
    text_append(&request->reply, "ok\n");
    return true;
}

bool queries_answer(Request *request, CommandKind kind) {
    static Handler *const queries[COMMAND_KINDS] = {
        [COMMAND_STATUS] = query_status,
        [COMMAND_PHASE] = query_phase,
        [COMMAND_VICTORY] = query_victory,
        [COMMAND_RETREATS] = query_retreats,
        [COMMAND_LEGAL_MOVES] = query_legal_moves,
        [COMMAND_HISTORY] = query_history,
        [COMMAND_KFEN] = query_kfen,
        [COMMAND_RULES] = query_rules,
        [COMMAND_QUERY] = query_ugi,
        [COMMAND_NETWORK] = query_network,
        [COMMAND_OFFLINE] = query_offline,
        [COMMAND_LINES] = query_lines,
        [COMMAND_COMBAT] = query_combat,
        [COMMAND_CAPTURES] = query_captures,
    };
    return queries[kind](request);
}
