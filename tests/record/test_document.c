#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/document/document.h"
#include "src/record/document/document_words.h"
#include "src/record/io/reader.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

static const RuleChoice STANDARD = {PRESET_STANDARD, 0, 0};

static Game *skirmish(RuleChoice rules, const char *steps) {
    Error error;
    Game *game =
        kfen_read(span_of(fixture_board(SKIRMISH, "").text), rules_of_choice(rules), &error);
    ck_assert(notation_play_steps(game, span_of(steps), &error));
    return game;
}

static json_t *save(const Game *game, RuleChoice rules, const Tags *tags) {
    GameRecord record = {0};
    Text text = {0};
    Error error;
    ck_assert(record_of_game(&record, game, rules, &(GameRecord){.tags = tags ? *tags : (Tags){0}},
                             &error));
    ck_assert(document_write_record(&text, &record, &error));
    json_t *document = json_loads(text_string(&text), 0, NULL);
    ck_assert_ptr_nonnull(document);
    text_destroy(&text);
    record_destroy(&record);
    return document;
}

static bool try_load(const json_t *document, ReadOptions options, GameRecord *record,
                     Error *error) {
    char *json = json_dumps(document, 0);
    bool done = record_parse(span_of(json), options, record, error);
    free(json);
    return done;
}

static GameRecord load(const json_t *document, RuleChoice rules) {
    GameRecord record = {0};
    Error error;
    ck_assert_msg(try_load(document, (ReadOptions){.rules = rules}, &record, &error), "%s",
                  error.message);
    return record;
}

static void expect_loads_as(const json_t *document, RuleChoice rules, int64_t turn_limit,
                            const Game *game) {
    GameRecord record = load(document, rules);
    Game *loaded = record_take_game(&record, turn_limit);
    fixture_expect_same(loaded, game);
    game_destroy(loaded);
    record_destroy(&record);
}

/* Sets a member of the document, or of one of its objects, to JSON text. */
static void edit(json_t *document, const char *object, const char *key, const char *json) {
    json_t *parent = object ? json_object_get(document, object) : document;
    ck_assert_int_eq(json_object_set_new(parent, key, json_loads(json, JSON_DECODE_ANY, NULL)), 0);
}

/* The log alone cannot say that a first position is in the middle of a turn. */
START_TEST(random_games_round_trip_with_our_key_and_by_the_log_alone) {
    Random random = {2};
    for (int round = 0; round < 100; round++) {
        Rules rules = scene_rules(&random);
        RuleChoice choice = {PRESET_STANDARD, rules, (Rules)~rules};
        Game *game = fixture_random_game(&random, rules, random_below(&random, 60));
        json_t *document = save(game, choice, NULL);
        expect_loads_as(document, choice, 0, game);
        json_object_del(document, OWN_KEY);
        const TurnState *first = &game_first_position(game)->turn;
        if (!first->move_count && !first->battle)
            expect_loads_as(document, choice, 0, game);
        json_decref(document);
        game_destroy(game);
    }
}

START_TEST(the_keys_are_the_ones_that_pykrieg_writes) {
    static const char expected_json[] =
        "{\"game_state\": {\"turn_number\": 2, \"current_player\": \"SOUTH\","
        "  \"current_phase\": \"M\", \"pending_retreats\": []},"
        "\"turn_history\": [{\"turn_number\": 1, \"player\": \"NORTH\", \"phase\": \"M\","
        "  \"moves\": [{\"from\": {\"row\": 9, \"col\": 7}, \"to\": {\"row\": 9, \"col\": 8},"
        "    \"unit_type\": \"INFANTRY\", \"unit_id\": 1, \"was_retreat\": false,"
        "    \"destroyed_arsenal\": null}], \"phase_change\": null,"
        "  \"attack\": {\"target\": {\"row\": 9, \"col\": 10}, \"outcome\": \"CAPTURE\","
        "    \"captured_unit\": {\"unit_type\": \"INFANTRY\", \"owner\": \"SOUTH\"},"
        "    \"retreat_positions\": []}, \"end_turn\": {\"captured_units\": []}},"
        "  {\"turn_number\": 2, \"player\": \"SOUTH\", \"phase\": \"M\", \"moves\": [],"
        "  \"phase_change\": null, \"attack\": null, \"end_turn\": null}],"
        "\"undo_redo\": {\"max_history\": 100, \"current_index\": 3}, \"kfen_version\": \"1.0\"}";
    Game *game = skirmish(STANDARD, "8J9J x11J");
    json_t *document = save(game, STANDARD, NULL);
    json_t *expected = json_loads(expected_json, 0, NULL);
    ck_assert_ptr_nonnull(expected);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (expected, key, value)
        ck_assert_msg(json_equal(json_object_get(document, key), value), "%s differs", key);
    ck_assert_int_eq(json_unpack(document, "{s:{s:n, s:s, s:s, s:n, s:n, s:s !}}", "metadata",
                                 "game_name", "save_date", &key, "created_date", &key, "players",
                                 "event", "result", &key),
                     0);
    ck_assert_str_eq(key, "ONGOING");
    json_decref(expected);
    json_decref(document);
    game_destroy(game);
}

