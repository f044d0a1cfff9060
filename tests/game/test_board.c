/* The plain functions that the lockstep with the reference does not already cover. */
#include "src/notation/notation.h"
#include "tests/game/example.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

static Game *staged_game(const char *pieces, const char *actions) {
    Setup setup;
    pieces_setup(pieces, &setup);
    Game *game = game_create(&setup, rules_of_preset(PRESET_STANDARD));
    Error error;
    ck_assert_msg(notation_play_steps(game, span_of(actions), &error), "%s", error.message);
    return game;
}

static void write_squares(Text *text, char sign, const Bitboard *squares) {
    FOR_EACH_SQUARE (square, squares)
        text_printf(text, " %c%s", sign, notation_square(square).text);
}

static const struct {
    const char *pieces, *actions, *effect;
} EFFECTS[] = {
    {HOMES, "", ""},
    {HOMES, "battle", ""},
    {HOMES, "pass pass", "South pass"},
    {HOMES "I5A I5B", "5A6B", "North move -5B -6B"},
    {HOMES "I5A I8B", "5A6A pass pass 6A7A", "North move +8B"},
    {HOMES "R1J I24J i25E", "24J25J", "North move -25E"},
    {HOMES "I9A a10A i10F", "9A10A", "North arsenal -10F"},
    {HOMES "I6A i7A I9A", "x7A", "North capture x7A +9A"},
    {HOMES "R1J C24J i25J", "x25J", "North retreat"},
    {HOMES "R1E K13E f15E i15E", "x15E", "North retreat x15E"},
    {HOMES "R1J I24J i25J", "x25J", "North fail"},
};

START_TEST(the_last_effect_names_what_changed) {
    Game *game = staged_game(EFFECTS[_i].pieces, EFFECTS[_i].actions);
    Text text = {0};
    ActionEffect effect;
    if (game_last_effect(game, &effect)) {
        text_printf(&text, "%s %s", side_title(effect.side), effect_name(effect.kind));
        if (effect.removed != NO_SQUARE)
            text_printf(&text, " x%s", notation_square(effect.removed).text);
        write_squares(&text, '-', &effect.went_offline);
        write_squares(&text, '+', &effect.came_online);
    }
    ck_assert_str_eq(text_string(&text), EFFECTS[_i].effect);
    text_destroy(&text);
    game_destroy(game);
}

START_TEST(rays_end_before_enemies_and_mountains) {
    Game *game = staged_game(HOMES "i4A m1C m3C R9H", "");
    Ray rays[MAX_RAYS];
    ck_assert_int_eq(position_rays(game_position(game), NORTH, rays), 3);
    static const char *const ends[] = {"3A", "1B", "2B"};
    for (int index = 0; index < 3; index++) {
        ck_assert_int_eq(rays[index].from, 0);
        ck_assert_int_eq(rays[index].to, pieces_square(span_of(ends[index])));
    }
    game_destroy(game);
}

START_TEST(a_square_has_its_unit_terrain_and_actions) {
    Game *game = staged_game(HOMES "C5A i6A I9H", "1A1B");
    const Position *position = game_position(game);
    UnitInfo unit;
    ck_assert(!position_unit_at(position, 0, &unit));
    ck_assert_int_eq(position_terrain(position, 0), TERRAIN_NORTH_ARSENAL);
    ck_assert(position_unit_at(position, COLUMNS, &unit));
    ck_assert(unit.side == NORTH && unit.kind == INFANTRY && unit.online && unit.moved);
    ck_assert(position_unit_at(position, 5, &unit));
    ck_assert(unit.side == SOUTH && !unit.moved);
    ActionList list;
    position_legal_actions_at(position, COLUMNS, &list);
    ck_assert_int_eq(list.count, 0);
    position_legal_actions_at(position, 4, &list);
    ck_assert_int_eq(list.count, 13);
    position_legal_actions_at(position, 5, &list);
    ck_assert(list.count == 1 && action_equal(list.actions[0], action_attack(5)));
    game_destroy(game);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("board");
    TCase *cases = tcase_create("plain functions");
    tcase_add_loop_test(cases, the_last_effect_names_what_changed, 0, CASES(EFFECTS));
    tcase_add_test(cases, rays_end_before_enemies_and_mountains);
    tcase_add_test(cases, a_square_has_its_unit_terrain_and_actions);
    suite_add_tcase(suite, cases);
    return suite;
}
