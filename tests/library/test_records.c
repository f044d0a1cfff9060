/* Game records through include/marengo.h alone. */
#include "include/marengo.h"
#include "src/base/text.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <pthread.h>
#include <sys/resource.h>

static MarengoError error;

static MarengoRecord *new_record(const char *position) {
    MarengoGame *game = marengo_game_new(position, "debord", "networks=off", &error);
    ck_assert_msg(game, "%s", error.message);
    MarengoRecord *record = marengo_record_new(game, &error);
    ck_assert_msg(record, "%s", error.message);
    marengo_game_free(game);
    return record;
}

static const char *const FILE_NAMES[] = {"game.pgn", "game.kfen"};

START_TEST(a_saved_game_reads_back) {
    MarengoRecord *record = new_record("startpos moves pass pass pass");
    ck_assert(marengo_record_set_tag(record, "White", "Guy \"G\" D\xc3\xa9", NULL));
    ck_assert(marengo_record_set_tag(record, "Result", "1-0", NULL));
    ScratchPath path = scratch_path(FILE_NAMES[_i]);
    ck_assert_msg(marengo_record_save(record, path.text, &error), "%s", error.message);
    marengo_record_free(record);

    MarengoReader *reader = marengo_reader_open(path.text, NULL, NULL, &error);
    ck_assert_int_eq(marengo_reader_next(reader, &record, &error), MARENGO_READ_GAME);
    ck_assert_str_eq(marengo_record_tag(record, "white"), "Guy \"G\" D\xc3\xa9");
    ck_assert_str_eq(marengo_record_tag_name(record, 0), "Event");
    ck_assert_ptr_null(marengo_record_tag_name(record, 1000));
    for (int again = 0; again < 2; again++) {
        MarengoGame *game = marengo_record_game(record);
        MarengoState state;
        ck_assert(marengo_state(game, &state));
        ck_assert(state.turn == 4 && state.winner == MARENGO_NORTH);
        ck_assert_str_eq(state.condition, "surrender");
        ck_assert_str_eq(marengo_rules(game), "debord");
        marengo_game_free(game);
    }
    marengo_record_free(record);
    ck_assert_int_eq(marengo_reader_next(reader, &record, &error), MARENGO_READ_END);
    ck_assert_ptr_null(record);
    marengo_reader_free(reader);
}

START_TEST(reading_goes_on_after_a_bad_game) {
    static const char pgn[] = "[Event \"a\"]\n\n1. 1A2A *\n\n[Event \"b\"]\n\n1. pass {hm} *\n";
    MarengoReader *reader = marengo_reader_of_bytes(pgn, strlen(pgn), NULL, NULL, &error);
    MarengoRecord *record = NULL;
    ck_assert_int_eq(marengo_reader_next(reader, &record, &error), MARENGO_READ_BAD_GAME);
    expect_contains(error.message, "1A2A");
    ck_assert_int_eq(marengo_reader_next(reader, &record, NULL), MARENGO_READ_GAME);
    marengo_reader_free(reader);
    char *text = marengo_record_text(record, "pgn", NULL);
    expect_contains(text, "{hm}");
    marengo_free(text);
    ck_assert_ptr_null(marengo_record_text(record, "png", &error));
    expect_contains(error.message, "png");
    marengo_record_free(record);
}

START_TEST(a_record_keeps_the_turn_limit) {
    MarengoGame *game = marengo_game_new("startpos moves pass pass", NULL, NULL, NULL);
    marengo_set_turn_limit(game, 2);
    MarengoRecord *record = marengo_record_new(game, NULL);
    marengo_game_free(game);
    ck_assert_str_eq(marengo_record_tag(record, "Result"), "1/2-1/2");
    game = marengo_record_game(record);
    MarengoState state;
    marengo_state(game, &state);
    ck_assert_str_eq(state.condition, "turn_limit");
    marengo_game_free(game);
    marengo_record_free(record);
}

static const char *const BAD_TAGS[][3] = {{"FEN", "x", "replays"},
                                          {"Two words", "x", "name"},
                                          {"Event", "\xff", "UTF-8"},
                                          {"Result", "2-0", "1/2-1/2"},
                                          {"Event", NULL, "NULL"}};

