#include "tools/common/uci_client.h"

#include "src/base/array.h"
#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/platform/clock.h"
#include "src/platform/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUIT_MILLISECONDS = 1000, STOP_MILLISECONDS = 5000 };

typedef struct UciOption {
    char *name, *value;
    bool offered, sent;
} UciOption;

typedef struct UciBoard {
    Position root, now; /* before and after the answers so far */
    Map map;
    bool over;
    PvLine lines[MAX_PV_LINES];
} UciBoard;

/* The process. */

void uci_quit(UciClient *client) {
    if (!client->running)
        return;
    connection_send(&client->connection, "quit");
    connection_destroy(&client->connection, clock_milliseconds() + QUIT_MILLISECONDS);
    client->running = client->search.running = false;
}

void uci_destroy(UciClient *client) {
    uci_quit(client);
    for (size_t index = 0; index < client->option_count; index++) {
        free(client->options[index].name);
        free(client->options[index].value);
    }
    free(client->options);
    memory_free(client->board);
    text_destroy(&client->listed);
    text_destroy(&client->position);
    *client = (UciClient){.launch = client->launch,
                          .log = client->log,
                          .timeout = client->timeout,
                          .wants_lines = client->wants_lines,
                          .any_rules = client->any_rules};
}

/* Ends an engine whose connection has a fault. Returns false. */
static bool give_up(UciClient *client, Error *error) {
    client->fault = client->connection.fault;
    client->reason = client->connection.reason;
    uci_quit(client);
    const char *subject = client->fault == FAULT_OURS      ? ""
                          : client->fault == FAULT_ILLEGAL ? "the engine broke the rules: "
                                                           : "the engine ";
    return error_set(error, "%s%s", subject, client->reason.message);
}

static bool fail(UciClient *client, ClientFault fault, const char *reason, Error *error) {
    connection_fail(&client->connection, fault, "%s", reason);
    return give_up(client, error);
}

static bool fail_by_refusal(UciClient *client, const char *line, Error *error) {
    connection_fail(&client->connection, FAULT_REFUSAL, "answered: %s", reply_quote(line).text);
    return give_up(client, error);
}

void uci_send(UciClient *client, const char *format, ...) {
    if (!client->running)
        return;
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    if (line.failed)
        connection_fail(&client->connection, FAULT_OURS, "out of memory");
    else if (strcspn(text_string(&line), "\n\r\v\f") != line.length)
        connection_fail(&client->connection, FAULT_OURS, "a command must be one line: %s",
                        quote(line.bytes).text);
    connection_send(&client->connection, text_string(&line));
    text_destroy(&line);
}

int64_t uci_deadline(const UciClient *client) {
    return client->timeout ? clock_milliseconds() + client->timeout : CLOCK_NEVER;
}

const char *uci_read_line(UciClient *client, int64_t deadline, const char *awaited, Error *error) {
    Connection *connection = &client->connection;
    if (!client->running) {
        error_set(error, "the engine is not running");
        return NULL;
    }
    const char *line = connection_receive(connection, deadline);
    if (line)
        return line;
    /* The deadline may well come before the limit on output does. */
    if (awaited && connection->volume > MEBIBYTE)
        connection_fail(connection, FAULT_FLOOD, "flooded its output: over 1 MiB and no %s in time",
                        awaited);
    if (awaited)
        connection_fail(connection, FAULT_TIMEOUT, "sent no %s in time", awaited);
    if (connection->fault)
        give_up(client, error);
    return NULL;
}

/* Sends a command and reads up to the word that ends its reply, noting a name or an option. */
static bool converse(UciClient *client, const char *command, const char *last, Error *error) {
    uci_send(client, "%s", command);
    int64_t deadline = uci_deadline(client);
    for (const char *line; (line = uci_read_line(client, deadline, last, error));) {
        Span option;
        const char *identity = reply_after(line, "id");
        if (reply_after(line, last))
            return true;
        if (reply_is_error(line))
            return fail_by_refusal(client, line, error);
        if (reply_read_option(line, &option))
            text_printf(&client->listed, "%.*s\n", (int)option.length, option.start);
        else if (identity && reply_after(identity, "name"))
            client->name = quote(reply_after(identity, "name"));
    }
    return false;
}

static bool start(UciClient *client, Error *error) {
    client->running =
        connection_init(&client->connection, &client->launch, client->log, &client->reason);
    client->fault = client->running ? FAULT_NONE : FAULT_OURS;
    if (!client->running)
        return error_set(error, "cannot start the engine: %s", client->reason.message);
    for (size_t index = 0; index < client->option_count; index++)
        client->options[index].sent = false;
    client->position_sent = false;
    text_clear(&client->listed);
    return converse(client, "uci", "uciok", error);
}

/* Options. */

bool uci_has_option(const UciClient *client, const char *name) {
    Span rest = text_span(&client->listed);
    for (Span listed; span_next_word(&rest, "\n", &listed);)
        if (span_is(listed, name))
            return true;
    return false;
}

