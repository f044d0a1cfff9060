/* The layers of the value net and the policy net. Inference, the file and the trainer all take
 * their shapes from here. A net with smaller sizes loads with zeros in the rest, and scores as it
 * did. docs/training.md says how to widen a layer or add an input. */
#pragma once

#include "search/eval/move_features.h"
#include "search/eval/routes.h"
#include "src/simd/neurons.h"

/* Each is a multiple of NEURON_BLOCK. */
enum {
    UNIT_NEURONS = 64, /* the first layer, for each unit */
    UNIT_OUTPUTS = 32,
    HEAD_NEURONS = 128,
    POLICY_NEURONS = 32,
    POLICY_OUTPUTS = 32,
    PACES = 32 /* at least ROUTES */
};

enum {
    POOLS = 2 * ROLES, /* each army's sums, then each army's maxima */
    POOLED = POOLS * UNIT_OUTPUTS,
    POOL_SHIFT = 2,   /* which scales the sums down */
    OUTPUT_ONE = 4096 /* the 1.0 of a last layer's weights */
};

/* Inputs are only ever added, after those of their kind. Each set has a name, the newest last. */
#define INPUT_SETS "fights", "campaigns"

/* clang-format off */

/* The sizes in which nets may differ, with their names in a file's header. */
#define FOR_EACH_SIZE(each)                  \
    each(COMMON_TRAITS, "common_traits")     \
    each(UNIT_TRAITS, "unit_traits")         \
    each(UNIT_MEASURES, "unit_measures")     \
    each(ARMY_TRAITS, "army_traits")         \
    each(MOVE_TRAITS, "move_traits")         \
    each(UNIT_NEURONS, "unit_neurons")       \
    each(UNIT_OUTPUTS, "unit_outputs")       \
    each(HEAD_NEURONS, "head_neurons")       \
    each(PACES, "paces")                     \
    each(POLICY_NEURONS, "policy_neurons")   \
    each(POLICY_OUTPUTS, "policy_outputs")

/* Each tensor's name, kind and dimensions: F for a fixed one, and S for one of the sizes. Then, for
 * the trainer: the greatest weight, so that no sum overflows; the spread of new weights; and the
 * relative rate of learning. */
