#include "src/base/text.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/compare/counts.h"

#include <inttypes.h>

/* Replies to a perft of depth 3, and the rows and the total that they come to. */
static const struct {
    const char *reply, *counts;
} REPLIES[] = {
    {"6G7H: 1200\npass: 34\n\nNodes searched: 1234\n", "6G7H=1200 pass=34 1234"},
    {"X7h 1,200\n10f11f - 34\nTotal: 1,234\nTotal time: 5 ms\nNodes/second: 9",
     "10F11F=34 x7H=1200 1234"},
    {"pass: 1.200.000\n6G7H = 2'000\n7G7H: 3_000\n8G7H: 4 000 000",
     "6G7H=2000 7G7H=3000 8G7H=4000000 pass=1200000 5205000"},
    {"nodes: 2\xc2\xa0"
     "033\xc2\xa0"
     "183",
     "2033183"},
    {"nodes 2\xe2\x80\xaf"
     "033 time 120",
     "2033"},
    {"2,033,183", "2033183"},
    {"| Move | Nodes |\n|---|---|\n| 6G7H | 1,200 |\n| **Total** | 1,200 |", "6G7H=1200 1200"},
    {"\xe2\x94\x82 6G7H \xe2\x94\x82 1 200 \xe2\x94\x82 120 \xe2\x94\x82", "6G7H=1200 1200"},
    {"No  Move  Captures  Nodes\n1.  6G7H  5  1200\n2.  pass  0  34", "6G7H=1200 pass=34 1234"},
    {"1: 138\n2: 17513\n3: 2033183\nok", "2033183"},
    {"depth nodes time\n1 138 100\n3 342 120", "342"},
    {"Depth\tTime\tNodes\n2\t0.01\t17,513\n3\t0.25\t2,033,183\nTotal\t0.26\t2,050,696", "2033183"},
    {"| depth | nodes | nps |\n| 3 | 2,033,183 | 9,000,000 |\n| 4 | 1 | 1 |", "2033183"},
    {"perft(3) = 2033183 (0.2 s)", "2033183"},
    {"info depth 3 time 12 nodes 2033183 nps 9", "2033183"},
    {"6G26Z: 5", "6G26Z=5 5"},
    {"total 18446744073709551615", "18446744073709551615"},
    {"total 18446744073709551616", "0"},
    {"info depth 3 nodes 99 score cp 0\nNodes: 2.5\nTotal: 12,34\n3.5 seconds\npassed 7", "0"},
};

START_TEST(replies_of_every_shape_are_read) {
    Counts counts = {0};
    PerftReply reply = {.counts = &counts, .depth = 3};
    Text text = {0};
    Span rest = span_of(REPLIES[_i].reply);
    for (Span line; span_next_field(&rest, '\n', &line); text_clear(&text)) {
        text_append_span(&text, line);
        perft_reply_read(&reply, text_string(&text));
    }
    counts_sort(&counts);
    for (size_t index = 0; index < counts.size; index++)
        text_printf(&text, "%s=%" PRIu64 " ", counts.rows[index].action, counts.rows[index].leaves);
    text_printf(&text, "%" PRIu64, counts.total);
    ck_assert_str_eq(text_string(&text), REPLIES[_i].counts);
    text_destroy(&text);
    counts_destroy(&counts);
}

START_TEST(an_action_listed_twice_is_an_extra) {
    Counts once = {0};
    Counts twice = {0};
    counts_add(&once, span_of("pass"), 1);
    counts_add(&twice, span_of("pass"), 1);
    counts_add(&twice, span_of("PASS"), 1);
    ck_assert(!counts_have_same_actions(&once, &twice));
    ck_assert_uint_eq(counts_next_extra(&twice, &once, 0), 1);
    ck_assert_uint_eq(counts_next_extra(&once, &twice, 0), once.size);
    counts_destroy(&once);
    counts_destroy(&twice);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("perft reply");
    tcase_add_loop_test(tests, replies_of_every_shape_are_read, 0, CASES(REPLIES));
    tcase_add_test(tests, an_action_listed_twice_is_an_extra);
    Suite *suite = suite_create("perft reply");
    suite_add_tcase(suite, tests);
    return suite;
}
