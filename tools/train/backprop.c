#include "tools/train/backprop.h"

#include "tools/train/floats.h"

#include <math.h>

static const float POOL_SCALE = 1.0F / (1 << POOL_SHIFT),
                   MEASURE_SCALE = 1.0F / (1 << MEASURE_BITS);

/* The value net. */

typedef struct {
    Rows rows;
    float inputs[UNIT_NEURONS], outputs[UNIT_OUTPUTS];
} UnitPass;

typedef struct {
    UnitPass units[ROLES][SAMPLE_UNITS];
    float pooled[POOLED], head[HEAD_NEURONS];
    Rows armies, common[ROLES];
} ValuePass;

static const Layer HEAD_LAYER = {WEIGHT_INDEX(head_layer), POOLED, HEAD_NEURONS};

LANES_INLINE Layer unit_layer(Role role) {
    return (Layer){WEIGHT_INDEX(unit_layer) + (size_t)role * UNIT_NEURONS * UNIT_OUTPUTS,
                   UNIT_NEURONS, UNIT_OUTPUTS};
}

static size_t unit_bias(Role role) {
    return WEIGHT_INDEX(unit_bias) + (size_t)role * UNIT_OUTPUTS;
}

static size_t measure_row(int measure) {
    return WEIGHT_INDEX(unit_measures) + (size_t)measure * UNIT_NEURONS;
}

static void run_unit(const float *weights, const SampleBoard *board, Role role, int index,
                     const float *common, UnitPass *pass) {
    const SampleUnit *unit = &board->units[role][index];
    pass->rows.count = 0;
    pick_traits(&pass->rows, WEIGHT_INDEX(unit_traits), unit->traits, UNIT_TRAITS, UNIT_NEURONS);
    for (int relation = 0; relation < RELATIONS; relation++)
        for (int number = 0; number < SAMPLE_UNITS; number++) {
            const SampleUnit *other = &board->units[role ^ relation][number];
            if (other != unit)
                pick_neighbour(&pass->rows, WEIGHT_INDEX(neighbours), other,
                               relation * BUCKETS + other->bucket, unit->row, unit->column,
                               UNIT_NEURONS);
        }
    memcpy(pass->inputs, common, sizeof pass->inputs);
    add_rows(pass->inputs, weights, &pass->rows, UNIT_NEURONS);
    for (int measure = 0; measure < UNIT_MEASURES; measure++)
        add_scaled(pass->inputs, weights + measure_row(measure),
                   MEASURE_SCALE * (float)unit->measures[measure], UNIT_NEURONS);
    activate(pass->inputs, UNIT_NEURONS);
    memcpy(pass->outputs, weights + unit_bias(role), sizeof pass->outputs);
    add_layer(pass->outputs, weights, unit_layer(role), pass->inputs);
    activate(pass->outputs, UNIT_OUTPUTS);
}

static void run_army(const float *weights, const SampleBoard *board, Role role, ValuePass *pass) {
    float common[UNIT_NEURONS] = {0};
    pass->common[role].count = 0;
    pick_traits(&pass->common[role], WEIGHT_INDEX(common_traits), board->common[role],
                COMMON_TRAITS, UNIT_NEURONS);
    add_rows(common, weights, &pass->common[role], UNIT_NEURONS);
    for (int unit = 0; unit < SAMPLE_UNITS; unit++) {
        if (!board->units[role][unit].alive)
            continue;
        const float *outputs = pass->units[role][unit].outputs;
        float *most = pass->pooled + (size_t)(ROLES + role) * UNIT_OUTPUTS;
        run_unit(weights, board, role, unit, common, &pass->units[role][unit]);
        add_scaled(pass->pooled + (size_t)role * UNIT_OUTPUTS, outputs, POOL_SCALE, UNIT_OUTPUTS);
        for (int index = 0; index < UNIT_OUTPUTS; index++)
            most[index] = outputs[index] > most[index] ? outputs[index] : most[index];
    }
}

