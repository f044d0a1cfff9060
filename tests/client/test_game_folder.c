/* The folder of saved games, as several programs use it at once. */
#include "src/record/builder.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tools/common/game_folder.h"

#include <sys/wait.h>
#include <unistd.h>

#define ID "0123456789abcdef"

enum { PROGRAMS = 4, TURNS = 15 };

/* Adds a pass to the game as it stands. False if another program came between. */
static bool add_pass(GameFolder *folder, Error *error) {
    GameRecord record = {0};
    Revision known;
    Revision revision = {""};
    if (game_folder_load(folder, ID, &record, &known, error) &&
        (record.game || record_init_from_tags(&record, (RuleChoice){0}, false, error))) {
        RecordBuilder builder;
        builder_init(&builder, &record);
        if (builder_play(&builder, action_plain(ACTION_PASS), error) &&
            !game_folder_save(folder, ID, &record, known.text, &revision, error))
            revision = (Revision){""};
    }
    record_destroy(&record);
    return revision.text[0];
}

static size_t count_turns(GameFolder *folder) {
    GameRecord record = {0};
    ck_assert(game_folder_load(folder, ID, &record, &(Revision){""}, &(Error){""}));
    size_t count = variation_count(&record.main, ITEM_TURN);
    record_destroy(&record);
    return count;
}

static GameFolder empty_folder(void) {
    GameFolder folder;
    ck_assert(game_folder_init(&folder, scratch_path("").text, &(Error){""}));
    ck_assert(game_folder_delete(&folder, ID, &(Error){""}));
    return folder;
}

START_TEST(no_turn_is_lost_between_programs) {
    GameFolder folder = empty_folder();
    for (int program = 0; program < PROGRAMS; program++) {
        if (fork())
            continue;
        for (int added = 0, tries = 0; added < TURNS && tries < PROGRAMS * TURNS; tries++)
            added += add_pass(&folder, &(Error){""});
        _exit(0);
    }
    while (wait(NULL) > 0)
        continue;
    ck_assert_int_eq(count_turns(&folder), PROGRAMS * TURNS);
    game_folder_destroy(&folder);
}

START_TEST(a_folder_that_was_removed_is_made_again) {
    GameFolder folder = empty_folder();
    scratch_remove();
    SCOPED(GameList) games = {0};
    Error error;
    ck_assert(game_folder_list(&folder, &games, &error) && !games.count);
    ck_assert_msg(add_pass(&folder, &error), "%s", error.message);
    ck_assert_int_eq(count_turns(&folder), 1);
    game_folder_destroy(&folder);
}

START_TEST(a_remark_that_was_written_into_a_game_is_not_dropped) {
    GameFolder folder = empty_folder();
    scratch_write(ID ".pgn", span_of("# mine\n1. pass *\n"));
    Error error;
    ck_assert(!add_pass(&folder, &error));
    expect_contains(error.message, "remarks");
    game_folder_destroy(&folder);
}

START_TEST(saves_in_quick_succession_are_listed_in_their_order) {
    enum { GAMES = 40 };
    scratch_remove();
    GameFolder folder = empty_folder();
    SCOPED(GameRecord) record = {0};
    Error error;
    ck_assert(record_init_from_tags(&record, (RuleChoice){0}, false, &error));
    KeptGame kept[GAMES] = {0};
    for (int index = 0; index < GAMES; index++)
        ck_assert_msg(game_folder_keep(&folder, &kept[index], &record, &error), "%s",
                      error.message);
    SCOPED(GameList) games = {0};
    ck_assert(game_folder_list(&folder, &games, &error));
    ck_assert_int_eq(games.count, GAMES);
    for (int index = 0; index < GAMES; index++)
        ck_assert_str_eq(games.entries[index].id, kept[GAMES - 1 - index].id);
    game_folder_destroy(&folder);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("game folder");
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_add_test(tests, no_turn_is_lost_between_programs);
    tcase_add_test(tests, a_folder_that_was_removed_is_made_again);
    tcase_add_test(tests, a_remark_that_was_written_into_a_game_is_not_dropped);
    tcase_add_test(tests, saves_in_quick_succession_are_listed_in_their_order);
    Suite *suite = suite_create("game folder");
    suite_add_tcase(suite, tests);
    return suite;
}
