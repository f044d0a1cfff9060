/* What position_key tells apart, and what it takes to be the same. */
#include "tests/game/example.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#define PIECES HOMES "I5A I7A C9A "

typedef struct {
    const char *pieces, *actions;
} Line;

static const struct {
    const char *what;
    Line first, second;
    bool same;
} PAIRS[] = {
    {"the order of moves", {PIECES, "5A5B 7A7B"}, {PIECES, "7A7B 5A5B"}, true},
    {"which twin went where", {PIECES, "5A6A 7A6B"}, {PIECES, "5A6B 7A6A"}, true},
    {"the turn's number", {PIECES, ""}, {PIECES, "pass pass"}, true},
    {"who moved, in battle", {HOMES "I5A", "5A6A battle"}, {HOMES "I6A", "battle"}, true},
    {"the side to move", {PIECES, ""}, {PIECES, "pass"}, false},
    {"the phase", {PIECES, ""}, {PIECES, "battle"}, false},
    {"whether a unit moved", {HOMES "I5A", "5A6A"}, {HOMES "I6A", ""}, false},
    {"which unit moved", {HOMES "I5A I8A", "5A6A"}, {HOMES "I6A I9A", "9A8A"}, false},
    {"a unit's kind", {HOMES "I5A", ""}, {HOMES "K5A", ""}, false},
    {"a unit's side", {HOMES "I5A", ""}, {HOMES "i5A", ""}, false},
    {"the terrain", {HOMES "p5A", ""}, {HOMES "f5A", ""}, false},
    {"an arsenal", {HOMES "A5A", ""}, {HOMES, ""}, false},
    {"an arsenal's side", {HOMES "A5A", ""}, {HOMES "a5A", ""}, false},
    {"a retreat", {HOMES "R1J C24J i25J", "x25J"}, {HOMES "R1J C24J i25J", "pass"}, false},
};

static uint64_t key_of(const Setup *setup, Rules rules) {
    Map map;
    Position position;
    position_init(&position, &map, setup, rules);
    return position_key(&position);
}

static uint64_t key_after(Line line) {
    Setup setup;
    pieces_setup(line.pieces, &setup);
    Lockstep game;
    lockstep_init(&game, &setup, rules_of_preset(PRESET_STANDARD), line.actions);
    example_play(&game, line.actions);
    return position_key(&game.positions[simd_best()]);
}

START_TEST(keys_of_a_pair) {
    bool same = key_after(PAIRS[_i].first) == key_after(PAIRS[_i].second);
    ck_assert_msg(same == PAIRS[_i].same, "%s", PAIRS[_i].what);
}
END_TEST

START_TEST(each_switch_changes_the_key) {
    Setup setup;
    pieces_setup(PIECES, &setup);
    Rules standard = rules_of_preset(PRESET_STANDARD);
    for (int rule = 0; rule < RULE_SWITCHES; rule++)
        ck_assert_uint_ne(key_of(&setup, standard), key_of(&setup, (Rules)(standard ^ bit(rule))));
}
END_TEST

START_TEST(a_spent_attack_and_an_idle_retreater_change_the_key) {
    Rules rules = rules_of_preset(PRESET_DEBORD);
    Setup plain;
    pieces_setup(PIECES, &plain);
    Action move = example_action("4A5A");
    plain.turn.moves[plain.turn.move_count++] = (Move){move.from, move.to};
    Setup spent = plain;
    spent.turn.attack_spent = true;
    Setup retreated = plain;
    retreated.turn.retreated = move.to;
    ck_assert_uint_ne(key_of(&plain, rules), key_of(&spent, rules));
    ck_assert_uint_ne(key_of(&plain, rules), key_of(&retreated, rules));
}
END_TEST

/* Setting a position up afresh numbers its units anew, and leaves out the dead. */
START_TEST(the_key_does_not_depend_on_the_way_there) {
    Random random = {_i};
    Rules rules = scene_rules(&random);
    Setup setup;
    scene_setup(&random, rules, &setup);
    Map map;
    Position position;
    position_init(&position, &map, &setup, rules);
    for (int step = 0; step < 40 && !outcome_is_over(position.outcome); step++) {
        uint64_t before = position_key(&position);
        ActionList list;
        position_legal_actions(&position, &list);
        position_play(&position, scene_action(&random, &list));
        ck_assert_uint_ne(position_key(&position), before);
    }
    position_describe(&position, &setup);
    ck_assert_uint_eq(position_key(&position), key_of(&setup, rules));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("keys");
    TCase *cases = tcase_create("hashing");
    tcase_add_loop_test(cases, keys_of_a_pair, 0, sizeof PAIRS / sizeof *PAIRS);
    tcase_add_test(cases, each_switch_changes_the_key);
    tcase_add_test(cases, a_spent_attack_and_an_idle_retreater_change_the_key);
    tcase_add_loop_test(cases, the_key_does_not_depend_on_the_way_there, 0, 12);
    suite_add_tcase(suite, cases);
    return suite;
}
