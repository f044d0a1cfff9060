#include "src/platform/system.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/match/settings/settings.h"

static Argv words;
static Error error;

static Settings *read_line(const char *line) {
    argv_destroy(&words);
    words = (Argv){0};
    ck_assert(argv_split(&words, line, &error));
    return settings_create((Arguments){(const char *const *)words.items, (int)words.count}, &error);
}

static Settings *accept_line(const char *line) {
    Settings *settings = read_line(line);
    ck_assert_msg(settings, "%s", error.message);
    return settings;
}

static const struct {
    const char *line;
    int rounds, games;
} LENGTHS[] = {
    {"a b", 5, 2},
    {"-rounds 7 a b", 7, 1},
    {"a --rounds 7 b -repeat -recover", 7, 2},
    {"a b -rounds 7 -games 4 -repeat", 7, 4},
    {"a b -log file=x engine=true -noswap", 5, 1},
    {"a b -sprt elo0=-1.5 elo1=3", 50000, 2},
    {"a b -sprt elo0=0 elo1=3 -rounds 9", 9, 2},
    {"a b -rounds 7 -repeat 2", 7, 2},
    {"a b -repeat 1 -rounds 7", 7, 1},
    {"-deploy a b -variant standard -output format=fastchess -report penta=true -wait 0", 5, 2},
    {"-pgnout x min fi a b -log file=y level=trace realtime=true compress=false", 5, 2},
    {"a b -each proto=uci restart=auto -force-concurrency -use-affinity", 5, 2},
    {"a b c d e -tournament swiss", 3, 2},
};

START_TEST(the_length_has_defaults) {
    Settings *settings = accept_line(LENGTHS[_i].line);
    ck_assert_int_eq(settings->event.rounds, LENGTHS[_i].rounds);
    ck_assert_int_eq(settings->event.games, LENGTHS[_i].games);
    ck_assert_int_eq(settings->max_turns, 300);
    settings_destroy(settings);
}
END_TEST

static const struct {
    const char *line, *limits;
    int margin;
} LIMITS[] = {
    {"a b", "st=0.02", 250},
    {"a b -each tc=10+0.1", "tc=10+0.1", 0},
    {"a b -each tc=40/1:30.5s+.25 timemargin=7", "tc=40/90.5+0.25", 7},
    {"a b -each tc=inf/40+0.4 plies=9", "tc=40+0.4 depth=9", 0},
    {"a b -each tc=0/1:00:00", "tc=3600", 0},
    {"a b -each tc=infinite depth=1", "depth=1", 0},
    {"a b -each tc=0+1", "tc=1+1", 0},
    {"a b -each tc=inf nodes=5000000000 depth=3", "nodes=5000000000 depth=3", 0},
    {"-engine cmd=a st=0.1 -engine cmd=b -each tc=5+1 depth=2", "st=0.1 depth=2", 250},
    {"-each st=1 -engine cmd=a tc=2 -engine cmd=b", "tc=2", 0},
};

START_TEST(limits_are_read) {
    Settings *settings = accept_line(LIMITS[_i].line);
    Text text = {0};
    time_control_write(&text, &settings->engines[0].time);
    ck_assert_str_eq(text_string(&text), LIMITS[_i].limits);
    ck_assert_int_eq(settings->engines[0].time.margin, LIMITS[_i].margin);
    text_destroy(&text);
    settings_destroy(settings);
}
END_TEST

START_TEST(concurrency_may_count_the_processors) {
    Settings *settings = accept_line(_i ? "a b -concurrency -1000" : "a b -concurrency 0");
    ck_assert_int_eq(settings->concurrency, _i ? 1 : system_processor_count());
    settings_destroy(settings);
}
END_TEST

START_TEST(an_engines_own_options_override_those_of_each) {
    Settings *settings =
        accept_line("-engine cmd=a option.hash=8 'option.Clear Hash' -engine cmd=b "
                    "-each option.Hash=1 env.a=1 env.A=2=3");
    const EngineSettings *engines = settings->engines;
    ck_assert_int_eq(engines[0].options.count, 2);
    ck_assert_str_eq(engines[0].options.items[0], "hash=8");
    ck_assert_str_eq(engines[0].options.items[1], "Clear Hash");
    ck_assert_str_eq(engines[1].options.items[0], "Hash=1");
    ck_assert_str_eq(engines[1].variables.items[1], "A=2=3");
    settings_destroy(settings);
}
END_TEST

