/* Layers of neurons in floating point, forwards and back. */
#pragma once

#include "tools/train/weights.h"

enum { MOST_ROWS = 160, MOST_NEURONS = 256 };
enum { FLOATS = NEURON_BYTES / sizeof(float), MOST_VECTORS = MOST_NEURONS / FLOATS };

#define CEILING ((float)NEURON_LIMIT / NEURON_ONE)

typedef float Floats __attribute__((vector_size(NEURON_BYTES), aligned(4), may_alias));
typedef int32_t FloatBits __attribute__((vector_size(NEURON_BYTES)));
typedef uint32_t Slopes __attribute__((vector_size(NEURON_BYTES), aligned(4), may_alias));

LANES_INLINE void add_scaled(float *sums, const float *more, float factor, int count) {
    FOR_EACH_VECTOR (index, count / FLOATS)
        ((Floats *)sums)[index] += ((const Floats *)more)[index] * factor;
}

LANES_INLINE Slopes slopes_of(Floats floats, float factor) {
    return (Slopes) __builtin_convertvector(floats * (factor * SLOPE_ONE), FloatBits);
}

LANES_INLINE void add_slopes(Slope *gradient, const float *slopes, float factor, int count) {
    FOR_EACH_VECTOR (index, count / FLOATS)
        ((Slopes *)gradient)[index] += slopes_of(((const Floats *)slopes)[index], factor);
}

/* The terms are added in the same order on every vector path. */
LANES_INLINE float dot(const float *a, const float *b, int count) {
    enum { SUMS = 16 };
    Floats sums[SUMS / FLOATS] = {0};
    FOR_EACH_VECTOR (index, count / FLOATS)
        sums[index % (SUMS / FLOATS)] += ((const Floats *)a)[index] * ((const Floats *)b)[index];
    typedef float Four __attribute__((vector_size(4 * sizeof(float))));
    Four parts[4];
    memcpy(parts, sums, sizeof parts);
    Four sum = (parts[0] + parts[2]) + (parts[1] + parts[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

LANES_INLINE Floats floats_where(FloatBits test, Floats values) {
    return (Floats)(test & (FloatBits)values);
}

LANES_INLINE void activate(float *neurons, int count) {
    FOR_EACH_VECTOR (index, count / FLOATS) {
        Floats sums = ((Floats *)neurons)[index];
        ((Floats *)neurons)[index] = floats_where((sums > 0) & (sums < CEILING), sums) +
                                     floats_where(sums >= CEILING, (Floats){0} + CEILING);
    }
}

LANES_INLINE void activate_back(float *slopes, const float *neurons, int count) {
    FOR_EACH_VECTOR (index, count / FLOATS) {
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

/* `group` is the neighbour's bucket among those of all the tensor's groups. */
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

LANES_INLINE void add_rows_back(Slope *gradient, const float *slopes, const Rows *rows, int width) {
    Slopes local[MOST_VECTORS];
    FOR_EACH_VECTOR (index, width / FLOATS)
        local[index] = slopes_of(((const Floats *)slopes)[index], 1);
    for (int row = 0; row < rows->count; row++) {
        Slopes *sums = (Slopes *)(gradient + rows->first[row]);
        FOR_EACH_VECTOR (index, width / FLOATS)
            sums[index] += local[index];
    }
}

typedef struct {
    size_t first;
    int inputs, outputs;
} Layer;

/* Most inputs are zero, and then nothing uses their slopes either. */
LANES_INLINE int list_active(const float *inputs, int count, uint8_t active[MOST_NEURONS + 1]) {
    int found = 0;
    for (int input = 0; input < count; input++) {
        active[found] = (uint8_t)input;
        found += inputs[input] > 0;
    }
    return found;
}

LANES_INLINE void add_layer(float *sums, const float *weights, Layer layer, const float *inputs) {
    uint8_t active[MOST_NEURONS + 1];
    Floats local[MOST_VECTORS];
    memcpy(local, sums, layer.outputs * sizeof *sums);
    for (int index = list_active(inputs, layer.inputs, active); index-- > 0;)
        add_scaled((float *)local, weights + layer.first + (size_t)active[index] * layer.outputs,
                   inputs[active[index]], layer.outputs);
    memcpy(sums, local, layer.outputs * sizeof *sums);
}

LANES_INLINE void add_layer_back(Slope *gradient, const float *weights, Layer layer,
                                 const float *inputs, const float *slopes, float *input_slopes) {
    uint8_t active[MOST_NEURONS + 1];
    Floats local[MOST_VECTORS];
    memcpy(local, slopes, layer.outputs * sizeof *slopes);
    for (int index = list_active(inputs, layer.inputs, active); index-- > 0;) {
        size_t row = layer.first + (size_t)active[index] * layer.outputs;
        add_slopes(gradient + row, (const float *)local, inputs[active[index]], layer.outputs);
        input_slopes[active[index]] += dot(weights + row, (const float *)local, layer.outputs);
    }
}

LANES_INLINE void dot_back(Slope *gradient, const float *weights, size_t first, const float *inputs,
                           int count, float slope, float *input_slopes) {
    add_slopes(gradient + first, inputs, slope, count);
    add_scaled(input_slopes, weights + first, slope, count);
}
