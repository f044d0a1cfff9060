#include "tools/train/fit.h"

#include "tools/train/backprop.h"
#include "tools/train/parallel.h"

#include <math.h>
#include <stdio.h>

enum {
    POOL_GAMES = 1024, /* whose samples are shuffled together */
    POLICY_PERCENT = 8,
    BATCH = 512,
    SLICES = 8, /* of a batch; their gradients are added in a fixed order */
    WARM_UP_STEPS = 50
};

SIMD_DISPATCH(backprop_value)
SIMD_DISPATCH(backprop_policy)

static const float DECAY = 0.02F;
static const float MOMENTUM_MEMORY = 0.9F, VARIANCE_MEMORY = 0.99F;

typedef struct {
    PlayedGame game;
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
    double value_error, move_loss, values, moves;
} Losses;

typedef struct {
    Scorer *scorer;
    ValueSample values[MAX_GAME_TURNS];
    PolicySample moves[MAX_GAME_TURNS];
} Extractor;

typedef struct {
    const FitSettings *settings;
    Net *teacher; /* the weights as they were before this pool, which make its targets */
    Random random;
    uint64_t pool_seed;
    int steps;
    atomic_bool out_of_memory;
    Extractor *extractors; /* for each thread */
    PooledGame pool[POOL_GAMES];
    Sample samples[2 * POOL_GAMES * MAX_GAME_TURNS];
    const Sample *batch;
    int batch_size;
    Losses held_out[SLICES];
    float weights[WEIGHT_COUNT], momentum[WEIGHT_COUNT], variance[WEIGHT_COUNT];
    float gradients[SLICES][WEIGHT_COUNT];
} Fitter;

