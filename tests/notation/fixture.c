#include "tests/notation/fixture.h"

#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tests/support/scene.h"

#include <check.h>

static Line line_of(Text *text) {
    Line line;
    ck_assert_uint_lt(text->length, sizeof line.text);
    memcpy(line.text, text_string(text), text->length + 1);
    text_destroy(text);
    return line;
}

Line fixture_board(const char *squares, const char *suffix) {
    Span cells[SQUARES] = {0};
    Span item;
    for (Span rest = span_of(squares); span_next_word(&rest, " ", &item);) {
        char *row = NULL;
        long column = strtol(item.start, &row, 10);
        cells[square_at(*row - 'A', (int)column - 1)] =
            span_after(item, (size_t)(row - item.start) + 2);
    }
    Text text = {0};
    for (int square = 0; square < SQUARES; square++) {
        text_append(&text, square && square % COLUMNS == 0 ? "/" : "");
        text_append_span(&text, cells[square].start ? cells[square] : span_of("_"));
    }
    text_append(&text, suffix);
    return line_of(&text);
}

Line fixture_kfen(const Position *position) {
    Text text = {0};
    kfen_write(&text, position);
    return line_of(&text);
}

Line fixture_steps(const Game *game) {
    Text text = {0};
    notation_write_actions(&text, game_steps(game), game_step_count(game), ' ');
    return line_of(&text);
}

static void expect_equal(Line line, Line expected) {
    ck_assert_str_eq(line.text, expected.text);
}

void fixture_expect(const Game *game, const char *squares, const char *fields, const char *steps) {
    expect_equal(fixture_kfen(game_position(game)), fixture_board(squares, fields));
    Line played = fixture_steps(game);
    ck_assert_str_eq(played.text, steps);
}

void fixture_expect_same(const Game *game, const Game *expected) {
    expect_equal(fixture_steps(game), fixture_steps(expected));
    expect_equal(fixture_kfen(game_first_position(game)),
                 fixture_kfen(game_first_position(expected)));
    expect_equal(fixture_kfen(game_position(game)), fixture_kfen(game_position(expected)));
    ck_assert_int_eq(game_outcome(game).condition, game_outcome(expected).condition);
    ck_assert_int_eq(game_outcome(game).winner, game_outcome(expected).winner);
}

Game *fixture_random_game(Random *random, Rules rules, int actions) {
    Setup setup;
    scene_setup(random, rules, &setup);
    Game *game = game_create(&setup, rules);
    while (actions-- && !outcome_is_over(game_outcome(game))) {
        ActionList list;
        position_legal_actions(game_position(game), &list);
        Action action = scene_action(random, &list);
        Refusal refusal;
        ck_assert(game_play(game, &action, 1, &refusal));
    }
    return game;
}
