/* The net of search/eval/net.h in floating point, with its gradient. Its output is a logit. */
#pragma once

#include "tools/train/samples.h"

typedef struct {
    float traits[ROLES][TRAITS][TRAIT_SIZE][UNIT_NEURONS];
    float neighbours[RELATIONS][LOOKS][OFFSET_SHAPES][UNIT_NEURONS];
    float mixing[SUMMARY_NEURONS][ROLES][UNIT_NEURONS];
    float army_output[ROLES][UNIT_NEURONS];
    float terms[ROLES][FIRST_TERM_IN_LANES][TERM_SIZE][SUMMARY_NEURONS];
    float summary_output[SUMMARY_NEURONS];
} FloatNet;

/* The neurons for one sample. */
typedef struct {
    float units[ROLES * MAX_UNITS][UNIT_NEURONS]; /* before they are rectified */
    float armies[ROLES][UNIT_NEURONS];
    float summary[SUMMARY_NEURONS];
    int sighting_count;
    struct Sighting {
        uint16_t unit, row; /* of `neighbours`, flattened */
    } sightings[ROLES * MAX_UNITS * ROLES * MAX_UNITS];
} Activity;

float float_net_run(const FloatNet *net, const Samples *set, const Sample *sample,
                    Activity *activity);

/* Adds `slope` times the gradient of the output that left this activity. */
void float_net_add_gradient(const FloatNet *net, const Samples *set, const Sample *sample,
                            const Activity *activity, float slope, FloatNet *gradient);
