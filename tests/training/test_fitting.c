/* The fit of the terms and the training of the net, on samples whose answers are known. */
#include "search/analysis.h"
#include "src/base/random.h"
#include "src/book/book.h"
#include "tests/support/suite.h"
#include "tools/train/fit.h"
#include "tools/train/float_net.h"
#include "tools/train/learn.h"
#include "tools/train/prior.h"

enum { POSITIONS = 150 };

/* An opening with a third of its units gone, so that the samples differ in material. */
static void trace_position(int number, const Weights *weights, Trace *trace) {
    static Distances distances;
    Random random = {(uint64_t)number};
    Setup setup;
    book_opening(1, (uint64_t)(number % 10), &setup);
    for (int square = 0; square < SQUARES; square++)
        if (!unit_is_relay(setup.cells[square].kind) && random_below(&random, 3) == 0)
            setup.cells[square] = (Cell){.terrain = setup.cells[square].terrain};
    Map map;
    Position position;
    position_init(&position, &map, &setup, rules_of_preset(PRESET_STANDARD));
    distances_update(&distances, &position);
    analysis_trace(&(Evaluator){.weights = weights, .distances = &distances}, &position,
                   simd_best(), trace);
}

/* Samples of positions that are worth exactly what `truth` says. */
static Samples samples_of(const Weights *truth) {
    Samples samples = {0};
    for (int number = 0; number < POSITIONS; number++) {
        Trace trace;
        trace_position(number, truth, &trace);
        ck_assert(samples_add(&samples, &trace, 0));
        Sample *sample = &samples.samples[number];
        sample->target =
            (float)expected_result(samples_terms_score(&samples, sample, truth) + trace.correction);
    }
    return samples;
}

static void make_cavalry_dear(Weights *weights) {
    prior_weights(weights);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        weights->value[role][TERM_MATERIAL][CAVALRY] += 400;
}

START_TEST(the_fit_finds_a_planted_weight) {
    Weights weights;
    make_cavalry_dear(&weights);
    Samples samples = samples_of(&weights);
    prior_weights(&weights);
    int guess = weights.value[ROLE_MOVER][TERM_MATERIAL][CAVALRY];
    double error = fit_error(&weights, &samples, 1);
    for (int step = 0; step < 3; step++)
        ck_assert(fit_weights(&weights, &samples, 1));
    ck_assert_double_lt(fit_error(&weights, &samples, 1), error / 2);
    ck_assert_int_gt(weights.value[ROLE_MOVER][TERM_MATERIAL][CAVALRY], guess + 150);
    samples_destroy(&samples);
}
END_TEST

START_TEST(the_net_learns_what_the_terms_miss_and_the_engine_runs_it) {
    Weights weights;
    make_cavalry_dear(&weights);
    Samples samples = samples_of(&weights);
    prior_weights(&weights);
    Learner *learner = learner_create(1);
    double before = learner_error(learner, &weights, &samples, 1);
    learner_study(learner, &weights, &samples, 1, 40000);
    double after = learner_error(learner, &weights, &samples, 1);
    ck_assert_double_lt(after, before * 0.8);

    Samples in_integers = samples_of(&weights);
    ck_assert_double_lt(learner_error(learner, &weights, &in_integers, 1), 0.01);
    samples_destroy(&in_integers);
    samples_destroy(&samples);
    learner_destroy(learner);
}
END_TEST

START_TEST(the_shipped_net_is_taken_up_again_unchanged) {
    Samples samples = samples_of(weights_shipped());
    Learner *learner = learner_create(1);
    ck_assert_double_gt(learner_error(learner, weights_shipped(), &samples, 1), 0.01);
    learner_adopt(learner, &weights_shipped()->net);
    ck_assert_double_lt(learner_error(learner, weights_shipped(), &samples, 1), 0.002);
    samples_destroy(&samples);
    learner_destroy(learner);
}
END_TEST

START_TEST(a_step_along_the_gradient_changes_the_output_as_it_says) {
    enum { COUNT = sizeof(FloatNet) / sizeof(float) };
    static FloatNet net;
    static FloatNet gradient;
    static Activity activity;
    float *weights = (float *)&net;
    const float *slopes = (const float *)&gradient;
    Random random = {1};
    for (int index = 0; index < COUNT; index++)
        weights[index] = (float)(random_below(&random, 201) - 100) / 2000;
    Samples samples = {0};
    Trace trace;
    trace_position(0, weights_shipped(), &trace);
    ck_assert(samples_add(&samples, &trace, 0));
    float before = float_net_run(&net, &samples, samples.samples, &activity);
    float_net_add_gradient(&net, &samples, samples.samples, &activity, 1, &gradient);

    const float wanted = 0.01F;
    float squares = 0;
    for (int index = 0; index < COUNT; index++)
        squares += slopes[index] * slopes[index];
    for (int index = 0; index < COUNT; index++)
        weights[index] += wanted * slopes[index] / squares;
    ck_assert_float_eq_tol(float_net_run(&net, &samples, samples.samples, &activity) - before,
                           wanted, wanted / 20);
    samples_destroy(&samples);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fitting");
    TCase *cases = tcase_create("fitting");
    tcase_add_test(cases, the_fit_finds_a_planted_weight);
    tcase_add_test(cases, the_net_learns_what_the_terms_miss_and_the_engine_runs_it);
    tcase_add_test(cases, the_shipped_net_is_taken_up_again_unchanged);
    tcase_add_test(cases, a_step_along_the_gradient_changes_the_output_as_it_says);
    suite_add_tcase(suite, cases);
    return suite;
}
