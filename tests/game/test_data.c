/* The known counts of data/perft.txt. */
#include "src/notation/kfen.h"
#include "src/notation/rule_text.h"
#include "src/platform/file.h"
#include "tests/game/lockstep.h"
#include "tests/support/suite.h"

/* The largest counts that are checked. A debug build recomputes the networks in assertions,
 * and the reference is slower still. */
static const uint64_t MOST_FOR_BEST_PATH = 3000000;
static const uint64_t MOST_FOR_ALL = 100000;

enum { LINES = 21 };

static Span line_of_counts(Text *file, int index) {
    Error error;
    ck_assert_msg(file_read_text("data/perft.txt", MEBIBYTE, file, &error), "%s", error.message);
    Span rest = text_span(file);
    Span wanted = {0};
    int count = 0;
    for (Span line; span_next_word(&rest, "\r\n", &line);)
        if (line.start[0] != '#' && count++ == index)
            wanted = line;
    ck_assert_int_eq(count, LINES);
    return wanted;
}

static Game *read_game(Span *line) {
    Span preset;
    Span kfen;
    ck_assert(span_next_word(line, " ", &preset) && span_next_word(line, " ", &kfen));
    RuleChoice choice = {0};
    Error error;
    ck_assert_msg(rule_text_read_preset(preset, &choice, &error), "%s", error.message);
    Game *game = kfen_read(kfen, rules_of_choice(choice), &error);
    ck_assert_msg(game, "%s", error.message);
    return game;
}

START_TEST(known_counts) {
    Text file = {0};
    Span line = line_of_counts(&file, _i);
    Game *game = read_game(&line);
    const Position *position = game_position(game);
    Setup setup;
    position_describe(position, &setup);
    Lockstep all;
    lockstep_init(&all, &setup, position->rules, "data/perft.txt");

    int depth = 0;
    for (Span word; span_next_word(&line, " ", &word);) {
        uint64_t count = strtoull(word.start, NULL, 10);
        depth++;
        if (count <= MOST_FOR_ALL)
            ck_assert_uint_eq(lockstep_perft(&all, depth), count);
        else if (count <= MOST_FOR_BEST_PATH)
            ck_assert_uint_eq(game_kernel(simd_best())->perft(position, depth, NULL), count);
    }
    ck_assert_int_ge(depth, 3);
    ck_assert_uint_eq(lockstep_perft(&all, 0), 1);
    game_destroy(game);
    text_destroy(&file);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("perft");
    TCase *cases = tcase_create("known counts");
    tcase_set_timeout(cases, 120);
    tcase_add_loop_test(cases, known_counts, 0, LINES);
    suite_add_tcase(suite, cases);
    return suite;
}
