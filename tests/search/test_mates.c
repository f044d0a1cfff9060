/* Forced wins: a case of each kind, a suite from self-play, and claims against every defense. */
#include "search/tactics/make_turn.h"
#include "search/tactics/mate_search.h"
#include "search/tactics/solver.h"
#include "src/game/board.h"
#include "tests/search/stage.h"
#include "tests/support/data_file.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

enum { EFFORT = 60000 };

static MateQuery query_of(int max_turns, int effort) {
    return (MateQuery){.max_turns = max_turns, .effort = effort};
}

static bool has_won(const Position *position, Side side) {
    return outcome_is_win(position->outcome) && position->outcome.winner == side;
}

/* The turns of the win that is found. Its line must be legal, and end in the win. */
static int checked_win(const Position *position, int max_turns, int effort) {
    MateResult result = mate_find(position, query_of(max_turns, effort));
    ck_assert_int_le(result.turns, max_turns);
    ck_assert_int_eq(result.length, int_max(2 * result.turns - 1, 0));
    Position played = *position;
    for (int index = 0; index < result.length; index++) {
        Position after;
        ck_assert(!outcome_is_over(played.outcome));
        Turn turn = make_turn_actions(&played, result.line[index], &after);
        play_checked(&played, &turn);
    }
    ck_assert_int_eq(has_won(&played, position->turn.side), result.turns > 0);
    return result.turns;
}

static const struct {
    const char *name, *pieces;
    int turns;
} WINS[] = {
    {"a raid at once", "A10A C10R a10T r1A x25B", 1},
    {"a raid in two", "A10A C10P a10T r1A x25B", 2},
    {"a raid in three", "A10A C10N a10T r1A x25B", 3},
    {"too far", "A10A C10M a10T r1A x25B", 0},
    {"a relay has to follow", "A1J R10J C10P a14T r1A x25B", 2},
    {"no relay to follow", "A10J C10P a14T r1A x25B", 0},
    {"a guard gets there first", "A10A C10P a10T k11T r1A x25B", 0},
    {"a guard that can be cut off", "A10A A13A C10P C13R a10T c14T r1A x25B", 2},
    {"the enemy is faster", "A10A C10P a10T r1T x11B", 0},
    {"two arsenals", "A10A A12A C10R C12P a10T a12T r1A x25B", 2},
    {"a hunt for the last relay", "A9A A10A A11A C10H a1T a25T r10M", 2},
};

START_TEST(each_kind_of_win) {
    Stage stage;
    int turns = checked_win(stage_pieces(&stage, WINS[_i].pieces), MAX_MATE_TURNS, EFFORT);
    ck_assert_msg(turns == WINS[_i].turns, "%s: %d", WINS[_i].name, turns);
}
END_TEST

static bool wins_at_once(const Position *position) {
    Tactics tactics;
    solver_solve(position, (SolverQuery){0, EFFORT_HIGH, AIM_ANY_KILL, 0}, &tactics);
    return tactics.wins;
}

static bool every_turn_loses(const Position *position) {
    Side attacker = side_other(position->turn.side);
    ActionList list;
    position_legal_actions(position, &list);
    for (int index = 0; index < list.count; index++) {
        Position after = *position;
        position_play(&after, list.actions[index]);
        bool loses = outcome_is_over(after.outcome) ? has_won(&after, attacker)
                     : after.turn.side == attacker  ? wins_at_once(&after)
                                                    : every_turn_loses(&after);
        if (!loses)
            return false;
    }
    return true;
}

typedef struct {
    int found, proved;
} WinCount;

/* A win in two is checked against all the defender's turns, where those are few. */
static void count_win(const Position *position, Span turns, void *context) {
    WinCount *count = context;
    (void)turns;
    count->found += checked_win(position, MAX_MATE_TURNS, EFFORT) > 0;
    MateResult result = mate_find(position, query_of(2, EFFORT / 10));
    Position after;
    if (result.turns < 2)
        return;
    make_turn(position, &result.line[0], &after);
    if (bits_count(army_active(&after.armies[after.turn.side])) <= 2) {
        ck_assert(every_turn_loses(&after));
        count->proved++;
    }
}

START_TEST(it_finds_the_known_wins) {
    WinCount count = {0};
    int positions = data_file_visit("data/forced_wins.txt", count_win, &count);
    ck_assert_int_ge(count.found * 100, positions * 85);
    ck_assert_int_ge(count.proved, 15);
}
END_TEST

