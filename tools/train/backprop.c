#include "tools/train/backprop.h"

#include <math.h>

enum { MOST_ROWS = 128, FLOATS = VECTOR_BYTES / sizeof(float), MOST_VECTORS = POOLED / FLOATS };

static const float CEILING = (float)NEURON_LIMIT / NEURON_ONE;
static const float POOL_SCALE = 1.0F / (1 << POOL_SHIFT);

typedef float Floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t FloatBits __attribute__((vector_size(VECTOR_BYTES)));

LANES_INLINE void add_scaled(float *sums, const float *more, float factor, int count) {
    FOR_EACH_VECTOR(index, count / FLOATS)
    ((Floats *)sums)[index] += ((const Floats *)more)[index] * factor;
}

/* The terms are added in the same order on every vector path. */
LANES_INLINE float dot(const float *a, const float *b, int count) {
    enum { SUMS = 8 };
    union {
        Floats vectors[SUMS / FLOATS];
        float at[SUMS];
    } sums = {0};
    FOR_EACH_VECTOR(index, count / FLOATS)
    sums.vectors[index % (SUMS / FLOATS)] +=
        ((const Floats *)a)[index] * ((const Floats *)b)[index];
    return ((sums.at[0] + sums.at[4]) + (sums.at[2] + sums.at[6])) +
           ((sums.at[1] + sums.at[5]) + (sums.at[3] + sums.at[7]));
}

LANES_INLINE Floats floats_where(FloatBits test, Floats values) {
    return (Floats)(test & (FloatBits)values);
}

LANES_INLINE void activate(float *neurons, int count) {
    FOR_EACH_VECTOR(index, count / FLOATS) {
        Floats sums = ((Floats *)neurons)[index];
        ((Floats *)neurons)[index] = floats_where((sums > 0) & (sums < CEILING), sums) +
                                     floats_where(sums >= CEILING, (Floats){0} + CEILING);
    }
}

LANES_INLINE void activate_back(float *slopes, const float *neurons, int count) {
    FOR_EACH_VECTOR(index, count / FLOATS) {
        Floats values = ((const Floats *)neurons)[index];
        ((Floats *)slopes)[index] =
            floats_where((values > 0) & (values < CEILING), ((Floats *)slopes)[index]);
    }
}

/* The rows of weights that some inputs pick, by their first indices. */
typedef struct {
    int count;
    uint32_t first[MOST_ROWS];
} Rows;

static inline void pick(Rows *rows, size_t tensor, int row, int width) {
    rows->first[rows->count++] = (uint32_t)(tensor + (size_t)row * width);
}

static inline void pick_traits(Rows *rows, size_t tensor, const uint8_t *traits, int count,
                               int width) {
    for (int trait = 0; trait < count; trait++)
        pick(rows, tensor, trait * TRAIT_VALUES + traits[trait], width);
}

/* `group` is the neighbour's look among those of all the tensor's groups. */
static inline void pick_neighbour(Rows *rows, size_t tensor, const SampleUnit *neighbour, int group,
                                  int row, int column, int width) {
    int down = abs(neighbour->row - row);
    int across = abs(neighbour->column - column);
    int longer = int_max(down, across);
    pick(rows, tensor, group * OFFSET_SHAPES + longer * (longer + 1) / 2 + int_min(down, across),
         width);
    rows->count -= !neighbour->alive | (longer > NEIGHBOURHOOD);
}

/* The local copies stay in registers. */
LANES_INLINE void add_rows(float *sums, const float *weights, const Rows *rows, int width) {
    Floats local[MOST_VECTORS];
    memcpy(local, sums, width * sizeof *sums);
    for (int index = 0; index < rows->count; index++)
        add_scaled((float *)local, weights + rows->first[index], 1, width);
    memcpy(sums, local, width * sizeof *sums);
}

LANES_INLINE void add_rows_back(float *gradient, const float *slopes, const Rows *rows, int width) {
    Floats local[MOST_VECTORS];
    memcpy(local, slopes, width * sizeof *slopes);
    for (int index = 0; index < rows->count; index++)
        add_scaled(gradient + rows->first[index], (const float *)local, 1, width);
}

typedef struct {
    size_t first;
    int inputs, outputs;
} Layer;

/* Most inputs are zero, and then nothing uses their slopes either. */
LANES_INLINE int list_active(const float *inputs, int count, uint8_t active[POOLED + 1]) {
    int found = 0;
    for (int input = 0; input < count; input++) {
        active[found] = (uint8_t)input;
        found += inputs[input] > 0;
    }
    return found;
}

