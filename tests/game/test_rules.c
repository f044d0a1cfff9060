/* The standard rules, one sentence of docs/rules.md at a time. */
#include "tests/game/example.h"
#include "tests/support/suite.h"

typedef struct {
    const char *rule;
    Example example;
    int answer;
} Case;

/* clang-format off */

/* North's arsenal on 1A lights row A, column 1 and the diagonal through 5E. */
static const Case NETWORK[] = {
    {"an arsenal lights its own square", {HOMES, "", is_lit_by_north, "1A"}, true},
    {"a row runs to the edge", {HOMES, "", is_lit_by_north, "25A"}, true},
    {"a column runs to the edge", {HOMES, "", is_lit_by_north, "1T"}, true},
    {"a diagonal runs to the edge", {HOMES, "", is_lit_by_north, "20T"}, true},
    {"a line does not wrap around", {"A5A I5A" SOUTH_HOME, "", is_lit_by_north, "1B"}, false},
    {"a unit on a line is online", {HOMES "I5E", "", is_online, "5E"}, true},
    {"a unit beside a line is offline", {HOMES "I5F", "", is_online, "5F"}, false},
    {"a mountain ends a line", {HOMES "m3A I5A", "", is_online, "5A"}, false},
    {"a pass and a fortress do not", {HOMES "p3A f4A I5A", "", is_online, "5A"}, true},
    {"a friend does not", {HOMES "I3A I5A", "", is_online, "5A"}, true},
    {"an enemy does, even offline", {HOMES "i3A I5A", "", is_online, "5A"}, false},
    {"the enemy's own square is dark", {HOMES "i3A", "", is_lit_by_north, "3A"}, false},
    {"a lit relay radiates", {HOMES "R5A I5J", "", is_online, "5J"}, true},
    {"relays chain", {HOMES "R5A X5J I15J", "", is_online, "15J"}, true},
    {"an offline relay does not radiate", {HOMES "R5C I5J", "", is_online, "5J"}, false},
    {"contact chains", {HOMES "I5A I5B I6C I7D", "", is_online, "7D"}, true},
    {"contact with an enemy is none", {HOMES "i5B I5C", "", is_online, "5C"}, false},
    {"a move breaks contact", {HOMES "I5A I6B", "5A4A", is_online, "6B"}, false},
    {"a move cuts the enemy at once", {HOMES "i25J I24L R1L", "24L25L", is_online, "25J"}, false},
    {"a capture reopens a line", {HOMES "I2A i3A I9A", "x3A", is_online, "9A"}, true},
    {"a lost relay goes dark", {HOMES "R25A I20F i25C", "pass x25A", is_online, "20F"}, false},
    {"an offline unit does not move", {HOMES "C10E", "", destination_count, "10E"}, 0},
    {"an offline unit does not attack", {HOMES "K10E i11E", "", attack_on, "11E"}, 0},
    {"an offline unit does not defend", {HOMES "K10E", "", defense_on, "10E"}, 0},
    {"an offline unit does not support", {HOMES "I10A I10C", "", defense_on, "10A"}, 6},
    {"an offline unit is supported", {HOMES "I10A I10C", "", defense_on, "10C"}, 6},
    {"an offline relay moves", {HOMES "R10E", "", destination_count, "10E"}, 8},
    {"an offline relay defends", {HOMES "R10E", "", defense_on, "10E"}, 1},
    {"an offline swift relay needs cover", {HOMES "X12E", "", destination_count, "12E"}, 8},
    {"a line gives that cover", {HOMES "X12B", "", is_allowed, "12B14A"}, true},
};

#define SIX_MOVERS HOMES "I3A I5A I7A I9A I11A I13A"
#define FIVE_MOVES "3A3B 5A5B 7A7B 9A9B 11A11B"
/* 7 against 6: South's infantry on 25J has to retreat. */
#define PUSH HOMES "R1J C24J i25J"
#define RAID HOMES "I9A a10A"

