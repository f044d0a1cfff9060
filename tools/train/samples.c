#include "tools/train/samples.h"

#include "src/base/array.h"

#include <stdlib.h>

void samples_destroy(Samples *samples) {
    free(samples->samples);
    free(samples->features);
    *samples = (Samples){0};
}

static bool make_room(Samples *samples) {
    Sample *grown =
        array_reserve(samples->samples, &samples->capacity, samples->count + 1, sizeof *grown);
    if (!grown)
        return false;
    samples->samples = grown;
    Feature *features = array_reserve(samples->features, &samples->feature_capacity,
                                      samples->feature_count + WEIGHT_COUNT, sizeof *features);
    if (features)
        samples->features = features;
    return features != NULL;
}

bool samples_add(Samples *samples, const Trace *trace, double target) {
    if (!make_room(samples))
        return false;
    Sample sample = {
        .first = samples->feature_count, .target = (float)target, .features = trace->features};
    const uint8_t *counts = (const uint8_t *)trace->count;
    for (int weight = 0; weight < WEIGHT_COUNT; weight++) {
        int sign = weight / (TERMS * TERM_SIZE) == ROLE_MOVER ? 1 : -1;
        if (counts[weight])
            samples->features[sample.first + sample.count++] =
                (Feature){(uint16_t)weight, (int16_t)(sign * counts[weight])};
    }
    samples->feature_count += sample.count;
    samples->samples[samples->count++] = sample;
    return true;
}

int samples_terms_score(const Samples *samples, const Sample *sample, const Weights *weights) {
    const int16_t *values = (const int16_t *)weights->value;
    const Feature *features = samples->features + sample->first;
    int sum = 0;
    for (int index = 0; index < sample->count; index++)
        sum += values[features[index].weight] * features[index].count;
    return sum;
}