START_TEST(a_bad_tag_is_refused) {
    MarengoRecord *record = new_record(NULL);
    ck_assert(!marengo_record_set_tag(record, BAD_TAGS[_i][0], BAD_TAGS[_i][1], &error));
    expect_contains(error.message, BAD_TAGS[_i][2]);
    marengo_record_free(record);
}

START_TEST(what_is_missing_fails) {
    ck_assert_ptr_null(marengo_reader_open(scratch_path("none.pgn").text, NULL, NULL, &error));
    expect_contains(error.message, "none.pgn");
    MarengoRecord *record = NULL;
    ck_assert_int_eq(marengo_reader_next(NULL, &record, NULL), MARENGO_READ_FAILED);
    ck_assert(!marengo_reader_of_bytes(NULL, 1, NULL, NULL, NULL) && !marengo_svg(NULL));
    ck_assert(!marengo_record_new(NULL, NULL) && !marengo_record_game(NULL));
    ck_assert(!marengo_record_text(NULL, "pgn", NULL) && !marengo_record_save(NULL, "x", NULL));
}

START_TEST(a_picture_shows_the_position_even_in_mid_turn) {
    MarengoGame *game = marengo_game_new(NULL, NULL, NULL, NULL);
    char *before = marengo_svg(game);
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    marengo_legal_actions(game, actions);
    marengo_push(game, actions[0]);
    char *after = marengo_svg(game);
    expect_contains(after, "<svg");
    ck_assert(strcmp(before, after) != 0);
    marengo_free(before);
    marengo_free(after);
    marengo_game_free(game);
}

static MarengoRecord *parse(const char *pgn) {
    MarengoReader *reader = marengo_reader_of_bytes(pgn, strlen(pgn), NULL, NULL, &error);
    MarengoRecord *record = NULL;
    ck_assert_int_eq(marengo_reader_next(reader, &record, &error), MARENGO_READ_GAME);
    marengo_reader_free(reader);
    return record;
}

START_TEST(items_are_read_and_replaced_whole) {
    MarengoRecord *record = parse("1. pass $1 {+0.35/7} (1. 6I6J,pass {Bold}) 2. pass 0-1");
    MarengoItem items[8];
    ck_assert_int_eq(marengo_record_items(record, items, CASES(items)), 7);
    ck_assert(items[0].score == 35 && items[2].kind == MARENGO_ITEM_OPEN);
    ck_assert_str_eq(items[4].comment, "Bold");
    ck_assert(!marengo_record_set_items(record, items, 4, &error));
    expect_contains(error.message, "not closed");
    ck_assert(!marengo_record_set_items(record, items + 3, 3, &error));
    expect_contains(error.message, "closes no variation");
    items[1].glyph = 2;
    ck_assert_msg(marengo_record_set_items(record, items, 6, &error), "%s", error.message);
    char *text = marengo_record_text(record, "pgn", NULL);
    expect_contains(text, "\n1. pass $2 {+0.35/7} (1. 6I6J,pass {Bold}) 0-1");
    marengo_free(text);
    marengo_record_free(record);
}

START_TEST(a_save_drops_nothing_unless_it_may_overwrite) {
    ScratchPath path = scratch_write("two.pgn", span_of("pass *\n6I6J *\n"));
    MarengoRecord *record = parse("pass *");
    ck_assert(!marengo_record_save(record, path.text, &error));
    expect_contains(error.message, "several games");
    MarengoWriter *writer = marengo_writer_open(path.text, &error);
    ck_assert(marengo_writer_add(writer, record, &error));
    ck_assert_int_eq(marengo_writer_commit(writer, _i, &error),
                     _i ? MARENGO_SAVE_DONE : MARENGO_SAVE_REFUSED);
    ck_assert(!marengo_writer_add(writer, record, NULL));
    marengo_writer_free(writer);
    ck_assert_int_eq(marengo_record_save(record, path.text, &error), _i);
    marengo_record_free(record);
}

/* A start, what opens and what closes a level, an end, and the deepest nesting that is read. */
static const struct {
    const char *start, *open, *close, *end;
    int depth;
} NESTED[] = {{"1. pass", "(pass {c}", ")", "*", 255},
              {"{\"kfen_version\": \"1.0\", \"x\": ", "[", "]", "}", 2047}};

