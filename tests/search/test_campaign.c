/* Finishing: a side that is far ahead marches, takes the arsenals, and keeps its own. */
#include "search/campaign/campaign.h"
#include "search/campaign/roles.h"
#include "src/game/army.h"
#include "src/game/makemove.h"
#include "tests/search/stage.h"
#include "tests/support/expect.h"
#include "tests/support/pieces.h"
#include "tests/support/suite.h"

static int north_unit_on(const Position *position, const char *square) {
    return army_unit_at(&position->armies[NORTH], pieces_square(span_of(square)));
}

static const Distances *distances_of(const Position *position) {
    static Distances distances;
    distances_update(&distances, position);
    return &distances;
}

START_TEST(it_marches_across_the_board_and_wins_under_each_rule_set) {
    Stage stage;
    stage_pieces(&stage, "A3B R3C X4C C3D C4D W5D I5C I2D a22S a3T i22R i21R");
    const Position *position = stage_rules(&stage, (Preset)_i);
    Searcher *searcher = searcher_create(1);
    while (!outcome_is_over(position->outcome) && position->turn.number < 120) {
        SearchLimits limits = {.nodes = position->turn.side == NORTH ? 200 : 10};
        play_checked(&stage.position,
                     search_with(searcher, position, limits, usual_settings()).line.turns);
    }
    ck_assert(outcome_is_win(position->outcome));
    ck_assert_int_eq(position->outcome.winner, NORTH);
    searcher_destroy(searcher);
}
END_TEST

START_TEST(an_arsenal_outweighs_a_whole_turn_of_marching) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A5A C5R C5H C5G C5F C5E C5D a5T a25T i25A");
    Campaign campaign;
    campaign_plan(&campaign, distances_of(position), position, (Outlook){2000, 0}, &(Patience){0});
    Position marched = *position;
    for (int row = 'H' - 'A'; row > 'C' - 'A'; row--)
        make_action(&marched, action_move(square_at(row, 4), square_at(row + 2, 4)));
    Position raided = *position;
    make_action(&raided, action_move(square_at('R' - 'A', 4), square_at('T' - 'A', 4)));
    ck_assert_int_gt(campaign_progress(&campaign, &marched), 0);
    ck_assert_int_gt(campaign_progress(&campaign, &raided), campaign_progress(&campaign, &marched));
}
END_TEST

START_TEST(the_spearhead_is_the_swiftest_and_outnumbers_the_enemy) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A5A I5F C5E C5D C5C W5B a5T i5S");
    UnitSet spearhead = roles_spearhead(position, distances_of(position)->walk[square_at(19, 4)]);
    const Army *army = &position->armies[NORTH];
    ck_assert_uint_eq(spearhead, army->swift);
}
END_TEST

static const struct {
    const char *pieces, *guard;
} GUARDS[] = {
    {"A10A I10E I10M a1T r16A", "10E"}, /* the nearest that is in time */
    {"A10A I10E R10C a1T r16A", "10E"}, /* a relay is spared */
    {"A10A I10M R10E a1T r16A", "10E"}, /* but not in need */
    {"A10A I10E a1T r25T", NULL},       /* no raider is near */
    {"A10A A1A I10E a1T r16A", NULL},   /* it is not the last arsenal */
    {"A10A I10M a1T r13A", NULL},       /* nobody is in time */
    {"A10A I10E a1T r25T c13B", NULL},  /* offline cavalry cannot move */
};

START_TEST(the_last_arsenal_gets_a_guard) {
    Stage stage;
    const Position *position = stage_pieces(&stage, GUARDS[_i].pieces);
    ck_assert_int_eq(roles_guard(distances_of(position), position),
                     GUARDS[_i].guard ? north_unit_on(position, GUARDS[_i].guard) : NO_UNIT);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("campaign");
    TCase *cases = tcase_create("campaign");
    tcase_add_loop_test(cases, it_marches_across_the_board_and_wins_under_each_rule_set, 0,
                        PRESETS);
    tcase_add_test(cases, an_arsenal_outweighs_a_whole_turn_of_marching);
    tcase_add_test(cases, the_spearhead_is_the_swiftest_and_outnumbers_the_enemy);
    tcase_add_loop_test(cases, the_last_arsenal_gets_a_guard, 0, CASES(GUARDS));
    suite_add_tcase(suite, cases);
    return suite;
}
