#include "src/base/random.h"
#include "src/book/book.h"
#include "src/book/deployment.h"
#include "src/game/game.h"
#include "tests/support/expect.h"
#include "tests/support/pieces.h"
#include "tests/support/suite.h"

enum { PROMISED_OPENINGS = SANITIZED ? 200 : 2000, SAMPLE = 40, ARMY = 17 };

static uint64_t hash_board(const Setup *setup) {
    uint64_t hash = 0;
    for (int square = 0; square < SQUARES; square++) {
        Cell cell = setup->cells[square];
        hash = random_mix(hash + cell.terrain + 8U * (cell.occupied + 2U * cell.side) +
                          32U * cell.kind + 1);
    }
    return hash;
}

static uint64_t hash_opening(uint64_t seed, uint64_t index) {
    Setup setup;
    book_opening(seed, index, &setup);
    return hash_board(&setup);
}

START_TEST(openings_are_distinct) {
    static uint64_t hashes[PROMISED_OPENINGS];
    int repeats = 0;
    for (int index = 0; index < PROMISED_OPENINGS; index++) {
        hashes[index] = hash_opening(1, (uint64_t)index);
        for (int earlier = 0; earlier < index; earlier++)
            repeats += hashes[earlier] == hashes[index];
    }
    ck_assert_int_eq(repeats, 0);
}
END_TEST

START_TEST(neighbouring_seeds_share_no_opening) {
    ck_assert_uint_ne(hash_opening(1, 0), hash_opening(2, 0));
    ck_assert_uint_ne(hash_opening(1, 1), hash_opening(2, 0));
    ck_assert_uint_ne(hash_opening(1, 0), hash_opening(2, 1));
}
END_TEST

/* Results files rely on this. If the openings have to change, raise BOOK_VERSION. */
START_TEST(the_book_is_that_of_its_version) {
    uint64_t signature = 0;
    for (uint64_t index = 0; index < SAMPLE; index++)
        signature = random_mix(signature + hash_opening(7, index));
    ck_assert_int_eq(BOOK_VERSION, 1);
    ck_assert_uint_eq(signature, 5301853342916065196U);
}
END_TEST

/* No action is an attack, and none takes an enemy unit offline. */
static void expect_harmless(const Position *position) {
    ActionList list;
    position_legal_actions(position, &list);
    int harmful = 0;
    for (int index = 0; index < list.count; index++) {
        Position after = *position;
        position_play(&after, list.actions[index]);
        harmful += list.actions[index].kind == ACTION_ATTACK ||
                   bits_count(after.armies[side_other(position->turn.side)].online) < ARMY;
    }
    ck_assert_int_eq(harmful, 0);
}

START_TEST(both_armies_are_whole_online_and_safe) {
    for (uint64_t index = 0; index < SAMPLE; index++) {
        Setup setup;
        book_opening((uint64_t)_i, index, &setup);
        Game *game = game_create(&setup, rules_of_preset((Preset)_i));
        const Position *position = game_position(game);
        ck_assert_int_eq(position->turn.side, NORTH);
        ck_assert_int_eq(position->turn.number, 1);
        for (Side side = NORTH; side <= SOUTH; side++) {
            ck_assert_int_eq(bits_count(position->armies[side].online), ARMY);
            ck_assert_int_eq(position->armies[side].arsenal_count, 2);
            expect_harmless(position);
            Action pass = action_plain(ACTION_PASS);
            ck_assert(game_play(game, &pass, 1, &(Refusal){0}));
        }
        game_destroy(game);
    }
}
END_TEST

static const struct {
    const char *square;
    Cell cell;
    const char *fault;
} CHANGES[] = {
    {"1A", {0}, NULL},
    {"1A", {TERRAIN_PASS, false, 0, 0}, "the terrain on 1A is not the map's"},
    {"6I", {0}, "an army has 9 infantry, not 8"},
    {"6I", {TERRAIN_PLAIN, true, NORTH, CANNON}, "an army has 9 infantry, not 8"},
    {"8K", {TERRAIN_PLAIN, true, NORTH, INFANTRY}, "the unit on 8K is in the other side's half"},
    {"1S", {TERRAIN_PLAIN, true, SOUTH, INFANTRY}, "the unit on 1S is the other side's"},
    {"25A", {TERRAIN_PLAIN, true, NORTH, INFANTRY}, "the unit on 25A is offline"},
};

START_TEST(a_free_deployment_is_checked) {
    Setup map;
    deployment_setup(deployment_of_startpos(PRESET_STANDARD), &map);
    Setup army = map;
    for (int square = SQUARES / 2; square < SQUARES; square++)
        army.cells[square] = (Cell){.terrain = map.cells[square].terrain};
    army.cells[pieces_square(span_of(CHANGES[_i].square))] = CHANGES[_i].cell;
    Error error;
    bool passes = deployment_check(&map, &army, NORTH, rules_of_preset(PRESET_STANDARD), &error);
    ck_assert_pstr_eq(passes ? NULL : error.message, CHANGES[_i].fault);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("book");
    TCase *cases = tcase_create("book");
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, openings_are_distinct);
    tcase_add_test(cases, neighbouring_seeds_share_no_opening);
    tcase_add_test(cases, the_book_is_that_of_its_version);
    tcase_add_loop_test(cases, both_armies_are_whole_online_and_safe, 0, PRESETS);
    tcase_add_loop_test(cases, a_free_deployment_is_checked, 0, CASES(CHANGES));
    suite_add_tcase(suite, cases);
    return suite;
}
