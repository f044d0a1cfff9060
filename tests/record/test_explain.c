/* The words for a mistake, from given lines and without an engine. */
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/common/review.h"

/* Each side has a line along its own row, and one down column 10 or 12. */
#define CAMPS "10A=A 1A=I 12T=a 25T=i "

static const struct {
    const char *squares, *played, *best;
    int material;
    const char *words;
} MISTAKES[] = {
    {CAMPS "10J=I 12I=c 12J=c", "10J10K pass 12J11K 12I12K x10K", "10J10I pass", -1,
     "This loses the infantry on 10K: in turn 2 South plays 12J11K,12I12K,x10K, an attack of 14 "
     "against 6. "},
    {CAMPS "10J=K 12J=i", "10J11J pass x11J", "pass", -1,
     "This loses the cannon on 11J: in turn 2 South plays x11J, an attack of 4 against 0. North's "
     "10J11J gives up the line from the arsenal on 10A along column 10, which leaves 11J "
     "offline. "},
    {CAMPS "10J=K 12J=i 11E=r", "pass 11E10E x10J", "10J10I pass", -1,
     "This loses the cannon on 10J: in turn 2 South plays 11E10E,x10J, an attack of 4 against 0. "
     "South's 11E10E cuts the line from the arsenal on 10A along column 10, which leaves 10J "
     "offline. "},
    {CAMPS "20C=A{I} 21C=r", "20C19C pass 21C20C", "pass", -2,
     "This loses the arsenal on 20C: in turn 2 South plays 21C20C. South's 21C20C cuts all lines "
     "from 20C, which leaves 19C offline. "},
    /* The cannon is lost either way, so it is not the reason. */
    {CAMPS "11J=K 12J=i", "pass x11J", "1A2A pass x11J", -1, ""},
    {CAMPS "10J=I 11E=r", "pass 11E10E pass", "1A2A pass", 0,
     "South's 11E10E cuts the line from the arsenal on 10A along column 10, which leaves 10J "
     "offline. "},
    {CAMPS "10J=I 11J=x", "pass", "x11J", 0,
     "North could have taken the swift relay on 11J with x11J. "}};

static PlayLine line_of(Game *game, const char *actions) {
    Error error;
    ck_assert_msg(notation_play(game, span_of(actions), &error), "%s", error.message);
    PlayLine line = {.count = (int)game_step_count(game)};
    memcpy(line.actions, game_steps(game), game_step_count(game) * sizeof(Action));
    game_undo(game, game_step_count(game));
    return line;
}

START_TEST(a_mistake_is_put_in_words) {
    Game *game = kfen_read(span_of(fixture_board(MISTAKES[_i].squares, "").text),
                           rules_of_preset(PRESET_STANDARD), &(Error){{0}});
    PlayLine played = line_of(game, MISTAKES[_i].played);
    PlayLine best = line_of(game, MISTAKES[_i].best);
    Text text = {0};
    explain_mistake(&text, game_position(game), &played, &best, &(Bitboard){0});
    explain_missed_gain(&text, game_position(game), &played, &best);
    ck_assert_str_eq(text_string(&text), MISTAKES[_i].words);
    ck_assert_int_eq(explain_material(game_position(game), &played, 2), MISTAKES[_i].material);
    text_destroy(&text);
    game_destroy(game);
}

static double chances_at(int score) {
    return review_chances((TurnNote){.score_kind = SCORE_CENTI, .score = score});
}

START_TEST(an_infantry_counts_for_less_in_a_decided_game) {
    ck_assert_double_eq_tol(chances_at(0), 0.5, 1e-9);
    ck_assert_double_eq_tol(chances_at(100) + chances_at(-100), 1, 1e-9);
    ck_assert_double_gt(chances_at(0) - chances_at(-100), 0.1);
    ck_assert_double_lt(chances_at(900) - chances_at(800), 0.02);
    ck_assert_double_eq(review_chances((TurnNote){.score_kind = SCORE_MATE, .score = -3}), 0);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("explain");
    tcase_add_loop_test(tests, a_mistake_is_put_in_words, 0, CASES(MISTAKES));
    tcase_add_test(tests, an_infantry_counts_for_less_in_a_decided_game);
    Suite *suite = suite_create("explain");
    suite_add_tcase(suite, tests);
    return suite;
}
