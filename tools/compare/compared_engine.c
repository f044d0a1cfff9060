#include "tools/compare/compared_engine.h"

#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"
#include "tools/common/console.h"
#include "tools/compare/counts.h"

#include <stdio.h>

static void show_notice(void *context, const char *message) {
    (void)context;
    console_notice("warning: %s", message);
}

ReadOptions game_line_read_options(RuleChoice rules) {
    return (ReadOptions){
        .rules = rules, .unchecked = true, .game_per_line = true, .notice = show_notice};
}

/* A KFEN string names no rules, so any preset may accept it. The usual form goes to the engines as
 * it is, since reading it could change it: a unit that cannot make its retreat is destroyed. */
static bool write_kfen(Text *kfen, Span given, RuleChoice rules, Error *error) {
    static Pattern usual_form = {.source = "^(?:[!-.0-~]++/){24,25}[!-.0-~]++$"};
    SCOPED(Game) *game = kfen_read(given, rules_of_choice(rules), error);
    for (int preset = 0; !game && preset < PRESETS; preset++)
        game = kfen_read(given, rules_of_preset((Preset)preset), &(Error){{0}});
    if (!game)
        return false;
    if (pattern_match(&usual_form, given, NULL))
        text_append_span(kfen, given);
    else
        kfen_write(kfen, game_position(game));
    return true;
}

bool game_line_of_record(const GameRecord *record, Text *kfen, Text *moves, Error *error) {
    const char *given = tags_get(&record->tags, "FEN");
    text_clear(kfen);
    text_clear(moves);
    if (record->game)
        kfen_write(kfen, record_first_position(record));
    else if (given && !span_is(span_trim(span_of(given)), "startpos") &&
             !write_kfen(kfen, span_trim(span_of(given)), record->rules, error))
        return false;
    for (const RecordItem *item = NULL; (item = variation_next_turn(&record->main, item));)
        text_printf(moves, "%s%s", moves->length ? " " : "", notation_turn(&item->turn, ' ').text);
    return true;
}

/* How long to wait, once, to learn whether an engine counts on after it has said `readyok`. */
enum { STRAGGLER_MILLISECONDS = 2000 };

static bool name_engine(const ComparedEngine *engine, Error *error) {
    const char *command = engine->options->engines[engine->letter - 'A'];
    return error_prefix(error, "%c (%s) ", engine->letter, quote_path(command).text);
}

static Answer explain_fault(const ComparedEngine *engine, Error *error) {
    error_set(error, "%s%s", engine->client.reason.message,
              engine->client.fault == FAULT_TIMEOUT ? "; --timeout sets how long to wait" : "");
    name_engine(engine, error);
    return ANSWER_TROUBLE;
}

static void echo(void *context, LogChannel channel, const char *line) {
    const ComparedEngine *engine = context;
    fprintf(stderr, "%c %c %s\n", engine->letter, (char)channel, line);
}

/* Without a keyword, the answer is yes unless there is an `error` line. With one, it is yes if a
 * line starts with it, and `rest` gets what follows. */
static Answer ask(ComparedEngine *engine, const char *command, const char *keyword, Text *rest,
                  Error *error) {
    SCOPED(Text) reply = {0};
    bool accepted = uci_query(&engine->client, command, &reply, error);
    Answer answer = accepted && !keyword ? ANSWER_YES : ANSWER_NO;
    if (keyword && reply_find(text_span(&reply), keyword, rest))
        answer = ANSWER_YES;
    return engine->client.fault ? explain_fault(engine, error) : answer;
}

/* An engine without the option may well have what it asks for built in. */
static bool set_option(ComparedEngine *engine, EngineOption option, bool warn, Error *error) {
    bool listed = uci_has_option(&engine->client, option.name);
    SCOPED(Text) command = {0};
    uci_write_setoption(&command, option.name, option.value);
    Answer answer = ask(engine, text_string(&command), NULL, NULL, error);
    if (answer == ANSWER_NO && listed) {
        error_prefix(error, "refused the option %s: ", quote(option.name).text);
        return name_engine(engine, error);
    }
    if (warn && !listed)
        console_notice("warning: %c lists no option %s", engine->letter, quote(option.name).text);
    return answer != ANSWER_TROUBLE;
}

static bool start(ComparedEngine *engine, bool warn, Error *error) {
    const CompareOptions *options = engine->options;
    UciClient *client = &engine->client;
    *client = (UciClient){.launch.command = options->engines[engine->letter - 'A'],
                          .log = {options->verbose ? echo : NULL, engine},
                          .timeout = options->timeout_milliseconds};
    if (!uci_prepare(client, error)) {
        if (client->fault == FAULT_OURS)
            return error_set(error, "cannot start %c: %s", engine->letter, client->reason.message);
        explain_fault(engine, error);
        return false;
    }
    for (int index = 0; index < options->engine_option_count; index++)
        if (!set_option(engine, options->engine_options[index], warn, error))
            return false;
    return true;
}

bool compared_engines_init(ComparedEngine engines[ENGINES], const CompareOptions *options,
                           bool warn, Error *error) {
    for (int index = 0; index < ENGINES; index++)
        engines[index] = (ComparedEngine){.options = options, .letter = (char)('A' + index)};
    if (start(&engines[0], warn, error) && start(&engines[1], warn, error))
        return true;
    compared_engines_destroy(engines);
    return false;
}

void compared_engines_destroy(ComparedEngine engines[ENGINES]) {
    for (int index = 0; index < ENGINES; index++) {
        uci_destroy(&engines[index].client);
        counts_destroy(&engines[index].counts);
    }
}

