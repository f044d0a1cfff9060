/* The engine's command line. */
#include "protocol/bench.h"
#include "protocol/loop.h"
#include "protocol/perft_output.h"
#include "src/base/flags.h"
#include "src/base/number.h"
#include "src/base/version.h"
#include "src/book/deployment.h"
#include "src/notation/rule_text.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

enum { FLAG_RULES = 'R', FLAG_HOUSE_RULES = 'H', FLAG_HELP = 'h', FLAG_VERSION = 'V' };

static const char USAGE[] =
    "Usage: marengo [OPTION]... [perft N | bench]\n"
    "An engine for Guy Debord's A Game of War. Without a command it speaks a dialect\n"
    "of UCI on standard input and output; type `help` there for its commands.\n"
    "\n"
    "  perft N             count the sequences of 1 to N actions from the start\n"
    "  bench               search the built-in positions; print the nodes and speed\n"
    "\n"
    "  --rules NAME        standard (the default), pykrieg or debord\n"
    "  --house-rules LIST  override switches, as in networks=off,relays-support=on\n"
    "  -h, --help          print this text\n"
    "  --version           print the version";

typedef enum { MODE_PROTOCOL, MODE_PERFT, MODE_BENCH, MODE_HELP, MODE_VERSION } Mode;

typedef struct {
    Mode mode;
    RuleChoice rules;
    int depth;
} Invocation;

static bool read_flag(int flag, Invocation *invocation, Error *error) {
    switch (flag) {
    case FLAG_RULES:
        return rule_text_read_preset(span_of(optarg), &invocation->rules, error) ||
               error_prefix(error, "--rules: ");
    case FLAG_HOUSE_RULES:
        return rule_text_read_house_rules(span_of(optarg), &invocation->rules, error) ||
               error_prefix(error, "--house-rules: ");
    default:
        invocation->mode = flag == FLAG_VERSION ? MODE_VERSION : MODE_HELP;
        return true;
    }
}

static bool read_command(char **words, Invocation *invocation, Error *error) {
    if (!words[0])
        return true;
    int used = 1;
    if (span_is(span_of(words[0]), "bench")) {
        invocation->mode = MODE_BENCH;
    } else if (span_is(span_of(words[0]), "perft")) {
        int64_t depth = 0;
        if (!words[1] || !number_parse(span_of(words[used++]), 0, MAX_PERFT_DEPTH, &depth))
            return error_set(error, "perft takes a depth from 0 to %d", MAX_PERFT_DEPTH);
        invocation->mode = MODE_PERFT;
        invocation->depth = (int)depth;
    } else {
        return error_set(error, "unknown command: %s", quote(words[0]).text);
    }
    return !words[used] || error_set(error, "unexpected argument: %s", quote(words[used]).text);
}

static bool read_invocation(int count, char **words, Invocation *invocation, Error *error) {
    static const struct option flags[] = {
        {"rules", required_argument, NULL, FLAG_RULES},
        {"house-rules", required_argument, NULL, FLAG_HOUSE_RULES},
        {"help", no_argument, NULL, FLAG_HELP},
        {"version", no_argument, NULL, FLAG_VERSION},
        {NULL, 0, NULL, 0}};
    for (int flag; (flag = getopt_long(count, words, ":h", flags, NULL)) != -1;)
        if (!flags_accept(flag, words, error) || !read_flag(flag, invocation, error))
            return false;
    return invocation->mode != MODE_PROTOCOL || read_command(words + optind, invocation, error);
}

static bool run_protocol(Writer *writer, RuleChoice rules, Error *error) {
    /* The session's own pipe would take the number of a stream that is closed. */
    if (fcntl(STDIN_FILENO, F_GETFD) < 0 || fcntl(STDOUT_FILENO, F_GETFD) < 0)
        return true;
    Session session;
    if (!session_init(&session, writer, rules, error))
        return false;
    bool done = loop_run(&session, STDIN_FILENO, error);
    session_destroy(&session);
    return done;
}

static bool run_perft(Writer *writer, const Invocation *invocation, Error *error) {
    Game *game = deployment_start_game(invocation->rules);
    if (!game)
        return error_set(error, "Out of memory");
    PerftOrder order = {.kernel = game_kernel(simd_best()),
                        .position = game_position(game),
                        .depth = invocation->depth,
                        .threads = 1};
    bool complete = perft_print_by_depth(writer, &order, error);
    game_destroy(game);
    return complete;
}

static bool run(Writer *writer, const Invocation *invocation, Error *error) {
    switch (invocation->mode) {
    case MODE_PERFT:
        return run_perft(writer, invocation, error);
    case MODE_BENCH:
        return bench_run(writer, simd_best(), &(SearchSignals){0}, error);
    case MODE_HELP:
        writer_line(writer, "%s", USAGE);
        return true;
    case MODE_VERSION:
        writer_line(writer, "Marengo " MARENGO_VERSION);
        return true;
    default:
        return run_protocol(writer, invocation->rules, error);
    }
}

int main(int count, char **words) {
    Invocation invocation = {.mode = MODE_PROTOCOL};
    Error error;
    if (!read_invocation(count, words, &invocation, &error)) {
        fprintf(stderr, "marengo: %s\n%s\n", error.message, USAGE);
        return EXIT_USAGE;
    }
    /* A closed output and a file past its size limit are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Writer writer;
    writer_init(&writer, STDOUT_FILENO);
    bool done = run(&writer, &invocation, &error);
    int failure = writer_failure(&writer);
    writer_destroy(&writer);
    /* A reader that has gone away wanted no more. */
    if (failure)
        done = failure == EPIPE || error_set_system(&error, "the output", failure);
    if (!done)
        fprintf(stderr, "marengo: %s\n", error.message);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
