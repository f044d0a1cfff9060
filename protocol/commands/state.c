/* The queries about where the game stands. */
#include "protocol/commands/handlers.h"

#include "src/notation/kfen.h"
#include "src/notation/notation.h"

#include <inttypes.h>

static const char *side_name(Side side) {
    return side == NORTH ? "NORTH" : "SOUTH";
}

static const char *phase_name(const TurnState *turn) {
    return turn->battle ? "battle" : "movement";
}

bool handle_status(Request *request) {
    const TurnState *turn = &session_position(request->session)->turn;
    text_printf(&request->reply, "status turn=%s phase=%s turn_number=%" PRId64 "\n",
                side_name(turn->side), phase_name(turn), turn->number);
    return true;
}

bool handle_phase(Request *request) {
    text_printf(&request->reply, "phase %s\n",
                phase_name(&session_position(request->session)->turn));
    return true;
}

bool handle_victory(Request *request) {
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

bool handle_retreats(Request *request) {
    Square square = session_position(request->session)->turn.must_retreat;
    text_printf(&request->reply, "retreats %s\n",
                square == NO_SQUARE ? "none" : notation_square(square).text);
    return true;
}

bool handle_legal_moves(Request *request) {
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
bool handle_history(Request *request) {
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

bool handle_kfen(Request *request) {
    text_append(&request->reply, "kfen ");
    kfen_write(&request->reply, session_position(request->session));
    text_append_char(&request->reply, '\n');
    return true;
}

bool handle_rules(Request *request) {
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

bool handle_query(Request *request) {
    Session *session = request->session;
    const char *answers[] = {[QUERY_P1_TURN] =
                                 session_position(session)->turn.side == NORTH ? "true" : "false",
                             [QUERY_GAME_OVER] = session_game_is_over(session) ? "true" : "false",
                             [QUERY_RESULT] = result_name(game_outcome(session->game))};
    text_printf(&request->reply, "response %s\n", answers[request->command->query]);
    return true;
}
