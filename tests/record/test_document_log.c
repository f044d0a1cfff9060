/* Documents as other programs write them: a last position and an untidy log. */
#include "src/record/document/document.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

/* JSON with single quotes. Row J is 9, and columns count from 0. */
#define AT(row, col) "{'row':" #row ",'col':" #col "}"
#define MOVE(from, to) "{'from':" from ",'to':" to "}"
#define ATTACK(outcome, rest) ",'attack':{'target':" AT(9, 10) ",'outcome':'" outcome "'" rest "}"
#define CAPTURE ATTACK("CAPTURE", ",'captured_unit':{'unit_type':'INFANTRY','owner':'SOUTH'}")
#define ENTRY(number, moves, rest) "{'turn_number':" #number ",'moves':[" moves "]" rest "}"
#define STATE(number, side, phase)                                                                 \
    "'turn_number':" #number ",'current_player':'" side "','current_phase':'" phase "'"
#define OWED ",'pending_retreats':[" AT(9, 10) "]"

#define ADVANCE MOVE(AT(9, 7), AT(9, 8))
#define SIDESTEP MOVE(AT(9, 7), AT(8, 7))
#define WITHDRAW MOVE(AT(9, 9), AT(10, 9))
#define FLEE MOVE(AT(9, 10), AT(9, 11))
#define RAID_MOVE "{'from':" AT(9, 6) ",'to':" AT(8, 7) ",'destroyed_arsenal':" AT(8, 7) "}"

#define ADVANCED "1J=A 9J=I 10J=C 11J=i 25J=a 24J=i"
#define CAPTURED "1J=A 9J=I 10J=C 25J=a 24J=i"
#define FLED "1J=A 8J=I 10J=C 12J=i 25J=a 24J=i"
#define RAIDED "1J=A 8I=I 6J=C 25J=a 24J=i"
#define GONE "1J=A 8J=I 10J=C 25A=a 24A=i"
#define WALLED_IN "1J=A 10J=C 25J=a 24J=i 11J=a 10I=m 11I=m 12I=m 12J=m 10K=m 11K=m 12K=m"