bool uci_check_option(const char *name, const char *value, Error *error) {
    /* C0 and C1 controls, and the line and paragraph separators. */
    static Pattern control = {.source =
                                  "[\\x00-\\x1f\\x7f]|\\xc2[\\x80-\\x9f]|\\xe2\\x80[\\xa8\\xa9]"};
    static Pattern value_word = {.source = "(?i)(?<!\\S)value(?!\\S)"};
    if (!span_trim(span_of(name)).length)
        return error_set(error, "an option needs a name");
    if (pattern_match(&control, span_of(name), NULL) ||
        (value && pattern_match(&control, span_of(value), NULL)))
        return error_set(error, "option %s holds a control character", quote(name).text);
    if (pattern_match(&value_word, span_of(name), NULL))
        return error_set(error, "an option's name cannot hold the word \"value\": %s",
                         quote(name).text);
    return true;
}

void uci_write_setoption(Text *command, const char *name, const char *value) {
    text_printf(command, "setoption name %s", name);
    if (value)
        text_printf(command, " value %s", *value ? value : "<empty>");
}

static UciOption *find_option(const UciClient *client, const char *name) {
    for (size_t index = 0; index < client->option_count; index++)
        if (span_is(span_of(client->options[index].name), name))
            return &client->options[index];
    return NULL;
}

static bool note_option(UciClient *client, const char *name, const char *value, bool offered) {
    UciOption *option = find_option(client, name);
    if (option && offered &&
        (!option->offered || (value && option->value && !strcmp(value, option->value))))
        return true;
    if (!option) {
        UciOption *options = array_reserve(client->options, &client->option_capacity,
                                           client->option_count + 1, sizeof *options);
        if (!options)
            return false;
        client->options = options;
        option = &options[client->option_count];
        *option = (UciOption){.name = span_copy(span_of(name))};
        if (!option->name)
            return false;
        client->option_count++;
    }
    free(option->value);
    *option = (UciOption){option->name, value ? span_copy(span_of(value)) : NULL, offered, false};
    return !value || option->value;
}

void uci_set_option(UciClient *client, const char *name, const char *value) {
    client->out_of_memory |= !note_option(client, name, value, false);
    if (value && span_is(span_of(name), "BestMove"))
        client->answers_actions = span_is(span_of(value), "action");
}

void uci_offer_option(UciClient *client, const char *name, const char *value) {
    client->out_of_memory |= !note_option(client, name, value, true);
}

void uci_offer_number(UciClient *client, const char *name, int64_t value) {
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    uci_offer_option(client, name, digits);
}

void uci_new_game(UciClient *client, RuleChoice rules, int64_t last_turn) {
    Text list = {0};
    rule_text_write_house_rules(&list, rules);
    uci_offer_option(client, "Rules", rules_preset_name(rules.preset));
    uci_offer_option(client, "HouseRules", text_string(&list));
    uci_offer_option(client, "BestMove", "turn");
    uci_offer_number(client, "TurnLimit", last_turn <= LARGEST_TURN_LIMIT ? last_turn : 0);
    client->out_of_memory |= list.failed;
    text_destroy(&list);
    client->rules = rules;
    client->new_game = true;
}

static bool can_hear_rules(const UciClient *client) {
    RuleChoice rules = client->rules;
    return (rules.preset == PRESET_STANDARD || uci_has_option(client, "Rules")) &&
           (!(rules.forced_on | rules.forced_off) || uci_has_option(client, "HouseRules"));
}

/* Whether there were any to send. */
static bool send_options(UciClient *client) {
    bool any = false;
    for (size_t index = 0; index < client->option_count; index++) {
        UciOption *option = &client->options[index];
        if (option->sent || (option->offered && !uci_has_option(client, option->name)))
            continue;
        Error problem = {"out of memory"};
        Text command = {0};
        uci_write_setoption(&command, option->name, option->value);
        if (command.failed || !uci_check_option(option->name, option->value, &problem))
            connection_fail(&client->connection, FAULT_OURS, "%s", problem.message);
        uci_send(client, "%s", text_string(&command));
        text_destroy(&command);
        any = option->sent = true;
    }
    return any;
}

bool uci_prepare(UciClient *client, Error *error) {
    uci_cancel(client);
    if (!client->running && !start(client, error))
        return false;
    if (client->out_of_memory || client->position.failed || client->listed.failed)
        return fail(client, FAULT_OURS, "out of memory", error);
    if (!client->any_rules && !can_hear_rules(client))
        return fail(client, FAULT_REFUSAL, "has no option for these rules", error);
    if (!send_options(client) && !client->new_game)
        return true;
    if (client->new_game)
        uci_send(client, "ucinewgame");
    client->new_game = client->position_sent = false;
    return converse(client, "isready", "readyok", error);
}

/* The position. */

static void note_position(UciClient *client, const Position *first, const Position *last) {
    uci_cancel(client);
    if (!client->board)
        client->board = memory_zeroed(alignof(UciBoard), sizeof(UciBoard));
    UciBoard *board = client->board;
    client->out_of_memory |= !board;
    if (!board)
        return;
    board->map = *last->map;
    board->root = *last;
    board->root.map = &board->map;
    board->over = outcome_is_over(last->outcome);
    text_clear(&client->position);
    text_append(&client->position, "position kfen ");
    kfen_write(&client->position, first);
    client->position_sent = false;
}

