/* What each switch changes, with the others as the standard rules have them. */
#include "tests/game/example.h"
#include "tests/support/suite.h"

typedef struct {
    RuleSwitch rule;
    Example example;
    int when_on, when_off;
} Case;

/* clang-format off */

#define WAVE HOMES "I5A R5B I6J "
#define TWO_RAIDS HOMES "I9A a10A I11A a12A i11B"
#define PUSH HOMES "R1J C24J i25J"
/* After 11 against 10, South's rider on 25J retreats to 24K: next to 23J, with 25L behind it. */
#define PUSHED_RIDER HOMES "R1J I23J C24J c25J c25L"
/* North's relay lights row E, and South's relay column 12. */
#define FIELD HOMES "R1E r12T "

static const Case CASES[] = {
    {RULE_NETWORKS, {HOMES "I10E", "", is_online, "10E"}, false, true},
    {RULE_NETWORKS, {HOMES, "", is_lit_by_north, "2A"}, true, false},
    {RULE_NETWORKS, {NORTH_HOME "I9A a10A i10C", "9A10A", ending, ""}, END_ARSENAL_DESTRUCTION, END_NONE},
    {RULE_ADJACENT_RELAYS_RADIATE, {HOMES "I5A R5B", "", is_lit_by_north, "5J"}, true, false},
    {RULE_ADJACENT_RELAYS_RADIATE, {HOMES "I5A R5B", "", is_online, "5B"}, true, true},
    {RULE_LATE_RELAYS_RADIATE, {WAVE "X6C", "", is_online, "6J"}, true, false},
    {RULE_LATE_RELAYS_RADIATE, {WAVE "X6C", "", is_online, "6C"}, true, true},
    {RULE_LATE_RELAYS_RADIATE, {WAVE "X6B", "", is_online, "6J"}, true, true},
    {RULE_RELAYS_ARE_TROOPS, {HOMES "r3A I5A", "", is_online, "5A"}, false, true},
    {RULE_RELAYS_ARE_TROOPS, {HOMES "R9A a10A", "9A10A", terrain_on, "10A"}, TERRAIN_PLAIN, TERRAIN_SOUTH_ARSENAL},
    {RULE_RELAYS_ARE_TROOPS, {NORTH_HOME "a25T r25T", "", ending, ""}, END_NONE, END_UNIT_ELIMINATION},
    {RULE_RIDE_THROUGH_COVER, {HOMES "C5E I6F", "", is_allowed, "5E7G"}, true, false},
    {RULE_RIDE_THROUGH_COVER, {HOMES "X12E", "", is_allowed, "12E14E"}, false, true},
    {RULE_ARSENAL_ENDS_TURN, {TWO_RAIDS, "9A10A", turn_number, ""}, 2, 1},
    {RULE_ARSENAL_ENDS_TURN, {TWO_RAIDS, "9A10A", is_allowed, "11A10B"}, false, true},
    {RULE_ARSENAL_ENDS_TURN, {TWO_RAIDS, "9A10A", is_allowed, "11A12A"}, false, false},
    {RULE_ARSENAL_ENDS_TURN, {TWO_RAIDS, "9A10A", is_allowed, "x11B"}, false, false},
    {RULE_ARSENAL_ENDS_TURN, {NORTH_HOME "I9A a10A i10C", "9A10A", turn_number, ""}, 2, 2},
    {RULE_MOUNTAINS_BLOCK_FIRE, {FIELD "I10E m11E i12E", "", attack_on, "12E"}, 0, 4},
    {RULE_MOUNTAINS_BLOCK_FIRE, {FIELD "i12E m12F i12G", "", defense_on, "12E"}, 0, 6},
    {RULE_ENEMIES_BLOCK_FIRE, {FIELD "I10E i11E i12E", "", attack_on, "12E"}, 0, 4},
    {RULE_ENEMIES_BLOCK_FIRE, {FIELD "i12E I12F i12G", "", defense_on, "12E"}, 0, 6},
    {RULE_ANY_CAVALRY_CHARGES, {FIELD "C9E f10E C10E C11E i12E", "", attack_on, "12E"}, 21, 11},
    {RULE_ANY_CAVALRY_CHARGES, {HOMES "C10E C11E i12E", "", attack_on, "12E"}, 6, 0},
    {RULE_RELAYS_SUPPORT, {FIELD "i12E x12G", "", defense_on, "12E"}, 7, 6},
    {RULE_RELAYS_SUPPORT, {FIELD "i12E x12H", "", defense_on, "12E"}, 6, 6},
    {RULE_RELAYS_SUPPORT, {HOMES "i12E x14E", "", defense_on, "12E"}, 0, 0},
    {RULE_TERRAIN_PER_UNIT, {FIELD "f12E c12E", "", defense_on, "12E"}, 5, 9},
    {RULE_TERRAIN_PER_UNIT, {FIELD "f12E w12E", "", defense_on, "12E"}, 12, 12},
    {RULE_TERRAIN_PER_UNIT, {FIELD "i12E p12F i12F", "", defense_on, "12E"}, 14, 12},
    {RULE_TERRAIN_PER_UNIT, {HOMES "f12E i12E", "", defense_on, "12E"}, 0, 4},
    {RULE_RETREATER_ATTACKS, {PUSH, "x25J 25J25K", attack_on, "24J"}, 4, 0},
    {RULE_RETREATER_ATTACKS, {PUSH, "x25J 25J25K pass pass", attack_on, "24J"}, 4, 4},
    {RULE_RETREATER_ATTACKS, {PUSHED_RIDER, "x25J 25J24K", attack_on, "23J"}, 14, 4},
    {RULE_OFFLINE_RETREATS, {FIELD "K13E f15E i15E", "x15E", is_occupied, "15E"}, true, false},
    {RULE_COLLAPSE_LOSES, {NORTH_HOME "a25T i10C", "", ending, ""}, END_NETWORK_COLLAPSE, END_NONE},
    {RULE_RIDES_ZIGZAG, {HOMES "C5E m5F", "", is_allowed, "5E5G"}, true, false},
    {RULE_RIDES_ZIGZAG, {HOMES "C5E m5F", "", is_allowed, "5E6G"}, true, true},
    {RULE_RIDES_ZIGZAG, {HOMES "C5E m4F m6F", "", is_allowed, "5E5G"}, true, true},
    {RULE_RELAYS_TOUCH, {HOMES "I5A R5B", "", is_online, "5B"}, true, false},
    {RULE_RELAYS_TOUCH, {HOMES "I7A R7B I7C", "", is_online, "7C"}, true, false},
    {RULE_RELAYS_TOUCH, {HOMES "R7A I9B I8B", "", is_online, "9B"}, true, true},
};