static const char *const RESULTS[][2] = {
    {"8J9J battle", "ONGOING"},
    {"x11J surrender-south", "NORTH_WINS"},
    {"8J9J surrender-north", "SOUTH_WINS"},
    {"battle pass draw", "DRAW"},
};

START_TEST(a_result_that_the_board_does_not_show_comes_back) {
    Game *game = skirmish(STANDARD, RESULTS[_i][0]);
    json_t *document = save(game, STANDARD, NULL);
    const json_t *result = json_object_get(json_object_get(document, "metadata"), "result");
    ck_assert_str_eq(json_string_value(result), RESULTS[_i][1]);
    expect_loads_as(document, STANDARD, 0, game);
    json_decref(document);
    game_destroy(game);
}

START_TEST(a_draw_by_the_turn_limit_keeps_that_limit) {
    Game *game = skirmish(STANDARD, "pass pass");
    game_set_turn_limit(game, 2);
    json_t *document = save(game, STANDARD, NULL);
    expect_loads_as(document, STANDARD, 2, game);
    GameRecord loaded = load(document, STANDARD);
    Game *unlimited = record_take_game(&loaded, 0);
    ck_assert_int_eq(game_outcome(unlimited).condition, END_TURN_LIMIT);
    game_destroy(unlimited);
    record_destroy(&loaded);
    json_decref(document);
    game_destroy(game);
}

START_TEST(metadata_stays_text) {
    Tags tags = {0};
    ck_assert_ptr_null(document_tag_of_key(span_of("created_date")));
    tags_set(&tags, document_tag_of_key(span_of("South")), "\"Bérézina\"\\\n%s\xff");
    tags_set(&tags, "CreatedDate", "1987-01-01T12:00:00Z");
    Game *game = skirmish(STANDARD, "");
    json_t *document = save(game, STANDARD, &tags);
    GameRecord loaded = load(document, STANDARD);
    ck_assert_str_eq(tags_get(&loaded.tags, "Black"), "\"Bérézina\"\\\n%s\uFFFD");
    ck_assert_str_eq(tags_get(&loaded.tags, "CreatedDate"), "1987-01-01T12:00:00Z");
    ck_assert_str_eq(tags_get(&loaded.tags, "Date"), "1987.01.01");
    ck_assert_ptr_null(tags_known(&loaded.tags, "White"));
    record_destroy(&loaded);
    json_decref(document);
    game_destroy(game);
    tags_destroy(&tags);
}

START_TEST(other_rules_are_refused_or_adopted) {
    RuleChoice saved = {PRESET_DEBORD, 0, 1U << RULE_NETWORKS | 1U << RULE_RELAYS_TOUCH};
    Game *game = skirmish(saved, "8J9J");
    json_t *document = save(game, saved, NULL);
    GameRecord loaded = {0};
    Error error;
    ck_assert(!try_load(document, (ReadOptions){.fixed_rules = true}, &loaded, &error));
    ck_assert_str_eq(error.message, "saved under other rules: set Rules to debord and HouseRules "
                                    "to networks=off,relays-touch=off");
    record_destroy(&loaded);
    loaded = load(document, STANDARD);
    ck_assert_int_eq(loaded.rules.preset, PRESET_DEBORD);
    ck_assert_uint_eq(game_position(loaded.game)->rules, rules_of_choice(saved));
    record_destroy(&loaded);
    json_decref(document);
    game_destroy(game);
}

START_TEST(an_edited_position_wins_over_our_steps) {
    Game *game = skirmish(STANDARD, "8J9J");
    json_t *document = save(game, STANDARD, NULL);
    json_object_set_new(json_object_get(document, "board_info"), "fen",
                        json_string(fixture_board(RAID, "").text));
    edit(document, NULL, "unknown", "[1, 2]");
    GameRecord loaded = load(document, STANDARD);
    fixture_expect(loaded.game, RAID, "/N/M/[]/1/[]", "");
    record_destroy(&loaded);
    json_decref(document);
    game_destroy(game);
}

