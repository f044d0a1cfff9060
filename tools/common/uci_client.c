#include "tools/common/uci_client.h"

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

bool uci_fail(UciClient *client, ClientFault fault, const char *reason, Error *error) {
    connection_fail(&client->connection, fault, "%s", reason);
    return give_up(client, error);
}

bool uci_fail_by_refusal(UciClient *client, const char *line, Error *error) {
    connection_fail(&client->connection, FAULT_REFUSAL, "answered: %s",
                    connection_quote(&client->connection, line).text);
    return give_up(client, error);
}

void uci_send(UciClient *client, const char *format, ...) {
    if (!client->running)
        return;
    SCOPED(Text) line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    if (strcspn(text_string(&line), "\n\r\v\f") != line.length)
        connection_fail(&client->connection, FAULT_OURS, "a command must be one line: %s",
                        quote(line.bytes).text);
    connection_send(&client->connection, text_string(&line));
}

int64_t uci_deadline(const UciClient *client) {
    return client->timeout ? clock_milliseconds() + client->timeout : CLOCK_NEVER;
}

const char *uci_read_line(UciClient *client, int64_t deadline, const char *awaited, Error *error) {
    EngineConnection *connection = &client->connection;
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
            return uci_fail_by_refusal(client, line, error);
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

static void note_option(UciClient *client, const char *name, const char *value, bool offered) {
    UciOption *option = find_option(client, name);
    if (option && offered &&
        (!option->offered || (value && option->value && !strcmp(value, option->value))))
        return;
    if (!option) {
        client->options = heap_resize(client->options, client->option_count + 1, sizeof *option);
        option = &client->options[client->option_count++];
        *option = (UciOption){.name = span_copy(span_of(name))};
    }
    free(option->value);
    option->value = value ? span_copy(span_of(value)) : NULL;
    option->offered = offered;
    option->sent = false;
}

void uci_set_option(UciClient *client, const char *name, const char *value) {
    note_option(client, name, value, false);
    if (value && span_is(span_of(name), "BestMove"))
        client->answers_actions = span_is(span_of(value), "action");
}

void uci_offer_option(UciClient *client, const char *name, const char *value) {
    note_option(client, name, value, true);
}

void uci_offer_number(UciClient *client, const char *name, int64_t value) {
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    uci_offer_option(client, name, digits);
}

void uci_new_game(UciClient *client, RuleChoice rules, int64_t last_turn) {
    uci_offer_option(client, "Rules", rules_preset_name(rules.preset));
    uci_offer_option(client, "HouseRules", rule_text_house_rules(rules).text);
    uci_offer_option(client, "BestMove", "turn");
    uci_offer_number(client, "TurnLimit", last_turn <= LARGEST_TURN_LIMIT ? last_turn : 0);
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
        Error problem;
        SCOPED(Text) command = {0};
        uci_write_setoption(&command, option->name, option->value);
        if (!uci_check_option(option->name, option->value, &problem))
            connection_fail(&client->connection, FAULT_OURS, "%s", problem.message);
        uci_send(client, "%s", text_string(&command));
        any = option->sent = true;
    }
    return any;
}

bool uci_prepare(UciClient *client, Error *error) {
    uci_cancel(client);
    if (!client->running && !start(client, error))
        return false;
    if (!client->any_rules && !can_hear_rules(client))
        return uci_fail(client, FAULT_REFUSAL, "has no option for these rules", error);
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
        client->board = memory_aligned(1, sizeof(UciBoard));
    UciBoard *board = client->board;
    board->map = *last->map;
    board->root = *last;
    board->root.map = &board->map;
    board->over = outcome_is_over(last->outcome);
    text_clear(&client->position);
    text_printf(&client->position, "position kfen %s", kfen_of(first).text);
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
    notation_write_moves(&client->position, steps, count);
    client->board->over = outcome_is_over(game_outcome(game));
}

void uci_send_position(UciClient *client) {
    const Turn *turn = &client->search.turn;
    const char *position = text_string(&client->position);
    client->position_sent = !client->search.running || !turn->count;
    if (client->position_sent)
        uci_send(client, "%s", position);
    else
        uci_send(client, "%s%s %s", position, strstr(position, " moves ") ? "" : " moves",
                 notation_turn(turn, ' ').text);
}

/* Queries. An engine that does not know one may say nothing, so `readyok` ends the reply. */

static bool query(UciClient *client, const char *command, bool one_line, Text *reply,
                  Error *error) {
    if (!uci_prepare(client, error))
        return false;
    if (client->position.length && !client->position_sent)
        uci_send_position(client);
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
            error_set(error, "%s", connection_quote(&client->connection, line).text);
        } else if (!one_line) {
            text_printf(reply, "%s\n", line);
        } else if (!answered && reply_after(line, word.text)) {
            answered = true;
            text_append(reply, reply_after(line, word.text));
        }
    }
    return !refused;
}

bool uci_query(UciClient *client, const char *command, Text *reply, Error *error) {
    return query(client, command, false, reply, error);
}

bool uci_query_line(UciClient *client, const char *command, Text *reply, Error *error) {
    return query(client, command, true, reply, error);
}
