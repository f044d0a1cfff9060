/* The engine's command line. */
#include "protocol/job.h"
#include "protocol/loop.h"
#include "src/base/flags.h"
#include "src/base/version.h"
#include "src/book/deployment.h"
#include "src/notation/rule_text.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "src/platform/system.h"

#include <errno.h>
#include <stdio.h>

enum { EXIT_USAGE = 2 };

typedef enum { MODE_PROTOCOL, MODE_PERFT, MODE_BENCH, MODE_HELP, MODE_VERSION } Mode;

typedef struct {
    Mode mode;
    RuleChoice rules;
    int depth;
} Task;

static bool read_command(void *context, const Invocation *invocation, Error *error) {
    Task *task = context;
    char **words = invocation->operands;
    if (!words[0])
        return true;
    int used = 1;
    if (span_is(span_of(words[0]), "bench")) {
        task->mode = MODE_BENCH;
    } else if (span_is(span_of(words[0]), "perft")) {
        int64_t depth = 0;
        if (!words[1] || !number_parse(span_of(words[used++]), 0, MAX_PERFT_DEPTH, &depth))
            return error_set(error, "perft takes a depth from 0 to %d", MAX_PERFT_DEPTH);
        task->mode = MODE_PERFT;
        task->depth = (int)depth;
    } else {
        return error_set(error, "unknown command: %s", quote(words[0]).text);
    }
    return !words[used] || error_set(error, "unexpected argument: %s", quote(words[used]).text);
}

static const Flag FLAGS[] = {{"rules", "NAME", "standard (the default), pykrieg or debord",
                              FLAG_SETS(Task, rules), .read = value_preset},
                             {"house-rules", "LIST",
                              "override switches, as in networks=off,relays-support=on",
                              FLAG_SETS(Task, rules), .read = value_house_rules},
                             {0}};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo [OPTION]... [perft N | bench]\n"
    "\n"
    "An engine for Guy Debord's A Game of War. Without a command it speaks a dialect\n"
    "of UCI on standard input and output; type `help` there for its commands.\n"
    "\n"
    "Commands:\n"
    "  perft N             count the sequences of 1 to N actions from the start\n"
    "  bench               search the built-in positions; print the nodes and speed\n",
    FLAGS,
    "Exit status: 0 after quit, at the end of the input, or when the output's reader\n"
    "has gone; 1 if reading or writing fails; 2 for a bad command line.\n",
    NULL, read_command};

static bool run_protocol(Writer *writer, RuleChoice rules, Error *error) {
    /* There is nobody to talk to. */
    if (!stream_is_open(STREAM_INPUT) || !stream_is_open(STREAM_OUTPUT))
        return true;
    Poller *poller = poller_create(error);
    if (!poller)
        return false;
    Session session;
    bool done = session_init(&session, writer, poller, rules, error) && loop_run(&session, error);
    session_destroy(&session);
    poller_destroy(poller);
    return done;
}

static bool run_perft(Writer *writer, const Task *task, Error *error) {
    SCOPED(Game) *game = deployment_start_game(task->rules);
    PerftParams params = {.position = game_position(game), .depth = task->depth, .threads = 1};
    return perft_print_by_depth(writer, &params, error);
}

static bool run(Writer *writer, const Task *task, Error *error) {
    SCOPED(Text) help = {0};
    switch (task->mode) {
    case MODE_PERFT:
        return run_perft(writer, task, error);
    case MODE_BENCH:
        return bench_run(writer, simd_best(), &(SearchSignals){0}, error);
    case MODE_HELP:
        flags_write_help(&help, &COMMAND_LINE);
        writer_send(writer, &help);
        return true;
    case MODE_VERSION:
        writer_line(writer, "Marengo " MARENGO_VERSION);
        return true;
    default:
        return run_protocol(writer, task->rules, error);
    }
}

int main(int count, char **words) {
    (void)count;
    system_init();
    signal_ignore_broken_pipe();
    Task task = {.mode = MODE_PROTOCOL};
    Error error;
    FlagsResult result = flags_parse(&COMMAND_LINE, words, &task, &error);
    if (result != FLAGS_READ)
        task.mode = result == FLAGS_VERSION ? MODE_VERSION : MODE_HELP;
    if (result == FLAGS_REFUSED) {
        SCOPED(Text) help = {0};
        flags_write_help(&help, &COMMAND_LINE);
        fprintf(stderr, "marengo: %s\n%s", error.message, text_string(&help));
        return EXIT_USAGE;
    }
    Writer writer;
    writer_init(&writer, STREAM_OUTPUT);
    bool done = run(&writer, &task, &error);
    int failure = writer_failure(&writer);
    writer_destroy(&writer);
    /* A reader that has gone away wanted no more. */
    if (failure)
        done = failure == EPIPE || error_set_system(&error, "the output", failure);
    if (!done)
        fprintf(stderr, "marengo: %s\n", error.message);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
