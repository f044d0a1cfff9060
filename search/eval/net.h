/* All that training decides: the value net, the policy net, and what their scores mean. */
#pragma once

#include "search/turns/move_features.h"
#include "src/base/text.h"
#include "src/simd/neurons.h"

enum {
    NET_VERSION = 2,
    SCORE_PER_LOGIT = 700, /* of the expected result */
    OUTPUT_ONE = 4096      /* the 1.0 of a last layer's weights */
};

enum {
    UNIT_INPUTS = 64, /* the first layer, for each unit */
    UNIT_OUTPUTS = 32,
    POOLED = 2 * ROLES * UNIT_OUTPUTS, /* each army's sums, then each army's maxima */
    POOL_SHIFT = 2,                    /* which scales the sums down */
    HEAD = 64,
    POLICY_NEURONS = 32
};

/* Dense layers are laid out for neurons_add_layer. */
typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t unit_traits[UNIT_TRAITS][TRAIT_VALUES][UNIT_INPUTS];
    int16_t neighbours[RELATIONS][LOOKS][OFFSET_SHAPES][UNIT_INPUTS];
    int16_t unit_layer[ROLES][UNIT_INPUTS * UNIT_OUTPUTS];
    int16_t unit_bias[ROLES][UNIT_OUTPUTS];
    int16_t army_traits[ROLES][ARMY_TRAITS][TRAIT_VALUES][HEAD];
    int16_t head_layer[POOLED * HEAD];
    int16_t pooled_output[POOLED];
    int16_t head_output[HEAD];
    /* What a proven kill adds, from the victim's neurons and the head's. */
    int16_t victim_prize[UNIT_OUTPUTS];
    int16_t head_prize[HEAD];
    int16_t look_prize[NEURON_BLOCK];
} ValueNet;

typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t stages[STAGES][POLICY_NEURONS];
    int16_t army_traits[ROLES][ARMY_TRAITS][TRAIT_VALUES][POLICY_NEURONS];
    int16_t unit_traits[UNIT_TRAITS][TRAIT_VALUES][POLICY_NEURONS];
    int16_t origin[ROLES][POLICY_LOOKS][OFFSET_SHAPES][POLICY_NEURONS];
    int16_t destination[ROLES][POLICY_LOOKS][OFFSET_SHAPES][POLICY_NEURONS];
    int16_t move_traits[MOVE_TRAITS][TRAIT_VALUES][POLICY_NEURONS];
    int16_t layer[POLICY_NEURONS * POLICY_NEURONS];
    int16_t bias[POLICY_NEURONS];
    int16_t output[POLICY_NEURONS];
} PolicyNet;

/* All three are scores. */
typedef struct {
    int16_t infantry;   /* what one is worth, on average */
    int16_t win_middle; /* at which half the games are won */
    int16_t win_spread; /* that makes the odds of a win e times as good */
} Calibration;

typedef struct {
    ValueNet value;
    PolicyNet policy;
    Calibration calibration;
} Net;

/* The one that the build has embedded. Any thread may call. */
const Net *net_shipped(void);

/* All zeros; NULL when out of memory. */
Net *net_create(Error *error);
void net_destroy(Net *net);

/* NULL, with the cause, for a file that is not a whole net of this version. */
Net *net_load(const char *path, Error *error);

/* Whether the file is meant as a net, even a damaged one or one of another version. */
bool net_is_at(const char *path);

/* Replaces the file in one step. */
bool net_save(const Net *net, const char *path, Error *error);

/* A score as users see it, with 100 for an infantry. */
static inline int net_centi(const Net *net, int score) {
    return score * 100 / net->calibration.infantry;
}

double calibration_win_chance(Calibration calibration, int score);

/* The mover's chances of a win, a draw and a loss in self-play, in thousandths. */
void net_chances(const Net *net, int score, int wdl[3]);