LANES_INLINE void add_layer(float *sums, const float *weights, Layer layer, const float *inputs) {
    uint8_t active[POOLED + 1];
    Floats local[MOST_VECTORS];
    memcpy(local, sums, layer.outputs * sizeof *sums);
    for (int index = list_active(inputs, layer.inputs, active); index-- > 0;)
        add_scaled((float *)local, weights + layer.first + (size_t)active[index] * layer.outputs,
                   inputs[active[index]], layer.outputs);
    memcpy(sums, local, layer.outputs * sizeof *sums);
}

LANES_INLINE void add_layer_back(float *gradient, const float *weights, Layer layer,
                                 const float *inputs, const float *slopes, float *input_slopes) {
    uint8_t active[POOLED + 1];
    Floats local[MOST_VECTORS];
    memcpy(local, slopes, layer.outputs * sizeof *slopes);
    for (int index = list_active(inputs, layer.inputs, active); index-- > 0;) {
        size_t row = layer.first + (size_t)active[index] * layer.outputs;
        add_scaled(gradient + row, (const float *)local, inputs[active[index]], layer.outputs);
        input_slopes[active[index]] += dot(weights + row, (const float *)local, layer.outputs);
    }
}

LANES_INLINE void dot_back(float *gradient, const float *weights, size_t first, const float *inputs,
                           int count, float slope, float *input_slopes) {
    add_scaled(gradient + first, inputs, slope, count);
    add_scaled(input_slopes, weights + first, slope, count);
}

/* The value net. */

typedef struct {
    Rows rows;
    float inputs[UNIT_INPUTS], outputs[UNIT_OUTPUTS];
} UnitPass;

typedef struct {
    UnitPass units[ROLES][SAMPLE_UNITS];
    float pooled[POOLED], head[HEAD];
    Rows armies;
} ValuePass;

static const Layer HEAD_LAYER = {WEIGHT_INDEX(value.head_layer), POOLED, HEAD};

LANES_INLINE Layer unit_layer(Role role) {
    return (Layer){WEIGHT_INDEX(value.unit_layer) + (size_t)role * UNIT_INPUTS * UNIT_OUTPUTS,
                   UNIT_INPUTS, UNIT_OUTPUTS};
}

static size_t unit_bias(Role role) {
    return WEIGHT_INDEX(value.unit_bias) + (size_t)role * UNIT_OUTPUTS;
}

static void run_unit(const float *weights, const SampleBoard *board, Role role, int index,
                     UnitPass *pass) {
    const SampleUnit *unit = &board->units[role][index];
    pass->rows.count = 0;
    pick_traits(&pass->rows, WEIGHT_INDEX(value.unit_traits), unit->traits, UNIT_TRAITS,
                UNIT_INPUTS);
    for (int relation = 0; relation < RELATIONS; relation++)
        for (int number = 0; number < SAMPLE_UNITS; number++) {
            const SampleUnit *other = &board->units[role ^ relation][number];
            if (other != unit)
                pick_neighbour(&pass->rows, WEIGHT_INDEX(value.neighbours), other,
                               relation * LOOKS + other->look, unit->row, unit->column,
                               UNIT_INPUTS);
        }
    memset(pass->inputs, 0, sizeof pass->inputs);
    add_rows(pass->inputs, weights, &pass->rows, UNIT_INPUTS);
    activate(pass->inputs, UNIT_INPUTS);
    memcpy(pass->outputs, weights + unit_bias(role), sizeof pass->outputs);
    add_layer(pass->outputs, weights, unit_layer(role), pass->inputs);
    activate(pass->outputs, UNIT_OUTPUTS);
}

