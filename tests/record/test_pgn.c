#include "src/base/random.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/builder.h"
#include "src/record/io/reader.h"
#include "src/record/pgn/pgn_write.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <limits.h>

static RecordReader *open_text(const Text *text) {
    Error error;
    RecordReader *reader = record_reader_of_text(text_span(text), NULL, (ReadOptions){0}, &error);
    ck_assert_msg(reader, "%s", error.message);
    return reader;
}

static GameRecord read_game(RecordReader *reader) {
    GameRecord record = {0};
    Error error;
    ck_assert_msg(record_reader_next(reader, &record, &error) == READ_GAME, "%s", error.message);
    return record;
}

static Text random_text(Random *random) {
    static const char *const pieces[] = {"a",
                                         " ",
                                         "\n",
                                         "\r",
                                         "\t",
                                         "{",
                                         "}",
                                         "(",
                                         "\"",
                                         "\\",
                                         "]",
                                         "[Event \"x\"]",
                                         "&",
                                         "#",
                                         "&#10;",
                                         ";",
                                         "%",
                                         "é",
                                         "戦",
                                         "\xf0\x9f\x90\x8e",
                                         "\xe2\x80\xa8",
                                         "1-0",
                                         "+0.35/7",
                                         "0.1s",
                                         ","};
    Text text = {0};
    for (int count = random_below(random, 6); count; count--)
        text_append(&text, pieces[random_below(random, CASES(pieces))]);
    return text;
}

static void add_remarks(Random *random, Variation *line) {
    while (random_below(random, 3) == 0) {
        Text text = random_text(random);
        RecordItem glyph = {ITEM_GLYPH, .glyph = random_below(random, MAX_GLYPH + 1)};
        if (random_below(random, 2))
            variation_append_comment(line, text_span(&text));
        else
            variation_append(line, glyph);
        text_destroy(&text);
    }
}

static TurnNote random_note(Random *random) {
    TurnNote note = {.score_kind = (ScoreKind)random_below(random, 3)};
    note.score = note.score_kind ? random_below(random, 2001) - 1000 : 0;
    note.depth = note.score_kind ? random_below(random, 3) : 0;
    note.timed = random_below(random, 2);
    note.milliseconds = note.timed ? random_below(random, 100000) : 0;
    return note;
}

static void grow(Random *random, RecordBuilder *builder) {
    Error error;
    add_remarks(random, builder->line);
    for (int turns = random_below(random, builder->depth ? 4 : 20); turns; turns--) {
        Side side = builder->now.turn.side;
        int actions = turns == 1 ? 1 + random_below(random, 6) : 6; /* the last may stop short */
        for (; actions && builder->now.turn.side == side; actions--) {
            ActionList list;
            position_legal_actions(&builder->now, &list);
            if (!list.count)
                return;
            ck_assert(
                builder_play(builder, list.actions[random_below(random, list.count)], &error));
        }
        builder_last_turn(builder)->note = random_note(random);
        add_remarks(random, builder->line);
        while (builder->depth < 4 && random_below(random, 4) == 0) {
            RecordBuilder branch;
            ck_assert(builder_branch(builder, &branch, &error));
            grow(random, &branch);
            add_remarks(random, builder->line);
        }
    }
}

static GameRecord random_record(Random *random) {
    Setup setup;
    GameRecord record = {
        .rules = {(Preset)random_below(random, PRESETS),
                  .forced_on = (Rules)(random_below(random, 2) << RULE_RELAYS_SUPPORT)}};
    deployment_setup(random_below(random, deployment_count()), &setup);
    setup.turn = turn_state_begin((Side)random_below(random, SIDES), 1 + random_below(random, 99));
    Error error;
    ck_assert(record_adopt_game(&record, game_create(&setup, rules_of_choice(record.rules)),
                                record.rules, &error));
    for (int count = random_below(random, 4); count; count--) {
        Text value = random_text(random);
        tags_insert(&record.tags, record.tags.count, span_of(count == 1 ? "White" : "Own_2"),
                    text_span(&value));
        text_destroy(&value);
    }
    RecordBuilder builder;
    builder_init(&builder, &record);
    grow(random, &builder);
    GameResult result = (GameResult)random_below(random, 4);
    bool over = outcome_is_over(builder.now.outcome);
    ck_assert(
        record_set_result(&record, over ? game_result_of(builder.now.outcome) : result, &error));
    return record;
}