static const Case TURN[] = {
    {"infantry moves one step", {HOMES "I5E", "", destination_count, "5E"}, 8},
    {"a cannon moves one step", {HOMES "K5E", "", destination_count, "5E"}, 8},
    {"a relay moves one step", {HOMES "R5E", "", destination_count, "5E"}, 8},
    {"cavalry moves two", {HOMES "C5E", "", destination_count, "5E"}, 24},
    {"a swift cannon moves two", {HOMES "W5E", "", destination_count, "5E"}, 24},
    {"a swift relay moves two", {HOMES "X5E", "", destination_count, "5E"}, 24},
    {"moves stay on the board", {HOMES "C1T", "", destination_count, "1T"}, 8},
    {"a mountain is not entered", {HOMES "I5E m6E", "", is_allowed, "5E6E"}, false},
    {"a friend's square is not entered", {HOMES "I5E I6E", "", is_allowed, "5E6E"}, false},
    {"an enemy's square is not entered", {HOMES "I5E i6E", "", is_allowed, "5E6E"}, false},
    {"a mountain is not crossed", {HOMES "C5E m6F", "", is_allowed, "5E7G"}, false},
    {"an enemy is not crossed", {HOMES "C5E i6F", "", is_allowed, "5E7G"}, false},
    {"a two-step move may bend", {HOMES "C5E m6E", "", is_allowed, "5E7E"}, true},
    {"a unit moves once", {HOMES "I5A", "5A6A", destination_count, "6A"}, 0},
    {"it moves again next turn", {HOMES "I5A", "5A6A pass pass", destination_count, "6A"}, 5},
    {"a vacated square is free", {HOMES "I5A I6A", "6A7A", is_allowed, "5A6A"}, true},
    {"the other side waits", {HOMES, "", is_allowed, "25T24T"}, false},
    {"four moves leave the phase", {SIX_MOVERS, "3A3B 5A5B 7A7B 9A9B", is_battle, ""}, false},
    {"the fifth begins the battle", {SIX_MOVERS, FIVE_MOVES, is_battle, ""}, true},
    {"there is no sixth", {SIX_MOVERS, FIVE_MOVES, is_allowed, "13A13B"}, false},
    {"battle may begin early", {SIX_MOVERS, "battle", is_allowed, "13A13B"}, false},
    {"pass ends the turn", {HOMES, "pass", turn_number, ""}, 2},
    {"a failing attack is not listed", {HOMES, "", is_listed, "x25T"}, false},
    {"it ends the turn all the same", {HOMES, "x25T", turn_number, ""}, 2},
    {"it harms nobody", {HOMES, "x25T", owes_retreat, "25T"}, false},
    {"a friend is not attacked", {HOMES, "", is_allowed, "x1A"}, false},
    {"a margin of 1 is listed", {PUSH, "", is_listed, "x25J"}, true},
    {"it forces a retreat", {PUSH, "x25J", owes_retreat, "25J"}, true},
    {"the retreat comes first", {PUSH, "x25J", is_allowed, "25T24T"}, false},
    {"no pass before it", {PUSH, "x25J", is_allowed, "pass"}, false},
    {"no attack before it", {PUSH, "x25J", is_allowed, "x24J"}, false},
    {"no battle before it", {PUSH, "x25J", is_allowed, "battle"}, false},
    {"the turn goes on after it", {PUSH, "x25J 25J25K", is_allowed, "25T24T"}, true},
    {"it is that unit's move", {PUSH, "x25J 25J25K", destination_count, "25K"}, 0},
    {"a unit with no retreat dies", {HOMES "R1S C24S m24T m25S", "x25T", is_occupied, "25T"}, false},
    {"a troop destroys an arsenal", {RAID, "9A10A", terrain_on, "10A"}, TERRAIN_PLAIN},
    {"its lines go with it", {RAID " i10C", "9A10A", is_online, "10C"}, false},
    {"one's own arsenal is entered", {HOMES "I9A A10A", "9A10A", terrain_on, "10A"}, TERRAIN_NORTH_ARSENAL},
};

