#include "tools/train/fit.h"

#include "src/base/checksum.h"
#include "src/platform/memory.h"
#include "tools/train/adam.h"
#include "tools/train/meter.h"
#include "tools/train/paces.h"

#include <math.h>
#include <stdio.h>

enum {
    POOL_GAMES = 2048, /* whose samples are shuffled together */
    POLICY_PERCENT = 8,
    BATCH = 512
};

SIMD_DISPATCH(backprop_value)
SIMD_DISPATCH(backprop_policy)

typedef struct {
    PlayedGame game;
    uint32_t map; /* a hash of its mountains */
    uint64_t seed;
    ValueSample *values;
    PolicySample *moves;
    int value_count, move_count;
} PooledGame;

/* One of the two is NULL. */
typedef struct {
    const ValueSample *value;
    const PolicySample *moves;
} Sample;

typedef struct {
    double sum, count;
} Mean;

enum { VALUE_ERROR, POLICY_LOSS, LOSSES };

typedef struct {
    Scorer *scorer;
    Mean held_out[LOSSES];
    ValueSample values[MAX_GAME_TURNS];
    PolicySample moves[MAX_GAME_TURNS];
} FitThread;

typedef struct {
    alignas(NEURON_ALIGNMENT) float weights[WEIGHT_COUNT];
    Net teacher; /* the weights as they were before this pool, which make its targets */
    FitSettings settings;
    Team *team;
    Adam *adam;
    Random random;
    int64_t turns;
    PooledGame pool[POOL_GAMES], *by_map[POOL_GAMES];
    Sample samples[2 * POOL_GAMES * MAX_GAME_TURNS];
    const Sample *batch;
    FitThread threads[];
} Fitter;

static void extract_game(void *context, int thread, int index) {
    Fitter *fitter = context;
    FitThread *own = &fitter->threads[thread];
    PooledGame *game = fitter->by_map[index];
    game->value_count =
        samples_of_values(&game->game, own->scorer, !fitter->settings.is_new, own->values);
    game->move_count = samples_of_moves(&game->game, own->scorer, &(Random){game->seed},
                                        POLICY_PERCENT, own->moves);
    size_t value_bytes = game->value_count * sizeof *own->values;
    size_t move_bytes = game->move_count * sizeof *own->moves;
    game->values = memcpy(heap_resize(NULL, value_bytes + 1, 1), own->values, value_bytes);
    game->moves = memcpy(heap_resize(NULL, move_bytes + 1, 1), own->moves, move_bytes);
}

static int compare_maps(const void *a, const void *b) {
    uint32_t first = (*(PooledGame *const *)a)->map;
    uint32_t second = (*(PooledGame *const *)b)->map;
    return (first > second) - (first < second);
}

/* Games on one map are replayed together, since its distances take longer than a short game. */
static void fill_pool(Fitter *fitter, const Corpus *corpus, size_t first, int games) {
    for (int index = 0; index < games; index++) {
        PooledGame *game = fitter->by_map[index] = &fitter->pool[index];
        corpus_game(corpus, first + index, &game->game);
        char mountains[SQUARES];
        for (int square = 0; square < SQUARES; square++)
            mountains[square] = (char)(game->game.start.cells[square].terrain == TERRAIN_MOUNTAIN);
        game->map = checksum_of((Span){mountains, SQUARES});
        game->seed = random_next(&fitter->random);
    }
    qsort((void *)fitter->by_map, games, sizeof(PooledGame *), compare_maps);
    weights_to_net(fitter->weights, &fitter->teacher);
    for (int thread = 0; thread < team_size(fitter->team); thread++)
        scorer_set_net(fitter->threads[thread].scorer, &fitter->teacher);
    team_run(fitter->team, games, extract_game, fitter);
}

static int shuffle_samples(Fitter *fitter, int games) {
    Sample *samples = fitter->samples;
    int count = 0;
    for (const PooledGame *game = fitter->pool; game < fitter->pool + games; game++) {
        fitter->turns += game->value_count;
        for (int index = 0; index < game->value_count; index++)
            if (!game->values[index].wins)
                samples[count++] = (Sample){&game->values[index], NULL};
        for (int index = 0; index < game->move_count; index++)
            samples[count++] = (Sample){NULL, &game->moves[index]};
    }
    for (int index = 1; index < count; index++) {
        Sample sample = samples[index];
        int place = random_below(&fitter->random, index + 1);
        samples[index] = samples[place];
        samples[place] = sample;
    }
    return count;
}

