/* The optimizer: AdamW, but a weight's variance is mixed with its tensor's mean. Adam gives a
 * weight that few samples use steps as long as any, and the search would find that noise and trust
 * it. */
#pragma once

#include "tools/train/backprop.h"
#include "tools/train/team.h"

typedef struct Adam Adam;

/* It changes `weights`, which must outlast it. */
Adam *adam_create(float weights[WEIGHT_COUNT], Team *team);
void adam_destroy(Adam *adam);

/* Where one of the team's threads adds up its share of the gradient. */
Slope *adam_gradient(Adam *adam, int thread);

/* Takes a step, and clears the gradients. */
void adam_step(Adam *adam, float rate);
