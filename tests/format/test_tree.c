#include "src/base/random.h"
#include "src/book/deployment.h"
#include "src/record/builder.h"
#include "src/record/pgn/pgn_read.h"
#include "src/record/pgn/pgn_write.h"
#include "src/record/tags.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    LineReader stream;
    PgnReader reader;
    Error error;
} Reading;

static void reading_open(Reading *reading, Span bytes) {
    *reading = (Reading){.file = tmpfile()};
    ck_assert(reading->file);
    ck_assert_uint_eq(fwrite(bytes.start, 1, bytes.length, reading->file), bytes.length);
    ck_assert_int_eq(fseek(reading->file, 0, SEEK_SET), 0);
    reading->stream.descriptor = fileno(reading->file);
    pgn_reader_init(&reading->reader, &reading->stream, (RuleChoice){0});
}

static void reading_close(Reading *reading) {
    pgn_reader_destroy(&reading->reader);
    line_reader_destroy(&reading->stream);
    fclose(reading->file);
}

static GameRecord read_game(Reading *reading) {
    GameRecord tree = {0};
    ck_assert_msg(pgn_read(&reading->reader, &tree, &reading->error) == READ_GAME, "%s",
                  reading->error.message);
    return tree;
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
                                         "0.1s"};
    Text text = {0};
    for (int count = random_below(random, 6); count; count--)
        text_append(&text, pieces[random_below(random, CASES(pieces))]);
    return text;
}

static void add_remarks(Random *random, Variation *line) {
    while (random_below(random, 3) == 0) {
        Text text = random_text(random);
        RecordItem glyph = {ITEM_GLYPH, .glyph = random_below(random, MAX_GLYPH + 1)};
        ck_assert(random_below(random, 2) ? variation_append_comment(line, text_span(&text))
                                          : variation_append(line, glyph));
        text_destroy(&text);
    }
}