static const struct {
    const char *line, *message;
} MISTAKES[] = {
    {"a", "from 2 to 64 engines"},
    {"a b -turbo", "no flag -turbo"},
    {"a b -", "no flag -"},
    {"a b -rounds", "-rounds needs a value"},
    {"a b -rounds 0", "-rounds 0: expected a whole number from 1"},
    {"a b -rounds 99999999999999999999", "expected a whole number"},
    {"a b -rounds 1000000000 -games 1000000000", "at most 10000000 games"},
    {"a b -concurrency 1025", "from 1 to 1024"},
    {"a b -each", "-each needs KEY=VALUE"},
    {"a b -each speed=3", "speed=3: the keys are cmd, name"},
    {"a b -each tc=fast", "tc=fast: expected"},
    {"a b -each tc=1.2.3", "tc=1.2.3: expected"},
    {"a b -each tc=0", "no time"},
    {"a b -each st=-1", "st=-1: expected seconds"},
    {"a b -each st=nan", "expected seconds"},
    {"a b -each timemargin=-1", "from 0"},
    {"a b -each env.=1", "env.KEY=VALUE"},
    {"a b -each 'option.X=1\nquit'", "control"},
    {"a b -each \"args='x\"", "quot"},
    {"-engine name=a -engine cmd=b", "engine 1: cmd= is missing"},
    {"-engine cmd=a -engine cmd=b c", "c belongs to no flag"},
    {"a b -rules chess", "standard"},
    {"a b -house-rules flying=on", "flying"},
    {"a b -shard 3/2", "I from 1 to N"},
    {"a b c -shard 1/2 -tournament swiss", "cannot split"},
    {"a b c d -tournament swiss -rounds 4", "repeats no pairing"},
    {"a b c -seeds 2", "-seeds is for"},
    {"a b c -seeds 3 -tournament gauntlet", "-seeds must be less"},
    {"a b c -sprt elo0=0 elo1=5", "two engines"},
    {"a b -sprt elo0=0", "elo1= is missing"},
    {"a b -sprt elo0=5 elo1=0", "elo"},
    {"a b -draw score=5", "movecount= is missing"},
    {"a b -repeat -noswap", "cannot go with"},
    {"a b -repeat -games 3", "even"},
    {"a b -tiebreaks luck", "expected buchholz"},
    {"a b -repeat 3", "write -repeat"},
    {"a b -games 2 -repeat 1", "write -games 1"},
    {"a b -variant fischerandom", "debord"},
    {"a b -use-affinity 3,5,7-11", "taskset -c 3,5,7-11"},
    {"a b -use-affinity -concurrency 1024", "a processor for each game"},
    {"a b -openings book=x.pgn", "write file="},
    {"a b -openings book=1", "leave it out"},
    {"a b -openings plies=4", "file="},
    {"a b -openings file=x format=bin", "expected pgn"},
    {"a b -output format=cutechess", "leave it out"},
    {"a b -log file=x compress=true", "compress the log afterwards"},
    {"a b -epdout x", "marengo-record convert"},
    {"a b -config file=x", "write -results"},
    {"a b -both tc=1", "write -each"},
    {"a b -pgnin x", "write -openings"},
    {"a b -randomseed", "write -srand"},
    {"a b -check-mate-pvs", "leave it out"},
    {"a b -tb /tables", "no tablebases"},
    {"a b -each tc=1 ponder", "do not ponder"},
    {"a b -each arg=-x", "write args="},
    {"a b -each proto=xboard", "only protocol is uci"},
    {"-engine conf=a -engine conf=b", "write -engine cmd="},
    {"report", "needs a results file"},
    {"report file -rounds 2", "does not take -rounds"},
};

START_TEST(a_mistake_is_named) {
    ck_assert_ptr_null(read_line(MISTAKES[_i].line));
    expect_contains(error.message, MISTAKES[_i].message);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("settings");
    TCase *cases = tcase_create("settings");
    tcase_add_loop_test(cases, the_length_has_defaults, 0, CASES(LENGTHS));
    tcase_add_loop_test(cases, limits_are_read, 0, CASES(LIMITS));
    tcase_add_loop_test(cases, concurrency_may_count_the_processors, 0, 2);
    tcase_add_test(cases, an_engines_own_options_override_those_of_each);
    tcase_add_loop_test(cases, a_mistake_is_named, 0, CASES(MISTAKES));
    suite_add_tcase(suite, cases);
    return suite;
}
