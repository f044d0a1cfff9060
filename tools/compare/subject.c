#include "tools/compare/subject.h"

#include "src/platform/clock.h"
#include "tools/compare/perft_reply.h"

#include <stdio.h>

/* How long to wait, once, to learn whether an engine counts on after it has said `readyok`. */
enum { STRAGGLER_MILLISECONDS = 2000 };

static int64_t next_deadline(const Subject *subject) {
    int64_t timeout = subject->options->timeout_milliseconds;
    return timeout ? clock_milliseconds() + timeout : CLIENT_NO_DEADLINE;
}

static bool blame(const Subject *subject, Error *error) {
    const char *command = subject->options->engines[subject->letter - 'A'];
    return error_prefix(error, "%c (%s) ", subject->letter, quote_path(command).text);
}

static bool explain_fault(const Subject *subject, Error *error) {
    bool late = client_fault(subject->client) == FAULT_TIMEOUT;
    error_set(error, "%s%s", client_fault_reason(subject->client),
              late ? "; --timeout sets how long to wait" : "");
    return blame(subject, error);
}

static void echo(void *context, LogChannel channel, const char *line) {
    const Subject *subject = context;
    fprintf(stderr, "%c %c %s\n", subject->letter, (char)channel, line);
}

/* Reads the reply to what was just sent, up to a `readyok`. With a keyword, the answer is yes if a
 * line starts with it, and `rest` gets what follows; without, if there is no `error` line. */
static Answer read_reply(Subject *subject, const char *keyword, Text *rest, Error *error) {
    client_send(subject->client, "isready");
    int64_t deadline = next_deadline(subject);
    Answer answer = keyword ? ANSWER_NO : ANSWER_YES;
    for (const char *line; (line = client_read_line(subject->client, deadline));) {
        if (reply_after(line, "readyok"))
            return answer;
        if (keyword && reply_after(line, keyword)) {
            text_clear(rest);
            text_append(rest, reply_after(line, keyword));
            answer = ANSWER_YES;
        } else if (!keyword && reply_is_error(line)) {
            error_set(error, "%s", reply_quote(line).text);
            answer = ANSWER_NO;
        }
    }
    explain_fault(subject, error);
    return ANSWER_TROUBLE;
}

/* An engine without the option may well have what it asks for built in. */
static bool set_option(Subject *subject, EngineOption option, bool warn, Error *error) {
    bool listed = client_has_option(subject->client, option.name);
    client_set_option(subject->client, option.name, option.value);
    Answer answer = read_reply(subject, NULL, NULL, error);
    if (answer == ANSWER_NO && listed) {
        error_prefix(error, "refused the option %s: ", quote(option.name).text);
        return blame(subject, error);
    }
    if (warn && !listed)
        fprintf(stderr, "marengo-compare: warning: %c lists no option %s\n", subject->letter,
                quote(option.name).text);
    return answer != ANSWER_TROUBLE;
}

static bool start(Subject *subject, bool warn, Error *error) {
    const Options *options = subject->options;
    Launch launch = {.command = options->engines[subject->letter - 'A']};
    ClientLog log = {options->verbose ? echo : NULL, subject};
    subject->client = client_create(&launch, log, error);
    if (!subject->client)
        return error_prefix(error, "cannot start %c: ", subject->letter);
    if (!client_handshake(subject->client, next_deadline(subject)))
        return explain_fault(subject, error);
    for (int index = 0; index < options->engine_option_count; index++)
        if (!set_option(subject, options->engine_options[index], warn, error))
            return false;
    return true;
}

bool subjects_init(Subject subjects[ENGINES], const Options *options, bool warn, Error *error) {
    for (int index = 0; index < ENGINES; index++)
        subjects[index] = (Subject){.options = options, .letter = (char)('A' + index)};
    if (start(&subjects[0], warn, error) && start(&subjects[1], warn, error))
        return true;
    subjects_destroy(subjects);
    return false;
}

void subjects_destroy(Subject subjects[ENGINES]) {
    for (int index = 0; index < ENGINES; index++)
        client_destroy(subjects[index].client);
}

Answer subject_visit(Subject *subject, Place place, const char *action, Error *error) {
    client_send(subject->client, "position %s%s%s%.*s%s%s", place.kfen ? "kfen " : "startpos",
                place.kfen ? place.kfen : "", place.moves.length || action ? " moves " : "",
                (int)place.moves.length, place.moves.length ? place.moves.start : "",
                place.moves.length && action ? " " : "", action ? action : "");
    return read_reply(subject, NULL, NULL, error);
}

Answer subject_kfen(Subject *subject, Text *kfen, Error *error) {
    text_clear(kfen);
    client_send(subject->client, "kfen");
    return read_reply(subject, "kfen", kfen, error);
}

static bool finish_counts(Counts *counts, Error *error) {
    counts_sort(counts);
    return !counts->failed || error_set(error, "out of memory");
}

