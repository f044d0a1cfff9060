#include "tools/web/api/queries.h"

#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tools/record/page/game_json.h"
#include "tools/web/api/request.h"

typedef json_t *Query(UciClient *client, const GameRecord *record, const json_t *request,
                      Error *error);

static json_t *ask(App *app, Query *query, const json_t *request, Error *error) {
    GameRecord record = {0};
    UciClient *client = request_read_position(request, &record, error)
                            ? engines_borrow(&app->engines, &record, TOP_LEVEL, error)
                            : NULL;
    json_t *answer = client ? query(client, &record, request, error) : NULL;
    /* An engine that died while idle is noticed only now; the next call starts another. */
    if (client && !answer && client->fault == FAULT_CRASH)
        answer = query(client, &record, request, error);
    engines_return(&app->engines, client);
    record_destroy(&record);
    return answer;
}

json_t *queries_engine(App *app, const json_t *request, Error *error) {
    (void)request, (void)error;
    const EnginePool *pool = &app->engines;
    return json_pack("{ss sb sb}", "name", pool->name.text[0] ? pool->name.text : "Engine",
                     "levels", pool->has_levels, "lines", pool->has_lines);
}

static json_t *threat_json(const ReportedThreat *threat) {
    static const char *const kinds[] = {"capture", "arsenal", "win"};
    return json_pack("{ss ss? so}", "kind", kinds[threat->target], "square",
                     threat->square == NO_SQUARE ? NULL : notation_square(threat->square).text,
                     "actions", game_json_actions(threat->turn.actions, threat->turn.count));
}

/* `threats` speaks of the side that is not to move. For the mover it is asked after a pass, unless
 * the turn has begun; then `captures` says what the rest of it can do. */
static const char *prepare_threats(UciClient *client, const Position *now, Side side) {
    Position position = *now;
    if (side != position.turn.side)
        return "threats";
    if (position.turn.move_count || position_try(&position, action_plain(ACTION_PASS)))
        return "captures";
    uci_set_position(client, &position);
    return "threats";
}

static json_t *list_threats(UciClient *client, const GameRecord *record, const json_t *request,
                            Error *error) {
    Side side;
    Text reply = {0};
    json_t *threats = NULL;
    if (request_read_side(json_object_get(request, "side"), &side, error) &&
        uci_query(client, prepare_threats(client, game_position(record->game), side), &reply,
                  error) &&
        (reply.length || error_set(error, "this engine does not list threats"))) {
        threats = json_array();
        ReportedThreat threat;
        for (Span rest = text_span(&reply); reply_take_threat(&rest, &threat);)
            json_add(threats, threat_json(&threat));
    }
    text_destroy(&reply);
    return threats;
}

json_t *queries_threats(App *app, const json_t *request, Error *error) {
    return ask(app, list_threats, request, error);
}

static json_t *deploy(UciClient *client, const GameRecord *record, const json_t *request,
                      Error *error) {
    Side side;
    Setup setup;
    Text rows = {0};
    GameRecord deployed = {0};
    Rules rules = rules_of_choice(record->rules);
    json_t *frame = NULL;
    engines_reseed(client);
    if (request_read_side(json_object_get(request, "side"), &side, error) &&
        uci_query_line(client, side == NORTH ? "deploy north" : "deploy south", &rows, error) &&
        kfen_read_rows(text_span(&rows), rules, &setup, error) &&
        record_adopt_game(&deployed, game_create(&setup, rules), record->rules, error))
        frame = game_json_frame(&deployed, record_first_position(&deployed), false);
    record_destroy(&deployed);
    text_destroy(&rows);
    return frame;
}

json_t *queries_deploy(App *app, const json_t *request, Error *error) {
    return ask(app, deploy, request, error);
}
