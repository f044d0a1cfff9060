#include "tools/train/fit.h"

#include "src/base/integer.h"
#include "tools/train/prior.h"

#include <stdlib.h>

enum { GRADIENT_STEPS = 25, ROLE_STRIDE = TERMS * TERM_SIZE };

/* How far, in score, the weights are expected to stray from the prior's: each one; from each
 * neighbour, in a graded term; and between the roles. A term that is read for every unit gets less.
 */
static const double STRAY = 500, STRAY_FROM_NEIGHBOUR = 70, STRAY_BETWEEN_ROLES = 150,
                    PER_UNIT_SHARE = 0.2;

typedef struct {
    double at[WEIGHT_COUNT];
} Vector;

typedef struct {
    const Samples *sets;
    int set_count;
    float *curvatures; /* of each sample's loss */
} Problem;

static Vector vector_of(const Weights *weights) {
    Vector vector;
    const int16_t *values = (const int16_t *)weights->value;
    for (int index = 0; index < WEIGHT_COUNT; index++)
        vector.at[index] = values[index];
    return vector;
}

static double dot(const Vector *a, const Vector *b) {
    double sum = 0;
    for (int index = 0; index < WEIGHT_COUNT; index++)
        sum += a->at[index] * b->at[index];
    return sum;
}

static void add_scaled(Vector *sum, const Vector *vector, double scale) {
    for (int index = 0; index < WEIGHT_COUNT; index++)
        sum->at[index] += scale * vector->at[index];
}

static double score_of(const Samples *set, const Sample *sample, const Vector *weights) {
    const Feature *features = set->features + sample->first;
    double sums[4] = {0}; /* several, so that the additions overlap */
    int index = 0;
    for (; index + 4 <= sample->count; index += 4)
        for (int part = 0; part < 4; part++)
            sums[part] += weights->at[features[index + part].weight] * features[index + part].count;
    for (; index < sample->count; index++)
        sums[0] += weights->at[features[index].weight] * features[index].count;
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static void spread(const Samples *set, const Sample *sample, double amount, Vector *sum) {
    const Feature *features = set->features + sample->first;
    for (int index = 0; index < sample->count; index++)
        sum->at[features[index].weight] += amount * features[index].count;
}

static void tie(const Vector *strays, int a, int b, double spread, Vector *pull, Vector *diagonal) {
    double stiffness = 1 / (spread * spread);
    double force = stiffness * (strays->at[a] - strays->at[b]);
    pull->at[a] += force;
    pull->at[b] -= force;
    diagonal->at[a] += stiffness;
    diagonal->at[b] += stiffness;
}

/* The gradient of the penalty for straying from the prior, which is linear in the strays, and the
 * diagonal of that linear map. */
static void penalise(const Vector *strays, Vector *pull, Vector *diagonal) {
    *pull = *diagonal = (Vector){{0}};
    for (int index = 0; index < WEIGHT_COUNT; index++) {
        const TermInfo *term = term_info(index / TERM_SIZE % TERMS);
        double share = index / TERM_SIZE % TERMS >= FIRST_TERM_IN_LANES ? PER_UNIT_SHARE : 1;
        double stiffness = 1 / pow(share * STRAY, 2);
        pull->at[index] += stiffness * strays->at[index];
        diagonal->at[index] += stiffness;
        if (term->graded && index % TERM_SIZE)
            tie(strays, index, index - 1, share * STRAY_FROM_NEIGHBOUR, pull, diagonal);
        if (index >= ROLE_STRIDE)
            tie(strays, index, index - ROLE_STRIDE, share * STRAY_BETWEEN_ROLES, pull, diagonal);
    }
}

/* The gradient of the whole loss and the diagonal of its Hessian; notes the samples' curvatures. */
static void linearise(Problem *problem, const Vector *weights, Vector *gradient, Vector *diagonal) {
    Weights prior;
    prior_weights(&prior);
    Vector strays = *weights;
    Vector guesses = vector_of(&prior);
    add_scaled(&strays, &guesses, -1);
    penalise(&strays, gradient, diagonal);
    float *curvature = problem->curvatures;
    for (const Samples *set = problem->sets; set < problem->sets + problem->set_count; set++)
        for (size_t index = 0; index < set->count; index++, curvature++) {
            const Sample *sample = &set->samples[index];
            double expected = expected_result(score_of(set, sample, weights));
            spread(set, sample, (expected - sample->target) / SCORE_PER_LOGIT, gradient);
            *curvature = (float)((expected * (1 - expected) + 0.002) / pow(SCORE_PER_LOGIT, 2));
            for (size_t at = sample->first; at < sample->first + sample->count; at++)
                diagonal->at[set->features[at].weight] +=
                    (double)*curvature * set->features[at].count * set->features[at].count;
        }
}

static Vector times_hessian(const Problem *problem, const Vector *direction) {
    Vector product;
    Vector unused;
    penalise(direction, &product, &unused);
    const float *curvature = problem->curvatures;
    for (const Samples *set = problem->sets; set < problem->sets + problem->set_count; set++)
        for (size_t index = 0; index < set->count; index++)
            spread(set, &set->samples[index],
                   *curvature++ * score_of(set, &set->samples[index], direction), &product);
    return product;
}

/* One step of Newton's method, by conjugate gradients with the diagonal as preconditioner. */
static void improve(Problem *problem, Vector *weights) {
    Vector residual;
    Vector diagonal;
    Vector direction = {{0}};
    double last_size = 0;
    linearise(problem, weights, &residual, &diagonal);
    for (int step = 0; step < GRADIENT_STEPS; step++) {
        Vector next;
        for (int index = 0; index < WEIGHT_COUNT; index++)
            next.at[index] = residual.at[index] / diagonal.at[index];
        double size = dot(&residual, &next);
        if (size < 1e-12)
            return;
        add_scaled(&next, &direction, step ? size / last_size : 0);
        direction = next;
        last_size = size;
        Vector bent = times_hessian(problem, &direction);
        double length = size / dot(&direction, &bent);
        add_scaled(weights, &direction, -length);
        add_scaled(&residual, &bent, -length);
    }
}

bool fit_weights(Weights *weights, const Samples *sets, int set_count) {
    size_t total = 1;
    for (int set = 0; set < set_count; set++)
        total += sets[set].count;
    Problem problem = {sets, set_count, malloc(total * sizeof(float))};
    if (!problem.curvatures)
        return false;
    Vector vector = vector_of(weights);
    improve(&problem, &vector);
    free(problem.curvatures);

    for (int index = 0; index < WEIGHT_COUNT; index++) {
        Term term = index / TERM_SIZE % TERMS;
        int limit = (int)term >= FIRST_TERM_IN_LANES ? INT8_MAX : INT16_MAX;
        weights->value[index / ROLE_STRIDE][term][index % TERM_SIZE] =
            (int16_t)int_clamp((int)lround(vector.at[index]), -limit, limit);
    }
    return true;
}

double fit_error(const Weights *weights, const Samples *sets, int set_count) {
    Vector vector = vector_of(weights);
    double sum = 0;
    size_t total = 0;
    for (const Samples *set = sets; set < sets + set_count; total += set++->count)
        for (size_t index = 0; index < set->count; index++)
            sum += pow(expected_result(score_of(set, &set->samples[index], &vector)) -
                           set->samples[index].target,
                       2);
    return total ? sqrt(sum / (double)total) : 0;
}
