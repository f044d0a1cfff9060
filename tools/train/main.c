/* marengo-train: the command line. */
#include "search/limits.h"
#include "src/base/flags.h"
#include "src/base/version.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "src/platform/folder.h"
#include "src/platform/system.h"
#include "tools/train/calibrate.h"
#include "tools/train/cycle.h"
#include "tools/train/fit.h"
#include "tools/train/tensors.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

enum { GENERATIONS, GAMES, BRANCHES, NODES, WINDOW, EPOCHS, RATE, THREADS, SEED, NUMBERS };
enum { RESUME = NUMBERS, NET, OPPONENT, DATA, STEP, FLAG_COUNT };

static const Flag FLAGS[FLAG_COUNT] = {
    [GENERATIONS] = {"generations", "N", "rounds of fitting and playing (80)", 0, false},
    [GAMES] = {"games", "N", "games in a generation (2000)", 0, false},
    [BRANCHES] = {"branches", "N", "short games that start where each one's score swung (8)", 0,
                  false},
    [NODES] = {"nodes", "N", "nodes for a turn (400)", 0, false},
    [WINDOW] = {"window", "N", "how many of the latest files of games a fit reads (16)", 0, false},
    [EPOCHS] = {"epochs", "N", "how many times it reads them (1)", 0, false},
    [RATE] = {"rate", "N", "the learning rate at the start of a fit, in millionths (1000)", 0,
              false},
    [THREADS] = {"threads", "N", "threads; no result depends on them (2)", 0, false},
    [SEED] = {"seed", "N", "seed of the games; give each machine its own (1)", 0, false},
    [RESUME] = {"resume", NULL,
                "start from FILE if that is a net, or else from the shipped net, and not from "
                "random weights",
                0, false},
    [NET] = {"net", "NET", "start from this net", 0, false},
    [OPPONENT] = {"opponent", "NET", "the other player of --step play (the same net)", 0, false},
    [DATA] = {"data", "FOLDER", "where the games go (FILE.data)", 0, false},
    [STEP] = {"step", "STEP", "do one step, and not the whole cycle", 0, false},
};

static const struct {
    int usual, least, most;
} RANGES[NUMBERS] = {
    [GENERATIONS] = {80, 0, 1000000}, [GAMES] = {2000, 1, 1000000}, [NODES] = {400, 1, 100000000},
    [WINDOW] = {16, 1, 100000},       [EPOCHS] = {1, 1, 1000},      [THREADS] = {2, 1, MAX_THREADS},
    [BRANCHES] = {8, 0, 1000},        [RATE] = {1000, 1, 100000},   [SEED] = {1, 0, INT32_MAX},
};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-train [FLAGS] FILE\n"
    "       marengo-train --step STEP [FLAGS] FILE [GAMES...]\n"
    "Trains the engine's net on self-play. Each generation fits a new net to the\n"
    "latest games and plays it against the best so far. If it wins, it goes to FILE.\n",
    FLAGS, FLAG_COUNT,
    "Steps:\n"
    "  play FILE             add games to FILE, and print how the net scored\n"
    "  fit FILE GAMES...     fit the net to files of games, and write it to FILE\n"
    "\n"
    "Exit status: 0, 1 if a file cannot be read or written, or 2 for a bad flag.\n"};

typedef enum { CYCLE, PLAY, FIT, STEP_COUNT } Step;

static const char *const STEPS[STEP_COUNT] = {"cycle", "play", "fit"};

typedef struct {
    int numbers[NUMBERS];
    bool resumes;
    const char *texts[FLAG_COUNT];
    Step step;
    const char *output;
    FileList games;
} Options;

static bool read_flag(void *context, int flag, const char *value, Error *error) {
    Options *options = context;
    options->texts[flag] = value;
    options->resumes |= flag == RESUME;
    if (flag < NUMBERS) {
        char name[32];
        snprintf(name, sizeof name, "--%s", FLAGS[flag].name);
        return flags_read_number(name, value, RANGES[flag].least, RANGES[flag].most,
                                 &options->numbers[flag], error);
    }
    for (Step step = CYCLE; flag == STEP && step < STEP_COUNT; step++)
        if (strcmp(value, STEPS[step]) == 0) {
            options->step = step;
            return true;
        }
    return flag != STEP || error_set(error, "no step is called %s", quote(value).text);
}

