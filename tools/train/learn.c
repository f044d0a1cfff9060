#include "tools/train/learn.h"

#include "src/base/random.h"
#include "tools/train/float_net.h"

enum { BATCH = 256, PARTS = 6 };

static const float MOMENTUM = 0.9F, ENERGY_MEMORY = 0.99F, DECAY = 0.02F;

struct Learner {
    FloatNet net, gradient;
    FloatNet momentum, energy; /* running means of the gradient and of its square */
    Activity activity;
    Random random;
    float energy_weight; /* what the running mean has gathered, from 0 to 1 */
};

/* One array of the net. */
typedef struct {
    size_t offset, count; /* in a FloatNet */
    size_t fixed_offset;  /* in a Net */
    float one;            /* what 1.0 is there */
    float limit;          /* on the fixed-point values */
    float rate;
} Part;

#define PART(name, one, limit, rate)                                                               \
    {                                                                                              \
        offsetof(FloatNet, name), sizeof((FloatNet *)0)->name / sizeof(float),                     \
            offsetof(Net, name), one, limit, rate                                                  \
    }

static const Part NET_PARTS[PARTS] = {
    PART(traits, NEURON_ONE, 1.5F * NEURON_ONE, 4e-3F),
    PART(neighbours, NEURON_ONE, 1.5F * NEURON_ONE, 3e-3F),
    PART(mixing, MIXING_ONE, ARMY_WEIGHT_LIMIT, 5e-4F),
    PART(army_output, OUTPUT_ONE *SCORE_PER_LOGIT, ARMY_WEIGHT_LIMIT, 1e-4F),
    PART(terms, NEURON_ONE, NEURON_ONE, 3e-3F),
    PART(summary_output, OUTPUT_ONE *SCORE_PER_LOGIT, INT16_MAX, 1e-3F),
};

static float *part_of(FloatNet *net, const Part *part) {
    return (float *)((char *)net + part->offset);
}

static float random_within(Random *random, float limit) {
    return limit * (float)(random_below(random, 2001) - 1000) / 1000;
}

/* Each neuron starts as a random slope over each trait, which is smooth, and with the roles alike
 * but opposed, so that the armies' sums cancel. */
static void randomise(FloatNet *net, Random *random) {
    for (int neuron = 0; neuron < UNIT_NEURONS; neuron++) {
        for (int trait = 0; trait < TRAITS; trait++) {
            float slope = random_within(random, 0.04F);
            for (int value = 0; value < TRAIT_SIZE; value++)
                net->traits[ROLE_MOVER][trait][value][neuron] =
                    net->traits[ROLE_WAITER][trait][value][neuron] =
                        trait == TRAIT_KIND ? random_within(random, 0.4F)
                                            : slope * (float)(value - 6);
        }
        for (int summary = 0; summary < SUMMARY_NEURONS; summary++) {
            net->mixing[summary][ROLE_MOVER][neuron] = random_within(random, 0.06F);
            net->mixing[summary][ROLE_WAITER][neuron] = -net->mixing[summary][ROLE_MOVER][neuron];
        }
    }
}

Learner *learner_create(uint64_t seed) {
    Learner *learner = calloc(1, sizeof *learner);
    if (learner) {
        learner->random = (Random){seed};
        randomise(&learner->net, &learner->random);
    }
    return learner;
}

void learner_destroy(Learner *learner) {
    free(learner);
}

void learner_adopt(Learner *learner, const Net *net) {
    for (const Part *part = NET_PARTS; part < NET_PARTS + PARTS; part++) {
        const int16_t *fixed = (const int16_t *)((const char *)net + part->fixed_offset);
        for (size_t index = 0; index < part->count; index++)
            part_of(&learner->net, part)[index] = (float)fixed[index] / part->one;
    }
}

static void quantise(Learner *learner, Net *net) {
    for (const Part *part = NET_PARTS; part < NET_PARTS + PARTS; part++) {
        int16_t *fixed = (int16_t *)((char *)net + part->fixed_offset);
        for (size_t index = 0; index < part->count; index++)
            fixed[index] = (int16_t)lrintf(part_of(&learner->net, part)[index] * part->one);
    }
}

/* As Adam, but a weight's own energy is mixed with its part's mean. Adam would give a weight that
 * few samples use steps as long as any, and the search would find and trust that noise. */
static void step_part(Learner *learner, const Part *part, float pace) {
    float *restrict weights = part_of(&learner->net, part);
    float *restrict gradient = part_of(&learner->gradient, part);
    float *restrict momentum = part_of(&learner->momentum, part);
    float *restrict energy = part_of(&learner->energy, part);
    float mean = 1e-12F;
    for (size_t index = 0; index < part->count; index++) {
        float slope = gradient[index] + 1e-15F; /* subnormal numbers are very slow */
        momentum[index] += (1 - MOMENTUM) * (slope - momentum[index]);
        energy[index] += (1 - ENERGY_MEMORY) * (slope * slope - energy[index]);
        mean += energy[index];
        gradient[index] = 0;
    }
    mean /= (float)part->count;
    float rate = pace * part->rate;
    float keep = 1 - rate * DECAY;
    float limit = part->limit / part->one;
    rate *= sqrtf(learner->energy_weight);
    for (size_t index = 0; index < part->count; index++) {
        float weight = weights[index] * keep - rate * momentum[index] / sqrtf(energy[index] + mean);
        weights[index] = weight > limit ? limit : weight < -limit ? -limit : weight;
    }
}

static double expectation(Learner *learner, const Weights *weights, const Samples *set,
                          const Sample *sample) {
    double logit = float_net_run(&learner->net, set, sample, &learner->activity);
    return expected_result(samples_terms_score(set, sample, weights) + logit * SCORE_PER_LOGIT);
}

static void learn_from_one(Learner *learner, const Weights *weights, const Samples *set,
                           size_t total) {
    size_t index = random_next(&learner->random) % total;
    for (; index >= set->count; set++)
        index -= set->count;
    const Sample *sample = &set->samples[index];
    float slope = (float)expectation(learner, weights, set, sample) - sample->target;
    float_net_add_gradient(&learner->net, set, sample, &learner->activity, slope,
                           &learner->gradient);
}

void learner_study(Learner *learner, Weights *weights, const Samples *sets, int set_count,
                   size_t draws) {
    size_t total = 0;
    for (int set = 0; set < set_count; set++)
        total += sets[set].count;
    size_t batches = total ? draws / BATCH + 1 : 0;
    for (size_t batch = 0; batch < batches; batch++) {
        for (int draw = 0; draw < BATCH; draw++)
            learn_from_one(learner, weights, sets, total);
        learner->energy_weight += (1 - ENERGY_MEMORY) * (1 - learner->energy_weight);
        for (const Part *part = NET_PARTS; part < NET_PARTS + PARTS; part++)
            step_part(learner, part, 1 - (float)batch / (float)batches);
    }
    quantise(learner, &weights->net);
}

double learner_error(Learner *learner, const Weights *weights, const Samples *sets, int set_count) {
    double sum = 0;
    size_t total = 0;
    for (const Samples *set = sets; set < sets + set_count; total += set++->count)
        for (const Sample *sample = set->samples; sample < set->samples + set->count; sample++)
            sum += pow(expectation(learner, weights, set, sample) - sample->target, 2);
    return total ? sqrt(sum / (double)total) : 0;
}