static void *read_and_write(void *text) {
    MarengoReader *reader = marengo_reader_of_bytes(text, strlen(text), NULL, NULL, &error);
    MarengoRecord *record = NULL;
    marengo_reader_next(reader, &record, &error);
    char *written = record ? marengo_record_text(record, "pgn", &error) : NULL;
    marengo_record_free(record);
    marengo_reader_free(reader);
    return written;
}

START_TEST(deep_nesting_fits_a_small_stack) {
    Text text = {0};
    text_append(&text, NESTED[_i].start);
    for (int step = 0; step < 2 * NESTED[_i].depth; step++)
        text_append(&text, step < NESTED[_i].depth ? NESTED[_i].open : NESTED[_i].close);
    text_append(&text, NESTED[_i].end);
    pthread_attr_t attributes;
    pthread_t thread;
    void *written = NULL;
    pthread_attr_init(&attributes);
    ck_assert(!pthread_attr_setstacksize(&attributes, 256 << 10));
    ck_assert(!pthread_create(&thread, &attributes, read_and_write, text.bytes));
    pthread_join(thread, &written);
    pthread_attr_destroy(&attributes);
    expect_contains(written ? (char *)written : error.message, _i ? "board_info" : "{c}))))");
    marengo_free(written);
    text_destroy(&text);
}

/* Leaves the process no memory to get, and then gives `spare` bytes back. */
static void exhaust_memory(size_t spare) {
    void *kept = malloc(spare + 1);
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = 1;
    setrlimit(RLIMIT_DATA, &limit);
    for (size_t size = MEBIBYTE; size; size = size > 1024 ? size / 2 : size - 8)
        for (void *volatile block = kept; block;)
            block = malloc(size); /* NOLINT(clang-analyzer-unix.Malloc): the test's process ends */
    free(kept);
}

static void restore_memory(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_DATA, &limit);
}

static bool copy_game(MarengoGame *game, const char *path) {
    static const char pgn[] = "[White \"A\"]\n1. 6I6J,pass {Bold} (1. pass) 2. pass *\n";
    MarengoReader *reader = marengo_reader_of_bytes(pgn, strlen(pgn), NULL, NULL, &error);
    MarengoRecord *record = NULL;
    bool done = reader && marengo_reader_next(reader, &record, &error) == MARENGO_READ_GAME &&
                marengo_record_set_tag(record, "Event", "Club", &error) &&
                marengo_record_save(record, path, &error) &&
                marengo_play(game, "6I6J pass pass", &error);
    marengo_record_free(record);
    marengo_reader_free(reader);
    return done;
}

START_TEST(a_lack_of_memory_is_reported_and_harms_nothing) {
    ScratchPath path = scratch_write(_i % 2 ? "a.pgn" : "a.kfen", span_of(""));
    MarengoGame *game = marengo_game_new(NULL, NULL, NULL, NULL);
    exhaust_memory((size_t)_i * _i * 40);
    bool done = copy_game(game, path.text);
    restore_memory();
    ck_assert(_i || !done);
    if (!done) {
        ck_assert_msg(strstr(error.message, "memory"), "%s", error.message);
        ck_assert_int_eq(marengo_steps(game, NULL, 0), 0);
        ck_assert_msg(copy_game(game, path.text), "%s", error.message);
    }
    marengo_game_free(game);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("library records");
    TCase *cases = tcase_create("marengo.h");
    tcase_add_unchecked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_loop_test(cases, a_saved_game_reads_back, 0, CASES(FILE_NAMES));
    tcase_add_test(cases, reading_goes_on_after_a_bad_game);
    tcase_add_test(cases, a_record_keeps_the_turn_limit);
    tcase_add_loop_test(cases, a_bad_tag_is_refused, 0, CASES(BAD_TAGS));
    tcase_add_test(cases, what_is_missing_fails);
    tcase_add_test(cases, a_picture_shows_the_position_even_in_mid_turn);
    tcase_add_loop_test(cases, deep_nesting_fits_a_small_stack, 0, CASES(NESTED));
    tcase_add_test(cases, items_are_read_and_replaced_whole);
    tcase_add_loop_test(cases, a_save_drops_nothing_unless_it_may_overwrite, 0, 2);
    /* A sanitizer has an allocator of its own, which ends the process. */
    if (!SANITIZED)
        tcase_add_loop_test(cases, a_lack_of_memory_is_reported_and_harms_nothing, 0, 80);
    suite_add_tcase(suite, cases);
    return suite;
}