static const struct {
    const char *squares, *state, *log; /* the document */
    const char *fields, *steps;        /* what it loads as */
    bool cut;
} LOGS[] = {
    /* The turn under way. */
    {SKIRMISH, "", "", "/N/M/[]/1/[]", "", false},
    {ADVANCED, STATE(1, "NORTH", "M"), ENTRY(1, ADVANCE, ""), "/N/M/[(8J,9J)]/1/[]", "8J9J", false},
    {ADVANCED, STATE(1, "NORTH", "B"), ENTRY(1, ADVANCE, ""), "/N/B/pass/1/[]", "8J9J battle",
     false},
    /* Undone moves, turns and attacks. */
    {ADVANCED, STATE(1, "NORTH", "M"), ENTRY(1, SIDESTEP "," ADVANCE "," ADVANCE "," WITHDRAW, ""),
     "/N/M/[(8J,9J)]/1/[]", "8J9J", false},
    {ADVANCED, STATE(1, "NORTH", "M"),
     ENTRY(1, ADVANCE, "") "," ENTRY(2, FLEE, "") "," ENTRY(3, WITHDRAW, ""), "/N/M/[(8J,9J)]/1/[]",
     "8J9J", false},
    {ADVANCED, STATE(2, "SOUTH", "M"),
     ENTRY(1, ADVANCE, "") "," ENTRY(2, FLEE, "") "," ENTRY(1, WITHDRAW, ""), "/S/M/[]/2/[]",
     "8J9J pass", false},
    {ADVANCED, STATE(2, "SOUTH", "M"), ENTRY(1, ADVANCE, CAPTURE), "/S/M/[]/2/[]", "8J9J pass",
     false},
    {ADVANCED, STATE(1, "NORTH", "B"), ENTRY(1, ADVANCE, CAPTURE), "/N/B/pass/1/[]", "8J9J battle",
     false},
    {SKIRMISH, STATE(1, "NORTH", "M"), ENTRY(1, "", ATTACK("RETREAT", "")), "/N/M/[]/1/[]", "",
     false},
    {CAPTURED, STATE(2, "SOUTH", "M"), ENTRY(1, ADVANCE, CAPTURE) "," ENTRY(1, "", ""),
     "/S/M/[]/2/[]", "8J9J x11J", false},
    /* An attack that has been made finishes the turn. */
    {CAPTURED, STATE(7, "NORTH", "B"), ENTRY(7, ADVANCE, CAPTURE), "/S/M/[]/8/[]", "8J9J x11J",
     false},
    {SKIRMISH, STATE(1, "NORTH", "B") OWED, ENTRY(1, "", ATTACK("RETREAT", "")), "/S/M/[]/2/[9,10]",
     "x11J", false},
    {SKIRMISH, STATE(1, "NORTH", "B") OWED, "", "/S/M/[]/2/[9,10]", "", false},
    /* Retreats: recorded, dropped on saving, made, and impossible. */
    {SKIRMISH, STATE(2, "SOUTH", "M") OWED, "", "/S/M/[]/2/[9,10]", "", false},
    {SKIRMISH, STATE(2, "SOUTH", "M"), ENTRY(1, "", ATTACK("RETREAT", "")) "," ENTRY(2, FLEE, ""),
     "/S/M/[]/2/[9,10]", "x11J", false},
    {FLED, STATE(2, "SOUTH", "M"), ENTRY(1, "", ATTACK("RETREAT", "")) "," ENTRY(2, FLEE, ""),
     "/S/M/[(11J,12J)]/2/[]", "x11J 11J12J", false},
    {WALLED_IN, STATE(2, "SOUTH", "M"),
     ENTRY(1, "",
           ATTACK("RETREAT", "") ",'end_turn':{'captured_units':[{'unit_type':'INFANTRY'}]}"),
     "/S/M/[]/2/[]", "x11J", false},
    {GONE, STATE(2, "SOUTH", "M"), ENTRY(1, "", ATTACK("RETREAT", "")), "/S/M/[]/2/[]", "", true},
    /* An arsenal is put back; the program that played on after taking it had other rules. */
    {RAIDED, STATE(2, "SOUTH", "M"), ENTRY(1, RAID_MOVE, ""), "/S/M/[]/2/[]", "7J8I", false},
    {RAIDED, STATE(1, "NORTH", "M"), ENTRY(1, RAID_MOVE, ""), "/N/M/[(7J,8I)]/1/[]", "", true},
    /* Only the tail replays: after a gap, an offline unit's move, a false capture, or junk. */
    {ADVANCED, STATE(5, "NORTH", "M"), ENTRY(1, ADVANCE, "") "," ENTRY(4, "", ""), "/N/M/[]/5/[]",
     "pass", true},
    {ADVANCED " 5S=I", STATE(2, "SOUTH", "M"), ENTRY(1, MOVE(AT(19, 4), AT(18, 4)) "," ADVANCE, ""),
     "/S/M/[]/2/[]", "8J9J pass", true},
    {"1J=A 2J=I 25J=a 24J=i", STATE(3, "NORTH", "M"), ENTRY(1, "", CAPTURE) "," ENTRY(2, "", ""),
     "/N/M/[]/3/[]", "pass", true},
    {ADVANCED, STATE(1, "NORTH", "M"),
     "7,null," ENTRY(1, "[]," MOVE(AT(99, 0), "1") "," ADVANCE, ",'attack':3"),
     "/N/M/[(8J,9J)]/1/[]", "8J9J", true},
};

static GameRecord load(const char *squares, const char *state, const char *log, const char **loss) {
    Text json = {0};
    text_printf(
        &json,
        "{'kfen_version':'1.0','board_info':{'fen':'%s'},'game_state':{%s},'turn_history':[%s]}",
        fixture_board(squares, "").text, state, log);
    for (char *mark = json.bytes; (mark = strchr(mark, '\''));)
        *mark = '"';
    GameRecord loaded = {0};
    Error error;
    ck_assert_msg(document_read_record(text_span(&json), (RuleChoice){0}, &loaded, loss, &error),
                  "%s", error.message);
    text_destroy(&json);
    return loaded;
}

START_TEST(the_position_loads_with_the_tail_that_leads_to_it) {
    const char *loss = "";
    GameRecord loaded = load(LOGS[_i].squares, LOGS[_i].state, LOGS[_i].log, &loss);
    fixture_expect(loaded.game, LOGS[_i].squares, LOGS[_i].fields, LOGS[_i].steps);
    ck_assert_int_eq(strstr(loss, "does not lead") != NULL, LOGS[_i].cut);
    record_destroy(&loaded);
}

START_TEST(undoing_a_capture_brings_the_unit_back) {
    const char *loss = "";
    GameRecord loaded = load(CAPTURED, STATE(8, "SOUTH", "M"), ENTRY(7, ADVANCE, CAPTURE), &loss);
    expect_contains(loss, "logs nothing earlier");
    ck_assert(game_undo(loaded.game, 2));
    fixture_expect(loaded.game, SKIRMISH, "/N/M/[]/7/[]", "");
    record_destroy(&loaded);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("document log");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, the_position_loads_with_the_tail_that_leads_to_it, 0, CASES(LOGS));
    tcase_add_test(tests, undoing_a_capture_brings_the_unit_back);
    Suite *suite = suite_create("document log");
    suite_add_tcase(suite, tests);
    return suite;
}