static void *copy_of(const void *bytes, size_t size, atomic_bool *failed) {
    void *copy = malloc(size + 1);
    if (!copy)
        *failed = true;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static void extract_game(void *context, int thread, int index) {
    Fitter *fitter = context;
    Extractor *own = &fitter->extractors[thread];
    PooledGame *game = &fitter->pool[index];
    Random random = {fitter->pool_seed + random_mix((uint64_t)index)};
    game->value_count =
        samples_of_values(&game->game, own->scorer, !fitter->settings->is_new, own->values);
    game->move_count =
        samples_of_moves(&game->game, own->scorer, &random, POLICY_PERCENT, own->moves);
    game->values =
        copy_of(own->values, game->value_count * sizeof *own->values, &fitter->out_of_memory);
    game->moves =
        copy_of(own->moves, game->move_count * sizeof *own->moves, &fitter->out_of_memory);
}

static int shuffle_samples(Fitter *fitter, int games) {
    Sample *samples = fitter->samples;
    int count = 0;
    for (const PooledGame *game = fitter->pool; game < fitter->pool + games; game++) {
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

static void run_slice(void *context, int thread, int slice) {
    (void)thread;
    Fitter *fitter = context;
    Losses *losses = &fitter->held_out[slice];
    SimdPath path = simd_best();
    for (int index = slice; index < fitter->batch_size; index += SLICES) {
        Sample sample = fitter->batch[index];
        bool held_out = (sample.value ? &sample.value->board : &sample.moves->board)->held_out;
        float *gradient = held_out ? NULL : fitter->gradients[slice];
        if (sample.value) {
            float miss =
                tanhf(backprop_value_on[path](fitter->weights, sample.value, gradient) / 2) -
                sample.value->target;
            losses->value_error += held_out ? miss * miss : 0;
            losses->values += held_out;
        } else {
            float logits[SAMPLE_MOVES];
            float loss = backprop_policy_on[path](fitter->weights, sample.moves, logits, gradient);
            losses->move_loss += held_out ? loss : 0;
            losses->moves += held_out;
        }
    }
}

/* AdamW, but a weight's variance is mixed with its tensor's mean. Adam gives a weight that few
 * samples use steps as long as any, and the search would find that noise and trust it. */
static void step_tensor(Fitter *fitter, const Tensor *tensor, float rate) {
    float *restrict weights = fitter->weights + tensor->first;
    float *restrict momentum = fitter->momentum + tensor->first;
    float *restrict variance = fitter->variance + tensor->first;
    float *restrict gradient = fitter->gradients[0] + tensor->first;
    float mean = 0;
    for (size_t index = 0; index < tensor->count; index++) {
        float slope = gradient[index] + 1e-12F; /* subnormal numbers are very slow */
        momentum[index] += (1 - MOMENTUM_MEMORY) * (slope - momentum[index]);
        variance[index] += (1 - VARIANCE_MEMORY) * (slope * slope - variance[index]);
        mean += variance[index] / (float)tensor->count;
    }
    rate *= tensor->rate;
    float step = rate * sqrtf(1 - powf(VARIANCE_MEMORY, (float)fitter->steps));
    for (size_t index = 0; index < tensor->count; index++) {
        float weight = weights[index] * (1 - rate * DECAY) -
                       step * momentum[index] / sqrtf(variance[index] + mean / 4 + 1e-12F);
        weights[index] = weight > tensor->limit    ? tensor->limit
                         : weight < -tensor->limit ? -tensor->limit
                                                   : weight;
    }
}

/* `done` is the share of the whole fit, over which the rate falls to zero. */
static void fit_batch(Fitter *fitter, double done) {
    parallel_for(fitter->settings->threads, SLICES, run_slice, fitter);
    for (int slice = 1; slice < SLICES; slice++)
        for (size_t index = 0; index < WEIGHT_COUNT; index++)
            fitter->gradients[0][index] += fitter->gradients[slice][index];
    fitter->steps++;
    float rate = fitter->settings->rate * (float)(1 - done) *
                 (float)int_min(fitter->steps, WARM_UP_STEPS) / WARM_UP_STEPS;
    for (int index = 0; index < TENSORS; index++)
        step_tensor(fitter, tensor_at(index), rate);
    memset(fitter->gradients, 0, sizeof fitter->gradients);
}

/* Earlier pools fade but still count, since the last pool may hold very few games. */
static void report(Fitter *fitter, double done) {
    Losses sum = {0};
    for (const Losses *slice = fitter->held_out; slice < fitter->held_out + SLICES; slice++)
        sum = (Losses){sum.value_error + slice->value_error, sum.move_loss + slice->move_loss,
                       sum.values + slice->values, sum.moves + slice->moves};
    memset(fitter->held_out, 0, sizeof fitter->held_out);
    fitter->held_out[0] =
        (Losses){sum.value_error / 2, sum.move_loss / 2, sum.values / 2, sum.moves / 2};
    fprintf(stderr, "fit %3.0f%%: ", 100 * done);
    if (sum.values > 0 && sum.moves > 0)
        fprintf(stderr, "held-out value error %.4f, policy loss %.3f\n",
                sqrt(sum.value_error / sum.values), sum.move_loss / sum.moves);
    else
        fputs("too few games to hold any out\n", stderr);
}

static void fit_pool(Fitter *fitter, int games, double from, double to) {
    weights_to_net(fitter->weights, fitter->teacher);
    for (int thread = 0; thread < fitter->settings->threads; thread++)
        scorer_set_net(fitter->extractors[thread].scorer, fitter->teacher);
    fitter->pool_seed = random_next(&fitter->random);
    parallel_for(fitter->settings->threads, games, extract_game, fitter);
    int count = fitter->out_of_memory ? 0 : shuffle_samples(fitter, games);
    for (int first = 0; first < count; first += BATCH) {
        fitter->batch = fitter->samples + first;
        fitter->batch_size = int_min(BATCH, count - first);
        fit_batch(fitter, from + (to - from) * first / count);
    }
    for (int index = 0; index < games; index++) {
        free(fitter->pool[index].values);
        free(fitter->pool[index].moves);
    }
    report(fitter, to);
}

static bool fit_epoch(Fitter *fitter, int epoch, Error *error) {
    int epochs = fitter->settings->epochs;
    GameFiles *files = game_files_open(fitter->settings->files, random_next(&fitter->random));
    double done = (double)epoch / epochs;
    for (int games = POOL_GAMES; games == POOL_GAMES && !fitter->out_of_memory;) {
        for (games = 0; games < POOL_GAMES && game_files_next(files, &fitter->pool[games].game);)
            games++;
        double from = done;
        if (games)
            fit_pool(fitter, games, from, done = (epoch + game_files_progress(files)) / epochs);
    }
    return game_files_close(files, error) &&
           (!fitter->out_of_memory || error_set(error, "out of memory"));
}

bool fit_net(Net *net, const FitSettings *settings, Error *error) {
    Fitter *fitter = calloc(1, sizeof *fitter);
    Extractor *extractors = calloc(settings->threads, sizeof *extractors);
    Net *teacher = net_create(error);
    bool fitted = fitter && extractors && teacher;
    for (int thread = 0; fitted && thread < settings->threads; thread++)
        fitted = (extractors[thread].scorer = scorer_create(net)) != NULL;
    if (fitted) {
        *teacher = *net;
        fitter->settings = settings;
        fitter->teacher = teacher;
        fitter->random.state = settings->seed;
        fitter->extractors = extractors;
        weights_from_net(fitter->weights, net);
    } else {
        error_set(error, "out of memory");
    }
    for (int epoch = 0; fitted && epoch < settings->epochs; epoch++)
        fitted = fit_epoch(fitter, epoch, error);
    fitted = fitted && (fitter->steps || error_set(error, "there are no games to fit to"));
    if (fitted)
        weights_to_net(fitter->weights, net);
    for (int thread = 0; extractors && thread < settings->threads; thread++)
        scorer_destroy(extractors[thread].scorer);
    net_destroy(teacher);
    free(extractors);
    free(fitter);
    return fitted;
}
