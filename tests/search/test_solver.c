/* The capture solver: a case of each kind of kill, and random ones against exhaustive search. */
#include "search/analysis.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/solver.h"
#include "src/game/army.h"
#include "src/game/board.h"
#include "src/game/makemove.h"
#include "tests/search/stage.h"
#include "tests/support/data_file.h"
#include "tests/support/expect.h"
#include "tests/support/pieces.h"
#include "tests/support/suite.h"

/* The enemy units that the solver claims, each checked by playing its turn. */
static UnitSet proven_kills(const Position *position) {
    Side enemy = side_other(position->turn.side);
    Capture captures[MAX_UNITS];
    UnitSet killed = 0;
    for (int index = analysis_captures(position, simd_best(), captures); index-- > 0;) {
        UnitSet target = army_at(&position->armies[enemy], captures[index].target);
        Position after = *position;
        play_checked(&after, &captures[index].turn);
        ck_assert_uint_ne(target, 0);
        ck_assert_uint_eq(position->armies[enemy].alive & ~after.armies[enemy].alive, target);
        killed |= target;
    }
    return killed;
}

static const struct {
    const char *name, *pieces, *target;
    bool dies;
} KILLS[] = {
    {"massing", "A10A I10G I10H a10T i10J", "10J", true},
    {"too few", "A10A I10G a10T i10J", "10J", false},
    {"charge", "A10A C10G C10F a10T k10J", "10J", true},
    {"no charge at a fortress", "A10A C10G C10F a10T f10J k10J", "10J", false},
    {"cutting a line", "A10A I10H A4L W8L a10T k10J k10T", "10J", true},
    {"a second line", "A10A I10H A4L W8L a10T a25J k10J k10T", "10J", false},
    {"blocking support", "A10A I10H I10I A4K I9K I8J a10T i10J i10L", "10J", true},
    {"reconnecting by relay", "A4A R5I I10I I9I a10T i10J", "10J", true},
    {"no relay to do it", "A4A I4I I10I I9I a10T i10J", "10J", false},
    {"no retreat", "A10A C4A m1B m2B a1A i1A", "1A", true},
    {"a way out", "A10A C4A m2B a1A i1A", "1A", false},
};

START_TEST(each_kind_of_kill) {
    Stage stage;
    const Position *position = stage_pieces(&stage, KILLS[_i].pieces);
    UnitSet target = army_at(&position->armies[SOUTH], pieces_square(span_of(KILLS[_i].target)));
    ck_assert_msg(((proven_kills(position) & target) != 0) == KILLS[_i].dies, "%s", KILLS[_i].name);
}
END_TEST

static UnitSet all_kills(const Position *position) {
    Side enemy = side_other(position->turn.side);
    ActionList list;
    position_legal_actions(position, &list);
    UnitSet killed = 0;
    for (int index = 0; index < list.count; index++) {
        Position after;
        position_copy(&after, position);
        position_play(&after, list.actions[index]);
        killed |= position->armies[enemy].alive & ~after.armies[enemy].alive;
        if (after.turn.side != enemy)
            killed |= all_kills(&after);
    }
    return killed;
}

static Cell *empty_cell(Setup *setup, Random *random, int reach) {
    for (;;) {
        Cell *cell = &setup->cells[square_at(10 - reach + random_below(random, 2 * reach + 1),
                                             12 - reach + random_below(random, 2 * reach + 1))];
        if (!cell->occupied && cell->terrain == TERRAIN_PLAIN)
            return cell;
    }
}

/* Four attackers, one swift at most, against three, with arsenals and terrain close by. */
static void set_up_skirmish(Setup *setup, Random *random) {
    static const UnitKind slow[] = {INFANTRY, INFANTRY, INFANTRY, CANNON, CANNON, RELAY};
    static const Terrain features[] = {
        TERRAIN_NORTH_ARSENAL, TERRAIN_NORTH_ARSENAL, TERRAIN_SOUTH_ARSENAL, TERRAIN_SOUTH_ARSENAL,
        TERRAIN_MOUNTAIN,      TERRAIN_MOUNTAIN,      TERRAIN_MOUNTAIN};
    *setup = (Setup){.turn = turn_state_begin(NORTH, 1)};
    for (int unit = 0; unit < 7; unit++) {
        int kind = unit % 4 ? (int)slow[random_below(random, CASES(slow))]
                            : random_below(random, UNIT_KINDS);
        *empty_cell(setup, random, unit < 4 ? 3 : 2) =
            (Cell){random_below(random, 8) ? TERRAIN_PLAIN : TERRAIN_FORTRESS, true,
                   unit < 4 ? NORTH : SOUTH, (uint8_t)kind};
    }
    for (int index = 0; index < CASES(features); index++)
        empty_cell(setup, random, index < 4 ? 6 : 3)->terrain = (uint8_t)features[index];
}

START_TEST(it_finds_what_exhaustive_search_does) {
    Random random = {(uint64_t)_i};
    int possible = 0;
    int found = 0;
    for (int round = 0; round < 60; round++) {
        Setup setup;
        Stage stage;
        set_up_skirmish(&setup, &random);
        position_init(&stage.position, &stage.map, &setup, rules_of_preset((Preset)_i));
        UnitSet all = all_kills(&stage.position);
        UnitSet proven = proven_kills(&stage.position);
        ck_assert_uint_eq(proven & ~all, 0);
        possible += bits_count(all);
        found += bits_count(proven);
    }
    ck_assert_int_ge(possible, 30);
    /* It can miss a kill that needs several linking moves. */
    ck_assert_int_ge(found * 100, possible * 95);
}
END_TEST