void uci_set_position(UciClient *client, const Position *position) {
    note_position(client, position, position);
}

void uci_set_game(UciClient *client, const Game *game) {
    const Action *steps = game_steps(game);
    size_t count = game_step_count(game);
    /* A list of moves cannot say that the battle phase was entered early. */
    if (count && steps[count - 1].kind == ACTION_ENTER_BATTLE)
        count = 0;
    note_position(client, count ? game_first_position(game) : game_position(game),
                  game_position(game));
    const char *separator = " moves ";
    for (size_t index = 0; index < count; index++) {
        if (steps[index].kind > ACTION_PASS)
            continue;
        text_append(&client->position, separator);
        text_append(&client->position, notation_action(steps[index]).text);
        separator = " ";
    }
    if (client->board)
        client->board->over = outcome_is_over(game_outcome(game));
}

/* With the actions that the engine has answered so far, if a search runs. */
static void send_position(UciClient *client) {
    const Turn *turn = &client->search.turn;
    Text more = {0};
    if (client->search.running && turn->count) {
        text_append(&more, strstr(text_string(&client->position), " moves ") ? " " : " moves ");
        notation_write_actions(&more, turn->actions, (size_t)turn->count, ' ');
    }
    if (more.failed)
        connection_fail(&client->connection, FAULT_OURS, "out of memory");
    uci_send(client, "%s%s", text_string(&client->position), text_string(&more));
    client->position_sent = !more.length;
    text_destroy(&more);
}

/* Queries. An engine that does not know one may say nothing, so `readyok` ends the reply. */

static bool query(UciClient *client, const char *command, bool one_line, Text *reply,
                  Error *error) {
    if (!uci_prepare(client, error))
        return false;
    if (client->position.length && !client->position_sent)
        send_position(client);
    uci_send(client, "%s", command);
    uci_send(client, "isready");
    text_clear(reply);
    Quote word = quote_span((Span){command, strcspn(command, " ")});
    int64_t deadline = uci_deadline(client);
    bool refused = false;
    bool answered = !one_line;
    for (bool ready = false; !ready || !(answered || refused);) {
        const char *line = uci_read_line(client, deadline, "reply", error);
        if (!line)
            return false;
        if (reply_after(line, "readyok")) {
            ready = true;
        } else if (reply_is_error(line)) {
            refused = true;
            error_set(error, "%s", reply_quote(line).text);
        } else if (!one_line) {
            text_printf(reply, "%s\n", line);
        } else if (!answered && reply_after(line, word.text)) {
            answered = true;
            text_append(reply, reply_after(line, word.text));
        }
    }
    return !refused && (!reply->failed || error_set(error, "out of memory"));
}

bool uci_query(UciClient *client, const char *command, Text *reply, Error *error) {
    return query(client, command, false, reply, error);
}

bool uci_query_line(UciClient *client, const char *command, Text *reply, Error *error) {
    return query(client, command, true, reply, error);
}

/* Searching. */

static int64_t at_least(int64_t value, int64_t floor) {
    return value < floor ? floor : value;
}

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
                        at_least(limits->time[side] - (side == mover ? spent : 0), 0));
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
    int64_t movetime = limits->movetime ? at_least((limits->movetime - spent) / answers, 1) : 0;
    Text go = {0};
    write_clocks(&go, limits, turn->side, spent);
    write_limit(&go, "movetime", search->stopped ? 1 : movetime);
    write_limit(&go, "nodes", limits->nodes);
    write_limit(&go, "depth", limits->depth);
    write_limit(&go, "mate", limits->mate);
    bool infinite = !go.length;
    text_append(&go, infinite ? " infinite" : "");
    if (limits->searchmoves)
        text_printf(&go, " searchmoves %s", limits->searchmoves);
    if (go.failed)
        connection_fail(&client->connection, FAULT_OURS, "out of memory");
    send_position(client);
    uci_send(client, "go%s", text_string(&go));
    text_destroy(&go);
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
    if (!reply_read_ranked_info(line, &info, &found))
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
            return fail(client, FAULT_ILLEGAL, problem.message, error);
        }
    }
    if (!count)
        return fail(client, FAULT_ILLEGAL, "bestmove named no action, though the game is not over",
                    error);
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
        if (reply_is_error(line) && !fail_by_refusal(client, line, error))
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

void uci_stop(UciClient *client) {
    UciSearch *search = &client->search;
    if (!search->running || search->stopped)
        return;
    uci_send(client, "stop");
    search->stopped = true;
    int64_t soon = clock_milliseconds() + STOP_MILLISECONDS;
    if (soon < search->deadline)
        search->deadline = soon;
}

void uci_cancel(UciClient *client) {
    uci_stop(client);
    Error ignored;
    while (client->search.running) {
        const char *line = uci_read_line(client, client->search.deadline, "bestmove", &ignored);
        /* After a refusal there is no telling whether a bestmove will follow. */
        if (line && reply_is_error(line))
            uci_quit(client);
        else if (line && reply_after(line, "bestmove"))
            client->search.running = false;
    }
}