static PgnNote random_note(Random *random) {
    PgnNote note = {.score_kind = (PgnScoreKind)random_below(random, 3)};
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
            game_kernel(simd_best())->list_actions(&builder->now, &list);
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

static GameRecord random_tree(Random *random) {
    Setup setup;
    GameRecord tree = {
        .rules = {(Preset)random_below(random, PRESETS),
                  .forced_on = (Rules)(random_below(random, 2) << RULE_RELAYS_SUPPORT)}};
    deployment_setup(random_below(random, deployment_count()), &setup);
    setup.turn = turn_state_begin((Side)random_below(random, SIDES), 1 + random_below(random, 99));
    tree.start = game_create(&setup, rules_of_choice(tree.rules));
    for (int count = random_below(random, 4); count; count--) {
        Text value = random_text(random);
        ck_assert(
            record_add_tag(&tree, span_of(count == 1 ? "White" : "Own_2"), text_span(&value)));
        text_destroy(&value);
    }
    RecordBuilder builder;
    builder_init(&builder, &tree);
    grow(random, &builder);
    GameResult result = (GameResult)random_below(random, 4);
    bool over = outcome_is_over(builder.now.outcome);
    ck_assert(builder_finish(&builder, &tree, over ? NULL : &result, &(Error){{0}}));
    return tree;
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

START_TEST(random_trees_survive_a_round_trip) {
    enum { GAMES = 200 };
    static GameRecord trees[GAMES];
    Random random = {6};
    Text text = {0};
    for (int game = 0; game < GAMES; game++) {
        trees[game] = random_tree(&random);
        pgn_write_tree(&text, &trees[game]);
    }
    Reading reading;
    reading_open(&reading, text_span(&text));
    for (GameRecord *tree = trees; tree < trees + GAMES; tree++) {
        GameRecord copy = read_game(&reading);
        ck_assert_msg(same_line(&tree->main, &copy.main), "game %d", (int)(tree - trees));
        ck_assert_int_eq(copy.result, tree->result);
        ck_assert(position_key(record_first_position(&copy)) ==
                  position_key(record_first_position(tree)));
        ck_assert_uint_eq(copy.tag_count, tree->tag_count);
        for (size_t tag = 0; tag < copy.tag_count; tag++) {
            ck_assert_str_eq(copy.tags[tag].name, tree->tags[tag].name);
            ck_assert_str_eq(copy.tags[tag].value, tree->tags[tag].value);
        }
        record_destroy(&copy);
        record_destroy(tree);
    }
    ck_assert_int_eq(pgn_read(&reading.reader, &(GameRecord){0}, &reading.error), READ_END);
    reading_close(&reading);
    text_destroy(&text);
}

static const char *const SPELLINGS[][2] = {
    {"1.4h4j, 3H3J PASS!? 2...pass", "1. 4H4J,3H3J,pass $5 2. pass *"},
    {"4H4J 19K17J", "1. 4H4J,pass 2. 19K17J *"},
    {"; above\n[white \"a \"b\"\"]\n% skipped\npass {+1.00 1.5s} ½-½ {after}\n{below}",
     "{above} 1. pass {+1.00 1.500s} {after} {below} 1/2-1/2"},
    {"pass(4H4J(3H3J){a\nb})()*", "1. pass (1. 4H4J (1. 3H3J) {a&#10;b}) () *"},
    {"[TurnLimit \"1\"] pass", "1. pass 1/2-1/2"}};

START_TEST(other_spellings_come_out_in_the_usual_one) {
    Reading reading;
    reading_open(&reading, span_of(SPELLINGS[_i][0]));
    GameRecord tree = read_game(&reading);
    Text text = {0};
    pgn_write_tree(&text, &tree);
    Span movetext = span_trim(span_of(strstr(text.bytes, "]\n\n") + 1));
    ck_assert_msg(span_is(movetext, SPELLINGS[_i][1]), "%s", movetext.start);
    text_destroy(&text);
    record_destroy(&tree);
    reading_close(&reading);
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
              {"(pass)", 1, "must follow"},
              {"pass $256", 1, "not a glyph"},
              {"[A \"b\"]\n[C d]\n[E \"f\"]\n\npass *", 2, "a tag has the form"},
              {"[FEN \"8/8\"]\n*", 1, "the FEN tag"},
              {"[Rules \"chess\"]\n*", 1, "the Rules tag"},
              {"[FormatVersion \"2\"]\n*", 1, "newer"},
              {"[Result \"1-0\"]\npass 0-1", 2, "the turns end in 0-1"},
              {"[Result \"1-0\"]\npass", 2, "cut short"},
              {"[TurnLimit \"1\"]\npass pass", 2, "the game is over"}};

START_TEST(a_bad_game_is_explained_and_the_next_is_read) {
    Text text = {0};
    text_printf(&text, "%s\n[Event \"next\"]\n1. pass *\n", FAULTS[_i].pgn);
    Reading reading;
    reading_open(&reading, text_span(&text));
    GameRecord tree = {0};
    ck_assert_int_eq(pgn_read(&reading.reader, &tree, &reading.error), READ_BAD_GAME);
    expect_contains(reading.error.message, FAULTS[_i].message);
    ck_assert_uint_eq(reading.reader.fault_line, FAULTS[_i].line);
    record_destroy(&tree);
    tree = read_game(&reading);
    ck_assert_str_eq(record_tag(&tree, "Event"), "next");
    record_destroy(&tree);
    text_destroy(&text);
    reading_close(&reading);
}

START_TEST(nesting_has_its_stated_limit) {
    Text text = {0};
    text_append(&text, "pass");
    for (int step = 0, depth = MAX_RECORD_DEPTH + _i; step < 2 * depth; step++)
        text_append(&text, step < depth ? "(pass" : ")");
    Reading reading;
    reading_open(&reading, text_span(&text));
    GameRecord tree = {0};
    ck_assert_int_eq(pgn_read(&reading.reader, &tree, &reading.error),
                     _i ? READ_BAD_GAME : READ_GAME);
    if (_i)
        expect_contains(reading.error.message, "more than 255 deep");
    record_destroy(&tree);
    text_destroy(&text);
    reading_close(&reading);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("tree");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, random_trees_survive_a_round_trip);
    tcase_add_loop_test(tests, other_spellings_come_out_in_the_usual_one, 0, CASES(SPELLINGS));
    tcase_add_loop_test(tests, a_bad_game_is_explained_and_the_next_is_read, 0, CASES(FAULTS));
    tcase_add_loop_test(tests, nesting_has_its_stated_limit, 0, 2);
    Suite *suite = suite_create("tree");
    suite_add_tcase(suite, tests);
    return suite;
}
