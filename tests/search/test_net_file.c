/* A net's file is taken whole, or refused with the cause. */
#include "search/eval/net.h"
#include "src/base/checksum.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const char *const SHIPPED = "data/marengo.net";

START_TEST(the_shipped_file_is_the_embedded_net_and_is_small) {
    Error error;
    Net *net = net_load(SHIPPED, &error);
    ck_assert_msg(net, "%s", error.message);
    ck_assert_mem_eq(&net->weights, &net_shipped()->weights, sizeof net->weights);
    ck_assert_uint_lt(sizeof *net, 4000000);
    net_destroy(net);
}
END_TEST

static const struct {
    int changed; /* byte, or -1 */
    int added;   /* bytes at the end */
    const char *cause;
} DAMAGES[] = {
    {0, 0, "not a Marengo net"}, {9, 0, "of version"}, {5000, 0, "checksum"},
    {-1, -1, "cut short"},       {-1, 1, "too long"},
};

START_TEST(a_damaged_file_is_refused) {
    Error error;
    Text bytes = {0};
    ck_assert(file_read_bytes(SHIPPED, 2000000, &bytes, &error));
    if (DAMAGES[_i].changed >= 0)
        bytes.bytes[DAMAGES[_i].changed] ^= 4;
    ScratchPath path = scratch_path("damaged.net");
    ck_assert(file_write_atomic(path.text, (Span){bytes.bytes, bytes.length + DAMAGES[_i].added},
                                &error));
    ck_assert_ptr_null(net_load(path.text, &error));
    ck_assert_msg(strstr(error.message, DAMAGES[_i].cause), "%s", error.message);
    text_destroy(&bytes);
}
END_TEST

static const struct {
    const char *header, *cause;
} MISFITS[] = {
    {"inputs later", "the inputs 'later', which this build does not make"},
    {"unit_neurons 4096", "unit_neurons 4096, and this build only"},
    {"towers 2", "towers, which this build lacks"},
    {"turns many", "turns is not a count"},
    {"unit_neurons 33", "unit_layer has no valid size"},
};

/* A later line of the header overrides an earlier one. */
START_TEST(a_net_that_does_not_fit_is_refused) {
    static Net net;
    Error error;
    Text body = {0};
    net_describe(net_shipped(), &body);
    text_printf(&body, "%s\n%c", MISFITS[_i].header, 0);
    uint32_t numbers[] = {NET_VERSION, checksum_of(text_span(&body))};
    Text bytes = {0};
    text_append(&bytes, "MarengoN");
    text_append_span(&bytes, (Span){(const char *)numbers, sizeof numbers});
    text_append_span(&bytes, text_span(&body));
    ck_assert(!net_decode(text_span(&bytes), &net, &error));
    expect_contains(error.message, MISFITS[_i].cause);
    text_destroy(&body);
    text_destroy(&bytes);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("net file");
    TCase *cases = tcase_create("net file");
    tcase_add_unchecked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, the_shipped_file_is_the_embedded_net_and_is_small);
    tcase_add_loop_test(cases, a_damaged_file_is_refused, 0, CASES(DAMAGES));
    tcase_add_loop_test(cases, a_net_that_does_not_fit_is_refused, 0, CASES(MISFITS));
    suite_add_tcase(suite, cases);
    return suite;
}