static float run_value(const float *weights, const ValueSample *sample, ValuePass *pass) {
    const SampleBoard *board = &sample->board;
    memset(pass->pooled, 0, sizeof pass->pooled);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        for (int unit = 0; unit < SAMPLE_UNITS; unit++) {
            if (!board->units[role][unit].alive)
                continue;
            const float *outputs = pass->units[role][unit].outputs;
            float *most = pass->pooled + (size_t)(ROLES + role) * UNIT_OUTPUTS;
            run_unit(weights, board, role, unit, &pass->units[role][unit]);
            add_scaled(pass->pooled + (size_t)role * UNIT_OUTPUTS, outputs, POOL_SCALE,
                       UNIT_OUTPUTS);
            for (int index = 0; index < UNIT_OUTPUTS; index++)
                most[index] = outputs[index] > most[index] ? outputs[index] : most[index];
        }
    pass->armies.count = 0;
    pick_traits(&pass->armies, WEIGHT_INDEX(value.army_traits), (const uint8_t *)board->armies,
                ROLES * ARMY_TRAITS, HEAD);
    memset(pass->head, 0, sizeof pass->head);
    add_rows(pass->head, weights, &pass->armies, HEAD);
    add_layer(pass->head, weights, HEAD_LAYER, pass->pooled);
    activate(pass->head, HEAD);
    float logit = dot(pass->pooled, weights + WEIGHT_INDEX(value.pooled_output), POOLED) +
                  dot(pass->head, weights + WEIGHT_INDEX(value.head_output), HEAD);
    if (sample->victim == SAMPLE_UNITS)
        return logit;
    return logit +
           weights[WEIGHT_INDEX(value.look_prize) +
                   board->units[ROLE_WAITER][sample->victim].look] +
           dot(pass->units[ROLE_WAITER][sample->victim].outputs,
               weights + WEIGHT_INDEX(value.victim_prize), UNIT_OUTPUTS) +
           dot(pass->head, weights + WEIGHT_INDEX(value.head_prize), HEAD);
}

/* The slope of a maximum goes to the first unit that has it, and is then used up. */
static void run_unit_back(float *gradient, const float *weights, const ValuePass *pass, Role role,
                          int unit, float *slopes, float pooled_slopes[POOLED]) {
    const UnitPass *own = &pass->units[role][unit];
    add_scaled(slopes, pooled_slopes + (size_t)role * UNIT_OUTPUTS, POOL_SCALE, UNIT_OUTPUTS);
    for (size_t index = 0; index < UNIT_OUTPUTS; index++) {
        size_t most = (size_t)(ROLES + role) * UNIT_OUTPUTS + index;
        if (own->outputs[index] == pass->pooled[most]) {
            slopes[index] += pooled_slopes[most];
            pooled_slopes[most] = 0;
        }
    }
    activate_back(slopes, own->outputs, UNIT_OUTPUTS);
    add_scaled(gradient + unit_bias(role), slopes, 1, UNIT_OUTPUTS);
    float input_slopes[UNIT_INPUTS] = {0};
    add_layer_back(gradient, weights, unit_layer(role), own->inputs, slopes, input_slopes);
    activate_back(input_slopes, own->inputs, UNIT_INPUTS);
    add_rows_back(gradient, input_slopes, &own->rows, UNIT_INPUTS);
}

float backprop_value(const float *weights, const ValueSample *sample, float *gradient) {
    ValuePass pass;
    float logit = run_value(weights, sample, &pass);
    if (!gradient)
        return logit;
    float slope = (tanhf(logit / 2) - sample->target) / 2;
    float head[HEAD] = {0};
    float pooled[POOLED] = {0};
    float units[ROLES][SAMPLE_UNITS][UNIT_OUTPUTS] = {0};
    if (sample->victim != SAMPLE_UNITS) {
        int look = sample->board.units[ROLE_WAITER][sample->victim].look;
        gradient[WEIGHT_INDEX(value.look_prize) + look] += slope;
        dot_back(gradient, weights, WEIGHT_INDEX(value.victim_prize),
                 pass.units[ROLE_WAITER][sample->victim].outputs, UNIT_OUTPUTS, slope,
                 units[ROLE_WAITER][sample->victim]);
        dot_back(gradient, weights, WEIGHT_INDEX(value.head_prize), pass.head, HEAD, slope, head);
    }
    dot_back(gradient, weights, WEIGHT_INDEX(value.head_output), pass.head, HEAD, slope, head);
    dot_back(gradient, weights, WEIGHT_INDEX(value.pooled_output), pass.pooled, POOLED, slope,
             pooled);
    activate_back(head, pass.head, HEAD);
    add_rows_back(gradient, head, &pass.armies, HEAD);
    add_layer_back(gradient, weights, HEAD_LAYER, pass.pooled, head, pooled);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        for (int unit = 0; unit < SAMPLE_UNITS; unit++)
            if (sample->board.units[role][unit].alive)
                run_unit_back(gradient, weights, &pass, role, unit, units[role][unit], pooled);
    return logit;
}

/* The policy net. */

static const Layer POLICY_LAYER = {WEIGHT_INDEX(policy.layer), POLICY_NEURONS, POLICY_NEURONS};

static void pick_around(Rows *rows, size_t tensor, const PolicySample *sample, int row,
                        int column) {
    for (int role = 0; role < ROLES; role++)
        for (int unit = 0; unit < SAMPLE_UNITS; unit++)
            pick_neighbour(rows, tensor, &sample->board.units[role][unit],
                           role * POLICY_LOOKS + sample->looks[role][unit], row, column,
                           POLICY_NEURONS);
}