static float run_value(const float *weights, const ValueSample *sample, ValuePass *pass) {
    const SampleBoard *board = &sample->board;
    memset(pass->pooled, 0, sizeof pass->pooled);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        run_army(weights, board, role, pass);
    pass->armies.count = 0;
    pick_traits(&pass->armies, WEIGHT_INDEX(army_traits), (const uint8_t *)board->armies,
                ROLES * ARMY_TRAITS, HEAD_NEURONS);
    memset(pass->head, 0, sizeof pass->head);
    add_rows(pass->head, weights, &pass->armies, HEAD_NEURONS);
    add_layer(pass->head, weights, HEAD_LAYER, pass->pooled);
    activate(pass->head, HEAD_NEURONS);
    float logit = dot(pass->pooled, weights + WEIGHT_INDEX(pooled_output), POOLED) +
                  dot(pass->head, weights + WEIGHT_INDEX(head_output), HEAD_NEURONS);
    if (sample->victim == SAMPLE_UNITS)
        return logit;
    return logit +
           weights[WEIGHT_INDEX(bucket_gain) + board->units[ROLE_OPPONENT][sample->victim].bucket] +
           dot(pass->units[ROLE_OPPONENT][sample->victim].outputs,
               weights + WEIGHT_INDEX(victim_gain), UNIT_OUTPUTS) +
           dot(pass->head, weights + WEIGHT_INDEX(head_gain), HEAD_NEURONS);
}

/* The slopes of the loss by each neuron's value. */
typedef struct {
    float head[HEAD_NEURONS], pooled[POOLED];
    float units[ROLES][SAMPLE_UNITS][UNIT_OUTPUTS];
    float common[ROLES][UNIT_NEURONS];
} ValueSlopes;

/* The slope of a maximum goes to the first unit that has it, and is then used up. */
static void run_unit_back(Slope *gradient, const float *weights, const SampleUnit *unit,
                          const ValuePass *pass, Role role, int number, ValueSlopes *all) {
    const UnitPass *own = &pass->units[role][number];
    float *slopes = all->units[role][number];
    add_scaled(slopes, all->pooled + (size_t)role * UNIT_OUTPUTS, POOL_SCALE, UNIT_OUTPUTS);
    const Floats *most = (const Floats *)(pass->pooled + (size_t)(ROLES + role) * UNIT_OUTPUTS);
    Floats *unused = (Floats *)(all->pooled + (size_t)(ROLES + role) * UNIT_OUTPUTS);
    FOR_EACH_VECTOR (index, UNIT_OUTPUTS / FLOATS) {
        Floats taken =
            floats_where(((const Floats *)own->outputs)[index] == most[index], unused[index]);
        ((Floats *)slopes)[index] += taken;
        unused[index] -= taken;
    }
    activate_back(slopes, own->outputs, UNIT_OUTPUTS);
    add_slopes(gradient + unit_bias(role), slopes, 1, UNIT_OUTPUTS);
    float input_slopes[UNIT_NEURONS] = {0};
    add_layer_back(gradient, weights, unit_layer(role), own->inputs, slopes, input_slopes);
    activate_back(input_slopes, own->inputs, UNIT_NEURONS);
    add_rows_back(gradient, input_slopes, &own->rows, UNIT_NEURONS);
    for (int measure = 0; measure < UNIT_MEASURES; measure++)
        add_slopes(gradient + measure_row(measure), input_slopes,
                   MEASURE_SCALE * (float)unit->measures[measure], UNIT_NEURONS);
    add_scaled(all->common[role], input_slopes, 1, UNIT_NEURONS);
}

static float cross_entropy(float logit, float chance) {
    return log1pf(expf(-fabsf(logit))) + fmaxf(logit, 0) - logit * chance;
}

static void result_back(Slope *gradient, const float *weights, const ValueSample *sample,
                        const ValuePass *pass, float slope, ValueSlopes *slopes) {
    if (sample->victim != SAMPLE_UNITS) {
        int bucket = sample->board.units[ROLE_OPPONENT][sample->victim].bucket;
        gradient[WEIGHT_INDEX(bucket_gain) + bucket] += (Slope)(slope * SLOPE_ONE);
        dot_back(gradient, weights, WEIGHT_INDEX(victim_gain),
                 pass->units[ROLE_OPPONENT][sample->victim].outputs, UNIT_OUTPUTS, slope,
                 slopes->units[ROLE_OPPONENT][sample->victim]);
        dot_back(gradient, weights, WEIGHT_INDEX(head_gain), pass->head, HEAD_NEURONS, slope,
                 slopes->head);
    }
    dot_back(gradient, weights, WEIGHT_INDEX(head_output), pass->head, HEAD_NEURONS, slope,
             slopes->head);
    dot_back(gradient, weights, WEIGHT_INDEX(pooled_output), pass->pooled, POOLED, slope,
             slopes->pooled);
}