START_TEST(every_line_is_legal_under_any_rules) {
    Random random = {3};
    int longer = 0;
    for (int round = 0; round < 150; round++) {
        Stage stage;
        longer += checked_win(stage_random(&stage, &random), MAX_MATE_TURNS, EFFORT / 10) > 1;
    }
    ck_assert_int_ge(longer, 3);
}
END_TEST

typedef struct {
    int used, most;
} Meter;

static bool meter_spend(void *context, int effort) {
    Meter *meter = context;
    meter->used += effort;
    return meter->used < meter->most;
}

/* The effort that a search uses if it is told to stop at `most`. */
static int effort_used(const Position *position, int most, int *turns) {
    Meter meter = {0, most};
    *turns = mate_find(position, (MateQuery){MAX_MATE_TURNS, EFFORT, 0, meter_spend, &meter, false})
                 .turns;
    return meter.used;
}

START_TEST(a_search_that_is_stopped_claims_nothing) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A C10N a10T r1A x25B");
    int turns = 0;
    int needed = effort_used(position, EFFORT, &turns);
    ck_assert_int_eq(turns, 3);
    for (int most = 1; most < needed / 2; most += needed / 20) {
        ck_assert_int_lt(effort_used(position, most, &turns), needed);
        ck_assert_int_eq(turns, 0);
    }
}
END_TEST

START_TEST(it_tests_a_given_turn) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A C10P a10T r1A x25B");
    MateQuery query = query_of(MAX_MATE_TURNS, EFFORT);
    for (int row = 13; row <= 17; row += 2) {
        Plan ride = {{{square_at(15, 9), square_at(row, 9)}}, NO_SQUARE, row != 15};
        ck_assert_int_eq(mate_test_turn(position, ride, query).turns, row == 13   ? 0
                                                                      : row == 15 ? 3
                                                                                  : 2);
    }
}
END_TEST

START_TEST(openings_are_ruled_out_at_once) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A A12A C10G R3C X4C a10T a12T r10S x12S");
    ck_assert_int_le(effort_used(position, EFFORT, &(int){0}), 1);
}
END_TEST

/* South's cavalry is so many turns from the arsenal, and North's one guard has to go there now. */
static const char *const THREATS[] = {"A10A K11A R1T X25S a10T c10C",
                                      "A10A K12A R1T X25S a10T c10E"};

START_TEST(it_finds_the_defense) {
    Stage stage;
    const Position *position = stage_pieces(&stage, THREATS[_i]);
    Position after;
    Plan defenses[4] = {plan_empty()};
    make_turn(position, &defenses[0], &after);
    ck_assert_int_eq(checked_win(&after, _i + 1, EFFORT), _i + 1);
    int count = mate_find_defenses(position, query_of(_i + 1, EFFORT), defenses, CASES(defenses));
    ck_assert_int_ge(count, 1);
    for (int index = 0; index < count; index++) {
        make_turn(position, &defenses[index], &after);
        ck_assert_int_eq(checked_win(&after, _i + 1, EFFORT), 0);
    }
}
END_TEST

START_TEST(the_search_announces_a_raid_that_fits_the_turn_limit) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A C10N a10T r1A x25B");
    SearchSettings settings = usual_settings();
    settings.threads = settings.multi_pv = 1 + 2 * _i;
    SearchLimits limits = {.depth = 4};
    settings.turn_limit = position->turn.number + 4;
    SearchReport report = search_afresh(position, limits, settings);
    ck_assert_int_eq(report.mate, 3);
    check_line(position, &report.line);
    settings.turn_limit--;
    ck_assert_int_eq(search_afresh(position, limits, settings).mate, 0);
}
END_TEST

/* Doing nothing also wins here, a turn later. */
START_TEST(the_search_takes_the_faster_win) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A C10P K10O I9O I11O R10B a10T r1A x25B");
    SearchSettings settings = usual_settings();
    for (settings.seed = 0; settings.seed < 4; settings.seed++)
        ck_assert_int_eq(search_afresh(position, (SearchLimits){.nodes = 2000}, settings).mate, 2);
}
END_TEST

START_TEST(the_search_stops_a_raid_or_announces_the_loss) {
    Stage stage;
    const Position *position = stage_pieces(&stage, THREATS[1]);
    SearchReport report = search_afresh(position, (SearchLimits){.depth = 5}, usual_settings());
    play_checked(&stage.position, report.line.turns);
    ck_assert_int_eq(checked_win(position, MAX_MATE_TURNS, EFFORT), 0);

    position = stage_pieces(&stage, "A10A I1J R1T X25S a10T c10G");
    report = search_afresh(position, (SearchLimits){.depth = 5}, usual_settings());
    ck_assert_int_eq(report.mate, -3);
    check_line(position, &report.line);
}
END_TEST