static void pick_for_unit(Rows *rows, const PolicySample *sample, int number) {
    const SampleUnit *unit = &sample->board.units[ROLE_WAITER][number];
    rows->count = 0;
    pick(rows, WEIGHT_INDEX(policy.stages), sample->stage, POLICY_NEURONS);
    pick_traits(rows, WEIGHT_INDEX(policy.army_traits), (const uint8_t *)sample->board.armies,
                ROLES * ARMY_TRAITS, POLICY_NEURONS);
    pick_traits(rows, WEIGHT_INDEX(policy.unit_traits), unit->traits, UNIT_TRAITS, POLICY_NEURONS);
    pick_around(rows, WEIGHT_INDEX(policy.origin), sample, unit->row, unit->column);
}

typedef struct {
    Rows rows;
    float inputs[POLICY_NEURONS], outputs[POLICY_NEURONS];
} MovePass;

static float run_move(const float *weights, const PolicySample *sample, const MoveFeatures *move,
                      const float *unit_sums, MovePass *pass) {
    pass->rows.count = 0;
    pick_traits(&pass->rows, WEIGHT_INDEX(policy.move_traits), move->traits, MOVE_TRAITS,
                POLICY_NEURONS);
    pick_around(&pass->rows, WEIGHT_INDEX(policy.destination), sample, move->row, move->column);
    memcpy(pass->inputs, unit_sums, sizeof pass->inputs);
    add_rows(pass->inputs, weights, &pass->rows, POLICY_NEURONS);
    activate(pass->inputs, POLICY_NEURONS);
    memcpy(pass->outputs, weights + WEIGHT_INDEX(policy.bias), sizeof pass->outputs);
    add_layer(pass->outputs, weights, POLICY_LAYER, pass->inputs);
    activate(pass->outputs, POLICY_NEURONS);
    return dot(pass->outputs, weights + WEIGHT_INDEX(policy.output), POLICY_NEURONS);
}

static void run_move_back(float *gradient, const float *weights, const MovePass *pass, float slope,
                          float *unit_slopes) {
    float outputs[POLICY_NEURONS] = {0};
    float inputs[POLICY_NEURONS] = {0};
    dot_back(gradient, weights, WEIGHT_INDEX(policy.output), pass->outputs, POLICY_NEURONS, slope,
             outputs);
    activate_back(outputs, pass->outputs, POLICY_NEURONS);
    add_scaled(gradient + WEIGHT_INDEX(policy.bias), outputs, 1, POLICY_NEURONS);
    add_layer_back(gradient, weights, POLICY_LAYER, pass->inputs, outputs, inputs);
    activate_back(inputs, pass->inputs, POLICY_NEURONS);
    add_rows_back(gradient, inputs, &pass->rows, POLICY_NEURONS);
    add_scaled(unit_slopes, inputs, 1, POLICY_NEURONS);
}

float backprop_policy(const float *weights, const PolicySample *sample, float logits[SAMPLE_MOVES],
                      float *gradient) {
    Rows unit_rows[SAMPLE_UNITS];
    float unit_sums[SAMPLE_UNITS][POLICY_NEURONS] = {0};
    for (int unit = 0; unit < SAMPLE_UNITS; unit++) {
        pick_for_unit(&unit_rows[unit], sample, unit);
        add_rows(unit_sums[unit], weights, &unit_rows[unit], POLICY_NEURONS);
    }
    MovePass passes[SAMPLE_MOVES];
    const SampleMove *moves = sample->moves;
    double odds = 0;
    double loss = 0;
    for (int index = 0; index < sample->count; index++) {
        const MoveFeatures *move = &moves[index].features;
        logits[index] = run_move(weights, sample, move, unit_sums[move->unit], &passes[index]);
        odds += exp((double)logits[index]);
        loss += moves[index].target * (logf(moves[index].target) - logits[index]);
    }
    float unit_slopes[SAMPLE_UNITS][POLICY_NEURONS] = {0};
    for (int index = 0; gradient && index < sample->count; index++)
        run_move_back(gradient, weights, &passes[index],
                      (float)(exp((double)logits[index]) / odds) - moves[index].target,
                      unit_slopes[moves[index].features.unit]);
    for (int unit = 0; gradient && unit < SAMPLE_UNITS; unit++)
        add_rows_back(gradient, unit_slopes[unit], &unit_rows[unit], POLICY_NEURONS);
    return (float)(loss + log(odds));
}