Answer compared_set_position(ComparedEngine *engine, GameLine at, const char *action,
                             Error *error) {
    SCOPED(Text) command = {0};
    text_printf(&command, "position %s%s%s%.*s%s%s", at.kfen ? "kfen " : "startpos",
                at.kfen ? at.kfen : "", at.moves.length || action ? " moves " : "",
                (int)at.moves.length, at.moves.length ? at.moves.start : "",
                at.moves.length && action ? " " : "", action ? action : "");
    return ask(engine, text_string(&command), NULL, NULL, error);
}

Answer compared_kfen(ComparedEngine *engine, Text *kfen, Error *error) {
    text_clear(kfen);
    return ask(engine, "kfen", "kfen", kfen, error);
}

static bool legal_actions_by_perft(ComparedEngine *engine, Error *error) {
    if (!compared_perft(engine, 1, error))
        return false;
    if (engine->counts.size || !engine->counts.total)
        return true;
    error_set(error, "has no `legalmoves`, and its perft names no actions");
    return name_engine(engine, error);
}

bool compared_legal_actions(ComparedEngine *engine, Error *error) {
    if (engine->lacks_legalmoves)
        return legal_actions_by_perft(engine, error);
    Counts *counts = &engine->counts;
    SCOPED(Text) list = {0};
    Answer answer = ask(engine, "legalmoves", "legalmoves", &list, error);
    counts_destroy(counts);
    Span rest = text_span(&list);
    for (Span word; span_next_word(&rest, " \t,", &word);)
        if (!span_is(word, "none") && !span_is(word, "(none)"))
            counts_add(counts, word, 1);
    counts->total = counts->size;
    counts_sort(counts);
    engine->lacks_legalmoves = answer == ANSWER_NO;
    if (engine->lacks_legalmoves)
        return legal_actions_by_perft(engine, error);
    return answer == ANSWER_YES;
}

/* The reply ends at `readyok`, or at the total if the engine counts in the background. */
static Answer ask_perft(ComparedEngine *engine, const char *command, PerftReply *reply,
                        Error *error) {
    uci_send(&engine->client, "%s %d", command, reply->depth);
    uci_send(&engine->client, "isready");
    int64_t deadline = uci_deadline(&engine->client);
    bool ready = false;
    bool refused = false;
    while (!ready || !(refused || reply->has_total)) {
        bool probing = ready && !engine->perft_command;
        if (ready && !probing && !engine->gives_total)
            break;
        const char *line =
            uci_read_line(&engine->client, deadline, probing ? NULL : "reply", error);
        if (!line)
            break;
        if (reply_after(line, "readyok")) {
            ready = true;
            if (!engine->perft_command)
                deadline = clock_milliseconds() + STRAGGLER_MILLISECONDS;
        } else if (reply_is_error(line) || reply_after(line, "bestmove")) {
            refused = true;
            error_set(error, "%s", connection_quote(&engine->client.connection, line).text);
        } else {
            perft_reply_read(reply, line);
        }
    }
    if (engine->client.fault)
        return explain_fault(engine, error);
    return refused ? ANSWER_NO : ANSWER_YES;
}

/* Tries each command at depth 1. One that is not understood may have started a search. */
static bool find_perft_command(ComparedEngine *engine, Error *error) {
    static const char *const commands[] = {"go perft", "perft"};
    for (size_t index = 0; index < sizeof commands / sizeof *commands; index++) {
        SCOPED(Counts) counts = {0};
        PerftReply reply = {.counts = &counts, .depth = 1};
        Answer answer = ask_perft(engine, commands[index], &reply, error);
        if (answer == ANSWER_YES && (reply.has_total || counts.size)) {
            engine->perft_command = commands[index];
            engine->gives_total = reply.has_total;
            return true;
        }
        if (answer == ANSWER_TROUBLE || ask(engine, "stop", NULL, NULL, error) == ANSWER_TROUBLE)
            return false;
    }
    error_set(error, "answers neither `go perft 1` nor `perft 1` with a count");
    return name_engine(engine, error);
}

bool compared_perft(ComparedEngine *engine, int depth, Error *error) {
    if (!engine->perft_command && !find_perft_command(engine, error))
        return false;
    counts_destroy(&engine->counts);
    PerftReply reply = {.counts = &engine->counts, .depth = depth};
    Answer answer = ask_perft(engine, engine->perft_command, &reply, error);
    counts_sort(&engine->counts);
    if (answer != ANSWER_NO)
        return answer == ANSWER_YES;
    error_prefix(error, "refused `%s %d`: ", engine->perft_command, depth);
    return name_engine(engine, error);
}

static bool revisit(ComparedEngine *engine, GameLine at, const char *action, Error *error) {
    Answer answer = compared_set_position(engine, at, action, error);
    if (answer != ANSWER_NO)
        return answer == ANSWER_YES;
    error_prefix(error, "refused an action that it lists: ");
    return name_engine(engine, error);
}

bool compared_complete_perft(ComparedEngine *engine, GameLine at, int depth, Error *error) {
    uint64_t total = engine->counts.total;
    if (engine->counts.size || !total)
        return true;
    bool sound = revisit(engine, at, NULL, error) && compared_legal_actions(engine, error);
    Counts rows = engine->counts;
    rows.total = total;
    engine->counts = (Counts){0};
    for (size_t index = 0; sound && depth > 1 && index < rows.size; index++) {
        sound = revisit(engine, at, rows.rows[index].action, error) &&
                compared_perft(engine, depth - 1, error);
        rows.rows[index].leaves = engine->counts.total;
    }
    counts_destroy(&engine->counts);
    engine->counts = rows;
    return sound;
}
