/* The trainer's nets and their gradients. */
#include "search/eval/policy.h"
#include "search/tactics/make_turn.h"
#include "src/game/board.h"
#include "tests/support/suite.h"
#include "tests/training/sample_games.h"
#include "tools/train/backprop.h"
#include "tools/train/fit.h"

#include <math.h>

static Error error;
static PlayedGame game;
static ValueSample values[MAX_GAME_TURNS];
static PolicySample moves[MAX_GAME_TURNS];
static float weights[WEIGHT_COUNT];
static Slope gradient[WEIGHT_COUNT];

static Scorer *prepare_samples(int *value_count) {
    ScratchPath path = sample_games_play(1, 0);
    Corpus corpus = sample_games_read(path.text);
    corpus_game(&corpus, 0, &game);
    corpus_destroy(&corpus);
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
        sample.victim = scorer->last.gain.score > 1 ? sample.victim : SAMPLE_UNITS;
        Prediction seen = backprop_value(weights, &sample, NULL);
        ck_assert_float_eq_tol(seen.logit * SCORE_PER_LOGIT,
                               (float)(static_score_total(scorer->last)), 25);
        Position before = position;
        make_turn(&before, &game.turns[turn].plan, &position);
    }
    scorer_destroy(scorer);
}
END_TEST

static void read_army(const SampleBoard *board, Role role, ArmyFeatures *army) {
    memcpy(army->traits, board->armies[role], ARMY_TRAITS);
    memcpy(army->common_traits, board->common[role], COMMON_TRAITS);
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
        memcpy(list.buckets[role], moves->buckets[role], SAMPLE_UNITS);
        read_army(&moves->board, role, &features.armies[role]);
    }
    for (; list.count < moves->count; list.count++)
        list.moves[list.count] = moves->moves[list.count].features;
    int rounded[MAX_MOVES];
    float logits[SAMPLE_MOVES];
    policy_evaluate(&net_shipped()->weights, &features, &list, rounded);
    backprop_policy(weights, moves, logits, NULL);
    for (int index = 0; index < list.count; index++)
        ck_assert_float_eq_tol(logits[index], (float)rounded[index] / POLICY_PER_LOGIT, 0.08F);
    scorer_destroy(scorer);
}
END_TEST

static double total_loss(const ValueSample *sample, Slope *sums) {
    float logits[SAMPLE_MOVES];
    return (double)backprop_value(weights, sample, sums).loss +
           backprop_policy(weights, moves, logits, sums);
}

START_TEST(each_tensors_gradient_is_the_slope_of_the_loss) {
    static Net net;
    int count = 0;
    scorer_destroy(prepare_samples(&count));
    net_randomize(&net, 1);
    weights_from_net(weights, &net);
    ValueSample sample = values[0];
    sample.victim = 2;
    sample.value = 1;
    total_loss(&sample, gradient);
    for (int number = 0; number < TENSORS; number++) {
        Tensor tensor = tensor_at(number);
        if (tensor.rate == 0)
            continue;
        size_t steepest = tensor.first;
        for (size_t index = steepest; index < tensor.first + tensor.count; index++)
            steepest = abs(gradient[index]) > abs(gradient[steepest]) ? index : steepest;
        const float nudge = 1e-3F;
        weights[steepest] += nudge;
        double higher = total_loss(&sample, NULL);
        weights[steepest] -= 2 * nudge;
        double slope = (higher - total_loss(&sample, NULL)) / (2 * nudge) * SLOPE_ONE;
        weights[steepest] += nudge;
        ck_assert_msg(fabs(slope / gradient[steepest] - 1) < 0.25, "%s: %f against %d", tensor.name,
                      slope, gradient[steepest]);
    }
}
END_TEST

static double miss_of(const Net *net, int count) {
    weights_from_net(weights, net);
    double sum = 0;
    for (int index = 0; index < count; index++)
        sum += pow(tanh(backprop_value(weights, &values[index], NULL).logit / 2.0) -
                       values[index].value,
                   2);
    return sum;
}

START_TEST(fitting_brings_a_new_net_nearer_to_its_games) {
    static Net net;
    int count = 0;
    scorer_destroy(prepare_samples(&count));
    Corpus corpus = sample_games_read(scratch_path("test.games").text);
    Team *team = team_create(2);
    net_randomize(&net, 1);
    double before = miss_of(&net, count);
    ck_assert_msg(fit_net(&net, &corpus, (FitSettings){30, 1, 4e-3F, true}, team, &error), "%s",
                  error.message);
    ck_assert_double_lt(miss_of(&net, count), 0.8 * before);
    team_destroy(team);
    corpus_destroy(&corpus);
}
END_TEST

START_TEST(the_tensors_cover_the_net_and_convert_without_loss) {
    static Net net;
    size_t next = 0;
    for (int index = 0; index < TENSORS; next += tensor_at(index++).count)
        ck_assert_uint_eq(tensor_at(index).first, next);
    ck_assert_uint_eq(next, WEIGHT_COUNT);
    weights_from_net(weights, net_shipped());
    weights_to_net(weights, &net);
    ck_assert_mem_eq(&net.weights, &net_shipped()->weights, sizeof net.weights);
}
END_TEST

/* The narrow net is the shipped one, less some of one size. */
START_TEST(widening_changes_no_score_and_leaves_no_neuron_dead) {
    static Net narrow;
    static Net wide;
    static PolicySample narrow_moves[MAX_GAME_TURNS];
    int count = 0;
    Scorer *scorer = prepare_samples(&count);
    narrow = *net_shipped();
    narrow.shape.sizes[_i] -= int_min(narrow.shape.sizes[_i], 2);
    Text bytes = {0};
    net_encode(&narrow, &bytes);
    ck_assert_msg(net_decode(text_span(&bytes), &narrow, &error), "%s", error.message);
    text_destroy(&bytes);
    wide = narrow;
    net_widen(&wide, 1);
    Shape whole = shape_of_build();
    ck_assert_mem_eq(&wide.shape, &whole, sizeof whole);
    ck_assert(wide.weights.unit_traits[0][0][UNIT_NEURONS - 1] ||
              wide.weights.unit_traits[0][1][UNIT_NEURONS - 1]);
    ck_assert(wide.weights.army_traits[0][0][0][HEAD_NEURONS - 1] ||
              wide.weights.head_layer[0][0][HEAD_NEURONS - 1]);

    float sums[2] = {0};
    for (int which = 0; which < 2; which++) {
        const Net *net = which ? &wide : &narrow;
        scorer_set_net(scorer, net);
        weights_from_net(weights, net);
        samples_of_values(&game, scorer, true, values);
        samples_of_moves(&game, scorer, &(Random){1}, 100, narrow_moves);
        float logits[SAMPLE_MOVES];
        sums[which] = backprop_policy(weights, narrow_moves, logits, NULL);
        for (int turn = 0; turn < count; turn++)
            sums[which] += values[turn].value;
    }
    ck_assert_float_eq(sums[0], sums[1]);
    scorer_destroy(scorer);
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
    tcase_add_loop_test(cases, widening_changes_no_score_and_leaves_no_neuron_dead, 0, SIZES);
    suite_add_tcase(suite, cases);
    return suite;
}
