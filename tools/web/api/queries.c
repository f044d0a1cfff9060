/* The requests that an engine answers at once. */
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tools/record/page/game_json.h"
#include "tools/web/api/handlers.h"

/* Asks the engine about the request's position and side. */
typedef json_t *Query(UciClient *client, GameRecord *record, Side side, Error *error);

static json_t *ask(Request *request, Query *query, Error *error) {
    Side side;
    if (!request_read_side(json_object_get(request->body, "side"), &side, error))
        return NULL;
    UciClient *client = engines_borrow(&request->app->engines, &request->record, TOP_LEVEL, error);
    json_t *answer = client ? query(client, &request->record, side, error) : NULL;
    /* An engine that died while idle is noticed only now; the next call starts another. */
    if (client && !answer && client->fault == FAULT_CRASH)
        answer = query(client, &request->record, side, error);
    engines_return(&request->app->engines, client);
    return answer;
}

json_t *queries_engine(Request *request, Error *error) {
    (void)error;
    const EnginePool *pool = &request->app->engines;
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

static json_t *list_threats(UciClient *client, GameRecord *record, Side side, Error *error) {
    SCOPED(Text) reply = {0};
    json_t *threats = NULL;
    if (uci_query(client, prepare_threats(client, game_position(record->game), side), &reply,
                  error) &&
        (reply.length || error_set(error, "this engine does not list threats"))) {
        threats = json_array();
        ReportedThreat threat;
        for (Span rest = text_span(&reply); reply_take_threat(&rest, &threat);)
            json_add(threats, threat_json(&threat));
    }
    return threats;
}

json_t *queries_threats(Request *request, Error *error) {
    return ask(request, list_threats, error);
}

static json_t *deploy(UciClient *client, GameRecord *record, Side side, Error *error) {
    Setup setup;
    SCOPED(Text) rows = {0};
    engines_reseed(client);
    if (!uci_query_line(client, side == NORTH ? "deploy north" : "deploy south", &rows, error) ||
        !kfen_read_rows(text_span(&rows), rules_of_choice(record->rules), &setup, error))
        return NULL;
    record_restart(record, &setup, record->rules);
    return game_json_frame(record, record_first_position(record), false);
}

json_t *queries_deploy(Request *request, Error *error) {
    return ask(request, deploy, error);
}