Prediction backprop_value(const float *weights, const ValueSample *sample, Slope *gradient) {
    ValuePass pass;
    ValueSlopes slopes = {0};
    Prediction prediction = {.logit = run_value(weights, sample, &pass)};
    prediction.loss = cross_entropy(prediction.logit, (sample->value + 1) / 2);
    if (!gradient)
        return prediction;
    result_back(gradient, weights, sample, &pass, (tanhf(prediction.logit / 2) - sample->value) / 2,
                &slopes);
    activate_back(slopes.head, pass.head, HEAD_NEURONS);
    add_rows_back(gradient, slopes.head, &pass.armies, HEAD_NEURONS);
    add_layer_back(gradient, weights, HEAD_LAYER, pass.pooled, slopes.head, slopes.pooled);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        for (int unit = 0; unit < SAMPLE_UNITS; unit++)
            if (sample->board.units[role][unit].alive)
                run_unit_back(gradient, weights, &sample->board.units[role][unit], &pass, role,
                              unit, &slopes);
        add_rows_back(gradient, slopes.common[role], &pass.common[role], UNIT_NEURONS);
    }
    return prediction;
}

/* The policy net. */

static const Layer POLICY_LAYER = {WEIGHT_INDEX(policy_layer), POLICY_NEURONS, POLICY_OUTPUTS};

static void pick_around(Rows *rows, size_t tensor, const PolicySample *sample, int row,
                        int column) {
    for (int role = 0; role < ROLES; role++)
        for (int unit = 0; unit < SAMPLE_UNITS; unit++)
            pick_neighbour(rows, tensor, &sample->board.units[role][unit],
                           role * POLICY_BUCKETS + sample->buckets[role][unit], row, column,
                           POLICY_NEURONS);
}

static void pick_for_unit(Rows *rows, const PolicySample *sample, int number) {
    const SampleUnit *unit = &sample->board.units[ROLE_OPPONENT][number];
    rows->count = 0;
    pick(rows, WEIGHT_INDEX(stages), sample->stage, POLICY_NEURONS);
    pick_traits(rows, WEIGHT_INDEX(policy_armies), (const uint8_t *)sample->board.armies,
                ROLES * ARMY_TRAITS, POLICY_NEURONS);
    pick_traits(rows, WEIGHT_INDEX(policy_common), sample->board.common[ROLE_OPPONENT],
                COMMON_TRAITS, POLICY_NEURONS);
    pick_traits(rows, WEIGHT_INDEX(policy_units), unit->traits, UNIT_TRAITS, POLICY_NEURONS);
    pick_around(rows, WEIGHT_INDEX(origin), sample, unit->row, unit->column);
}

typedef struct {
    Rows rows;
    float inputs[POLICY_NEURONS], outputs[POLICY_OUTPUTS];
} MovePass;

static float run_move(const float *weights, const PolicySample *sample, const MoveFeatures *move,
                      const float *unit_sums, MovePass *pass) {
    pass->rows.count = 0;
    pick_traits(&pass->rows, WEIGHT_INDEX(move_traits), move->traits, MOVE_TRAITS, POLICY_NEURONS);
    pick_around(&pass->rows, WEIGHT_INDEX(destination), sample, move->row, move->column);
    memcpy(pass->inputs, unit_sums, sizeof pass->inputs);
    add_rows(pass->inputs, weights, &pass->rows, POLICY_NEURONS);
    activate(pass->inputs, POLICY_NEURONS);
    memcpy(pass->outputs, weights + WEIGHT_INDEX(policy_bias), sizeof pass->outputs);
    add_layer(pass->outputs, weights, POLICY_LAYER, pass->inputs);
    activate(pass->outputs, POLICY_OUTPUTS);
    return dot(pass->outputs, weights + WEIGHT_INDEX(policy_output), POLICY_OUTPUTS);
}

static void run_move_back(Slope *gradient, const float *weights, const MovePass *pass, float slope,
                          float *unit_slopes) {
    float outputs[POLICY_OUTPUTS] = {0};
    float inputs[POLICY_NEURONS] = {0};
    dot_back(gradient, weights, WEIGHT_INDEX(policy_output), pass->outputs, POLICY_OUTPUTS, slope,
             outputs);
    activate_back(outputs, pass->outputs, POLICY_OUTPUTS);
    add_slopes(gradient + WEIGHT_INDEX(policy_bias), outputs, 1, POLICY_OUTPUTS);
    add_layer_back(gradient, weights, POLICY_LAYER, pass->inputs, outputs, inputs);
    activate_back(inputs, pass->inputs, POLICY_NEURONS);
    add_rows_back(gradient, inputs, &pass->rows, POLICY_NEURONS);
    add_scaled(unit_slopes, inputs, 1, POLICY_NEURONS);
}

float backprop_policy(const float *weights, const PolicySample *sample, float logits[SAMPLE_MOVES],
                      Slope *gradient) {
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
