#include "tools/common/uci_search.h"

#include "src/notation/notation.h"

#include <inttypes.h>

static void write_limit(Text *go, const char *name, int64_t value) {
    if (value)
        text_printf(go, " %s %" PRId64, name, value);
}

static void write_clocks(Text *go, const GoLimits *limits, Side mover, int64_t spent) {
    static const char *const times[SIDES] = {"ntime", "stime"};
    static const char *const increments[SIDES] = {"ninc", "sinc"};
    for (Side side = NORTH; side <= SOUTH; side++)
        if (limits->has_clock[side])
            text_printf(go, " %s %" PRId64, times[side],
                        int64_max(limits->time[side] - (side == mover ? spent : 0), 0));
    for (Side side = NORTH; side <= SOUTH; side++)
        write_limit(go, increments[side], limits->increment[side]);
    write_limit(go, "movestogo", limits->moves_to_go);
}

/* Asks for the next answer, and sets the time by which it is due. */
static void ask(UciClient *client) {
    UciSearch *search = &client->search;
    const GoLimits *limits = &search->limits;
    const TurnState *turn = &client->board->now.turn;
    int64_t spent = search->elapsed / 1000;
    int answers =
        client->answers_actions && !turn->battle ? MOVES_PER_TURN + 1 - turn->move_count : 1;
    int64_t movetime = limits->movetime ? int64_max((limits->movetime - spent) / answers, 1) : 0;
    SCOPED(Text) go = {0};
    write_clocks(&go, limits, turn->side, spent);
    write_limit(&go, "movetime", search->stopped ? 1 : movetime);
    write_limit(&go, "nodes", limits->nodes);
    write_limit(&go, "depth", limits->depth);
    write_limit(&go, "mate", limits->mate);
    bool infinite = !go.length;
    text_append(&go, infinite ? " infinite" : "");
    if (limits->searchmoves)
        text_printf(&go, " searchmoves %s", limits->searchmoves);
    uci_send_position(client);
    uci_send(client, "go%s", text_string(&go));
    search->limits.searchmoves = NULL;

    int64_t now = clock_microseconds();
    search->started = now - search->elapsed;
    if (limits->turn_timeout)
        search->deadline = search->started / 1000 + limits->turn_timeout + 1;
    else if (limits->answer_timeout)
        search->deadline = now / 1000 + limits->answer_timeout + 1;
    else if (client->timeout && !infinite)
        search->deadline = uci_deadline(client) + movetime + limits->time[turn->side];
    else
        search->deadline = CLOCK_NEVER;
}

bool uci_go(UciClient *client, const GoLimits *limits, Error *error) {
    uci_cancel(client);
    client->search = (UciSearch){.limits = *limits, .updates = client->search.updates + 1};
    if (!uci_prepare(client, error))
        return false;
    UciBoard *board = client->board;
    if (!board || board->over)
        return error_set(error, board ? "the game is over" : "no game is set");
    board->now = board->root;
    client->search.lines = board->lines;
    client->search.running = true;
    ask(client);
    return true;
}

static void read_pv(PvLine *line, Span words, const Position *root) {
    Position position = *root;
    Action action;
    Error ignored;
    line->length = 0;
    for (Span word; line->length < MAX_PV_ACTIONS - 1 && span_next_word(&words, ", \t", &word) &&
                    notation_read_action(word, &action, &ignored);) {
        if (legality_implies_pass(&position, action)) {
            line->actions[line->length++] = action_plain(ACTION_PASS);
            position_play(&position, action_plain(ACTION_PASS));
        }
        if (legality_refusal(&position, action))
            return;
        line->actions[line->length++] = action;
        position_play(&position, action);
    }
}

static void take_info(UciClient *client, const char *line) {
    UciSearch *search = &client->search;
    SearchInfo info = search->info;
    InfoLine found;
    if (!reply_read_info(line, &info, &found))
        return;
    search->updates++;
    if (found.rank == 1)
        search->info = info;
    /* The lines of a later answer would start in the middle of the turn. */
    if (!client->wants_lines || !found.pv.start || search->turn.count ||
        found.rank > search->line_count + 1 || found.rank > MAX_PV_LINES)
        return;
    PvLine *pv = &search->lines[found.rank - 1];
    pv->info = info;
    read_pv(pv, found.pv, &client->board->root);
    search->line_count += found.rank > search->line_count;
}

static bool is_turn_over(const UciBoard *board) {
    return outcome_is_over(board->now.outcome) || board->now.turn.side != board->root.turn.side;
}

/* NULL once the action is played, or else why it may not be. */
static const char *take_action(UciClient *client, Span token, Error *problem) {
    Position *now = &client->board->now;
    Action action;
    if (!notation_read_action(token, &action, problem))
        return problem->message;
    if (is_turn_over(client->board))
        return "the turn is already over";
    if (action.kind == ACTION_MOVE && position_holds(now, side_other(now->turn.side), action.from))
        return "the unit is the other side's";
    const char *reason = legality_refusal(now, action);
    if (reason)
        return reason;
    position_play(now, action);
    client->search.turn.actions[client->search.turn.count++] = action;
    return NULL;
}

static bool take_answer(UciClient *client, Span answer, Error *error) {
    /* Protocol 1.0 has no word for a pass. */
    if (!answer.length && (client->board->now.turn.battle || !uci_has_option(client, "BestMove")))
        answer = span_of("pass");
    int count = 0;
    for (Span token; span_next_word(&answer, ", \t", &token); count++) {
        Error problem;
        const char *reason = take_action(client, token, &problem);
        if (reason) {
            error_set(&problem, "%s (%s)", quote_span(token).text, reason);
            return uci_fail(client, FAULT_ILLEGAL, problem.message, error);
        }
    }
    if (!count)
        return uci_fail(client, FAULT_ILLEGAL,
                        "bestmove named no action, though the game is not over", error);
    if (count > 1 || !is_turn_over(client->board))
        client->answers_actions = count == 1;
    return true;
}

UciState uci_poll(UciClient *client, int64_t milliseconds, Error *error) {
    UciSearch *search = &client->search;
    int64_t until = milliseconds < 0 ? CLOCK_NEVER : clock_milliseconds() + milliseconds;
    if (!search->running) {
        error_set(error, "no search is running");
        return UCI_FAILED;
    }
    do {
        bool due = search->deadline <= until;
        const char *line =
            uci_read_line(client, due ? search->deadline : until, due ? "bestmove" : NULL, error);
        search->elapsed = clock_microseconds() - search->started;
        Span answer;
        if (!line)
            return client->running ? UCI_SEARCHING : UCI_FAILED;
        if (reply_is_error(line) && !uci_fail_by_refusal(client, line, error))
            return UCI_FAILED;
        if (!reply_read_bestmove(line, &answer)) {
            take_info(client, line);
            continue;
        }
        search->updates++;
        if (!take_answer(client, answer, error))
            return UCI_FAILED;
        search->running = !is_turn_over(client->board);
        if (!search->running)
            return UCI_DONE;
        ask(client);
    } while (!milliseconds || clock_milliseconds() <= until);
    return UCI_SEARCHING;
}

bool uci_search(UciClient *client, const GoLimits *limits, Error *error) {
    return uci_go(client, limits, error) && uci_poll(client, -1, error) == UCI_DONE;
}
