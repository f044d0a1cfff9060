/* marengo-train: self-play and fitting, in turns. */
#include "src/base/number.h"
#include "src/base/version.h"
#include "src/platform/clock.h"
#include "src/platform/system.h"
#include "src/platform/thread.h"
#include "tools/train/fit.h"
#include "tools/train/learn.h"
#include "tools/train/prior.h"
#include "tools/train/publish.h"
#include "tools/train/selfplay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GENERATIONS, GAMES, NODES, WINDOW, THREADS, SEED, SETTINGS };
enum { MOST_THREADS = 256, DRAWS_PER_SAMPLE = 8, EXIT_USAGE = 2 };

static const struct {
    const char *flag, *meaning;
    int64_t usual, least, most;
} FLAGS[SETTINGS] = {
    [GENERATIONS] = {"--generations", "rounds of playing and fitting", 80, 0, 1000},
    [GAMES] = {"--games", "games in a generation", 500, 1, 1000000},
    [NODES] = {"--nodes", "nodes for a turn", 400, 1, 100000000},
    [WINDOW] = {"--window", "latest generations that a fit uses", 16, 1, 1000},
    [THREADS] = {"--threads", "threads that play; the weights do not depend on it", 2, 1,
                 MOST_THREADS},
    [SEED] = {"--seed", "seed of the games", 1, 0, INT32_MAX},
};

typedef struct {
    int64_t settings[SETTINGS];
    bool resumes;
    const char *output;
} Training;

typedef struct {
    SelfPlay orders;
    Harvest harvest;
    Thread thread;
    bool threaded;
} Share;

static void print_usage(FILE *stream) {
    fputs("usage: marengo-train [flags] FILE\n"
          "Fits the evaluation to self-play, and writes FILE, a new search/eval/weights.c, after "
          "each generation.\n\n",
          stream);
    for (int setting = 0; setting < SETTINGS; setting++)
        fprintf(stream, "  %-13s N  %s (%lld)\n", FLAGS[setting].flag, FLAGS[setting].meaning,
                (long long)FLAGS[setting].usual);
    fputs("  --resume         start from the shipped weights, not from the guessed ones\n"
          "  --help           print this text\n"
          "  --version        print the version\n",
          stream);
}

static bool read_arguments(char **arguments, Training *training, Error *error) {
    for (int setting = 0; setting < SETTINGS; setting++)
        training->settings[setting] = FLAGS[setting].usual;
    for (; *arguments; arguments++) {
        int setting = 0;
        while (setting < SETTINGS && strcmp(*arguments, FLAGS[setting].flag) != 0)
            setting++;
        if (setting < SETTINGS) {
            if (!*++arguments || !number_parse(span_of(*arguments), FLAGS[setting].least,
                                               FLAGS[setting].most, &training->settings[setting]))
                return error_set(error, "%s takes a number from %lld to %lld", FLAGS[setting].flag,
                                 (long long)FLAGS[setting].least, (long long)FLAGS[setting].most);
        } else if (strcmp(*arguments, "--resume") == 0) {
            training->resumes = true;
        } else if (**arguments == '-' || training->output) {
            return error_set(error, "unknown argument: %s", quote(*arguments).text);
        } else {
            training->output = *arguments;
        }
    }
    return training->output || error_set(error, "no file to write");
}

static void play_share(void *context) {
    Share *share = context;
    selfplay_run(&share->orders, &share->harvest);
}

/* Plays a generation's games in order, into a set of samples for each thread. */
static Harvest play_generation(const Training *training, const Weights *weights, int generation,
                               Samples *sets) {
    const int64_t *settings = training->settings;
    Share shares[MOST_THREADS];
    for (int index = 0; index < settings[THREADS]; index++) {
        int64_t first = settings[GAMES] * index / settings[THREADS];
        int64_t end = settings[GAMES] * (index + 1) / settings[THREADS];
        shares[index] = (Share){.orders = {weights, (uint64_t)settings[SEED],
                                           (uint64_t)(generation * settings[GAMES] + first),
                                           (int)(end - first), (int)settings[NODES]}};
        shares[index].threaded =
            thread_start(&shares[index].thread, play_share, &shares[index], &(Error){{0}});
    }
    Harvest total = {0};
    for (int index = 0; index < settings[THREADS]; index++) {
        if (shares[index].threaded)
            thread_join(&shares[index].thread);
        else
            play_share(&shares[index]);
        sets[index] = shares[index].harvest.samples;
        total.decided += shares[index].harvest.decided;
        total.turns += shares[index].harvest.turns;
        total.failed |= shares[index].harvest.failed;
    }
    return total;
}

static bool train(const Training *training, Samples *sets, Learner *learner, Error *error) {
    int threads = (int)training->settings[THREADS];
    int window = (int)training->settings[WINDOW];
    int64_t began = clock_milliseconds();
    Weights weights = *weights_shipped();
    if (!training->resumes)
        prior_weights(&weights);
    else
        learner_adopt(learner, &weights.net);
    for (int generation = 0; publish_weights(&weights, training->output, error); generation++) {
        if (generation == training->settings[GENERATIONS])
            return true;
        Samples *fresh = sets + (ptrdiff_t)(generation % window) * threads;
        for (int index = 0; index < threads; index++)
            samples_destroy(&fresh[index]);
        Harvest harvest = play_generation(training, &weights, generation, fresh);
        double surprise = fit_error(&weights, fresh, threads);
        double with_net = learner_error(learner, &weights, fresh, threads);
        if (harvest.failed || !fit_weights(&weights, sets, window * threads))
            return error_set(error, "out of memory");
        learner_study(learner, &weights, sets, window * threads,
                      (size_t)harvest.turns * DRAWS_PER_SAMPLE);
        fprintf(stderr,
                "generation %d: %d turns, %d of %lld games decided, error %.4f of the terms and "
                "%.4f with the net, %lld s\n",
                generation + 1, harvest.turns, harvest.decided,
                (long long)training->settings[GAMES], surprise, with_net,
                (long long)(clock_milliseconds() - began) / 1000);
    }
    return false;
}

int main(int argc, char **argv) {
    Training training = {0};
    Error error;
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        puts("marengo-train " MARENGO_VERSION);
        return EXIT_SUCCESS;
    }
    system_init();
    if (!read_arguments(argv + 1, &training, &error)) {
        fprintf(stderr, "marengo-train: %s\n", error.message);
        print_usage(stderr);
        return EXIT_USAGE;
    }
    size_t set_count = (size_t)(training.settings[WINDOW] * training.settings[THREADS]);
    Samples *sets = calloc(set_count, sizeof *sets);
    Learner *learner = learner_create((uint64_t)training.settings[SEED]);
    bool trained = sets && learner ? train(&training, sets, learner, &error)
                                   : error_set(&error, "out of memory");
    for (size_t index = 0; sets && index < set_count; index++)
        samples_destroy(&sets[index]);
    free(sets);
    learner_destroy(learner);
    if (!trained)
        fprintf(stderr, "marengo-train: %s\n", error.message);
    return trained ? EXIT_SUCCESS : EXIT_FAILURE;
}
