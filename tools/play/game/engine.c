#include "tools/play/game/engine.h"

#include "src/game/legality.h"
#include "src/game/makemove.h"
#include "src/notation/kfen.h"
#include "src/platform/clock.h"
#include "tools/common/offer.h"

enum {
    START_MILLISECONDS = 10000,
    GRACE_MILLISECONDS = 5000, /* beyond the time that a search was given */
    REPLY_MILLISECONDS = 2000,
    MOST_QUERY_FAILURES = 2
};

void engine_close(Engine *engine) {
    client_destroy(engine->client);
    engine->client = NULL;
    engine->thinking = false;
}

static bool fail_with_client(Engine *engine, Error *error) {
    error_set(error, "the engine %s", client_fault_reason(engine->client));
    engine_close(engine);
    return false;
}

bool engine_start(Engine *engine, Error *error) {
    if (engine->client)
        return true;
    if (!engine->command && !(engine->command = launch_default_engine(error)))
        return false;
    Client *client = client_create(&(Launch){.command = engine->command}, (ClientLog){0}, error);
    if (!client)
        return error_prefix(error, "the engine does not start: ");
    engine->client = client;
    int64_t deadline = clock_milliseconds() + START_MILLISECONDS;
    if (!client_handshake(client, deadline))
        return fail_with_client(engine, error);
    if (!offer_rules(client, engine->rules)) {
        engine_close(engine);
        return error_set(error, "the engine has no option for these rules");
    }
    offer_option(client, "BestMove", "turn");
    offer_number(client, "Seed", engine->seed);
    client_send(client, "ucinewgame");
    return client_synchronize(client, deadline) || fail_with_client(engine, error);
}

static void send_position(Client *client, const Position *first, const Action *steps,
                          size_t count) {
    Text line = {0};
    kfen_write(&line, first);
    if (count)
        text_append(&line, " moves");
    for (size_t index = 0; index < count; index++)
        if (steps[index].kind <= ACTION_PASS)
            text_printf(&line, " %s", notation_action(steps[index]).text);
    client_send(client, "position kfen %s", text_string(&line));
    text_destroy(&line);
}

bool engine_think(Engine *engine, const Game *game, int level, int milliseconds, Error *error) {
    if (!engine_start(engine, error))
        return false;
    offer_number(engine->client, "Level", level);
    size_t count = game_step_count(game);
    /* A list of moves cannot say that the battle phase was entered early. */
    if (count && game_steps(game)[count - 1].kind == ACTION_ENTER_BATTLE)
        send_position(engine->client, game_position(game), NULL, 0);
    else
        send_position(engine->client, game_first_position(game), game_steps(game), count);
    client_send(engine->client, "go movetime %d", milliseconds);
    engine->thinking = true;
    engine->started = clock_milliseconds();
    engine->deadline = engine->started + milliseconds + GRACE_MILLISECONDS;
    engine->info = (SearchInfo){0};
    return true;
}

static bool read_turn(Span list, const Position *position, Turn *turn) {
    Actions actions = {0};
    Error ignored;
    bool legal = notation_read_actions(list, &actions, &ignored) && actions.count &&
                 actions.count <= MOVES_PER_TURN + 1;
    Position scratch = *position;
    turn->count = 0;
    for (size_t index = 0; legal && index < actions.count; index++) {
        Action action = actions.items[index];
        legal = scratch.turn.side == position->turn.side && !legality_refusal(&scratch, action);
        if (legal)
            make_action(&scratch, action);
        turn->actions[turn->count++] = action;
    }
    actions_destroy(&actions);
    return legal;
}

static EngineState give_up(Engine *engine, const char *what, Quote detail, Error *error) {
    error_set(error, "the engine %s%s", what, detail.text);
    engine_close(engine);
    return ENGINE_FAILED;
}

EngineState engine_poll(Engine *engine, const Position *position, int milliseconds, Turn *answer,
                        Error *error) {
    int64_t until = clock_milliseconds() + milliseconds;
    for (const char *line; (line = client_poll_line(engine->client, until));) {
        Span list;
        if (reply_is_error(line))
            return give_up(engine, "answered: ", reply_quote(line), error);
        if (reply_read_bestmove(line, &list)) {
            engine->thinking = false;
            return read_turn(list, position, answer)
                       ? ENGINE_ANSWERED
                       : give_up(engine, "broke the rules with: ", quote(line), error);
        }
        reply_read_info(line, &engine->info);
    }
    if (client_fault(engine->client)) {
        fail_with_client(engine, error);
        return ENGINE_FAILED;
    }
    if (clock_milliseconds() > engine->deadline)
        return give_up(engine, "did not answer in time", quote(""), error);
    return ENGINE_THINKING;
}

void engine_hurry(Engine *engine) {
    if (!engine->thinking)
        return;
    client_send(engine->client, "stop");
    int64_t soon = clock_milliseconds() + REPLY_MILLISECONDS;
    if (soon < engine->deadline)
        engine->deadline = soon;
}

void engine_cancel(Engine *engine) {
    if (!engine->thinking)
        return;
    engine_hurry(engine);
    BestMove ignored;
    if (!client_await_bestmove(engine->client, engine->deadline, &ignored))
        engine_close(engine);
    engine->thinking = false;
}

static void add_capture(Captures *captures, const Position *position, const char *fields) {
    Span rest = span_of(fields);
    Span target;
    Turn turn;
    if (captures->count < MAX_UNITS && span_next_word(&rest, " \t", &target) &&
        read_turn(rest, position, &turn) && turn.actions[turn.count - 1].kind == ACTION_ATTACK)
        captures->turns[captures->count++] = turn;
}

bool engine_find_captures(Engine *engine, const Position *position, Captures *captures) {
    Error ignored;
    captures->count = 0;
    if (engine->thinking || engine->query_failures >= MOST_QUERY_FAILURES)
        return false;
    engine->query_failures++;
    if (!engine_start(engine, &ignored))
        return false;
    send_position(engine->client, position, NULL, 0);
    /* An engine that does not know the query may say nothing, so `readyok` ends the reply. */
    client_send(engine->client, "captures");
    client_send(engine->client, "isready");
    int64_t deadline = clock_milliseconds() + REPLY_MILLISECONDS;
    bool complete = false;
    for (const char *line; (line = client_read_line(engine->client, deadline));) {
        if (reply_after(line, "readyok")) {
            engine->query_failures = complete ? 0 : MOST_QUERY_FAILURES;
            return complete;
        }
        complete |= reply_after(line, "ok") != NULL;
        if (reply_after(line, "capture"))
            add_capture(captures, position, reply_after(line, "capture"));
    }
    engine_close(engine);
    return engine_find_captures(engine, position, captures);
}