static bool read_operands(Options *options, char **operands, Error *error) {
    if (!(options->output = *operands++))
        return error_set(error, "no file to write");
    options->games.paths = operands;
    for (; operands[options->games.count]; options->games.count++)
        if (file_is_same(options->output, operands[options->games.count]))
            return error_set(error, "%s would be overwritten", quote_path(options->output).text);
    if (options->step != FIT && *operands)
        return error_set(error, "unknown argument: %s", quote(*operands).text);
    return options->step != FIT || *operands || error_set(error, "no files of games");
}

static Net *first_net(const Options *options, Error *error) {
    if (options->texts[NET])
        return net_load(options->texts[NET], error);
    if (options->resumes && net_is_at(options->output))
        return net_load(options->output, error);
    Net *net = net_create(error);
    if (!net)
        return NULL;
    if (options->resumes)
        *net = *net_shipped();
    else
        net_randomize(net, (uint64_t)options->numbers[SEED]);
    return net;
}

static bool play(const Options *options, SelfPlay settings, Error *error) {
    Net *opponent = options->texts[OPPONENT] ? net_load(options->texts[OPPONENT], error) : NULL;
    settings.opponent = options->texts[OPPONENT] ? opponent : settings.net;
    SelfPlayResult result;
    bool played = settings.opponent && selfplay_run(&settings, options->output, &result, error);
    net_destroy(opponent);
    if (played)
        printf("won %d drawn %d lost %d turns %lld\n", result.wins, result.draws, result.losses,
               (long long)result.turns);
    return played && stream_flush_stdout(error);
}

static bool run_cycle(const Options *options, Cycle cycle, Net *net, Error *error) {
    Text folder = {0};
    text_printf(&folder, "%s.data", options->output);
    cycle.folder = options->texts[DATA] ? options->texts[DATA] : folder.bytes;
    bool done = cycle_run(&cycle, net, error);
    text_destroy(&folder);
    return done;
}

static bool run_step(const Options *options, Net *net, Error *error) {
    const int *numbers = options->numbers;
    uint64_t seed = (uint64_t)numbers[SEED];
    bool is_new = !options->resumes && !options->texts[NET];
    SelfPlay selfplay = {
        net, net, seed, numbers[GAMES], numbers[NODES], numbers[THREADS], numbers[BRANCHES]};
    FitSettings fit = {
        options->games, numbers[EPOCHS], numbers[THREADS], seed, (float)numbers[RATE] / 1e6F,
        is_new};
    switch (options->step) {
    case PLAY:
        return play(options, selfplay, error);
    case FIT:
        return fit_net(net, &fit, error) && calibrate_net(net, options->games, error) &&
               net_save(net, options->output, error);
    default:
        return run_cycle(
            options,
            (Cycle){selfplay, numbers[GENERATIONS], numbers[WINDOW], fit, NULL, options->output},
            net, error);
    }
}

static bool run(const Options *options, Error *error) {
    if (!file_check_writable(options->output, error))
        return false;
    Net *net = first_net(options, error);
    bool done = net && run_step(options, net, error);
    net_destroy(net);
    return done;
}

int main(int argc, char **argv) {
    (void)argc;
    system_init();
    Options options = {0};
    for (int flag = 0; flag < NUMBERS; flag++)
        options.numbers[flag] = RANGES[flag].usual;
    Error error;
    char **operands = NULL;
    FlagsResult result = flags_parse(&COMMAND_LINE, argv, read_flag, &options, &operands, &error);
    int status = EXIT_USAGE;
    if (result == FLAGS_HELP || result == FLAGS_VERSION) {
        Text text = {0};
        if (result == FLAGS_HELP)
            flags_write_help(&text, &COMMAND_LINE);
        else
            text_append(&text, "marengo-train " MARENGO_VERSION "\n");
        status = stream_print(&text, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
        text_destroy(&text);
    } else if (result == FLAGS_READ && read_operands(&options, operands, &error)) {
        status = run(&options, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (status != EXIT_SUCCESS)
        fprintf(stderr, "marengo-train: %s\n%s", error.message,
                status == EXIT_USAGE ? "Try 'marengo-train --help'.\n" : "");
    return status;
}