static void note(Mean *mean, double value) {
    mean->sum += value;
    mean->count++;
}

static void run_sample(void *context, int thread, int index) {
    Fitter *fitter = context;
    Mean *losses = fitter->threads[thread].held_out;
    Sample sample = fitter->batch[index];
    bool held_out = (sample.value ? &sample.value->board : &sample.moves->board)->held_out;
    Slope *gradient = held_out ? NULL : adam_gradient(fitter->adam, thread);
    if (sample.moves) {
        float logits[SAMPLE_MOVES];
        float loss =
            backprop_policy_on[simd_best()](fitter->weights, sample.moves, logits, gradient);
        if (held_out)
            note(&losses[POLICY_LOSS], loss);
        return;
    }
    Prediction seen = backprop_value_on[simd_best()](fitter->weights, sample.value, gradient);
    if (held_out)
        note(&losses[VALUE_ERROR], pow(tanh(seen.logit / 2.0) - sample.value->outcome, 2));
}

/* The pool is the part of the whole fit between two shares of it. */
static void fit_pool(Fitter *fitter, int games, double from, double to) {
    int count = shuffle_samples(fitter, games);
    for (int first = 0; first < count; first += BATCH) {
        fitter->batch = fitter->samples + first;
        team_run(fitter->team, int_min(BATCH, count - first), run_sample, fitter);
        double done = from + (to - from) * first / count;
        adam_step(fitter->adam, fitter->settings.rate * (float)(1 - done));
    }
    for (int index = 0; index < games; index++) {
        free(fitter->pool[index].values);
        free(fitter->pool[index].moves);
    }
}

static void report_losses(const Fitter *fitter) {
    static const char *const names[LOSSES] = {"value error", "policy loss"};
    fputs("held out:", stderr);
    for (int loss = 0; loss < LOSSES; loss++) {
        Mean all = {0};
        for (int thread = 0; thread < team_size(fitter->team); thread++) {
            all.sum += fitter->threads[thread].held_out[loss].sum;
            all.count += fitter->threads[thread].held_out[loss].count;
        }
        fprintf(stderr, "%s %s ", loss ? "," : "", names[loss]);
        if (all.count > 0)
            fprintf(stderr, "%.4f", pow(all.sum / all.count, loss == POLICY_LOSS ? 1 : 0.5));
        else
            fputs("unknown", stderr);
    }
    fputs("\n", stderr);
}

static void run_epochs(Fitter *fitter, Corpus *corpus) {
    int64_t total = (int64_t)corpus->count * fitter->settings.epochs;
    Meter meter = meter_start("fitting", 0, total);
    for (int64_t done = 0; done < total;) {
        size_t first = (size_t)done % corpus->count;
        if (!first)
            corpus_shuffle(corpus, &fitter->random);
        int games = corpus->count - first < POOL_GAMES ? (int)(corpus->count - first) : POOL_GAMES;
        fill_pool(fitter, corpus, first, games);
        /* The losses that count are those of the fit's second half. */
        for (int thread = 0; done <= total / 2 && thread < team_size(fitter->team); thread++)
            memset(fitter->threads[thread].held_out, 0, sizeof fitter->threads->held_out);
        fit_pool(fitter, games, (double)done / (double)total,
                 (double)(done + games) / (double)total);
        meter_show(&meter, done += games, fitter->turns);
    }
}

bool fit_net(Net *net, Corpus *corpus, FitSettings settings, Team *team, Error *error) {
    Fitter *fitter = memory_aligned(1, sizeof *fitter + team_size(team) * sizeof *fitter->threads);
    fitter->teacher = *net;
    fitter->settings = settings;
    fitter->team = team;
    fitter->adam = adam_create(fitter->weights, team);
    fitter->random.state = settings.seed;
    for (int thread = 0; thread < team_size(team); thread++)
        fitter->threads[thread].scorer = scorer_create(net);
    weights_from_net(fitter->weights, net);

    run_epochs(fitter, corpus);
    bool fitted = fitter->turns || error_set(error, "there are no games to fit to");
    if (fitted) {
        weights_to_net(fitter->weights, net);
        paces_learn(net, corpus);
        report_losses(fitter);
    }
    for (int thread = 0; thread < team_size(team); thread++)
        scorer_destroy(fitter->threads[thread].scorer);
    adam_destroy(fitter->adam);
    memory_free(fitter);
    return fitted;
}