/* clang-format on */

enum { CASE_COUNT = sizeof CASES / sizeof *CASES };

START_TEST(switch_has_its_effect) {
    const Case *test = &CASES[_i];
    const char *name = rules_switch_name(test->rule);
    Rules on = rules_of_choice((RuleChoice){.forced_on = (Rules)bit(test->rule)});
    Rules off = rules_of_choice((RuleChoice){.forced_off = (Rules)bit(test->rule)});
    ck_assert_int_eq(example_answer(&test->example, on, name), test->when_on);
    ck_assert_int_eq(example_answer(&test->example, off, name), test->when_off);
}
END_TEST

START_TEST(every_switch_has_a_case_that_it_decides) {
    uint32_t decisive = 0;
    for (int index = 0; index < CASE_COUNT; index++)
        if (CASES[index].when_on != CASES[index].when_off)
            decisive |= bit(CASES[index].rule);
    ck_assert_uint_eq(decisive, bit(RULE_SWITCHES) - 1);
}
END_TEST

START_TEST(presets_set_their_switches) {
    static const char *const expected[PRESETS] = {
        [PRESET_STANDARD] = "1111111100010111",
        [PRESET_PYKRIEG] = "1101110110011011",
        [PRESET_DEBORD] = "1010001001100011",
    };
    char found[RULE_SWITCHES + 1] = "";
    for (RuleSwitch rule = RULE_NETWORKS; rule < RULE_SWITCHES; rule++)
        found[rule] = rules_have(rules_of_preset(_i), rule) ? '1' : '0';
    ck_assert_str_eq(found, expected[_i]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("switches");
    TCase *cases = tcase_create("on and off");
    tcase_add_loop_test(cases, switch_has_its_effect, 0, CASE_COUNT);
    tcase_add_test(cases, every_switch_has_a_case_that_it_decides);
    tcase_add_loop_test(cases, presets_set_their_switches, 0, PRESETS);
    suite_add_tcase(suite, cases);
    return suite;
}
