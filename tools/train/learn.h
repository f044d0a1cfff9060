/* Teaches the neural net what the terms get wrong, by stochastic gradient descent. */
#pragma once

#include "tools/train/samples.h"

typedef struct Learner Learner;

/* Starts from a random net that corrects nothing. NULL when out of memory. */
Learner *learner_create(uint64_t seed);
void learner_destroy(Learner *learner);

/* Goes on from a net that was trained before. */
void learner_adopt(Learner *learner, const Net *net);

/* Learns from `draws` samples drawn at random, and puts the result into the weights. */
void learner_study(Learner *learner, Weights *weights, const Samples *sets, int set_count,
                   size_t draws);

/* The root mean square of the errors of the results that the terms and the net expect. */
double learner_error(Learner *learner, const Weights *weights, const Samples *sets, int set_count);
