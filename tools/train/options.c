#include "tools/train/options.h"

#include "search/limits.h"
#include "src/platform/folder.h"
#include "tools/common/console.h"

#define SETS(flag) FLAG_SETS(Options, numbers[flag])

static const Flag FLAGS[FLAG_COUNT + 1] = {
    [GENERATIONS] = {"generations", "N", "rounds of playing and fitting in this run (500)",
                     SETS(GENERATIONS), 0, 1000000},
    [GAMES] = {"games", "N", "games in a generation (2000)", SETS(GAMES), 1, 1000000},
    [BRANCHES] = {"branches", "N", "short games that start where each one's score swung (8)",
                  SETS(BRANCHES), 0, 1000},
    [NODES] = {"nodes", "N", "nodes for a turn (100)", SETS(NODES), 1, 100000000},
    [WINDOW] = {"window", "N", "how many of the latest files of games a fit draws from (120)",
                SETS(WINDOW), 1, 100000},
    [EPOCHS] = {"epochs", "N", "how many times each game is fitted to, in all (4)", SETS(EPOCHS), 1,
                1000},
    [RATE] = {"rate", "N", "the usual learning rate of a fit, in millionths (350)", SETS(RATE), 1,
              100000},
    [THREADS] = {"threads", "N", "threads; no game and no fit depends on them (2)", SETS(THREADS),
                 1, MAX_THREADS},
    [SEED] = {"seed", "N", "seed of the games; give each machine its own (1)", SETS(SEED), 0,
              INT32_MAX},
    [RESUME] = {"resume", .help = "start from FILE if that is a net, or else from the shipped net"},
    [NET] = {"net", "NET", .help = "start from this net (the shipped one)"},
    [RANDOM] = {"random", .help = "start from random weights"},
    [OPPONENT] = {"opponent", "NET",
                  .help =
                      "the other player of --step play (the same net) or match (the shipped one)"},
    [ANCHOR] = {"anchor", "NET", .help = "the net that the log's Elo is against (the first)"},
    [DATA] = {"data", "FOLDER",
              .help = "where the games, the newest weights and the log go (FILE.data)"},
    [STEP] = {"step", "STEP", .help = "do one step, and not the whole cycle"},
};

static const Options USUAL = {.numbers = {[GENERATIONS] = 500,
                                          [GAMES] = 2000,
                                          [BRANCHES] = 8,
                                          [NODES] = 100,
                                          [WINDOW] = 120,
                                          [EPOCHS] = 4,
                                          [RATE] = 350,
                                          [THREADS] = 2,
                                          [SEED] = 1}};

enum {
    ANY_WORK = 1 << STEP | 1 << THREADS | 1 << SEED,
    STARTING = 1 << RESUME | 1 << NET | 1 << RANDOM,
    PLAYING = 1 << GAMES | 1 << NODES,
    FITTING = 1 << EPOCHS | 1 << RATE
};

static const struct {
    const char *name;
    uint32_t flags; /* that it uses */
} STEP_RULES[STEPS] = {
    [STEP_CYCLE] = {"cycle", ~(uint32_t)(1 << OPPONENT)},
    [STEP_PLAY] = {"play", ANY_WORK | STARTING | PLAYING | 1 << BRANCHES | 1 << OPPONENT},
    [STEP_FIT] = {"fit", ANY_WORK | STARTING | FITTING},
    [STEP_MATCH] = {"match", ANY_WORK | PLAYING | 1 << OPPONENT},
    [STEP_INFO] = {"info", 1 << STEP},
};

static bool choose_step(Options *options, Error *error) {
    const char *name = options->texts[STEP];
    for (options->step = STEP_CYCLE; options->step < STEPS; options->step++)
        if (!name || strcmp(name, STEP_RULES[options->step].name) == 0)
            return true;
    return error_set(error, "--step: no step is called %s", quote(name).text);
}

static bool check_flags(const Options *options, Error *error) {
    const char *const *given = options->texts;
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if (given[flag] && !(STEP_RULES[options->step].flags >> flag & 1))
            return error_set(error, "--%s does nothing in the step %s", FLAGS[flag].name,
                             STEP_RULES[options->step].name);
    return !given[RANDOM] || (!given[NET] && !given[RESUME]) ||
           error_set(error, "--random and --%s name different starts",
                     given[NET] ? "net" : "resume");
}

static bool read_operands(Options *options, char **operands, Error *error) {
    if (!(options->file = *operands++))
        return error_set(error, options->step < STEP_MATCH ? "no file to write" : "no net");
    options->games = operands;
    if (options->step != STEP_FIT)
        return !*operands || error_set(error, "unknown argument: %s", quote(*operands).text);
    for (char **games = operands; *games; games++) {
        if (file_is_same(options->file, *games))
            return error_set(error, "%s would be overwritten", quote_path(options->file).text);
        for (char **earlier = operands; earlier < games; earlier++)
            if (file_is_same(*earlier, *games))
                return error_set(error, "%s is named twice", quote_path(*games).text);
    }
    return *operands || error_set(error, "no files of games");
}

static bool finish(void *context, const Invocation *invocation, Error *error) {
    Options *options = context;
    memcpy(options->texts, invocation->values, sizeof options->texts);
    return choose_step(options, error) && check_flags(options, error) &&
           read_operands(options, invocation->operands, error);
}

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-train [FLAGS] FILE\n"
    "       marengo-train --step STEP [FLAGS] FILE [GAMES...]\n"
    "Trains the engine's net on self-play. Each generation plays games and fits the\n"
    "newest weights to them. FILE is replaced by each net that proves better in a\n"
    "sequential test. Stop it at any time, and give the same command to go on.\n",
    FLAGS,
    "Steps:\n"
    "  play FILE             add games to FILE, and print how the net scored\n"
    "  fit FILE GAMES...     fit the net to files of games, and write it to FILE\n"
    "  match NET             play the opponent from the book, and print the Elo\n"
    "  info NET              print the net's inputs, sizes and turns of self-play\n"
    "\n"
    "Exit status: 0, 1 if a file cannot be read or must not be written, or 2 for a\n"
    "bad flag.\n",
    NULL, finish};

Options options_read(char **arguments) {
    Options options = USUAL;
    console_read_flags(&COMMAND_LINE, arguments, &options);
    return options;
}
