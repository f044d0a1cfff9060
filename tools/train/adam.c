#include "tools/train/adam.h"

#include "src/platform/memory.h"

#include <math.h>

enum { CHUNK = 4096, MOST_CHUNKS = WEIGHT_COUNT / CHUNK + TENSORS, WARM_UP_STEPS = 50 };

static const float DECAY = 0.02F;
static const float MOMENTUM_MEMORY = 0.9F, VARIANCE_MEMORY = 0.99F;

/* A part of a tensor, for one thread at a time. */
typedef struct {
    int tensor;
    size_t first, count;
    float variance; /* its weights', summed */
} Chunk;

struct Adam {
    Team *team;
    float *weights;
    int steps, chunk_count;
    float rate;
    Tensor tensors[TENSORS];
    float mean_variance[TENSORS]; /* as of the step before */
    Chunk chunks[MOST_CHUNKS];
    float momentum[WEIGHT_COUNT], variance[WEIGHT_COUNT];
    alignas(NEURON_ALIGNMENT) Slope gradients[][WEIGHT_COUNT];
};

Adam *adam_create(float weights[WEIGHT_COUNT], Team *team) {
    Adam *adam = memory_aligned(1, sizeof *adam + team_size(team) * sizeof *adam->gradients);
    adam->team = team;
    adam->weights = weights;
    for (int number = 0; number < TENSORS; number++) {
        Tensor tensor = adam->tensors[number] = tensor_at(number);
        for (size_t done = 0; done < tensor.count; done += CHUNK)
            adam->chunks[adam->chunk_count++] = (Chunk){
                number, tensor.first + done, (size_t)int_min(CHUNK, (int)(tensor.count - done)), 0};
    }
    return adam;
}

void adam_destroy(Adam *adam) {
    memory_free(adam);
}

Slope *adam_gradient(Adam *adam, int thread) {
    return adam->gradients[thread];
}

static void step_chunk(void *context, int thread, int number) {
    (void)thread;
    Adam *adam = context;
    Chunk *chunk = &adam->chunks[number];
    uint32_t sums[CHUNK] = {0};
    for (int share = 0; share < team_size(adam->team); share++) {
        Slope *gradient = adam->gradients[share] + chunk->first;
        for (size_t index = 0; index < chunk->count; index++)
            sums[index] += (uint32_t)gradient[index];
        memset(gradient, 0, chunk->count * sizeof *gradient);
    }
    float *restrict weights = adam->weights + chunk->first;
    float *restrict momentum = adam->momentum + chunk->first;
    float *restrict variance = adam->variance + chunk->first;
    float limit = adam->tensors[chunk->tensor].limit;
    float rate = adam->rate * adam->tensors[chunk->tensor].rate;
    float step = rate * sqrtf(1 - powf(VARIANCE_MEMORY, (float)adam->steps));
    float floor = adam->mean_variance[chunk->tensor] / 4 + 1e-12F;
    for (size_t index = 0; index < chunk->count; index++) {
        /* The addition keeps out subnormal numbers, which are very slow. */
        float slope = (float)(Slope)sums[index] / SLOPE_ONE + 1e-12F;
        momentum[index] += (1 - MOMENTUM_MEMORY) * (slope - momentum[index]);
        variance[index] += (1 - VARIANCE_MEMORY) * (slope * slope - variance[index]);
        float weight = weights[index] * (1 - rate * DECAY) -
                       step * momentum[index] / sqrtf(variance[index] + floor);
        weight = weight < limit ? weight : limit;
        weights[index] = weight > -limit ? weight : -limit;
    }
    /* Every tensor's count is a multiple of the block. */
    float totals[NEURON_BLOCK] = {0};
    for (size_t first = 0; first < chunk->count; first += NEURON_BLOCK)
        for (size_t index = 0; index < NEURON_BLOCK; index++)
            totals[index] += variance[first + index];
    chunk->variance = 0;
    for (size_t index = 0; index < NEURON_BLOCK; index++)
        chunk->variance += totals[index];
}

void adam_step(Adam *adam, float rate) {
    adam->steps++;
    adam->rate = rate * (float)int_min(adam->steps, WARM_UP_STEPS) / WARM_UP_STEPS;
    team_run(adam->team, adam->chunk_count, step_chunk, adam);
    memset(adam->mean_variance, 0, sizeof adam->mean_variance);
    for (const Chunk *chunk = adam->chunks; chunk < adam->chunks + adam->chunk_count; chunk++)
        adam->mean_variance[chunk->tensor] +=
            chunk->variance / (float)adam->tensors[chunk->tensor].count;
}
