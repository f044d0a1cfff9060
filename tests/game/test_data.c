/* The known counts of data/perft.txt, and the rare rules of data/corners.txt. */
#include "src/notation/kfen.h"
#include "src/notation/rule_text.h"
#include "src/perft/perft.h"
#include "src/platform/file.h"
#include "tests/game/example.h"
#include "tests/support/suite.h"

/* The largest counts that are checked. A debug build recomputes the networks in assertions,
 * and the reference is slower still. */
static const uint64_t MOST_FOR_BEST_PATH = 3000000;
static const uint64_t MOST_FOR_ALL = 100000;

enum { COUNT_LINES = 21, CORNER_LINES = 17 };

static Span data_line(const char *path, int lines, int index, Text *file) {
    Error error;
    ck_assert_msg(file_read_text(path, MEBIBYTE, file, &error), "%s", error.message);
    Span rest = text_span(file);
    Span wanted = {0};
    int count = 0;
    for (Span line; span_next_word(&rest, "\r\n", &line);)
        if (line.start[0] != '#' && count++ == index)
            wanted = line;
    ck_assert_int_eq(count, lines);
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
    Span line = data_line("data/perft.txt", COUNT_LINES, _i, &file);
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
            ck_assert_uint_eq(position_perft(position, depth), count);
    }
    ck_assert_int_ge(depth, 3);
    ck_assert_uint_eq(lockstep_perft(&all, 0), 1);
    game_destroy(game);
    text_destroy(&file);
}
END_TEST

/* Returns how many of the actions were not played, from the first that the rules refuse. */
static int play_corner(const char *name, Span kfen, Span actions, Rules rules) {
    Error error;
    Game *game = kfen_read(kfen, rules, &error);
    ck_assert_msg(game, "%s: %s", name, error.message);
    Setup setup;
    position_describe(game_position(game), &setup);
    game_destroy(game);
    Lockstep all;
    lockstep_init(&all, &setup, rules, name);
    int unplayed = 0;
    for (Span word; span_next_word(&actions, " ", &word);) {
        Action action = example_action(quote_span(word).text);
        if (unplayed || !lockstep_allows(&all, action)) {
            unplayed++;
            continue;
        }
        if (!all.steps)
            lockstep_perft(&all, 2);
        lockstep_play(&all, action);
    }
    return unplayed;
}

START_TEST(corners_agree_with_the_reference) {
    Text file = {0};
    Span line = data_line("data/corners.txt", CORNER_LINES, _i, &file);
    Span name;
    Span kfen;
    ck_assert(span_next_word(&line, " ", &name) && span_next_word(&line, " ", &kfen));
    bool played_out = false;
    for (Preset preset = PRESET_STANDARD; preset < PRESETS; preset++)
        played_out |= !play_corner(quote_span(name).text, kfen, line, rules_of_preset(preset));
    ck_assert_msg(played_out, "no rule set allows all of %s", quote_span(name).text);
    text_destroy(&file);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("data");
    TCase *cases = tcase_create("counts and corners");
    tcase_set_timeout(cases, 120);
    tcase_add_loop_test(cases, known_counts, 0, COUNT_LINES);
    tcase_add_loop_test(cases, corners_agree_with_the_reference, 0, CORNER_LINES);
    suite_add_tcase(suite, cases);
    return suite;
}
