#include "tools/train/float_net.h"

#include <string.h>

static const float LIMIT = (float)NEURON_LIMIT / NEURON_ONE;

static inline void add_scaled(float *restrict sum, const float *restrict more, float scale,
                              int count) {
    for (int index = 0; index < count; index++)
        sum[index] += scale * more[index];
}

static inline float dot(const float *a, const float *b, int count) {
    float sums[8] = {0}; /* several, so that the compiler may use vectors */
    for (int index = 0; index < count; index += 8)
        for (int part = 0; part < 8; part++)
            sums[part] += a[index + part] * b[index + part];
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
}

static void list_sightings(const Features *features, Role role, int unit, Activity *activity) {
    const ArmyFeatures *own = &features->armies[role];
    int count = activity->sighting_count;
    for (Relation relation = RELATION_FRIEND; relation < RELATIONS; relation++) {
        const ArmyFeatures *others = &features->armies[role ^ (int)relation];
        FOR_EACH_BIT (other, others->alive) {
            int shape = offset_shape(others->row[other] - own->row[unit],
                                     others->column[other] - own->column[unit]);
            activity->sightings[count] = (struct Sighting){
                (uint16_t)(role * MAX_UNITS + unit),
                (uint16_t)((relation * LOOKS + others->look[other]) * OFFSET_SHAPES + shape)};
            count += shape > 0 && shape < OFFSET_SHAPES;
        }
    }
    activity->sighting_count = count;
}

/* The row of `terms` that a feature feeds, flattened, or -1. The prize is not known to the net. */
static int row_of(Feature feature) {
    int role = feature.weight / (TERMS * TERM_SIZE);
    int term = feature.weight / TERM_SIZE % TERMS;
    return term >= FIRST_TERM_IN_LANES || term == TERM_PRIZE
               ? -1
               : (role * FIRST_TERM_IN_LANES + term) * TERM_SIZE + feature.weight % TERM_SIZE;
}

static void run_army(const FloatNet *net, const Features *features, Role role, Activity *activity) {
    const ArmyFeatures *army = &features->armies[role];
    const float *neighbours = (const float *)net->neighbours;
    memset(activity->armies[role], 0, sizeof activity->armies[role]);
    FOR_EACH_BIT (unit, army->alive) {
        float neurons[UNIT_NEURONS] = {0};
        for (int trait = 0; trait < TRAITS; trait++)
            add_scaled(neurons, net->traits[role][trait][army->traits[trait][unit]], 1,
                       UNIT_NEURONS);
        int index = activity->sighting_count;
        for (list_sightings(features, role, unit, activity); index < activity->sighting_count;
             index++)
            add_scaled(neurons, neighbours + (size_t)activity->sightings[index].row * UNIT_NEURONS,
                       1, UNIT_NEURONS);
        memcpy(activity->units[role * MAX_UNITS + unit], neurons, sizeof neurons);
        for (int neuron = 0; neuron < UNIT_NEURONS; neuron++) {
            float positive = neurons[neuron] > 0 ? neurons[neuron] : 0;
            neurons[neuron] = positive < LIMIT ? positive : LIMIT;
        }
        add_scaled(activity->armies[role], neurons, 1, UNIT_NEURONS);
    }
}

float float_net_run(const FloatNet *net, const Samples *set, const Sample *sample,
                    Activity *activity) {
    activity->sighting_count = 0;
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        run_army(net, &sample->features, role, activity);
    const float *armies = (const float *)activity->armies;
    float *summary = activity->summary;
    for (int neuron = 0; neuron < SUMMARY_NEURONS; neuron++)
        summary[neuron] = dot(armies, (const float *)net->mixing[neuron], ROLES * UNIT_NEURONS);
    for (size_t at = sample->first; at < sample->first + sample->count; at++) {
        int row = row_of(set->features[at]);
        if (row >= 0)
            add_scaled(summary, (const float *)net->terms + (size_t)row * SUMMARY_NEURONS,
                       (float)abs(set->features[at].count), SUMMARY_NEURONS);
    }
    for (int neuron = 0; neuron < SUMMARY_NEURONS; neuron++)
        summary[neuron] = summary[neuron] > 0 ? summary[neuron] : 0;
    return dot(armies, (const float *)net->army_output, ROLES * UNIT_NEURONS) +
           dot(summary, net->summary_output, SUMMARY_NEURONS);
}

/* Returns the index of the first sighting that is another army's. */
static int add_army_gradient(const ArmyFeatures *army, Role role, const Activity *activity,
                             int sighting, const float army_slopes[UNIT_NEURONS],
                             FloatNet *gradient) {
    FOR_EACH_BIT (unit, army->alive) {
        int number = (int)role * MAX_UNITS + unit;
        const float *neurons = activity->units[number];
        float slopes[UNIT_NEURONS];
        for (int neuron = 0; neuron < UNIT_NEURONS; neuron++)
            slopes[neuron] =
                army_slopes[neuron] * (float)((neurons[neuron] > 0) & (neurons[neuron] < LIMIT));
        for (int trait = 0; trait < TRAITS; trait++)
            add_scaled(gradient->traits[role][trait][army->traits[trait][unit]], slopes, 1,
                       UNIT_NEURONS);
        for (; sighting < activity->sighting_count && activity->sightings[sighting].unit == number;
             sighting++)
            add_scaled((float *)gradient->neighbours +
                           (size_t)activity->sightings[sighting].row * UNIT_NEURONS,
                       slopes, 1, UNIT_NEURONS);
    }
    return sighting;
}

void float_net_add_gradient(const FloatNet *net, const Samples *set, const Sample *sample,
                            const Activity *activity, float slope, FloatNet *gradient) {
    enum { SUMS = ROLES * UNIT_NEURONS };
    const float *armies = (const float *)activity->armies;
    float army_slopes[SUMS] = {0};
    float summary_slopes[SUMMARY_NEURONS];
    add_scaled((float *)gradient->army_output, armies, slope, SUMS);
    add_scaled(army_slopes, (const float *)net->army_output, slope, SUMS);
    add_scaled(gradient->summary_output, activity->summary, slope, SUMMARY_NEURONS);
    for (int neuron = 0; neuron < SUMMARY_NEURONS; neuron++) {
        summary_slopes[neuron] =
            activity->summary[neuron] > 0 ? slope * net->summary_output[neuron] : 0;
        add_scaled((float *)gradient->mixing[neuron], armies, summary_slopes[neuron], SUMS);
        add_scaled(army_slopes, (const float *)net->mixing[neuron], summary_slopes[neuron], SUMS);
    }
    for (size_t at = sample->first; at < sample->first + sample->count; at++) {
        int row = row_of(set->features[at]);
        if (row >= 0)
            add_scaled((float *)gradient->terms + (size_t)row * SUMMARY_NEURONS, summary_slopes,
                       (float)abs(set->features[at].count), SUMMARY_NEURONS);
    }
    int sighting = 0;
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        sighting = add_army_gradient(&sample->features.armies[role], role, activity, sighting,
                                     army_slopes + (size_t)role * UNIT_NEURONS, gradient);
}