START_TEST(only_a_win_at_once_ends_the_search) {
    Stage stage;
    SearchLimits limits = {.nodes = 3000};
    SearchReport report =
        search_afresh(stage_pieces(&stage, "A10A C10P K10O I9O I11O R10B a10T r1A x25B"), limits,
                      usual_settings());
    ck_assert_int_eq(report.mate, 2);
    ck_assert_uint_eq(report.nodes, limits.nodes);
    report =
        search_afresh(stage_pieces(&stage, "A10A C10R a10T r1A x25B"), limits, usual_settings());
    ck_assert_int_eq(report.mate, 1);
    ck_assert_uint_lt(report.nodes, 100);
}
END_TEST

/* `go mate` only says when to stop. */
START_TEST(a_search_for_a_mate_finds_what_a_plain_one_finds) {
    Stage stage;
    Random random = {(uint64_t)_i};
    const Position *position = NULL;
    int mate = 0;
    while (mate != 1 + _i % 3) {
        position = stage_random(&stage, &random);
        mate = search_afresh(position, (SearchLimits){.nodes = 200}, usual_settings()).mate;
    }
    mate = search_afresh(position, (SearchLimits){.depth = 8}, usual_settings()).mate;
    ck_assert_int_gt(mate, 0);
    ck_assert_int_eq(search_afresh(position, (SearchLimits){.mate = mate}, usual_settings()).mate,
                     mate);
}
END_TEST

START_TEST(the_side_that_is_said_to_lose_finds_no_win_of_its_own) {
    Stage stage;
    Random random = {100 + (uint64_t)_i};
    SearchLimits limits = {.nodes = 3000};
    SearchReport report = {0};
    while (report.mate < 2) {
        const Position *position = stage_random(&stage, &random);
        if (search_afresh(position, (SearchLimits){.nodes = 200}, usual_settings()).mate > 1)
            report = search_afresh(position, limits, usual_settings());
    }
    play_checked(&stage.position, report.line.turns);
    ck_assert_int_lt(search_afresh(&stage.position, limits, usual_settings()).mate, 0);
}
END_TEST

static void expect_bounded_work(const Position *position, Span rest, void *context) {
    (void)rest;
    (void)context;
    Tactics tactics;
    solver_solve(position, (SolverQuery){~(UnitSet)0, EFFORT_NORMAL, AIM_ALL, 0}, &tactics);
    ck_assert_uint_ne(tactics.killed, 0);
    ck_assert_int_le(tactics.cost, 15000);
    ck_assert_int_le(effort_used(position, 2 * EFFORT, &(int){0}), EFFORT * 5 / 4);
}

START_TEST(a_crowd_takes_bounded_work) {
    ck_assert_int_eq(data_file_visit("data/crowded.txt", expect_bounded_work, NULL), 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("raids");
    TCase *cases = tcase_create("raids");
    tcase_set_timeout(cases, 120);
    tcase_add_loop_test(cases, each_kind_of_win, 0, CASES(WINS));
    tcase_add_test(cases, it_finds_the_known_wins);
    tcase_add_test(cases, every_line_is_legal_under_any_rules);
    tcase_add_test(cases, a_search_that_is_stopped_claims_nothing);
    tcase_add_test(cases, it_tests_a_given_turn);
    tcase_add_test(cases, openings_are_ruled_out_at_once);
    tcase_add_loop_test(cases, it_finds_the_defense, 0, 2);
    tcase_add_loop_test(cases, the_search_announces_a_raid_that_fits_the_turn_limit, 0, 2);
    tcase_add_test(cases, the_search_takes_the_faster_win);
    tcase_add_test(cases, the_search_stops_a_raid_or_announces_the_loss);
    tcase_add_test(cases, a_crowd_takes_bounded_work);
    tcase_add_test(cases, only_a_win_at_once_ends_the_search);
    tcase_add_loop_test(cases, a_search_for_a_mate_finds_what_a_plain_one_finds, 0, 3);
    tcase_add_loop_test(cases, the_side_that_is_said_to_lose_finds_no_win_of_its_own, 0, 4);
    suite_add_tcase(suite, cases);
    return suite;
}