START_TEST(every_claim_holds_under_any_rules) {
    Random random = {1};
    int claims = 0;
    for (int round = 0; round < 40; round++) {
        Stage stage;
        claims += bits_count(proven_kills(stage_random(&stage, &random)));
    }
    ck_assert_int_gt(claims, 20);
}
END_TEST

typedef struct {
    int known, missed;
} KillCount;

static void count_known_kills(const Position *position, Span turns, void *context) {
    KillCount *count = context;
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    UnitSet proven = proven_kills(position);
    for (Span turn; span_next_word(&turns, " ", &turn);) {
        const char *attack = memchr(turn.start, 'x', turn.length);
        Square target = pieces_square(span_after(turn, (size_t)(attack + 1 - turn.start)));
        count->known++;
        count->missed += !(proven & army_at(enemy, target));
    }
}

START_TEST(it_finds_the_known_captures) {
    KillCount count = {0};
    data_file_visit("data/captures.txt", count_known_kills, &count);
    ck_assert_int_eq(count.known, 559);
    ck_assert_int_le(count.missed, 5);
}
END_TEST

/* The position in which the mover of this one has just moved, and the other side could pass. */
static Position before_a_pass(const Position *position) {
    Position before = *position;
    before.turn = turn_state_begin(side_other(position->turn.side), position->turn.number - 1);
    return before;
}

/* Checks each threat by playing it, and returns a bit for each kind that there is. */
static uint32_t proven_threats(const Position *position) {
    Side side = position->turn.side;
    Threat threats[MAX_THREATS];
    uint32_t kinds = 0;
    for (int index = analysis_threats(position, simd_best(), threats); index-- > 0;) {
        const Threat *threat = &threats[index];
        Position after = *position;
        make_end_turn(&after, NO_UNIT);
        play_checked(&after, &threat->turn);
        if (threat->kind == THREAT_CAPTURE)
            ck_assert(army_at(&position->armies[side], threat->target) & ~after.armies[side].alive);
        else if (threat->kind == THREAT_ARSENAL)
            ck_assert(position_arsenal_at(position, side, threat->target) >= 0 &&
                      position_arsenal_at(&after, side, threat->target) < 0);
        else
            ck_assert(outcome_is_win(after.outcome) && after.outcome.winner != side);
        kinds |= bit(threat->kind);
    }
    return kinds;
}

static void expect_win(const Position *position, Span turn, void *context) {
    (void)context;
    Tactics tactics;
    solver_solve(position, (SolverQuery){~(UnitSet)0, EFFORT_HIGH, AIM_ALL, 0}, &tactics);
    ck_assert_msg(tactics.wins, "missed %.*s", (int)turn.length, turn.start);
    Position after;
    make_turn(position, &tactics.win, &after);
    ck_assert(outcome_is_win(after.outcome) && after.outcome.winner == position->turn.side);
    if (!position->turn.move_count && position->turn.must_retreat == NO_SQUARE) {
        Position before = before_a_pass(position);
        ck_assert(bits_have(proven_threats(&before), THREAT_WIN));
    }
}

START_TEST(it_finds_the_known_wins) {
    ck_assert_int_eq(data_file_visit("data/wins.txt", expect_win, NULL), 48);
}
END_TEST

START_TEST(threats_name_every_arsenal_in_order) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A A14A A1J I1J I13H a12T c12B i12I");
    Threat threats[MAX_THREATS];
    ck_assert_int_eq(analysis_threats(position, simd_best(), threats), 3);
    static const char *const targets[] = {"13H", "10A", "14A"};
    for (int index = 0; index < CASES(targets); index++) {
        ck_assert_int_eq(threats[index].kind, index ? THREAT_ARSENAL : THREAT_CAPTURE);
        ck_assert_int_eq(threats[index].target, pieces_square(span_of(targets[index])));
    }
}
END_TEST

START_TEST(every_threat_holds_under_any_rules) {
    Random random = {2};
    uint32_t kinds = 0;
    for (int round = 0; round < 40; round++) {
        Stage stage;
        kinds |= proven_threats(stage_random(&stage, &random));
    }
    ck_assert_uint_eq(kinds, bit(THREAT_CAPTURE) | bit(THREAT_ARSENAL) | bit(THREAT_WIN));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("solver");
    TCase *cases = tcase_create("kills");
    tcase_add_loop_test(cases, each_kind_of_kill, 0, CASES(KILLS));
    tcase_add_loop_test(cases, it_finds_what_exhaustive_search_does, 0, SANITIZED ? 1 : PRESETS);
    tcase_add_test(cases, every_claim_holds_under_any_rules);
    tcase_add_test(cases, it_finds_the_known_captures);
    tcase_add_test(cases, it_finds_the_known_wins);
    tcase_add_test(cases, threats_name_every_arsenal_in_order);
    tcase_add_test(cases, every_threat_holds_under_any_rules);
    tcase_set_timeout(cases, 120);
    suite_add_tcase(suite, cases);
    return suite;
}