static bool legal_actions_by_perft(Subject *subject, Counts *counts, Error *error) {
    if (!subject_perft(subject, 1, counts, error))
        return false;
    if (counts->size || !counts->total)
        return true;
    error_set(error, "has no `legalmoves`, and its perft names no actions");
    return blame(subject, error);
}

bool subject_legal_actions(Subject *subject, Counts *counts, Error *error) {
    if (subject->lacks_legalmoves)
        return legal_actions_by_perft(subject, counts, error);
    Text list = {0};
    client_send(subject->client, "legalmoves");
    Answer answer = read_reply(subject, "legalmoves", &list, error);
    counts_destroy(counts);
    Span rest = text_span(&list);
    for (Span word; span_next_word(&rest, " \t,", &word);)
        if (!span_is(word, "none") && !span_is(word, "(none)"))
            counts_add(counts, word, 1);
    counts->total = counts->size;
    counts->failed |= list.failed;
    text_destroy(&list);
    subject->lacks_legalmoves = answer == ANSWER_NO;
    if (subject->lacks_legalmoves)
        return legal_actions_by_perft(subject, counts, error);
    return answer == ANSWER_YES && finish_counts(counts, error);
}

/* The reply ends at `readyok`, or at the total if the engine counts in the background. */
static Answer ask_perft(Subject *subject, const char *command, PerftReply *reply, Error *error) {
    client_send(subject->client, "%s %d", command, reply->depth);
    client_send(subject->client, "isready");
    int64_t deadline = next_deadline(subject);
    bool ready = false;
    bool refused = false;
    while (!ready || !(refused || reply->has_total)) {
        bool probing = ready && !subject->perft_command;
        if (ready && !probing && !subject->gives_total)
            break;
        const char *line =
            (probing ? client_poll_line : client_read_line)(subject->client, deadline);
        if (!line)
            break;
        if (reply_after(line, "readyok")) {
            ready = true;
            if (!subject->perft_command)
                deadline = clock_milliseconds() + STRAGGLER_MILLISECONDS;
        } else if (reply_is_error(line) || reply_after(line, "bestmove")) {
            refused = true;
            error_set(error, "%s", reply_quote(line).text);
        } else {
            perft_reply_read(reply, line);
        }
    }
    if (client_fault(subject->client)) {
        explain_fault(subject, error);
        return ANSWER_TROUBLE;
    }
    return refused ? ANSWER_NO : ANSWER_YES;
}

/* Tries each command at depth 1. One that is not understood may have started a search. */
static bool find_perft_command(Subject *subject, Error *error) {
    static const char *const commands[] = {"go perft", "perft"};
    for (size_t index = 0; index < sizeof commands / sizeof *commands; index++) {
        Counts counts = {0};
        PerftReply reply = {.counts = &counts, .depth = 1};
        Answer answer = ask_perft(subject, commands[index], &reply, error);
        bool understood = answer == ANSWER_YES && (reply.has_total || counts.size);
        counts_destroy(&counts);
        if (understood) {
            subject->perft_command = commands[index];
            subject->gives_total = reply.has_total;
            return true;
        }
        client_send(subject->client, "stop");
        if (read_reply(subject, NULL, NULL, error) == ANSWER_TROUBLE)
            return false;
    }
    error_set(error, "answers neither `go perft 1` nor `perft 1` with a count");
    return blame(subject, error);
}

bool subject_perft(Subject *subject, int depth, Counts *counts, Error *error) {
    if (!subject->perft_command && !find_perft_command(subject, error))
        return false;
    counts_destroy(counts);
    PerftReply reply = {.counts = counts, .depth = depth};
    Answer answer = ask_perft(subject, subject->perft_command, &reply, error);
    if (answer != ANSWER_NO)
        return answer == ANSWER_YES && finish_counts(counts, error);
    error_prefix(error, "refused `%s %d`: ", subject->perft_command, depth);
    return blame(subject, error);
}

static bool revisit(Subject *subject, Place place, const char *action, Error *error) {
    Answer answer = subject_visit(subject, place, action, error);
    if (answer != ANSWER_NO)
        return answer == ANSWER_YES;
    error_prefix(error, "refused an action that it lists: ");
    return blame(subject, error);
}

bool subject_complete_perft(Subject *subject, Place place, int depth, Counts *counts,
                            Error *error) {
    uint64_t total = counts->total;
    if (counts->size || !total)
        return true;
    bool sound =
        revisit(subject, place, NULL, error) && subject_legal_actions(subject, counts, error);
    counts->total = total;
    Counts below = {0};
    for (size_t index = 0; sound && depth > 1 && index < counts->size; index++) {
        sound = revisit(subject, place, counts->rows[index].action.text, error) &&
                subject_perft(subject, depth - 1, &below, error);
        counts->rows[index].leaves = below.total;
    }
    counts_destroy(&below);
    return sound;
}