#define FOR_EACH_TENSOR(each, F, S)                                                                           \
    each(common_traits,  TABLE,  S(COMMON_TRAITS) F(TRAIT_VALUES) S(UNIT_NEURONS),             2, .08,  1)    \
    each(unit_traits,    TABLE,  S(UNIT_TRAITS) F(TRAIT_VALUES) S(UNIT_NEURONS),               2, .08,  1)    \
    each(unit_measures,  TABLE,  S(UNIT_MEASURES) S(UNIT_NEURONS),                             2, .08,  2)    \
    each(neighbours,     TABLE,  F(RELATIONS) F(BUCKETS) F(OFFSET_SHAPES) S(UNIT_NEURONS),      2, .02,  1)    \
    each(unit_layer,     DENSE,  F(ROLES) S(UNIT_NEURONS) S(UNIT_OUTPUTS),                     2, .15,  .5)   \
    each(unit_bias,      TABLE,  F(ROLES) S(UNIT_OUTPUTS),                                     2, .1,   1)    \
    each(army_traits,    TABLE,  F(ROLES) S(ARMY_TRAITS) F(TRAIT_VALUES) S(HEAD_NEURONS),      2, .01,  1)    \
    each(head_layer,     DENSE,  F(POOLS) S(UNIT_OUTPUTS) S(HEAD_NEURONS),                     1, .06,  .25)  \
    each(pooled_output,  OUTPUT, F(POOLS) S(UNIT_OUTPUTS),                                    .5, .005, .1)   \
    each(head_output,    OUTPUT, S(HEAD_NEURONS),                                              2, .05,  .2)   \
    /* What a proven kill adds: from the victim's outputs, the head, and the victim's bucket. */               \
    each(victim_gain,    OUTPUT, S(UNIT_OUTPUTS),                                              2, .005, .2)   \
    each(head_gain,      OUTPUT, S(HEAD_NEURONS),                                              2, .005, .2)   \
    each(bucket_gain,     OUTPUT, F(NEURON_BLOCK),                                              4, 0,    .5)   \
    /* See routes.h. They are learnt from the results of sieges, and not by their slopes. */                  \
    each(paces,          TABLE,  S(PACES),                                                    16, 0,    0)    \
                                                                                                              \
    each(stages,         TABLE,  F(STAGES) S(POLICY_NEURONS),                                  2, .1,   1)    \
    each(policy_armies,  TABLE,  F(ROLES) S(ARMY_TRAITS) F(TRAIT_VALUES) S(POLICY_NEURONS),    2, .01,  1)    \
    each(policy_common,  TABLE,  S(COMMON_TRAITS) F(TRAIT_VALUES) S(POLICY_NEURONS),           2, .04,  1)    \
    each(policy_units,   TABLE,  S(UNIT_TRAITS) F(TRAIT_VALUES) S(POLICY_NEURONS),             2, .04,  1)    \
    each(origin,         TABLE,  F(ROLES) F(POLICY_BUCKETS) F(OFFSET_SHAPES) S(POLICY_NEURONS), 2, .02,  1)    \
    each(destination,    TABLE,  F(ROLES) F(POLICY_BUCKETS) F(OFFSET_SHAPES) S(POLICY_NEURONS), 2, .02,  1)    \
    each(move_traits,    TABLE,  S(MOVE_TRAITS) F(TRAIT_VALUES) S(POLICY_NEURONS),             2, .1,   1)    \
    each(policy_layer,   DENSE,  S(POLICY_NEURONS) S(POLICY_OUTPUTS),                          4, .2,   1)    \
    each(policy_bias,    TABLE,  S(POLICY_OUTPUTS),                                            2, .1,   1)    \
    each(policy_output,  OUTPUT, S(POLICY_OUTPUTS),                                            4, .2,   1)

/* clang-format on */

#define TENSOR_BOUND(count) [count]
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define TENSOR_FIELD(name, kind, bounds, ...) alignas(NEURON_ALIGNMENT) int16_t name bounds;
#define TENSOR_NUMBER(name, ...) TENSOR_##name,
#define SIZE_NUMBER(size, name) SIZE_##size,

/* The last two dimensions of a dense layer are interleaved as neurons_add_layer wants them. */
typedef struct {
    FOR_EACH_TENSOR(TENSOR_FIELD, TENSOR_BOUND, TENSOR_BOUND)
} Weights;

enum { FOR_EACH_TENSOR(TENSOR_NUMBER, TENSOR_BOUND, TENSOR_BOUND) TENSORS };
enum { FOR_EACH_SIZE(SIZE_NUMBER) SIZES };
enum { MOST_DIMENSIONS = 4 };

typedef enum {
    TABLE, /* inputs pick its rows, which are added to some neurons */
    DENSE, /* from one layer of neurons to the next */
    OUTPUT /* from neurons to a single number */
} TensorKind;

typedef struct {
    int sizes[SIZES];
} Shape;

typedef struct {
    const char *name;
    TensorKind kind;
    size_t first, count; /* among the words of Weights */
    int rank, dimensions[MOST_DIMENSIONS];
    float limit, spread, rate;
} Tensor;

/* That of Weights. */
Shape shape_of_build(void);

const char *shape_size_name(int size);

/* `count` and `dimensions` are those that the tensor has in a net of this shape. */
Tensor shape_tensor(const Shape *shape, int index);

static inline int tensor_width(const Tensor *tensor) {
    return tensor->dimensions[tensor->rank - 1];
}

/* Where a row of a smaller tensor lies in the larger one. A row is a run of the last dimension. */
size_t tensor_row_in(const Tensor *larger, const Tensor *smaller, size_t row);

/* The place of a weight among the tensor's words. */
static inline size_t tensor_word(const Tensor *tensor, size_t row, size_t column) {
    size_t width = (size_t)tensor_width(tensor);
    return tensor->kind == DENSE ? (row / 2 * width + column) * 2 + row % 2 : row * width + column;
}
