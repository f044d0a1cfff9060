#include "tools/train/options.h"

#include "search/limits.h"
#include "src/platform/folder.h"

#include <stdio.h>

static const Flag FLAGS[FLAG_COUNT] = {
    [GENERATIONS] = {"generations", "N", "rounds of playing and fitting in this run (500)", 0,
                     false},
    [GAMES] = {"games", "N", "games in a generation (1000)", 0, false},
    [BRANCHES] = {"branches", "N", "short games that start where each one's score swung (8)", 0,
                  false},
    [NODES] = {"nodes", "N", "nodes for a turn (100)", 0, false},
    [WINDOW] = {"window", "N", "how many of the latest files of games a fit draws from (60)", 0,
                false},
    [EPOCHS] = {"epochs", "N", "how many times each game is fitted to, in all (4)", 0, false},
    [RATE] = {"rate", "N", "the learning rate at the start of a fit, in millionths (500)", 0,
              false},
    [THREADS] = {"threads", "N", "threads; no game and no fit depends on them (2)", 0, false},
    [SEED] = {"seed", "N", "seed of the games; give each machine its own (1)", 0, false},
    [RESUME] = {"resume", NULL, "start from FILE if that is a net, or else from the shipped net", 0,
                false},
    [NET] = {"net", "NET", "start from this net (the shipped one)", 0, false},
    [RANDOM] = {"random", NULL, "start from random weights", 0, false},
    [OPPONENT] = {"opponent", "NET",
                  "the other player of --step play (the same net) or match (the shipped one)", 0,
                  false},
    [ANCHOR] = {"anchor", "NET", "the net that the log's Elo is against (the first)", 0, false},
    [DATA] = {"data", "FOLDER", "where the games, the newest weights and the log go (FILE.data)", 0,
              false},
    [STEP] = {"step", "STEP", "do one step, and not the whole cycle", 0, false},
};

static const struct {
    int usual, least, most;
} RANGES[NUMBERS] = {
    [GENERATIONS] = {500, 0, 1000000}, [GAMES] = {1000, 1, 1000000},
    [NODES] = {100, 1, 100000000},     [WINDOW] = {60, 1, 100000},
    [EPOCHS] = {4, 1, 1000},           [THREADS] = {2, 1, MAX_THREADS},
    [BRANCHES] = {8, 0, 1000},         [RATE] = {500, 1, 100000},
    [SEED] = {1, 0, INT32_MAX},
};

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

const CommandLine COMMAND_LINE = {
    "Usage: marengo-train [FLAGS] FILE\n"
    "       marengo-train --step STEP [FLAGS] FILE [GAMES...]\n"
    "Trains the engine's net on self-play. Each generation plays games and fits the\n"
    "newest weights to them. FILE is replaced by each net that proves better in a\n"
    "sequential test. Stop it at any time, and give the same command to go on.\n",
    FLAGS, FLAG_COUNT,
    "Steps:\n"
    "  play FILE             add games to FILE, and print how the net scored\n"
    "  fit FILE GAMES...     fit the net to files of games, and write it to FILE\n"
    "  match NET             play the opponent from the book, and print the Elo\n"
    "  info NET              print the net's inputs, sizes and turns of self-play\n"
    "\n"
    "Exit status: 0, 1 if a file cannot be read or must not be written, or 2 for a\n"
    "bad flag.\n"};

static bool read_flag(void *context, int flag, const char *value, Error *error) {
    Options *options = context;
    options->texts[flag] = value ? value : "";
    if (flag < NUMBERS) {
        char name[32];
        snprintf(name, sizeof name, "--%s", FLAGS[flag].name);
        return flags_read_number(name, value, RANGES[flag].least, RANGES[flag].most,
                                 &options->numbers[flag], error);
    }
    for (Step step = STEP_CYCLE; flag == STEP && step < STEPS; step++)
        if (strcmp(options->texts[flag], STEP_RULES[step].name) == 0) {
            options->step = step;
            return true;
        }
    return flag != STEP || error_set(error, "no step is called %s", quote(value).text);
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

FlagsResult options_read(Options *options, char **arguments, Error *error) {
    *options = (Options){0};
    for (int flag = 0; flag < NUMBERS; flag++)
        options->numbers[flag] = RANGES[flag].usual;
    char **operands = NULL;
    FlagsResult result =
        flags_parse(&COMMAND_LINE, arguments, read_flag, options, &operands, error);
    bool refused = result == FLAGS_READ &&
                   !(check_flags(options, error) && read_operands(options, operands, error));
    return refused ? FLAGS_REFUSED : result;
}
