#include "protocol/queries.h"

#include "search/analysis.h"
#include "search/eval/scorer.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"

#include <inttypes.h>

static const char *side_name(Side side) {
    return side == NORTH ? "NORTH" : "SOUTH";
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static const char *phase_name(const TurnState *turn) {
    return turn->battle ? "battle" : "movement";
}

void query_status(Request *request) {
    const TurnState *turn = &session_position(request->session)->turn;
    text_printf(&request->reply, "status turn=%s phase=%s turn_number=%" PRId64 "\n",
                side_name(turn->side), phase_name(turn), turn->number);
}

void query_phase(Request *request) {
    text_printf(&request->reply, "phase %s\n",
                phase_name(&session_position(request->session)->turn));
}

void query_victory(Request *request) {
    Outcome outcome = game_outcome(request->session->game);
    const char *condition = outcome_condition_name(outcome.condition);
    if (outcome_is_win(outcome))
        text_printf(&request->reply, "victory true winner=%s condition=%s\n",
                    side_name(outcome.winner), condition);
    else if (outcome_is_draw(outcome))
        text_printf(&request->reply, "victory true condition=%s\n", condition);
    else
        text_append(&request->reply, "victory false ongoing\n");
}

void query_retreats(Request *request) {
    Square square = session_position(request->session)->turn.must_retreat;
    text_printf(&request->reply, "retreats %s\n",
                square == NO_SQUARE ? "none" : notation_square(square).text);
}

void query_legal_moves(Request *request) {
    Session *session = request->session;
    ActionList list = {0};
    Square square = request->command->square;
    if (!session_game_is_over(session) && square == NO_SQUARE)
        position_legal_actions(session_position(session), &list);
    else if (!session_game_is_over(session))
        position_legal_actions_at(session_position(session), square, &list);
    text_append(&request->reply, list.count ? "legalmoves " : "legalmoves none");
    notation_write_actions(&request->reply, list.actions, (size_t)list.count, ' ');
    text_append_char(&request->reply, '\n');
}

void query_history(Request *request) {
    Session *session = request->session;
    text_printf(&request->reply, "history %s", kfen_of(game_first_position(session->game)).text);
    notation_write_moves(&request->reply, game_steps(session->game),
                         game_step_count(session->game));
    text_append_char(&request->reply, '\n');
}

void query_kfen(Request *request) {
    text_printf(&request->reply, "kfen %s\n", kfen_of(session_position(request->session)).text);
}

void query_rules(Request *request) {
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
}

static const char *result_name(Outcome outcome) {
    if (outcome_is_win(outcome))
        return outcome.winner == NORTH ? "p1win" : "p2win";
    return outcome_is_draw(outcome) ? "draw" : "none";
}

void query_ugi(Request *request) {
    Session *session = request->session;
    const char *answers[] = {[QUERY_P1_TURN] = truth(session_position(session)->turn.side == NORTH),
                             [QUERY_GAME_OVER] = truth(session_game_is_over(session)),
                             [QUERY_RESULT] = result_name(game_outcome(session->game))};
    text_printf(&request->reply, "response %s\n", answers[request->command->query]);
}

static void write_squares(Text *text, const char *label, Bitboard squares) {
    text_append(text, label);
    const char *separator = "";
    FOR_EACH_SQUARE (square, &squares) {
        text_printf(text, "%s%s", separator, notation_square(square).text);
        separator = ",";
    }
    text_append(text, *separator ? "" : "none");
}

void query_network(Request *request) {
    UnitInfo units[SIDES * MAX_UNITS];
    int counts[SIDES][2] = {0};
    for (int index = position_units(session_position(request->session), units); index--;)
        counts[units[index].side][units[index].online]++;
    text_printf(&request->reply,
                "network north_online=%d north_offline=%d south_online=%d south_offline=%d\n",
                counts[NORTH][true], counts[NORTH][false], counts[SOUTH][true],
                counts[SOUTH][false]);
}

void query_offline(Request *request) {
    write_squares(&request->reply, "offline ",
                  position_offline(session_position(request->session)));
    text_append_char(&request->reply, '\n');
}

void query_lines(Request *request) {
    write_squares(
        &request->reply, "lines ",
        position_lit_squares(session_position(request->session), request->command->side.value));
    text_append_char(&request->reply, '\n');
}

void query_units(Request *request) {
    UnitInfo units[SIDES * MAX_UNITS];
    int count = position_units(session_position(request->session), units);
    for (const UnitInfo *unit = units; unit < units + count; unit++)
        text_printf(&request->reply, "unit square=%s side=%s type=%s online=%s moved=%s\n",
                    notation_square(unit->square).text, side_name(unit->side),
                    unit_type(unit->kind)->name, truth(unit->online), truth(unit->moved));
    text_append(&request->reply, "ok\n");
}

static void write_last_effect(Text *text, const char *word, const Game *game) {
    ActionEffect effect;
    if (!game_last_effect(game, &effect)) {
        text_printf(text, "%s none\n", word);
        return;
    }
    text_printf(text, "%s action=%s side=%s outcome=%s removed=%s", word,
                notation_action(effect.action).text, side_name(effect.side),
                effect_name(effect.kind),
                effect.removed == NO_SQUARE ? "none" : notation_square(effect.removed).text);
    write_squares(text, " went_offline=", effect.went_offline);
    write_squares(text, " came_online=", effect.came_online);
    text_append_char(text, '\n');
}

void query_last(Request *request) {
    write_last_effect(&request->reply, "last", request->session->game);
}

/* It plays on a game of its own, so that it takes just what `play` takes, an implied pass too. */
bool query_preview(Request *request) {
    Span token = request->command->actions;
    Turn turn;
    if (!notation_read_turn(token, &turn, &request->error))
        return false;
    if (turn.count != 1)
        return error_set(&request->error, "Invalid move: %s (preview takes one action)",
                         quote_span(token).text);
    SCOPED(Game) *game = game_copy(request->session->game);
    bool legal = notation_play(game, token, &request->error);
    if (legal)
        write_last_effect(&request->reply, "preview", game);
    return legal;
}

void query_setups(Request *request) {
    text_append(&request->reply, "setups");
    for (int index = 0; index < deployment_count(); index++)
        text_printf(&request->reply, " %s", deployment_name(index));
    text_append_char(&request->reply, '\n');
}

static void write_shares(Text *text, const char *label, const CombatShares *shares) {
    text_printf(text, " %s=%s", label, shares->count ? "" : "none");
    for (int index = 0; index < shares->count; index++)
        text_printf(text, "%s%s:%d", index ? "," : "",
                    notation_square(shares->units[index].square).text, shares->units[index].value);
}

bool query_combat(Request *request) {
    const Position *position = session_position(request->session);
    Square square = request->command->square;
    Token target = notation_square(square);
    if (!position_unit_at(position, square, &(UnitInfo){0}))
        return error_set(&request->error, "Invalid value: %s (no unit stands there)", target.text);
    CombatReport combat = position_combat(position, square);
    Text *text = &request->reply;
    text_printf(text, "combat target=%s attack=%d defense=%d outcome=%s", target.text,
                combat.attack, combat.defense, effect_name(combat.result));
    write_shares(text, "attackers", &combat.attackers);
    write_shares(text, "defenders", &combat.defenders);
    text_printf(text, " terrain=%d\n", combat.terrain);
    return true;
}

static int compare_targets(const void *a, const void *b) {
    return ((const Capture *)a)->target - ((const Capture *)b)->target;
}

static void write_target_and_turn(Text *text, Square target, const Turn *turn) {
    if (target != NO_SQUARE)
        text_printf(text, " %s", notation_square(target).text);
    text_printf(text, " %s\n", notation_turn(turn, ',').text);
}

void query_captures(Request *request) {
    Session *session = request->session;
    Capture captures[MAX_UNITS];
    int count = session_game_is_over(session)
                    ? 0
                    : analysis_captures(session_position(session), options_path(&session->options),
                                        captures);
    qsort(captures, (size_t)count, sizeof *captures, compare_targets);
    for (const Capture *capture = captures; capture < captures + count; capture++) {
        text_append(&request->reply, "capture");
        write_target_and_turn(&request->reply, capture->target, &capture->turn);
    }
    text_append(&request->reply, "ok\n");
}

void query_threats(Request *request) {
    static const char *const kinds[] = {
        [THREAT_CAPTURE] = "capture", [THREAT_ARSENAL] = "arsenal", [THREAT_WIN] = "win"};
    Session *session = request->session;
    const Position *position = session_position(session);
    /* In the last turn the other side has no turn left. */
    bool last = position->turn.number == game_turn_limit(session->game);
    Threat threats[MAX_THREATS];
    int count = last || session_game_is_over(session)
                    ? 0
                    : analysis_threats(position, options_path(&session->options), threats);
    for (const Threat *threat = threats; threat < threats + count; threat++) {
        text_printf(&request->reply, "threat %s", kinds[threat->kind]);
        write_target_and_turn(&request->reply, threat->target, &threat->turn);
    }
    text_append(&request->reply, "ok\n");
}

static void write_cell(Text *text, Cell cell) {
    static const char *const grounds[] = {
        [TERRAIN_PLAIN] = " . ",         [TERRAIN_MOUNTAIN] = "###",
        [TERRAIN_PASS] = "( )",          [TERRAIN_FORTRESS] = "[ ]",
        [TERRAIN_NORTH_ARSENAL] = "{N}", [TERRAIN_SOUTH_ARSENAL] = "{s}"};
    const char *ground = grounds[cell.terrain];
    int middle = cell.occupied ? unit_letter(cell.side, cell.kind) : ground[1];
    text_printf(text, "%c%c%c", ground[0], middle, ground[2]);
}

static void write_board(Text *text, const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    text_append_char(text, ' ');
    for (int column = 0; column < COLUMNS; column++)
        text_printf(text, "%3d", column + 1);
    text_append_char(text, '\n');
    for (int row = 0; row < ROWS; row++) {
        text_printf(text, "%c ", 'A' + row);
        for (int column = 0; column < COLUMNS; column++)
            write_cell(text, setup.cells[square_at(row, column)]);
        text_printf(text, " %c\n", 'A' + row);
    }
    text_append(text,
                "\n### mountain, ( ) pass, [ ] fortress, { } arsenal; North is in upper case\n"
                "I infantry, C cavalry, K cannon, W swift cannon, R relay, X swift relay\n\n");
}

void query_display(Request *request) {
    write_board(&request->reply, session_position(request->session));
    query_status(request);
    query_victory(request);
    query_retreats(request);
    query_offline(request);
    query_kfen(request);
}

bool query_evaluation(Request *request) {
    Session *session = request->session;
    const Position *position = session_position(session);
    if (session_game_is_over(session))
        return error_set(&request->error, "Cannot evaluate (the game is over)");
    Explanation explanation;
    explain_position(session_net(session), position, &explanation);
    text_printf(&request->reply, "%-24s %7s %7s %11s\n", "Term", "North", "South", "Difference");
    for (int index = 0; index < explanation.term_count; index++) {
        const int *value = explanation.terms[index].value;
        text_printf(&request->reply, "%-24s %7d %7d %+11d\n", explanation.terms[index].name,
                    value[NORTH], value[SOUTH], value[NORTH] - value[SOUTH]);
    }
    text_printf(&request->reply, "Evaluation: %+d for %s, the side to move (100 is one infantry)\n",
                explanation.total, side_title(position->turn.side));
    return true;
}
