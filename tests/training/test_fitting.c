/* The trainer's nets and their gradients. */
#include "search/turns/make_turn.h"
#include "search/turns/policy.h"
#include "tests/support/suite.h"
#include "tests/training/sample_games.h"
#include "tools/train/backprop.h"
#include "tools/train/fit.h"

#include <math.h>

static Error error;
static PlayedGame game;
static ValueSample values[MAX_GAME_TURNS];
static PolicySample moves[MAX_GAME_TURNS];
static float weights[WEIGHT_COUNT], gradient[WEIGHT_COUNT];

static Scorer *prepare_samples(int *value_count) {
    ScratchPath path = sample_games_play(1, 0);
    sample_games_read(path.text, &game, &error);
    Scorer *scorer = scorer_create(net_shipped());
    *value_count = samples_of_values(&game, scorer, true, values);
    ck_assert_int_gt(samples_of_moves(&game, scorer, &(Random){1}, 100, moves), 0);
    weights_from_net(weights, net_shipped());
    return scorer;
}

START_TEST(the_float_value_net_agrees_with_the_engines) {
    int count = 0;
    Scorer *scorer = prepare_samples(&count);
    Map map;
    Position position;
    position_init(&position, &map, &game.start, game.rules);
    for (int turn = 0; turn < count; turn++) {
        scorer_score(scorer, &position);
        ValueSample sample = values[turn];
        sample.victim = scorer->prize.score > 1 ? sample.victim : SAMPLE_UNITS;
        ck_assert_float_eq_tol(backprop_value(weights, &sample, NULL) * SCORE_PER_LOGIT,
                               (float)(scorer->calm + scorer->prize.score), 20);
        Position before = position;
        make_turn(&before, &game.turns[turn].plan, &position);
    }
    scorer_destroy(scorer);
}
END_TEST

static void read_army(const SampleBoard *board, Role role, ArmyFeatures *army) {
    memcpy(army->traits, board->armies[role], ARMY_TRAITS);
    for (int index = 0; index < SAMPLE_UNITS; index++) {
        const SampleUnit *unit = &board->units[role][index];
        army->alive |= unit->alive ? bit(index) : 0;
        army->row[index] = unit->row;
        army->column[index] = unit->column;
        for (int trait = 0; trait < UNIT_TRAITS; trait++)
            army->unit_traits[trait][index] = unit->traits[trait];
    }
}

START_TEST(the_float_policy_agrees_with_the_engines) {
    int count = 0;
    Scorer *scorer = prepare_samples(&count);
    game.count = 1;
    game.turns[0].explored = false;
    ck_assert_int_eq(samples_of_moves(&game, scorer, &(Random){1}, 100, moves), 1);
    static MoveList list;
    static Features features;
    list.stage = moves->stage;
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        memcpy(list.looks[role], moves->looks[role], SAMPLE_UNITS);
        read_army(&moves->board, role, &features.armies[role]);
    }
    for (; list.count < moves->count; list.count++)
        list.moves[list.count] = moves->moves[list.count].features;
    int rounded[MAX_MOVES];
    float logits[SAMPLE_MOVES];
    policy_evaluate(&net_shipped()->policy, &features, &list, rounded);
    backprop_policy(weights, moves, logits, NULL);
    for (int index = 0; index < list.count; index++)
        ck_assert_float_eq_tol(logits[index], (float)rounded[index] / POLICY_PER_LOGIT, 0.08F);
    scorer_destroy(scorer);
}
END_TEST

static double total_loss(const ValueSample *sample, float *sums) {
    float logits[SAMPLE_MOVES];
    double logit = backprop_value(weights, sample, sums);
    return log1p(exp(logit)) - logit * (sample->target + 1) / 2 +
           backprop_policy(weights, moves, logits, sums);
}

START_TEST(each_tensors_gradient_is_the_slope_of_the_loss) {
    int count = 0;
    scorer_destroy(prepare_samples(&count));
    ValueSample sample = values[0];
    sample.victim = 2;
    sample.target = 1;
    total_loss(&sample, gradient);
    for (const Tensor *tensor = tensor_at(0); tensor < tensor_at(0) + TENSORS; tensor++) {
        size_t steepest = tensor->first;
        for (size_t index = steepest; index < tensor->first + tensor->count; index++)
            steepest = fabsf(gradient[index]) > fabsf(gradient[steepest]) ? index : steepest;
        const float nudge = 5e-4F;
        weights[steepest] += nudge;
        double higher = total_loss(&sample, NULL);
        weights[steepest] -= 2 * nudge;
        double slope = (higher - total_loss(&sample, NULL)) / (2 * nudge);
        weights[steepest] += nudge;
        ck_assert_msg(fabs(slope / gradient[steepest] - 1) < 0.25, "%s: %f against %f",
                      tensor->name, slope, gradient[steepest]);
    }
}
END_TEST

static double miss_of(const Net *net, int count) {
    weights_from_net(weights, net);
    double sum = 0;
    for (int index = 0; index < count; index++)
        sum += pow(tanh(backprop_value(weights, &values[index], NULL) / 2.0) - values[index].target,
                   2);
    return sum;
}

START_TEST(fitting_brings_a_new_net_nearer_to_its_games) {
    int count = 0;
    scorer_destroy(prepare_samples(&count));
    ScratchPath path = scratch_path("test.games");
    Net *net = net_create(&error);
    net_randomize(net, 1);
    double before = miss_of(net, count);
    FitSettings settings = {{(char *[]){path.text}, 1}, 20, 2, 1, 4e-3F, true};
    ck_assert_msg(fit_net(net, &settings, &error), "%s", error.message);
    ck_assert_double_lt(miss_of(net, count), 0.8 * before);
    net_destroy(net);
}
END_TEST

START_TEST(the_tensors_cover_the_net_and_convert_without_loss) {
    size_t next = 0;
    for (int index = 0; index < TENSORS; next += tensor_at(index++)->count)
        ck_assert_uint_eq(tensor_at(index)->first, next);
    ck_assert_uint_eq(next, WEIGHT_COUNT);
    Net *net = net_create(&error);
    weights_from_net(weights, net_shipped());
    weights_to_net(weights, net);
    ck_assert_mem_eq(net, net_shipped(), offsetof(Net, calibration));
    net_destroy(net);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fitting");
    TCase *cases = tcase_create("fitting");
    tcase_add_checked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, the_float_value_net_agrees_with_the_engines);
    tcase_add_test(cases, the_float_policy_agrees_with_the_engines);
    tcase_add_test(cases, each_tensors_gradient_is_the_slope_of_the_loss);
    tcase_add_test(cases, fitting_brings_a_new_net_nearer_to_its_games);
    tcase_add_test(cases, the_tensors_cover_the_net_and_convert_without_loss);
    suite_add_tcase(suite, cases);
    return suite;
}