static bool same_turn(const RecordItem *a, const RecordItem *b) {
    bool same = a->turn.count == b->turn.count && a->note.score_kind == b->note.score_kind &&
                a->note.score == b->note.score && a->note.depth == b->note.depth &&
                a->note.timed == b->note.timed && a->note.milliseconds == b->note.milliseconds;
    for (int index = 0; same && index < a->turn.count; index++)
        same = action_equal(a->turn.actions[index], b->turn.actions[index]);
    return same;
}

static bool same_line(const Variation *first, const Variation *second) {
    bool same = first->count == second->count;
    for (size_t index = 0; same && index < first->count; index++) {
        const RecordItem *a = &first->items[index];
        const RecordItem *b = &second->items[index];
        same = a->kind == b->kind && (a->kind != ITEM_TURN || same_turn(a, b)) &&
               (a->kind != ITEM_COMMENT || !strcmp(a->comment, b->comment)) &&
               (a->kind != ITEM_GLYPH || a->glyph == b->glyph) &&
               (a->kind != ITEM_VARIATION || same_line(&a->variation, &b->variation));
    }
    return same;
}

START_TEST(random_records_survive_a_round_trip) {
    enum { GAMES = 200 };
    static GameRecord records[GAMES];
    Random random = {6};
    Text text = {0};
    for (int game = 0; game < GAMES; game++) {
        records[game] = random_record(&random);
        pgn_write_record(&text, &records[game]);
    }
    RecordReader *reader = open_text(&text);
    for (GameRecord *record = records; record < records + GAMES; record++) {
        GameRecord copy = read_game(reader);
        ck_assert_msg(same_line(&record->main, &copy.main), "game %d", (int)(record - records));
        ck_assert_int_eq(copy.result, record->result);
        ck_assert(position_key(record_first_position(&copy)) ==
                  position_key(record_first_position(record)));
        ck_assert_uint_eq(copy.tags.count, record->tags.count);
        for (size_t tag = 0; tag < copy.tags.count; tag++) {
            ck_assert_str_eq(copy.tags.items[tag].name, record->tags.items[tag].name);
            ck_assert_str_eq(copy.tags.items[tag].value, record->tags.items[tag].value);
        }
        record_destroy(&copy);
        record_destroy(record);
    }
    ck_assert_int_eq(record_reader_next(reader, &(GameRecord){0}, &(Error){{0}}), READ_END);
    record_reader_close(reader);
    text_destroy(&text);
}

/* Files in this form have been released, so it must not change. */
START_TEST(a_whole_game_has_its_released_form) {
    RuleChoice rules = {PRESET_DEBORD, .forced_off = 1 << RULE_NETWORKS};
    Game *game = deployment_start_game(rules);
    GameRecord record = {0};
    Error error;
    ck_assert(notation_play_steps(
        game, span_of("4H4J battle 19K17J pass pass 15K14K surrender-south"), &error));
    ck_assert(record_of_game(&record, game, rules, NULL, &error));
    const char *odd = "a\"]\n[b \\ {c} R&D &#1; \xc3\xa9\xff";
    tags_set(&record.tags, "White", odd);
    tags_set(&record.tags, "a \"]", "b");
    variation_append_comment(&record.main, span_of(odd));
    record.main.items[0].note = (TurnNote){SCORE_CENTI, -5, 7, true, 102};
    record.main.items[1].note = (TurnNote){SCORE_MATE, -3, 0, false, 0};
    record.main.items[2].note = (TurnNote){.timed = true, .milliseconds = 61005};
    record.main.items[3].note = (TurnNote){SCORE_CENTI, INT_MIN, 1, false, 0};
    Text written = {0};
    Text expected = {0};
    pgn_write_record(&written, &record);
    text_append(&expected,
                "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n"
                "[White \"a\\\"]&#10;[b \\\\ {c} R&D &#38;#1; \xc3\xa9\xef\xbf\xbd\"]\n"
                "[Black \"?\"]\n[Result \"1-0\"]\n[Variant \"A Game of War\"]\n"
                "[FormatVersion \"1\"]\n[Rules \"debord\"]\n[HouseRules \"networks=off\"]\n"
                "[SetUp \"1\"]\n[FEN \"");
    kfen_write(&expected, game_first_position(game));
    text_append(&expected, "\"]\n[a___ \"b\"]\n\n"
                           "1. 4H4J,pass {-0.05/7 0.102s} 2. 19K17J,pass {-M3} 3. pass {61.005s}\n"
                           "4. 15K14K {-21474836.48/1} {a\"]&#10;[b \\ &#123;c&#125; R&D &#38;#1; "
                           "\xc3\xa9\xef\xbf\xbd} 1-0\n\n");
    ck_assert_str_eq(text_string(&written), text_string(&expected));
    text_destroy(&written);
    text_destroy(&expected);
    record_destroy(&record);
    game_destroy(game);
}

