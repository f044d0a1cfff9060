/* Every path against the reference, in random positions under random switches. SCENES in the
 * environment sets how many, for a longer hunt. */
#include "tests/game/lockstep.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <stdio.h>

enum { USUAL_SCENES = 400, ACTIONS_PER_GAME = 30 };

typedef struct {
    Lockstep game;
    Random random;
    char label[32];
} Trial;

/* How often the games reached each rule, which shows that the comparison tests something. */
typedef struct {
    int endings[END_AGREEMENT + 1];
    int captures, retreats, spent_attacks, idle_retreaters, full_armies;
} Tally;

static int scene_count(void) {
    const char *text = getenv("SCENES");
    return text ? int_max((int)strtol(text, NULL, 10), USUAL_SCENES) : USUAL_SCENES;
}

static void trial_init(Trial *trial, int seed) {
    trial->random = (Random){(uint64_t)seed};
    snprintf(trial->label, sizeof trial->label, "seed %d", seed);
    Rules rules = scene_rules(&trial->random);
    Setup setup;
    scene_setup(&trial->random, rules, &setup);
    lockstep_init(&trial->game, &setup, rules, trial->label);
}

static int unit_count(const Position *position, Side side) {
    return bits_count(position->armies[side].alive);
}

static void play_random_game(Trial *trial, Tally *tally) {
    const Position *position = &trial->game.positions[SIMD_PORTABLE];
    tally->full_armies += unit_count(position, NORTH) == MAX_UNITS;
    while (trial->game.steps < ACTIONS_PER_GAME && !outcome_is_over(position->outcome)) {
        ActionList list;
        reference_list_actions(&trial->game.reference, &list);
        Side defender = side_other(position->turn.side);
        int before = unit_count(position, defender);
        lockstep_play(&trial->game, scene_action(&trial->random, &list));
        tally->captures += unit_count(position, defender) < before;
        tally->retreats += position->turn.must_retreat != NO_SQUARE;
        tally->spent_attacks += position->turn.attack_spent;
        tally->idle_retreaters += position->turn.retreated != NO_SQUARE;
    }
    tally->endings[position->outcome.condition]++;
}

START_TEST(games_agree_after_every_action) {
    Tally tally = {0};
    for (int seed = 0; seed < scene_count(); seed++) {
        Trial trial;
        trial_init(&trial, seed);
        play_random_game(&trial, &tally);
    }
    ck_assert_int_gt(tally.captures, 200);
    ck_assert_int_gt(tally.retreats, 20);
    ck_assert_int_gt(tally.spent_attacks, 20);
    ck_assert_int_gt(tally.idle_retreaters, 20);
    ck_assert_int_gt(tally.full_armies, 10);
    for (EndCondition ending = END_NONE; ending <= END_NETWORK_COLLAPSE; ending++)
        ck_assert_msg(tally.endings[ending] > 0, "no game was %s", outcome_condition_name(ending));
}
END_TEST

START_TEST(perft_agrees) {
    uint64_t total = 0;
    for (int seed = 0; seed < scene_count() / 4; seed++) {
        Trial trial;
        trial_init(&trial, -1 - seed);
        total += lockstep_perft(&trial.game, lockstep_perft(&trial.game, 1) < 30 ? 3 : 2);
    }
    ck_assert_uint_gt(total, 100000);
}
END_TEST

/* Tries every attack, and every move of up to three steps from each unit and some other squares. */
static int count_allowed_moves(const Lockstep *game) {
    int moves = 0;
    for (int from = 0; from < SQUARES; from++) {
        bool occupied = game->reference.setup.cells[from].occupied;
        if (!occupied && from % 50 != 0)
            continue;
        lockstep_allows(game, action_attack((Square)from));
        for (int to = 0; to < SQUARES; to++)
            if (square_distance((Square)from, (Square)to) <= 3 || abs(from - to) <= 2)
                moves += lockstep_allows(game, action_move((Square)from, (Square)to));
    }
    return moves;
}

START_TEST(exactly_the_listed_moves_are_allowed) {
    for (int seed = 0; seed < scene_count() / 4; seed++) {
        Trial trial;
        trial_init(&trial, seed);
        ActionList list;
        reference_list_actions(&trial.game.reference, &list);
        int listed = 0;
        for (int index = 0; index < list.count; index++)
            listed += list.actions[index].kind == ACTION_MOVE;
        ck_assert_int_eq(count_allowed_moves(&trial.game), listed);
        lockstep_allows(&trial.game, action_plain(ACTION_PASS));
        if (lockstep_allows(&trial.game, action_plain(ACTION_ENTER_BATTLE)))
            lockstep_play(&trial.game, action_plain(ACTION_ENTER_BATTLE));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("random games");
    TCase *cases = tcase_create("against the reference");
    tcase_set_timeout(cases, 0.3 * scene_count());
    tcase_add_test(cases, games_agree_after_every_action);
    tcase_add_test(cases, perft_agrees);
    tcase_add_test(cases, exactly_the_listed_moves_are_allowed);
    suite_add_tcase(suite, cases);
    return suite;
}