/* Played without networks, so that every unit is online. */
static const Case COMBAT[] = {
    {"infantry fires 4 at range 2", {"i10J I8J", "", attack_on, "10J"}, 4},
    {"but not at 3", {"i10J I7J", "", attack_on, "10J"}, 0},
    {"cavalry fires 4 at range 2", {"i10J C8H", "", attack_on, "10J"}, 4},
    {"cannon fire 5 at range 3", {"i10J K7J W13M", "", attack_on, "10J"}, 10},
    {"but not at 4", {"i10J K6J W14N", "", attack_on, "10J"}, 0},
    {"relays do not fire", {"i10J R9J X11J", "", attack_on, "10J"}, 0},
    {"fire keeps to the lines", {"i10J K8I", "", attack_on, "10J"}, 0},
    {"it comes from all eight", {"i10J I9I I10I I11I I9J I11J I9K I10K I11K", "", attack_on, "10J"}, 32},
    {"it passes over friends", {"i10J I9J I8J K7J", "", attack_on, "10J"}, 13},
    {"it does not wrap around", {"i1J I25I", "", attack_on, "1J"}, 0},
    {"infantry defends with 6", {"i10J", "", defense_on, "10J"}, 6},
    {"cavalry with 5", {"c10J", "", defense_on, "10J"}, 5},
    {"a cannon with 8", {"k10J", "", defense_on, "10J"}, 8},
    {"a swift cannon with 8", {"w10J", "", defense_on, "10J"}, 8},
    {"a swift relay with 1", {"x10J", "", defense_on, "10J"}, 1},
    {"friends in range support", {"i10J c12J k10M i7J", "", defense_on, "10J"}, 19},
    {"a pass adds 2", {"p10J c10J", "", defense_on, "10J"}, 7},
    {"a fortress adds 4", {"f10J i10J", "", defense_on, "10J"}, 10},
    {"an arsenal adds nothing", {"a10J i10J", "", defense_on, "10J"}, 6},
    {"one rider charges", {"i10J C9J", "", attack_on, "10J"}, 7},
    {"four riders charge, a fifth does not", {"i10J C9J C8J C7J C6J C5J", "", attack_on, "10J"}, 28},
    {"a gap ends the column", {"i10J C9J C7J", "", attack_on, "10J"}, 7},
    {"so does infantry", {"i10J I9J C8J", "", attack_on, "10J"}, 8},
    {"columns add up", {"i10J C9J C8J C11K C12L", "", attack_on, "10J"}, 28},
    {"no charge into a pass", {"p10J i10J C9J C8J C7J", "", attack_on, "10J"}, 8},
    {"no charge into a fortress", {"f10J i10J C9J", "", attack_on, "10J"}, 4},
    {"a charge out of a pass", {"i10J p9J C9J", "", attack_on, "10J"}, 7},
    {"a margin of 0 fails", {"k10J I9J I11J", "x10J", owes_retreat, "10J"}, false},
    {"a margin of 2 destroys", {"i10J I9J I11J", "x10J", is_occupied, "10J"}, false},
};

#define LAST_ARSENAL NORTH_HOME "I9A a10A i10C"
/* South's only unit depends on column 25, which North's infantry can cut. */
#define CUT NORTH_HOME "R1L I24L a25T i25J"

static const Case END[] = {
    {"a game is open", {HOMES, "", ending, ""}, END_NONE},
    {"the last troop falls", {NORTH_HOME "I2A i3A a3T", "x3A", ending, ""}, END_UNIT_ELIMINATION},
    {"the last arsenal falls", {LAST_ARSENAL, "9A10A", ending, ""}, END_ARSENAL_DESTRUCTION},
    {"the raider wins", {LAST_ARSENAL, "9A10A", winner, ""}, NORTH},
    {"nothing is legal after that", {LAST_ARSENAL, "9A10A", is_allowed, "pass"}, false},
    {"elimination is named first", {SOUTH_HOME, "", ending, ""}, END_UNIT_ELIMINATION},
    {"South wins too", {SOUTH_HOME, "", winner, ""}, SOUTH},
    {"no collapse within a turn", {CUT, "24L25L", ending, ""}, END_NONE},
    {"collapse as it ends", {CUT, "24L25L pass", ending, ""}, END_NETWORK_COLLAPSE},
    {"any relay prevents it", {CUT " r10C", "24L25L pass", ending, ""}, END_NONE},
    {"a side can collapse itself", {"A1A I5A" SOUTH_HOME, "5A5B pass", winner, ""}, SOUTH},
    {"both sides lose at once", {"A1A I19S a25T i10T", "19S19T pass", ending, ""}, END_MUTUAL_DEFEAT},
};

/* clang-format on */

static void verify(const Case *test, Rules rules) {
    int answer = example_answer(&test->example, rules, test->rule);
    ck_assert_msg(answer == test->answer, "%s: got %d, not %d", test->rule, answer, test->answer);
}

START_TEST(network) {
    verify(&NETWORK[_i], rules_of_preset(PRESET_STANDARD));
}
END_TEST

START_TEST(turn) {
    verify(&TURN[_i], rules_of_preset(PRESET_STANDARD));
}
END_TEST

START_TEST(combat) {
    verify(&COMBAT[_i], rules_of_choice((RuleChoice){.forced_off = 1 << RULE_NETWORKS}));
}
END_TEST

START_TEST(end) {
    verify(&END[_i], rules_of_preset(PRESET_STANDARD));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("rules");
    TCase *cases = tcase_create("standard");
    tcase_add_loop_test(cases, network, 0, sizeof NETWORK / sizeof *NETWORK);
    tcase_add_loop_test(cases, turn, 0, sizeof TURN / sizeof *TURN);
    tcase_add_loop_test(cases, combat, 0, sizeof COMBAT / sizeof *COMBAT);
    tcase_add_loop_test(cases, end, 0, sizeof END / sizeof *END);
    suite_add_tcase(suite, cases);
    return suite;
}