START_TEST(a_long_game_has_a_short_log_and_all_its_steps) {
    Game *game = deployment_start_game(STANDARD);
    Error error;
    for (int turn = 0; turn < MAX_LOGGED_TURNS + 10; turn++)
        notation_play(game, span_of("pass"), &error);
    json_t *document = save(game, STANDARD, NULL);
    ck_assert_uint_eq(json_array_size(json_object_get(document, "turn_history")), MAX_LOGGED_TURNS);
    GameRecord loaded = load(document, STANDARD);
    ck_assert_uint_eq(game_step_count(loaded.game), MAX_LOGGED_TURNS + 10);
    record_destroy(&loaded);
    json_decref(document);
    game_destroy(game);
}

static const struct {
    const char *object, *key, *json, *reason;
} FAULTS[] = {
    {NULL, "kfen_version", "null", "kfen_version is missing"},
    {NULL, "kfen_version", "\"2.0\"", "kfen_version is 2.0, not 1.0"},
    {NULL, "board_info", "null", "board_info.fen is missing"},
    {NULL, "game_state", "[]", "game_state must be an object"},
    {"board_info", "fen", "3", "board_info.fen must be a string"},
    {"board_info", "fen", "\"___/___\"", "board_info.fen: expected 20 rows, not 2"},
    {"board_info", "cols", "24", "cols 25"},
    {"game_state", "turn_number", "0", "game_state.turn_number"},
    {"game_state", "turn_number", "1.5", "game_state.turn_number"},
    {"game_state", "turn_number", "1e300", "game_state.turn_number"},
    {"game_state", "current_player", "\"EAST\"", "game_state.current_player"},
    {"game_state", "current_phase", "1", "game_state.current_phase"},
    {"game_state", "pending_retreats", "{}", "pending_retreats must be a list"},
    {"game_state", "pending_retreats", "[{\"row\": 20, \"col\": 0}]", "rows from 0 to 19"},
    {"game_state", "pending_retreats", "[{\"row\": 0, \"col\": 0}]", "no unit stands on 1A"},
    {"game_state", "pending_retreats", "[{\"row\": 9, \"col\": 9}]", "in its battle phase"},
    {"game_state", "pending_retreats", "[{}, {}]", "more than one retreat"},
    {"metadata", "result", "\"1-0\"", "metadata.result must be"},
    {OWN_KEY, "version", "2", "saved by a newer Marengo"},
    {OWN_KEY, "version", "null", "marengo.version must be"},
    {OWN_KEY, "rules", "\"chess\"", "marengo.rules: the rule sets are"},
    {OWN_KEY, "house_rules", "\"flying=on\"", "marengo.house_rules: no switch is called flying"},
    {OWN_KEY, "house_rules", "[]", "marengo.house_rules must be a string"},
};

START_TEST(a_bad_document_is_refused_by_key) {
    Game *game = skirmish(STANDARD, "battle");
    json_t *document = save(game, STANDARD, NULL);
    edit(document, FAULTS[_i].object, FAULTS[_i].key, FAULTS[_i].json);
    GameRecord loaded = {0};
    Error error;
    ck_assert(!try_load(document, (ReadOptions){.fixed_rules = true}, &loaded, &error));
    expect_contains(error.message, FAULTS[_i].reason);
    record_destroy(&loaded);
    json_decref(document);
    game_destroy(game);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("document");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, random_games_round_trip_with_our_key_and_by_the_log_alone);
    tcase_add_test(tests, the_keys_are_the_ones_that_pykrieg_writes);
    tcase_add_loop_test(tests, a_result_that_the_board_does_not_show_comes_back, 0, CASES(RESULTS));
    tcase_add_test(tests, a_draw_by_the_turn_limit_keeps_that_limit);
    tcase_add_test(tests, metadata_stays_text);
    tcase_add_test(tests, other_rules_are_refused_or_adopted);
    tcase_add_test(tests, an_edited_position_wins_over_our_steps);
    tcase_add_test(tests, a_long_game_has_a_short_log_and_all_its_steps);
    tcase_add_loop_test(tests, a_bad_document_is_refused_by_key, 0, CASES(FAULTS));
    Suite *suite = suite_create("document");
    suite_add_tcase(suite, tests);
    return suite;
}