static const struct {
    const char *pgn;
    size_t line;
    const char *message;
} FAULTS[] = {{"1. pass\n2. 4H4J *", 2, "main line, turn 2: illegal action 4H4J"},
              {"pass pass (pass\npass (4H4T 1A1A))", 2,
               "at turn 2, variation at turn 3, turn 3: illegal action 4H4T"},
              {"1. H4H5", 1, "letter-first"},
              {"pass {open\n\n", 1, "comment is not closed"},
              {"pass\n(pass\n", 2, "variation is not closed"},
              {"pass )", 1, "never began"},
              {"{a} (pass)", 1, "must follow"},
              {"pass $256", 1, "not a glyph"},
              {"[A \"b\"]\n[C d]\n[E \"f\"]\n\npass *", 2, "a tag has the form"},
              {"[FEN \"8/8\"]\n*", 1, "Invalid KFEN"},
              {"[Rules \"chess\"]\n*", 1, "the Rules tag"},
              {"[FormatVersion \"2\"]\n*", 1, "newer"},
              {"[Result \"1-0\"]\npass 0-1", 2, "the turns end in 0-1"},
              {"[Result \"1-0\"]\npass", 2, "cut short"},
              {"[TurnLimit \"1\"]\npass pass", 2, "the game is over"}};

START_TEST(a_bad_game_is_explained_and_the_next_is_read) {
    Text text = {0};
    text_printf(&text, "%s\n[Event \"next\"]\n1. pass *\n", FAULTS[_i].pgn);
    RecordReader *reader = open_text(&text);
    GameRecord record = {0};
    Error error;
    ck_assert_int_eq(record_reader_next(reader, &record, &error), READ_BAD_GAME);
    expect_contains(error.message, FAULTS[_i].message);
    ck_assert_uint_eq(strtoul(error.message + strlen("line "), NULL, 10), FAULTS[_i].line);
    record_destroy(&record);
    record = read_game(reader);
    ck_assert_str_eq(tags_get(&record.tags, "Event"), "next");
    record_destroy(&record);
    text_destroy(&text);
    record_reader_close(reader);
}

START_TEST(a_game_without_tags_is_read_after_a_bad_one) {
    static const char *const bad[] = {"[Event \"a\"]\n\n1. 1A1B 2. pass\n3. pass 1-0\n\n",
                                      "[Result \"0-1\"]\n1. pass 1-0\n", "1. pass 2. what *\n"};
    Text text = {0};
    text_printf(&text, "%s1. 6I6J,pass *\n", bad[_i]);
    RecordReader *reader = open_text(&text);
    GameRecord record = {0};
    ck_assert_int_eq(record_reader_next(reader, &record, &(Error){0}), READ_BAD_GAME);
    record_destroy(&record);
    record = read_game(reader);
    ck_assert_uint_eq(variation_count(&record.main, ITEM_TURN), 1);
    record_destroy(&record);
    text_destroy(&text);
    record_reader_close(reader);
}

START_TEST(nesting_has_its_stated_limit) {
    Text text = {0};
    text_append(&text, "pass");
    for (int step = 0, depth = MAX_RECORD_DEPTH + _i; step < 2 * depth; step++)
        text_append(&text, step < depth ? "(pass" : ")");
    RecordReader *reader = open_text(&text);
    GameRecord record = {0};
    Error error;
    ck_assert_int_eq(record_reader_next(reader, &record, &error), _i ? READ_BAD_GAME : READ_GAME);
    if (_i)
        expect_contains(error.message, "more than 255 deep");
    record_destroy(&record);
    text_destroy(&text);
    record_reader_close(reader);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("pgn");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, random_records_survive_a_round_trip);
    tcase_add_test(tests, a_whole_game_has_its_released_form);
    tcase_add_loop_test(tests, a_bad_game_is_explained_and_the_next_is_read, 0, CASES(FAULTS));
    tcase_add_loop_test(tests, a_game_without_tags_is_read_after_a_bad_one, 0, 3);
    tcase_add_loop_test(tests, nesting_has_its_stated_limit, 0, 2);
    Suite *suite = suite_create("pgn");
    suite_add_tcase(suite, tests);
    return suite;
}
